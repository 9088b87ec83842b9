#include "hsa/names.h"

#include <string.h>

const struct hsa_name *hsa_name_by_value(const struct hsa_name *names, uint64_t value)
{
    for (; names && names->name; names++)
        if (names->value == value)
            return names;
    return NULL;
}

const struct hsa_name *hsa_name_by_name(const struct hsa_name *names, const char *name)
{
    for (; name && names && names->name; names++)
        if (strcmp(names->name, name) == 0)
            return names;
    return NULL;
}

const char *hsa_name_label(const struct hsa_name *names, const char *name)
{
    const struct hsa_name *row = hsa_name_by_name(names, name);
    return row && row->label ? row->label : name;
}

/* clang-format off */
#define NAME(name, value, label) {(value), #name, (label)}
#define END {0, NULL, NULL}

const struct hsa_name hsa_endianness_names[] = {
    NAME(HSA_ENDIANNESS_LITTLE, 0, "Little"),
    NAME(HSA_ENDIANNESS_BIG, 1, "Big"),
    END,
};

const struct hsa_name hsa_machine_model_names[] = {
    NAME(HSA_MACHINE_MODEL_SMALL, 0, "Small (32-bit)"),
    NAME(HSA_MACHINE_MODEL_LARGE, 1, "Large (64-bit)"),
    END,
};

const struct hsa_name hsa_profile_names[] = {
    NAME(HSA_PROFILE_BASE, 0, "Base"),
    NAME(HSA_PROFILE_FULL, 1, "Full"),
    END,
};

const struct hsa_name hsa_extension_names[] = {
    NAME(HSA_EXTENSION_FINALIZER, 0, "Finalizer"),
    NAME(HSA_EXTENSION_IMAGES, 1, "Images"),
    NAME(HSA_EXTENSION_PERFORMANCE_COUNTERS, 2, "Performance counters"),
    NAME(HSA_EXTENSION_PROFILING_EVENTS, 3, "Profiling events"),
    NAME(HSA_EXTENSION_AMD_PROFILER, 0x200, "AMD profiler"),
    NAME(HSA_EXTENSION_AMD_LOADER, 0x201, "AMD loader"),
    NAME(HSA_EXTENSION_AMD_AQLPROFILE, 0x202, "AMD AQL profile"),
    NAME(HSA_EXTENSION_AMD_PC_SAMPLING, 0x203, "AMD PC sampling"),
    END,
};

const struct hsa_name hsa_feature_names[] = {
    NAME(HSA_AGENT_FEATURE_KERNEL_DISPATCH, 1, "Kernel dispatch"),
    NAME(HSA_AGENT_FEATURE_AGENT_DISPATCH, 2, "Agent dispatch"),
    END,
};

const struct hsa_name hsa_device_type_names[] = {
    NAME(HSA_DEVICE_TYPE_CPU, 0, "CPU"),
    NAME(HSA_DEVICE_TYPE_GPU, 1, "GPU"),
    NAME(HSA_DEVICE_TYPE_DSP, 2, "DSP"),
    NAME(HSA_DEVICE_TYPE_AIE, 3, "AIE"),
    END,
};

const struct hsa_name hsa_rounding_names[] = {
    NAME(HSA_DEFAULT_FLOAT_ROUNDING_MODE_DEFAULT, 0, "Default"),
    NAME(HSA_DEFAULT_FLOAT_ROUNDING_MODE_ZERO, 1, "To zero"),
    NAME(HSA_DEFAULT_FLOAT_ROUNDING_MODE_NEAR, 2, "To nearest"),
    END,
};

const struct hsa_name hsa_round_method_names[] = {
    NAME(HSA_ROUND_METHOD_SINGLE, 1, "Rounded once"),
    NAME(HSA_ROUND_METHOD_DOUBLE, 2, "Rounded twice"),
    END,
};

const struct hsa_name hsa_exception_policy_names[] = {
    NAME(HSA_EXCEPTION_POLICY_BREAK, 1, "Break"),
    NAME(HSA_EXCEPTION_POLICY_DETECT, 2, "Detect"),
    END,
};

const struct hsa_name hsa_queue_type_names[] = {
    NAME(HSA_QUEUE_TYPE_MULTI, 0, "Multiple producers"),
    NAME(HSA_QUEUE_TYPE_SINGLE, 1, "Single producer"),
    NAME(HSA_QUEUE_TYPE_COOPERATIVE, 2, "Cooperative"),
    END,
};

const struct hsa_name hsa_iommu_names[] = {
    NAME(HSA_IOMMU_SUPPORT_NONE, 0, "None"),
    NAME(HSA_IOMMU_SUPPORT_V2, 1, "Version 2"),
    END,
};

const struct hsa_name hsa_coherency_names[] = {
    NAME(HSA_AMD_COHERENCY_TYPE_COHERENT, 0, "Coherent"),
    NAME(HSA_AMD_COHERENCY_TYPE_NONCOHERENT, 1, "Not coherent"),
    END,
};

/* The header writes this as a mask, but ROCr takes it for the number of a bit. */
const struct hsa_name hsa_memory_property_names[] = {
    NAME(HSA_AMD_MEMORY_PROPERTY_AGENT_IS_APU, 1, "APU"),
    END,
};

const struct hsa_name hsa_region_segment_names[] = {
    NAME(HSA_REGION_SEGMENT_GLOBAL, 0, "Global"),
    NAME(HSA_REGION_SEGMENT_READONLY, 1, "Read-only"),
    NAME(HSA_REGION_SEGMENT_PRIVATE, 2, "Private"),
    NAME(HSA_REGION_SEGMENT_GROUP, 3, "Group"),
    NAME(HSA_REGION_SEGMENT_KERNARG, 4, "Kernel arguments"),
    END,
};

const struct hsa_name hsa_region_flag_names[] = {
    NAME(HSA_REGION_GLOBAL_FLAG_KERNARG, 1, "Kernel arguments"),
    NAME(HSA_REGION_GLOBAL_FLAG_FINE_GRAINED, 2, "Fine grained"),
    NAME(HSA_REGION_GLOBAL_FLAG_COARSE_GRAINED, 4, "Coarse grained"),
    NAME(HSA_REGION_GLOBAL_FLAG_EXTENDED_SCOPE_FINE_GRAINED, 8, "Extended fine grained"),
    END,
};

const struct hsa_name hsa_pool_segment_names[] = {
    NAME(HSA_AMD_SEGMENT_GLOBAL, 0, "Global"),
    NAME(HSA_AMD_SEGMENT_READONLY, 1, "Read-only"),
    NAME(HSA_AMD_SEGMENT_PRIVATE, 2, "Private"),
    NAME(HSA_AMD_SEGMENT_GROUP, 3, "Group"),
    END,
};

const struct hsa_name hsa_pool_flag_names[] = {
    NAME(HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT, 1, "Kernel arguments"),
    NAME(HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED, 2, "Fine grained"),
    NAME(HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED, 4, "Coarse grained"),
    NAME(HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_EXTENDED_SCOPE_FINE_GRAINED, 8, "Extended fine grained"),
    END,
};

const struct hsa_name hsa_pool_location_names[] = {
    NAME(HSA_AMD_MEMORY_POOL_LOCATION_CPU, 0, "CPU"),
    NAME(HSA_AMD_MEMORY_POOL_LOCATION_GPU, 1, "GPU"),
    END,
};

const struct hsa_name hsa_access_names[] = {
    NAME(HSA_AMD_MEMORY_POOL_ACCESS_ALLOWED_BY_DEFAULT, 1, "Allowed by default"),
    NAME(HSA_AMD_MEMORY_POOL_ACCESS_DISALLOWED_BY_DEFAULT, 2, "Allowed on request"),
    NAME(HSA_AMD_MEMORY_POOL_ACCESS_NEVER_ALLOWED, 0, "Never allowed"),
    END,
};

const struct hsa_name hsa_link_type_names[] = {
    NAME(HSA_AMD_LINK_INFO_TYPE_HYPERTRANSPORT, 0, "HyperTransport"),
    NAME(HSA_AMD_LINK_INFO_TYPE_QPI, 1, "QPI"),
    NAME(HSA_AMD_LINK_INFO_TYPE_PCIE, 2, "PCIe"),
    NAME(HSA_AMD_LINK_INFO_TYPE_INFINBAND, 3, "InfiniBand"),
    NAME(HSA_AMD_LINK_INFO_TYPE_XGMI, 4, "xGMI"),
    END,
};

const struct hsa_name hsa_geometry_names[] = {
    NAME(HSA_EXT_IMAGE_GEOMETRY_1D, 0, "1D"),
    NAME(HSA_EXT_IMAGE_GEOMETRY_2D, 1, "2D"),
    NAME(HSA_EXT_IMAGE_GEOMETRY_3D, 2, "3D"),
    NAME(HSA_EXT_IMAGE_GEOMETRY_1DA, 3, "1D array"),
    NAME(HSA_EXT_IMAGE_GEOMETRY_2DA, 4, "2D array"),
    NAME(HSA_EXT_IMAGE_GEOMETRY_1DB, 5, "1D buffer"),
    NAME(HSA_EXT_IMAGE_GEOMETRY_2DDEPTH, 6, "2D depth"),
    NAME(HSA_EXT_IMAGE_GEOMETRY_2DADEPTH, 7, "2D depth array"),
    END,
};

const struct hsa_name hsa_channel_type_names[] = {
    NAME(HSA_EXT_IMAGE_CHANNEL_TYPE_SNORM_INT8, 0, "SNORM_INT8"),
    NAME(HSA_EXT_IMAGE_CHANNEL_TYPE_SNORM_INT16, 1, "SNORM_INT16"),
    NAME(HSA_EXT_IMAGE_CHANNEL_TYPE_UNORM_INT8, 2, "UNORM_INT8"),
    NAME(HSA_EXT_IMAGE_CHANNEL_TYPE_UNORM_INT16, 3, "UNORM_INT16"),
    NAME(HSA_EXT_IMAGE_CHANNEL_TYPE_UNORM_INT24, 4, "UNORM_INT24"),
    NAME(HSA_EXT_IMAGE_CHANNEL_TYPE_UNORM_SHORT_555, 5, "UNORM_SHORT_555"),
    NAME(HSA_EXT_IMAGE_CHANNEL_TYPE_UNORM_SHORT_565, 6, "UNORM_SHORT_565"),
    NAME(HSA_EXT_IMAGE_CHANNEL_TYPE_UNORM_SHORT_101010, 7, "UNORM_SHORT_101010"),
    NAME(HSA_EXT_IMAGE_CHANNEL_TYPE_SIGNED_INT8, 8, "SIGNED_INT8"),
    NAME(HSA_EXT_IMAGE_CHANNEL_TYPE_SIGNED_INT16, 9, "SIGNED_INT16"),
    NAME(HSA_EXT_IMAGE_CHANNEL_TYPE_SIGNED_INT32, 10, "SIGNED_INT32"),
    NAME(HSA_EXT_IMAGE_CHANNEL_TYPE_UNSIGNED_INT8, 11, "UNSIGNED_INT8"),
    NAME(HSA_EXT_IMAGE_CHANNEL_TYPE_UNSIGNED_INT16, 12, "UNSIGNED_INT16"),
    NAME(HSA_EXT_IMAGE_CHANNEL_TYPE_UNSIGNED_INT32, 13, "UNSIGNED_INT32"),
    NAME(HSA_EXT_IMAGE_CHANNEL_TYPE_HALF_FLOAT, 14, "HALF_FLOAT"),
    NAME(HSA_EXT_IMAGE_CHANNEL_TYPE_FLOAT, 15, "FLOAT"),
    END,
};

const struct hsa_name hsa_channel_order_names[] = {
    NAME(HSA_EXT_IMAGE_CHANNEL_ORDER_A, 0, "A"),
    NAME(HSA_EXT_IMAGE_CHANNEL_ORDER_R, 1, "R"),
    NAME(HSA_EXT_IMAGE_CHANNEL_ORDER_RX, 2, "RX"),
    NAME(HSA_EXT_IMAGE_CHANNEL_ORDER_RG, 3, "RG"),
    NAME(HSA_EXT_IMAGE_CHANNEL_ORDER_RGX, 4, "RGX"),
    NAME(HSA_EXT_IMAGE_CHANNEL_ORDER_RA, 5, "RA"),
    NAME(HSA_EXT_IMAGE_CHANNEL_ORDER_RGB, 6, "RGB"),
    NAME(HSA_EXT_IMAGE_CHANNEL_ORDER_RGBX, 7, "RGBX"),
    NAME(HSA_EXT_IMAGE_CHANNEL_ORDER_RGBA, 8, "RGBA"),
    NAME(HSA_EXT_IMAGE_CHANNEL_ORDER_BGRA, 9, "BGRA"),
    NAME(HSA_EXT_IMAGE_CHANNEL_ORDER_ARGB, 10, "ARGB"),
    NAME(HSA_EXT_IMAGE_CHANNEL_ORDER_ABGR, 11, "ABGR"),
    NAME(HSA_EXT_IMAGE_CHANNEL_ORDER_SRGB, 12, "SRGB"),
    NAME(HSA_EXT_IMAGE_CHANNEL_ORDER_SRGBX, 13, "SRGBX"),
    NAME(HSA_EXT_IMAGE_CHANNEL_ORDER_SRGBA, 14, "SRGBA"),
    NAME(HSA_EXT_IMAGE_CHANNEL_ORDER_SBGRA, 15, "SBGRA"),
    NAME(HSA_EXT_IMAGE_CHANNEL_ORDER_INTENSITY, 16, "INTENSITY"),
    NAME(HSA_EXT_IMAGE_CHANNEL_ORDER_LUMINANCE, 17, "LUMINANCE"),
    NAME(HSA_EXT_IMAGE_CHANNEL_ORDER_DEPTH, 18, "DEPTH"),
    NAME(HSA_EXT_IMAGE_CHANNEL_ORDER_DEPTH_STENCIL, 19, "DEPTH_STENCIL"),
    END,
};

const struct hsa_name hsa_image_capability_names[] = {
    NAME(HSA_EXT_IMAGE_CAPABILITY_READ_ONLY, 1, "read"),
    NAME(HSA_EXT_IMAGE_CAPABILITY_WRITE_ONLY, 2, "write"),
    NAME(HSA_EXT_IMAGE_CAPABILITY_READ_WRITE, 4, "read and write"),
    NAME(HSA_EXT_IMAGE_CAPABILITY_READ_MODIFY_WRITE, 8, "atomics"),
    NAME(HSA_EXT_IMAGE_CAPABILITY_ACCESS_INVARIANT_DATA_LAYOUT, 0x10, "one layout"),
    END,
};

const struct hsa_name hsa_status_names[] = {
    NAME(HSA_STATUS_INFO_BREAK, 1, NULL),
    NAME(HSA_STATUS_ERROR_INVALID_MEMORY_POOL, 40, NULL),
    NAME(HSA_STATUS_ERROR, 0x1000, NULL),
    NAME(HSA_STATUS_ERROR_INVALID_ARGUMENT, 0x1001, NULL),
    NAME(HSA_STATUS_ERROR_INVALID_QUEUE_CREATION, 0x1002, NULL),
    NAME(HSA_STATUS_ERROR_INVALID_ALLOCATION, 0x1003, NULL),
    NAME(HSA_STATUS_ERROR_INVALID_AGENT, 0x1004, NULL),
    NAME(HSA_STATUS_ERROR_INVALID_REGION, 0x1005, NULL),
    NAME(HSA_STATUS_ERROR_OUT_OF_RESOURCES, 0x1008, NULL),
    NAME(HSA_STATUS_ERROR_NOT_INITIALIZED, 0x100B, NULL),
    NAME(HSA_STATUS_ERROR_REFCOUNT_OVERFLOW, 0x100C, NULL),
    NAME(HSA_STATUS_ERROR_INCOMPATIBLE_ARGUMENTS, 0x100D, NULL),
    NAME(HSA_STATUS_ERROR_INVALID_INDEX, 0x100E, NULL),
    NAME(HSA_STATUS_ERROR_INVALID_ISA, 0x100F, NULL),
    NAME(HSA_STATUS_ERROR_EXCEPTION, 0x1016, NULL),
    NAME(HSA_STATUS_ERROR_INVALID_ISA_NAME, 0x1017, NULL),
    NAME(HSA_STATUS_ERROR_INVALID_CACHE, 0x1022, NULL),
    NAME(HSA_STATUS_ERROR_INVALID_WAVEFRONT, 0x1023, NULL),
    NAME(HSA_STATUS_ERROR_INVALID_RUNTIME_STATE, 0x1025, NULL),
    NAME(HSA_STATUS_ERROR_FATAL, 0x1026, NULL),
    END,
};
/* clang-format on */
