/* Reads a device's limits out of its API's properties, distrusting each. */
#include "bench/plan.h"

void limit_lower(struct limit *limit, uint64_t value, const char *key)
{
    if (value && value < limit->value)
        *limit = (struct limit){value, key};
}

static uint64_t first_item(const json_object *properties, const char *key)
{
    const json_object *item = value_item_at(value_get(properties, key), 0).val;
    return json_object_is_type(item, json_type_int) ? json_object_get_uint64(item) : 0;
}

static bool is_false(const json_object *properties, const char *key)
{
    return value_has(properties, key) && !value_is_true(properties, key);
}

/* A part of `bytes` that is still a limit if it comes to nothing. */
static uint64_t part(uint64_t bytes, uint64_t parts)
{
    return bytes ? larger(bytes / parts, 1) : 0;
}

static void lower_by(struct limit *limit, const json_object *properties, const char *key,
                     uint64_t parts)
{
    limit_lower(limit, part(value_uint(properties, key), parts), key);
}

static void read_opencl_limits(const json_object *properties, struct limits *limits)
{
    static const char *const extents[] = {"CL_DEVICE_MAX_WORK_ITEM_SIZES",
                                          "CL_DEVICE_MAX_WORK_GROUP_SIZES"};
    static const char free_memory[] = "CL_DEVICE_GLOBAL_FREE_MEMORY_AMD";
    if (is_false(properties, "CL_DEVICE_AVAILABLE"))
        limits->unsupported = "the device is not available";
    else if (is_false(properties, "CL_DEVICE_COMPILER_AVAILABLE"))
        limits->unsupported = "the device has no compiler";
    else if (is_false(properties, "CL_DEVICE_ENDIAN_LITTLE") ==
             (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__))
        limits->unsupported = "the device's byte order is not the host's";

    const json_object *fp_config = value_get(properties, "CL_DEVICE_SINGLE_FP_CONFIG");
    limits->rounds_to_nearest = !fp_config || value_lists(fp_config, "CL_FP_ROUND_TO_NEAREST");
    limits->has_fma = value_lists(fp_config, "CL_FP_FMA");
    const uint64_t width = value_uint(properties, "CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT");
    while (limits->float_width * UINT64_C(2) <= smaller(width, 16))
        limits->float_width *= 2;

    lower_by(&limits->group, properties, "CL_DEVICE_MAX_WORK_GROUP_SIZE", 1);
    for (size_t i = 0; i < COUNT_OF(extents); i++)
        limit_lower(&limits->group, first_item(properties, extents[i]), extents[i]);
    /* The largest allocation can be more than all the memory: the Cell says 128 MiB of 7. */
    lower_by(&limits->buffer, properties, "CL_DEVICE_MAX_MEM_ALLOC_SIZE", 1);
    lower_by(&limits->buffer, properties, "CL_DEVICE_GLOBAL_MEM_SIZE", 4);
    limit_lower(&limits->buffer,
                part(smaller(first_item(properties, free_memory), 1024 * GIB) * KIB, 2),
                free_memory);
    if (value_uint(properties, "CL_DEVICE_ADDRESS_BITS") == 32)
        limit_lower(&limits->buffer, GIB, "CL_DEVICE_ADDRESS_BITS");
    limits->shares_host_memory =
        limits->is_cpu || value_is_true(properties, "CL_DEVICE_HOST_UNIFIED_MEMORY");
    limits->cache_bytes = value_uint(properties, "CL_DEVICE_GLOBAL_MEM_CACHE_SIZE");
}

struct limits limits_of(const struct device *device, const json_object *host)
{
    enum { MOST_UNITS = 4096 };
    struct limits limits = {
        .is_cpu = device->type == DEVICE_CPU || device->type == DEVICE_OTHER,
        .compute_units =
            (uint32_t)smaller(larger(value_uint(device->summary, "compute_units"), 1), MOST_UNITS),
        .float_width = 1,
        .group = {UINT32_MAX, NULL},
        .buffer = {SIZE_MAX / 4, "the host's address space"},
    };
    if (device->offline)
        limits.unsupported = "the device is offline";
    else if (device->subject.api == API_OPENCL)
        read_opencl_limits(device->subject.properties, &limits);
    else
        limits.unsupported = "benchmarks run through OpenCL only";

    const json_object *memory = value_get(host, "memory");
    if (limits.shares_host_memory && value_get(memory, "available_bytes"))
        limit_lower(&limits.buffer, larger(value_uint(memory, "available_bytes") / 4, 1),
                    "host.memory.available_bytes");
    return limits;
}
