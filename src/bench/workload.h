/* What one benchmark is to the harness: its input, the size of a launch, and the right answer. */
#ifndef DEVINFO_BENCH_WORKLOAD_H
#define DEVINFO_BENCH_WORKLOAD_H

#include "bench/engine.h"

enum { MAX_OUTPUTS = 1 << 22 };

struct workload {
    const char *id;
    const char *kernel;

    /* Returns the input on the device, or NULL. `*bytes` is the plan's, and then what was used. */
    struct buffer *(*prepare)(const struct engine *engine, uint64_t *bytes,
                              struct failure *failure);
    /*
     * Sets the launch's parameters, groups and outputs for as much of `wanted` as it can, and at
     * least the smallest launch. Returns the work, in operations or bytes.
     */
    uint64_t (*shape)(const struct variant *variant, uint64_t wanted, struct launch *launch);
    /* Returns how many outputs, or groups of them, are wrong. The salt has been taken off. */
    size_t (*count_wrong)(const struct variant *variant, const struct launch *launch,
                          const uint32_t *outputs);
};

extern const struct workload fp32_workload;
extern const struct workload read_workload;

/* Different in each run, so that nothing can be tuned to the inputs. */
uint32_t random_word(void);

#endif
