/*
 * A stand-in for AMD's KFD kernel driver, preloaded into a process so that the real ROCr runtime
 * runs without a GPU. It has memory and events, but no queues: nothing is copied or dispatched.
 *
 *   KFD_TOPOLOGY  the folder that make-topology wrote, in place of the driver's part of sysfs
 *   KFD_DEVICE    "absent" or "forbidden": how opening /dev/kfd fails
 *   KFD_FAULT     "crash", "hang" or "refuse", a blank, and a request such as ACQUIRE_VM
 */
#ifndef DEVINFO_TEST_KFD_H
#define DEVINFO_TEST_KFD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The library hides everything else. */
#define STANDS_IN __attribute__((visibility("default")))

/* machine.c: the GPUs in the topology. */
enum { MAX_GPUS = 64 };
struct gpu {
    uint32_t id;
    uint32_t generation; /* 9 for gfx906 */
};
struct machine {
    uint32_t gpu_count;
    struct gpu gpus[MAX_GPUS];
};
const struct machine *machine_get(void);
const struct gpu *machine_gpu(uint32_t id);
/* Ends the process: the runtime did something that the simulation cannot honestly answer. */
_Noreturn void machine_stop(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* files.c: /dev/kfd and the render nodes are all one sparse file, whose pages are GPU memory. */
int device_open(void);
bool device_is(int descriptor);

/* Each handles the request of its name, and returns 0 or an errno. */
int memory_get_apertures(void *arguments);
int memory_get_available(void *arguments);
int memory_allocate(void *arguments);
int memory_free(void *arguments);
int memory_map(void *arguments);
int memory_unmap(void *arguments);

int event_create(void *arguments);
int event_destroy(void *arguments);
int event_set(void *arguments);
int event_reset(void *arguments);
int event_wait(void *arguments);

#endif
