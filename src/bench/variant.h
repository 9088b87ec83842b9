/*
 * What the planner and the worker agree on. A benchmark job reads these settings:
 *
 *   test=ID, device=ADDRESS, budget=NANOSECONDS
 *   bytes=N       the buffer to sweep, where the test has one
 *   variant=TEXT  once for each, as variant_format() writes it
 *
 * It reports on that device, under "variant N" for each and under the test's id for the best:
 * {variant, group, groups, bytes, samples: [[work, device_ns, host_ns], ...]}, or an error.
 */
#ifndef DEVINFO_BENCH_VARIANT_H
#define DEVINFO_BENCH_VARIANT_H

#include "base/base.h"

/* One shape of a test's kernel. */
struct variant {
    uint32_t width;   /* of its vectors, in elements */
    uint32_t depth;   /* independent chains, or loads, in a work-item */
    uint32_t unroll;  /* how many times its loop's body is written out */
    uint32_t builtin; /* 1 for fma(), 0 for an expression that the compiler may fuse */
    uint32_t group;   /* work-items in a work-group; a power of two */
    uint32_t fill;    /* work-groups that keep the whole device busy */
};

/* What one work-group of the read test may cover, and the least buffer that it can use. */
enum { READ_MAX_TILE_BYTES = 512 << 10, READ_PATTERN_BYTES = 3 * READ_MAX_TILE_BYTES };

char *variant_format(const struct variant *variant);
bool variant_parse(const char *text, struct variant *variant);

#endif
