#include "worker/jobs.h"
#include "worker/library.h"

void vulkan_list(void)
{
    static void (*entry)(void);
    static const struct entry_point entries[] = {{"vkGetInstanceProcAddr", &entry, false}};
    library_open_loader("libvulkan.so.1", entries, COUNT_OF(entries));
}
