/*
 * A Vulkan layer that makes a real driver misbehave under a benchmark. Its script (see script.h)
 * takes script_act()'s faults at "device", "build" and "launch", and:
 *   launch half-items, launch half-rounds   do half of the work, once a launch has that to halve
 *   launch nothing, launch lost             record no launch after the first; lose the device
 *   only ROUNDS                             keep the faults at "launch" to that many rounds or more
 *   copy corrupt                            put a wrong word into each large copy
 *   timer fast, timer slow, timer refuse    times 42 times too short or too long, or none
 *   build refuse, allocation BYTES          fail every pipeline; the most that can be allocated
 *   heap BYTES                              once there is a device, show heaps of that size, and
 *                                           abort at a larger allocation
 *   group all                               show the devices as one group, and log what is asked
 *                                           of its members
 */
#include <stdlib.h>
#include <string.h>
#include <vulkan/vk_layer.h>

#include "../script.h"

enum { LARGE_BYTES = 2 << 20, TIMER_ERROR = 42, ARGUMENTS = 3, ROUNDS = 1 };

static PFN_vkGetInstanceProcAddr find_for_instance;
static PFN_vkGetDeviceProcAddr find_for_device;
static PFN_vkEnumeratePhysicalDevices next_devices;
static PFN_vkEnumeratePhysicalDeviceGroups next_groups;
static PFN_vkGetPhysicalDeviceMemoryProperties next_memory;
static VkInstance the_instance;
static VkDevice the_device;
static bool chosen, launched, lost;

#define ON_INSTANCE(name) ((PFN_##name)find_for_instance(the_instance, #name))
#define ON_DEVICE(name) ((PFN_##name)find_for_device(the_device, #name))

static unsigned long setting(const char *word)
{
    return strtoul(script_value(word), NULL, 10);
}

static void *link_in(const void *request, VkStructureType type, bool is_the_loaders)
{
    VkLayerDeviceCreateInfo *link = (VkLayerDeviceCreateInfo *)request;
    while (link &&
           (link->sType != type || (is_the_loaders && link->function != VK_LAYER_LINK_INFO)))
        link = (VkLayerDeviceCreateInfo *)link->pNext;
    return link;
}

static VkResult create_instance(const VkInstanceCreateInfo *request,
                                const VkAllocationCallbacks *allocator, VkInstance *instance)
{
    VkLayerInstanceCreateInfo *link =
        link_in(request, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO, true);
    find_for_instance = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    the_instance = NULL;
    const VkResult result = ON_INSTANCE(vkCreateInstance)(request, allocator, instance);
    the_instance = *instance;
    /* Later, the loader would answer with this layer's own. */
    if (result == VK_SUCCESS) {
        next_devices = ON_INSTANCE(vkEnumeratePhysicalDevices);
        next_memory = ON_INSTANCE(vkGetPhysicalDeviceMemoryProperties);
        next_groups = ON_INSTANCE(vkEnumeratePhysicalDeviceGroups);
    }
    return result;
}

static VkResult enumerate_groups(VkInstance instance, uint32_t *count,
                                 VkPhysicalDeviceGroupProperties *groups)
{
    if (!script_says("group", "all"))
        return next_groups(instance, count, groups);
    *count = 1;
    if (!groups)
        return VK_SUCCESS;
    groups->physicalDeviceCount = VK_MAX_DEVICE_GROUP_SIZE;
    return next_devices(instance, &groups->physicalDeviceCount, groups->physicalDevices);
}

static VkResult create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo *request,
                              const VkAllocationCallbacks *allocator, VkDevice *device)
{
    VkLayerDeviceCreateInfo *link =
        link_in(request, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO, true);
    VkDeviceGroupDeviceCreateInfo *group =
        link_in(request, VK_STRUCTURE_TYPE_DEVICE_GROUP_DEVICE_CREATE_INFO, false);
    const PFN_vkCreateDevice create =
        (PFN_vkCreateDevice)link->u.pLayerInfo->pfnNextGetInstanceProcAddr(the_instance,
                                                                           "vkCreateDevice");
    script_act("device");
    if (group) {
        script_log("members", group->physicalDeviceCount);
        group->physicalDeviceCount = 1;
    }
    find_for_device = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    const VkResult result = create(physical, request, allocator, device);
    the_device = *device;
    return result;
}

static void get_memory(VkPhysicalDevice physical, VkPhysicalDeviceMemoryProperties *memory)
{
    next_memory(physical, memory);
    for (uint32_t i = 0; the_device && setting("heap") && i < memory->memoryHeapCount; i++)
        memory->memoryHeaps[i].size = setting("heap");
}

static VkResult allocate_memory(VkDevice device, const VkMemoryAllocateInfo *request,
                                const VkAllocationCallbacks *allocator, VkDeviceMemory *memory)
{
    if (setting("heap") && request->allocationSize > setting("heap"))
        abort();
    if (setting("allocation") && request->allocationSize > setting("allocation")) {
        /* After an error, what a call leaves in its outputs is undefined. */
        memset(memory, 0xa5, sizeof(VkDeviceMemory));
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    }
    return ON_DEVICE(vkAllocateMemory)(device, request, allocator, memory);
}

static VkResult bind_buffers(VkDevice device, uint32_t count,
                             const VkBindBufferMemoryInfo *bindings)
{
    const VkBindBufferMemoryDeviceGroupInfo *group = bindings->pNext;
    script_log("instance", group->pDeviceIndices[0]);
    return ON_DEVICE(vkBindBufferMemory2)(device, count, bindings);
}

static VkResult create_pipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                                 const VkComputePipelineCreateInfo *requests,
                                 const VkAllocationCallbacks *allocator, VkPipeline *pipelines)
{
    script_act("build");
    if (script_says("build", "refuse"))
        return VK_ERROR_UNKNOWN;
    return ON_DEVICE(vkCreateComputePipelines)(device, cache, count, requests, allocator,
                                               pipelines);
}

static void push(VkCommandBuffer commands, VkPipelineLayout layout, VkShaderStageFlags stages,
                 uint32_t offset, uint32_t size, const void *values)
{
    uint32_t arguments[ARGUMENTS];
    memcpy(arguments, values, sizeof arguments);
    chosen = arguments[ROUNDS] >= setting("only");
    if (script_says("launch", "half-rounds"))
        arguments[ROUNDS] = (arguments[ROUNDS] + 1) / 2;
    ON_DEVICE(vkCmdPushConstants)(commands, layout, stages, offset, size, arguments);
}

static void dispatch(VkCommandBuffer commands, uint32_t x, uint32_t y, uint32_t z)
{
    if (chosen)
        script_act("launch");
    lost = lost || (chosen && script_says("launch", "lost"));
    if (!launched || !script_says("launch", "nothing"))
        ON_DEVICE(vkCmdDispatch)
    (commands, script_says("launch", "half-items") ? (x + 1) / 2 : x, y, z);
    launched = true;
}

static void copy_buffer(VkCommandBuffer commands, VkBuffer from, VkBuffer to, uint32_t count,
                        const VkBufferCopy *regions)
{
    const VkBufferCopy stray = {regions->srcOffset, regions->dstOffset + regions->size / 2 + 1, 4};
    ON_DEVICE(vkCmdCopyBuffer)(commands, from, to, count, regions);
    if (regions->size >= LARGE_BYTES && script_says("copy", "corrupt"))
        ON_DEVICE(vkCmdCopyBuffer)(commands, from, to, 1, &stray);
}

static VkResult submit(VkQueue queue, uint32_t count, const VkSubmitInfo *submissions,
                       VkFence fence)
{
    const VkDeviceGroupSubmitInfo *group = submissions->pNext;
    if (group)
        script_log("mask", group->pCommandBufferDeviceMasks[0]);
    return lost ? VK_ERROR_DEVICE_LOST : ON_DEVICE(vkQueueSubmit)(queue, count, submissions, fence);
}

static VkResult get_times(VkDevice device, VkQueryPool pool, uint32_t first, uint32_t count,
                          size_t size, void *data, VkDeviceSize stride, VkQueryResultFlags flags)
{
    uint64_t *ticks = data;
    const VkResult result =
        ON_DEVICE(vkGetQueryPoolResults)(device, pool, first, count, size, data, stride, flags);
    if (script_says("timer", "fast"))
        ticks[1] = ticks[0] + (ticks[1] - ticks[0]) / TIMER_ERROR;
    if (script_says("timer", "slow"))
        ticks[1] = ticks[0] + (ticks[1] - ticks[0]) * TIMER_ERROR;
    return script_says("timer", "refuse") ? VK_NOT_READY : result;
}

static PFN_vkVoidFunction layer_find(VkInstance instance, const char *name);
static PFN_vkVoidFunction find_on_device(VkDevice device, const char *name);

static PFN_vkVoidFunction own_function(const char *name)
{
    static const struct {
        const char *name;
        PFN_vkVoidFunction address;
    } own[] = {
        {"vkGetInstanceProcAddr", (PFN_vkVoidFunction)layer_find},
        {"vkGetDeviceProcAddr", (PFN_vkVoidFunction)find_on_device},
        {"vkCreateInstance", (PFN_vkVoidFunction)create_instance},
        {"vkEnumeratePhysicalDeviceGroups", (PFN_vkVoidFunction)enumerate_groups},
        {"vkGetPhysicalDeviceMemoryProperties", (PFN_vkVoidFunction)get_memory},
        {"vkCreateDevice", (PFN_vkVoidFunction)create_device},
        {"vkAllocateMemory", (PFN_vkVoidFunction)allocate_memory},
        {"vkBindBufferMemory2", (PFN_vkVoidFunction)bind_buffers},
        {"vkCreateComputePipelines", (PFN_vkVoidFunction)create_pipelines},
        {"vkCmdPushConstants", (PFN_vkVoidFunction)push},
        {"vkCmdDispatch", (PFN_vkVoidFunction)dispatch},
        {"vkCmdCopyBuffer", (PFN_vkVoidFunction)copy_buffer},
        {"vkQueueSubmit", (PFN_vkVoidFunction)submit},
        {"vkGetQueryPoolResults", (PFN_vkVoidFunction)get_times},
    };
    for (size_t i = 0; i < sizeof own / sizeof own[0]; i++)
        if (strcmp(own[i].name, name) == 0)
            return own[i].address;
    return NULL;
}

static PFN_vkVoidFunction find_on_device(VkDevice device, const char *name)
{
    return own_function(name) ? own_function(name) : find_for_device(device, name);
}

static PFN_vkVoidFunction layer_find(VkInstance instance, const char *name)
{
    return own_function(name) || !find_for_instance ? own_function(name)
                                                    : find_for_instance(instance, name);
}

__attribute__((visibility("default"))) VkResult
vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface *pVersionStruct)
{
    pVersionStruct->pfnGetInstanceProcAddr = layer_find;
    pVersionStruct->pfnGetDeviceProcAddr = find_on_device;
    return VK_SUCCESS;
}
