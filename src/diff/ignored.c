#include "diff/ignored.h"

#include <string.h>

/* A key, or a member of the structure under it. */
struct path {
    const char *key;
    const char *member;
};

/* clang-format off */
static const struct path volatile_paths[] = {
    {"memory", "available_bytes"},
    {"memory_free_bytes", NULL}, {"busy_percent", NULL}, {"link_generation", NULL}, {"link_width", NULL},
    {"CL_DEVICE_GLOBAL_FREE_MEMORY_AMD", NULL}, {"CL_DEVICE_CORE_TEMPERATURE_ALTERA", NULL},
    {"CL_DEVICE_PROFILING_TIMER_OFFSET_AMD", NULL},
    {"VkPhysicalDeviceMemoryBudgetPropertiesEXT", NULL},
    {"HSA_SYSTEM_INFO_TIMESTAMP", NULL}, {"HSA_AMD_AGENT_INFO_CLOCK_COUNTERS", NULL},
    {"HSA_AMD_AGENT_INFO_MEMORY_AVAIL", NULL}, {"HSA_AMD_AGENT_INFO_HDP_FLUSH", NULL},
};

#define VULKAN_IDS(structure) \
    {structure, "deviceUUID"}, {structure, "deviceLUID"}, {structure, "deviceNodeMask"}

static const struct path identity_paths[] = {
    {"uuid", NULL}, {"serial", NULL}, {"address", NULL}, {"numa_node", NULL},
    {"CL_DEVICE_UUID", NULL}, {"CL_DEVICE_UUID_KHR", NULL}, {"CL_DEVICE_LUID", NULL}, {"CL_DEVICE_LUID_KHR", NULL},
    /* NVIDIA gives the device's for the driver's. */
    {"CL_DRIVER_UUID", NULL}, {"CL_DRIVER_UUID_KHR", NULL},
    {"CL_DEVICE_NODE_MASK", NULL}, {"CL_DEVICE_NODE_MASK_KHR", NULL},
    {"CL_DEVICE_PCI_BUS_INFO_KHR", NULL}, {"CL_DEVICE_TOPOLOGY_AMD", NULL}, {"CL_DEVICE_PCI_DOMAIN_ID_NV", NULL},
    {"CL_DEVICE_PCI_BUS_ID_NV", NULL}, {"CL_DEVICE_PCI_SLOT_ID_NV", NULL},
    VULKAN_IDS("VkPhysicalDeviceIDProperties"), VULKAN_IDS("VkPhysicalDeviceIDPropertiesKHR"),
    VULKAN_IDS("VkPhysicalDeviceVulkan11Properties"),
    {"VkPhysicalDevicePCIBusInfoPropertiesEXT", NULL}, {"VkPhysicalDeviceDrmPropertiesEXT", NULL},
    {"HSA_AMD_AGENT_INFO_UUID", NULL}, {"HSA_AMD_AGENT_INFO_CUID", NULL}, {"HSA_AMD_AGENT_INFO_LUID", NULL},
    {"HSA_AMD_AGENT_INFO_DRIVER_UID", NULL}, {"HSA_AMD_AGENT_INFO_DOMAIN", NULL}, {"HSA_AMD_AGENT_INFO_BDFID", NULL},
    {"HSA_AGENT_INFO_NODE", NULL}, {"HSA_AMD_AGENT_INFO_DRIVER_NODE_ID", NULL},
};
/* clang-format on */

static void remove_each(json_object *facts, const struct path *paths, size_t count)
{
    for (const struct path *path = paths; path < paths + count; path++) {
        json_object *owner = path->member ? value_get(facts, path->key) : facts;
        if (json_object_is_type(owner, json_type_object))
            json_object_object_del(owner, path->member ? path->member : path->key);
    }
}

void ignored_remove(json_object *facts, bool identities)
{
    static const char *const masks[] = {"CUDA_VISIBLE_DEVICES", "NVIDIA_VISIBLE_DEVICES",
                                        "ROCR_VISIBLE_DEVICES"};
    remove_each(facts, volatile_paths, COUNT_OF(volatile_paths));
    if (!identities)
        return;
    remove_each(facts, identity_paths, COUNT_OF(identity_paths));
    /* Schedulers name cards there by UUID. */
    for (size_t i = 0; i < COUNT_OF(masks); i++)
        if (value_string(facts, masks[i]) && strchr(value_string(facts, masks[i]), '-'))
            json_object_object_del(facts, masks[i]);
}

bool ignored_if_absent(const char *key)
{
    return text_has_word("image_formats formats null_platform_behaviour "
                         "CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE "
                         "HSA_AMD_AGENT_INFO_AQL_EXTENSIONS",
                         key);
}

bool ignored_between_tools(const char *key, const char *flag)
{
    return text_ends_with(key, "_FP_CONFIG") &&
           (text_starts_with(flag, "0x") ||
            (strcmp(flag, "CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT") == 0 && !strstr(key, "SINGLE")));
}
