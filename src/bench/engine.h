/* What an API must do to run benchmarks. It holds no policy: no loops, sizes or statistics. */
#ifndef DEVINFO_BENCH_ENGINE_H
#define DEVINFO_BENCH_ENGINE_H

#include "bench/samples.h"
#include "bench/variant.h"
#include "worker/failure.h"

struct buffer;
struct kernel;

/* Every kernel takes the same arguments, in this order: input, output, salt, parameters. */
struct launch {
    struct kernel *kernel;
    struct buffer *input;
    struct buffer *output;
    uint32_t salt; /* added to each output word, so that one left from before cannot pass */
    uint32_t parameters[2];
    uint32_t group;
    uint32_t groups;
    uint32_t outputs; /* the 32-bit words that it writes */
};

/* Calls return when the device has finished. False or NULL comes with a reason in `failure`. */
struct engine {
    const char *group_limit_name; /* of the query behind build()'s `max_group` */

    struct buffer *(*create_buffer)(uint64_t bytes, struct failure *failure);
    void (*release_buffer)(struct buffer *buffer);
    bool (*write)(struct buffer *buffer, const void *data, size_t bytes, struct failure *failure);
    bool (*read)(struct buffer *buffer, void *data, size_t bytes, struct failure *failure);
    /* Copies the buffer's first `bytes` to `offset`. */
    bool (*repeat)(struct buffer *buffer, uint64_t offset, uint64_t bytes, struct failure *failure);

    /* `max_group` is the largest work-group that this kernel can have. */
    struct kernel *(*build)(const char *name, const struct variant *variant, uint64_t *max_group,
                            struct failure *failure);
    void (*release_kernel)(struct kernel *kernel);
    /* Sets the sample's two times. */
    bool (*launch)(const struct launch *launch, struct sample *sample, struct failure *failure);
};

#endif
