/* Sizes a benchmark from a device's limits. It is a pure function of the model. */
#ifndef DEVINFO_BENCH_PLAN_H
#define DEVINFO_BENCH_PLAN_H

#include "bench/variant.h"
#include "model/snapshot.h"

enum { MAX_VARIANTS = 8 };

/* A size, and the key that set it; NULL where it is our own choice. */
struct limit {
    uint64_t value;
    const char *key;
};

/* What planning needs to know of a device, whatever its API. */
struct limits {
    const char *unsupported; /* why it can run nothing, or NULL */
    bool is_cpu;             /* a few wide cores rather than many narrow ones */
    bool rounds_to_nearest;
    bool has_fma;
    uint32_t compute_units;
    uint32_t float_width;
    struct limit group;
    struct limit buffer; /* the most that can be taken without harm */
    bool shares_host_memory;
    uint64_t cache_bytes;
};

struct plan {
    const char *unsupported; /* the reason, or NULL */
    struct planned_variant {
        struct variant variant;
        char name[48];
        const char *group_limited_by;
    } variants[MAX_VARIANTS];
    size_t variant_count;
    struct limit buffer;   /* 0 bytes if the test sweeps none */
    uint64_t cached_below; /* a buffer that ends up smaller may be measuring a cache */
};

struct limits limits_of(const struct device *device, const json_object *host);
/* Lowers the limit to `value` unless that is 0, which stands for unknown. */
void limit_lower(struct limit *limit, uint64_t value, const char *key);

typedef void planner(const struct limits *limits, struct plan *plan);
planner plan_fp32;
planner plan_read;

#endif
