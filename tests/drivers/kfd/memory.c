/* Address spaces and allocations. Each allocation is a range of the device's file. */
#include <errno.h>
#include <linux/kfd_ioctl.h>
#include <stdatomic.h>

#include "kfd.h"

#define ADDRESS(high_bits) ((uint64_t)(high_bits) << 48)

/* Lower offsets are the driver's own pages: events and doorbells. */
static const uint64_t first_offset = UINT64_C(1) << 40;
static _Atomic uint64_t bytes_given;

/* With no array, the runtime only asks how many there are. */
int memory_get_apertures(void *arguments)
{
    struct kfd_ioctl_get_process_apertures_new_args *request = arguments;
    struct kfd_process_device_apertures *apertures =
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel's interface has no pointers. */
        (void *)(uintptr_t)request->kfd_process_device_apertures_ptr;
    const struct machine *machine = machine_get();
    if (request->num_of_nodes == 0 || request->num_of_nodes > machine->gpu_count)
        request->num_of_nodes = machine->gpu_count;
    for (uint32_t i = 0; apertures && i < request->num_of_nodes; i++)
        apertures[i] = (struct kfd_process_device_apertures){
            .lds_base = ADDRESS(1),
            .lds_limit = ADDRESS(1) + UINT32_MAX,
            .scratch_base = ADDRESS(2),
            .scratch_limit = ADDRESS(2) + UINT32_MAX,
            .gpuvm_base = 0x10000,
            .gpuvm_limit = ADDRESS(1) / 2 - 1,
            .gpu_id = machine->gpus[i].id,
        };
    return 0;
}

int memory_get_available(void *arguments)
{
    ((struct kfd_ioctl_get_available_memory_args *)arguments)->available = UINT64_C(15) << 30;
    return 0;
}

/* No range is given twice, so its offset serves as the handle. */
int memory_allocate(void *arguments)
{
    struct kfd_ioctl_alloc_memory_of_gpu_args *request = arguments;
    if (request->size == 0)
        return EINVAL;
    request->handle = first_offset + atomic_fetch_add(&bytes_given, request->size);
    if (!(request->flags & KFD_IOC_ALLOC_MEM_FLAGS_USERPTR))
        request->mmap_offset = request->handle;
    return 0;
}

static int check_handle(uint64_t handle)
{
    return handle >= first_offset && handle - first_offset < bytes_given ? 0 : EINVAL;
}

int memory_free(void *arguments)
{
    return check_handle(((const struct kfd_ioctl_free_memory_of_gpu_args *)arguments)->handle);
}

int memory_map(void *arguments)
{
    struct kfd_ioctl_map_memory_to_gpu_args *request = arguments;
    request->n_success = request->n_devices;
    return check_handle(request->handle);
}

int memory_unmap(void *arguments)
{
    struct kfd_ioctl_unmap_memory_from_gpu_args *request = arguments;
    request->n_success = request->n_devices;
    return check_handle(request->handle);
}
