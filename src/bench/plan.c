#include "bench/plan.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Adds the variant with the largest work-group that fits, and `items` work-items for each unit. */
static struct planned_variant *add(struct plan *plan, const struct limits *limits,
                                   struct variant variant, uint32_t items)
{
    struct planned_variant *planned = &plan->variants[plan->variant_count++];
    if (variant.group > limits->group.value)
        planned->group_limited_by = limits->group.key;
    while (variant.group > 1 && variant.group > limits->group.value)
        variant.group /= 2;
    variant.fill = limits->compute_units * (uint32_t)larger(items / variant.group, 1);
    planned->variant = variant;
    return planned;
}

static void name(struct planned_variant *planned, const char *type, const char *what)
{
    const struct variant *variant = &planned->variant;
    /* A precision of 0 prints nothing for a 0. */
    snprintf(planned->name, sizeof planned->name, "%s%.0" PRIu32 " x%" PRIu32 " %s%s", type,
             variant->width > 1 ? variant->width : 0, variant->depth, what,
             variant->builtin ? ", fma()" : "");
}

static void add_chains(struct plan *plan, const struct limits *limits, struct variant variant)
{
    /* A GPU loses an issue slot to each of the loop's own instructions; a CPU runs them beside. */
    enum { GPU_CHAIN_BODIES = 64, GPU_ITEMS = 8192, CPU_GROUPS = 64 };
    variant.unroll = limits->is_cpu
                         ? 1
                         : (uint32_t)larger(GPU_CHAIN_BODIES / (variant.width * variant.depth), 1);
    /* Without it in hardware, Mesa inlines a software fma() until its compiler hangs or aborts. */
    variant.builtin = variant.builtin && limits->has_fma;
    const uint32_t items = limits->is_cpu ? CPU_GROUPS * variant.group : GPU_ITEMS;
    name(add(plan, limits, variant, items), "float", "chains");
}

/*
 * fma() is slow where it is at a fraction of the rate (Mali, most of GCN), and an expression is
 * slow where the compiler will not fuse it. CDNA 2 needs pairs. A CPU needs eight chains or more to
 * cover its latency, and has sixteen registers.
 */
void plan_fp32(const struct limits *limits, struct plan *plan)
{
    static const struct variant for_gpus[] = {
        {.width = 1, .depth = 4, .builtin = 1, .group = 256},
        {.width = 1, .depth = 8, .builtin = 0, .group = 128},
        {.width = 2, .depth = 4, .builtin = 1, .group = 256},
        {.width = 4, .depth = 4, .builtin = 0, .group = 256},
    };
    const struct variant for_cpus[] = {
        {.width = limits->float_width, .depth = 12, .builtin = 0, .group = 1},
        {.width = 16, .depth = 6, .builtin = 1, .group = 1},
        /* For drivers that spread work-items over the lanes, as llvmpipe does. */
        {.width = 1, .depth = 8, .builtin = 0, .group = 64},
    };
    if (!limits->rounds_to_nearest)
        plan->unsupported = "the device does not round to nearest, so the host cannot check it";
    const size_t count = limits->is_cpu ? COUNT_OF(for_cpus) : COUNT_OF(for_gpus);
    for (size_t i = 0; i < count; i++)
        add_chains(plan, limits, limits->is_cpu ? for_cpus[i] : for_gpus[i]);
}

void plan_read(const struct limits *limits, struct plan *plan)
{
    static const struct variant for_gpus[] = {
        {.width = 4, .depth = 16, .unroll = 8, .group = 256},
        {.width = 4, .depth = 64, .unroll = 2, .group = 256},
        {.width = 2, .depth = 64, .unroll = 8, .group = 256},
        {.width = 1, .depth = 64, .unroll = 16, .group = 256},
    };
    static const struct variant for_cpus[] = {
        {.width = 16, .depth = 4096, .unroll = 4, .group = 1},
        {.width = 4, .depth = 64, .unroll = 4, .group = 64},
    };
    /* The cache that a driver reports may be the wrong one: 4 MB on an H100, whose L2 holds 50. */
    plan->cached_below = larger(4 * smaller(limits->cache_bytes, GIB), 256 * MIB);
    plan->buffer.value = larger(limits->shares_host_memory ? GIB : 16 * GIB, plan->cached_below);
    limit_lower(&plan->buffer, limits->buffer.value, limits->buffer.key);
    if (plan->buffer.value < READ_PATTERN_BYTES)
        plan->unsupported = "too little memory is free";

    const size_t count = limits->is_cpu ? COUNT_OF(for_cpus) : COUNT_OF(for_gpus);
    for (size_t i = 0; i < count; i++) {
        const struct variant *variant = limits->is_cpu ? &for_cpus[i] : &for_gpus[i];
        char *what = text_format("loads, %" PRIu32 " at a time", variant->unroll);
        name(add(plan, limits, *variant, 1), "uint", what);
        free(what);
    }
}
