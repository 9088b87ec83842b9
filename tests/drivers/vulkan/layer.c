/*
 * A Vulkan layer for the real loader, which passes everything on. See ../script.h.
 * Places: load, create, enumerate, memory, destroy. At create, "refuse" returns an error.
 */
#include <string.h>
#include <vulkan/vk_layer.h>

#include "../script.h"

static struct {
    PFN_vkGetInstanceProcAddr find;
    PFN_vkEnumeratePhysicalDevices enumerate;
    PFN_vkGetPhysicalDeviceMemoryProperties get_memory;
    PFN_vkDestroyInstance destroy;
} next;

#define NEXT(instance, name) ((PFN_##name)next.find(instance, #name))

__attribute__((constructor)) static void loaded(void)
{
    script_act("load");
}

static VkResult create(const VkInstanceCreateInfo *request, const VkAllocationCallbacks *allocator,
                       VkInstance *instance)
{
    script_act("create");
    if (script_says("create", "refuse"))
        return VK_ERROR_INITIALIZATION_FAILED;
    VkLayerInstanceCreateInfo *link = (VkLayerInstanceCreateInfo *)request->pNext;
    while (link->sType != VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO ||
           link->function != VK_LAYER_LINK_INFO)
        link = (VkLayerInstanceCreateInfo *)link->pNext;
    next.find = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    const VkResult result = NEXT(NULL, vkCreateInstance)(request, allocator, instance);
    if (result == VK_SUCCESS) {
        next.enumerate = NEXT(*instance, vkEnumeratePhysicalDevices);
        next.get_memory = NEXT(*instance, vkGetPhysicalDeviceMemoryProperties);
        next.destroy = NEXT(*instance, vkDestroyInstance);
    }
    return result;
}

static VkResult enumerate(VkInstance instance, uint32_t *count, VkPhysicalDevice *devices)
{
    script_act("enumerate");
    return next.enumerate(instance, count, devices);
}

static void get_memory(VkPhysicalDevice device, VkPhysicalDeviceMemoryProperties *memory)
{
    script_act("memory");
    next.get_memory(device, memory);
}

static void destroy(VkInstance instance, const VkAllocationCallbacks *allocator)
{
    script_act("destroy");
    next.destroy(instance, allocator);
}

/* The manifest gives this as the layer's vkGetInstanceProcAddr. */
__attribute__((visibility("default"))) PFN_vkVoidFunction layer_find(VkInstance instance,
                                                                     const char *name);

PFN_vkVoidFunction layer_find(VkInstance instance, const char *name)
{
    static const struct {
        const char *name;
        PFN_vkVoidFunction address;
    } own[] = {
        {"vkGetInstanceProcAddr", (PFN_vkVoidFunction)layer_find},
        {"vkCreateInstance", (PFN_vkVoidFunction)create},
        {"vkEnumeratePhysicalDevices", (PFN_vkVoidFunction)enumerate},
        {"vkGetPhysicalDeviceMemoryProperties", (PFN_vkVoidFunction)get_memory},
        {"vkDestroyInstance", (PFN_vkVoidFunction)destroy},
    };
    for (size_t i = 0; i < sizeof own / sizeof own[0]; i++)
        if (strcmp(own[i].name, name) == 0)
            return own[i].address;
    return next.find ? next.find(instance, name) : NULL;
}
