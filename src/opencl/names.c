#include "opencl/names.h"

#include <string.h>

/* clang-format off */
#define BIT(number) (UINT64_C(1) << (number))
#define NAME(name, number, label) {(uint64_t)(number), #name, (label)}
/* A rare flag, or a name that needs no label. */
#define BARE(name, number) NAME(name, number, NULL)
#define END {0, NULL, NULL}

const struct name opencl_device_type_names[] = {
    NAME(CL_DEVICE_TYPE_DEFAULT, BIT(0), "Default"),
    NAME(CL_DEVICE_TYPE_CPU, BIT(1), "CPU"),
    NAME(CL_DEVICE_TYPE_GPU, BIT(2), "GPU"),
    NAME(CL_DEVICE_TYPE_ACCELERATOR, BIT(3), "Accelerator"),
    NAME(CL_DEVICE_TYPE_CUSTOM, BIT(4), "Custom"),
    END,
};

const struct name opencl_fp_config_names[] = {
    NAME(CL_FP_DENORM, BIT(0), "Denormals"),
    NAME(CL_FP_INF_NAN, BIT(1), "Infinity and NANs"),
    NAME(CL_FP_ROUND_TO_NEAREST, BIT(2), "Round to nearest"),
    NAME(CL_FP_ROUND_TO_ZERO, BIT(3), "Round to zero"),
    NAME(CL_FP_ROUND_TO_INF, BIT(4), "Round to infinity"),
    NAME(CL_FP_FMA, BIT(5), "IEEE754-2008 fused multiply-add"),
    NAME(CL_FP_SOFT_FLOAT, BIT(6), "Support is emulated in software"),
    NAME(CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT, BIT(7), "Correctly-rounded divide and sqrt operations"),
    END,
};

const struct name opencl_dot_product_names[] = {
    NAME(CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED, BIT(0), "4x8-bit packed"),
    NAME(CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT, BIT(1), "4x8-bit"),
    END,
};

const struct name opencl_dot_product_khr_names[] = {
    NAME(CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR, BIT(0), "4x8-bit packed"),
    NAME(CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR, BIT(1), "4x8-bit"),
    END,
};

const struct name opencl_cache_type_names[] = {
    NAME(CL_NONE, 0x0, "None"),
    NAME(CL_READ_ONLY_CACHE, 0x1, "Read-Only"),
    NAME(CL_READ_WRITE_CACHE, 0x2, "Read/Write"),
    END,
};

const struct name opencl_local_memory_names[] = {
    NAME(CL_NONE, 0x0, "None"),
    NAME(CL_LOCAL, 0x1, "Local"),
    NAME(CL_GLOBAL, 0x2, "Global"),
    END,
};

const struct name opencl_svm_names[] = {
    NAME(CL_DEVICE_SVM_COARSE_GRAIN_BUFFER, BIT(0), "Coarse-grained buffer sharing"),
    NAME(CL_DEVICE_SVM_FINE_GRAIN_BUFFER, BIT(1), "Fine-grained buffer sharing"),
    NAME(CL_DEVICE_SVM_FINE_GRAIN_SYSTEM, BIT(2), "Fine-grained system sharing"),
    NAME(CL_DEVICE_SVM_ATOMICS, BIT(3), "Atomics"),
    END,
};

const struct name opencl_arm_svm_names[] = {
    NAME(CL_DEVICE_SVM_COARSE_GRAIN_BUFFER_ARM, BIT(0), "Coarse-grained buffer sharing"),
    NAME(CL_DEVICE_SVM_FINE_GRAIN_BUFFER_ARM, BIT(1), "Fine-grained buffer sharing"),
    NAME(CL_DEVICE_SVM_FINE_GRAIN_SYSTEM_ARM, BIT(2), "Fine-grained system sharing"),
    NAME(CL_DEVICE_SVM_ATOMICS_ARM, BIT(3), "Atomics"),
    END,
};

const struct name opencl_svm_type_names[] = {
    NAME(CL_SVM_CAPABILITY_SINGLE_ADDRESS_SPACE_KHR, BIT(0), "Single address space"),
    NAME(CL_SVM_CAPABILITY_SYSTEM_ALLOCATED_KHR, BIT(1), "System allocated"),
    NAME(CL_SVM_CAPABILITY_DEVICE_OWNED_KHR, BIT(2), "Device owned"),
    NAME(CL_SVM_CAPABILITY_DEVICE_UNASSOCIATED_KHR, BIT(3), "Device unassociated"),
    NAME(CL_SVM_CAPABILITY_CONTEXT_ACCESS_KHR, BIT(4), "Context access"),
    NAME(CL_SVM_CAPABILITY_HOST_OWNED_KHR, BIT(5), "Host owned"),
    NAME(CL_SVM_CAPABILITY_HOST_READ_KHR, BIT(6), "Host read"),
    NAME(CL_SVM_CAPABILITY_HOST_WRITE_KHR, BIT(7), "Host write"),
    NAME(CL_SVM_CAPABILITY_HOST_MAP_KHR, BIT(8), "Host map"),
    NAME(CL_SVM_CAPABILITY_DEVICE_READ_KHR, BIT(9), "Device read"),
    NAME(CL_SVM_CAPABILITY_DEVICE_WRITE_KHR, BIT(10), "Device write"),
    NAME(CL_SVM_CAPABILITY_DEVICE_ATOMIC_ACCESS_KHR, BIT(11), "Device atomic access"),
    NAME(CL_SVM_CAPABILITY_CONCURRENT_ACCESS_KHR, BIT(12), "Concurrent access"),
    NAME(CL_SVM_CAPABILITY_CONCURRENT_ATOMIC_ACCESS_KHR, BIT(13), "Concurrent atomic access"),
    NAME(CL_SVM_CAPABILITY_INDIRECT_ACCESS_KHR, BIT(14), "Indirect access"),
    END,
};

const struct name opencl_intel_usm_names[] = {
    NAME(CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL, BIT(0), "Access"),
    NAME(CL_UNIFIED_SHARED_MEMORY_ATOMIC_ACCESS_INTEL, BIT(1), "Atomic access"),
    NAME(CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ACCESS_INTEL, BIT(2), "Concurrent access"),
    NAME(CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ATOMIC_ACCESS_INTEL, BIT(3), "Concurrent atomic access"),
    END,
};

const struct name opencl_intel_feature_names[] = {
    NAME(CL_DEVICE_FEATURE_FLAG_DP4A_INTEL, BIT(0), "DP4A"),
    NAME(CL_DEVICE_FEATURE_FLAG_DPAS_INTEL, BIT(1), "DPAS"),
    END,
};

const struct name opencl_img_memory_names[] = {
    NAME(CL_MEM_ALLOC_RELAX_REQUIREMENTS_IMG, BIT(0), "Relaxed requirements"),
    NAME(CL_MEM_ALLOC_GPU_WRITE_COMBINE_IMG, BIT(1), "GPU write-combined"),
    NAME(CL_MEM_ALLOC_GPU_CACHED_IMG, BIT(2), "GPU cached"),
    NAME(CL_MEM_ALLOC_CPU_LOCAL_IMG, BIT(3), "CPU local"),
    NAME(CL_MEM_ALLOC_GPU_LOCAL_IMG, BIT(4), "GPU local"),
    NAME(CL_MEM_ALLOC_GPU_PRIVATE_IMG, BIT(5), "GPU private"),
    END,
};

const struct name opencl_atomic_names[] = {
    NAME(CL_DEVICE_ATOMIC_ORDER_RELAXED, BIT(0), "Relaxed"),
    NAME(CL_DEVICE_ATOMIC_ORDER_ACQ_REL, BIT(1), "Acquire/release"),
    NAME(CL_DEVICE_ATOMIC_ORDER_SEQ_CST, BIT(2), "Sequentially consistent"),
    NAME(CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM, BIT(3), "Work-item scope"),
    NAME(CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP, BIT(4), "Work-group scope"),
    NAME(CL_DEVICE_ATOMIC_SCOPE_DEVICE, BIT(5), "Device scope"),
    NAME(CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES, BIT(6), "All-devices scope"),
    END,
};

const struct name opencl_fp_atomic_names[] = {
    NAME(CL_DEVICE_GLOBAL_FP_ATOMIC_LOAD_STORE_EXT, BIT(0), "Global Load/Store"),
    NAME(CL_DEVICE_GLOBAL_FP_ATOMIC_ADD_EXT, BIT(1), "Global Add"),
    NAME(CL_DEVICE_GLOBAL_FP_ATOMIC_MIN_MAX_EXT, BIT(2), "Global Min/Max"),
    NAME(CL_DEVICE_LOCAL_FP_ATOMIC_LOAD_STORE_EXT, BIT(16), "Local Load/Store"),
    NAME(CL_DEVICE_LOCAL_FP_ATOMIC_ADD_EXT, BIT(17), "Local Add"),
    NAME(CL_DEVICE_LOCAL_FP_ATOMIC_MIN_MAX_EXT, BIT(18), "Local Min/Max"),
    END,
};

const struct name opencl_queue_names[] = {
    NAME(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, BIT(0), "Out-of-order execution"),
    NAME(CL_QUEUE_PROFILING_ENABLE, BIT(1), "Profiling"),
    BARE(CL_QUEUE_ON_DEVICE, BIT(2)),
    BARE(CL_QUEUE_ON_DEVICE_DEFAULT, BIT(3)),
    BARE(CL_QUEUE_NO_SYNC_OPERATIONS_INTEL, BIT(29)),
    BARE(CL_QUEUE_THREAD_LOCAL_EXEC_ENABLE_INTEL, BIT(31)),
    END,
};

const struct name opencl_enqueue_names[] = {
    NAME(CL_DEVICE_QUEUE_SUPPORTED, BIT(0), "Supported"),
    NAME(CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT, BIT(1), "Replaceable default queue"),
    END,
};

const struct name opencl_queue_capability_names[] = {
    NAME(CL_QUEUE_CAPABILITY_CREATE_SINGLE_QUEUE_EVENTS_INTEL, BIT(0), "Create single queue events"),
    NAME(CL_QUEUE_CAPABILITY_CREATE_CROSS_QUEUE_EVENTS_INTEL, BIT(1), "Create cross queue events"),
    NAME(CL_QUEUE_CAPABILITY_SINGLE_QUEUE_EVENT_WAIT_LIST_INTEL, BIT(2), "Single queue event wait list"),
    NAME(CL_QUEUE_CAPABILITY_CROSS_QUEUE_EVENT_WAIT_LIST_INTEL, BIT(3), "Cross queue event wait list"),
    NAME(CL_QUEUE_CAPABILITY_TRANSFER_BUFFER_INTEL, BIT(8), "Transfer buffer"),
    NAME(CL_QUEUE_CAPABILITY_TRANSFER_BUFFER_RECT_INTEL, BIT(9), "Transfer buffer rect"),
    NAME(CL_QUEUE_CAPABILITY_MAP_BUFFER_INTEL, BIT(10), "Map buffer"),
    NAME(CL_QUEUE_CAPABILITY_FILL_BUFFER_INTEL, BIT(11), "Fill buffer"),
    NAME(CL_QUEUE_CAPABILITY_TRANSFER_IMAGE_INTEL, BIT(12), "Transfer image"),
    NAME(CL_QUEUE_CAPABILITY_MAP_IMAGE_INTEL, BIT(13), "Map image"),
    NAME(CL_QUEUE_CAPABILITY_FILL_IMAGE_INTEL, BIT(14), "Fill image"),
    NAME(CL_QUEUE_CAPABILITY_TRANSFER_BUFFER_IMAGE_INTEL, BIT(15), "Transfer buffer image"),
    NAME(CL_QUEUE_CAPABILITY_TRANSFER_IMAGE_BUFFER_INTEL, BIT(16), "Transfer image buffer"),
    NAME(CL_QUEUE_CAPABILITY_MARKER_INTEL, BIT(24), "Marker"),
    NAME(CL_QUEUE_CAPABILITY_BARRIER_INTEL, BIT(25), "Barrier"),
    NAME(CL_QUEUE_CAPABILITY_KERNEL_INTEL, BIT(26), "Kernel"),
    END,
};

const struct name opencl_command_buffer_names[] = {
    NAME(CL_COMMAND_BUFFER_CAPABILITY_KERNEL_PRINTF_KHR, BIT(0), "Kernel printf"),
    NAME(CL_COMMAND_BUFFER_CAPABILITY_DEVICE_SIDE_ENQUEUE_KHR, BIT(1), "Device-side enqueue"),
    NAME(CL_COMMAND_BUFFER_CAPABILITY_SIMULTANEOUS_USE_KHR, BIT(2), "Simultaneous use"),
    BARE(CL_COMMAND_BUFFER_CAPABILITY_OUT_OF_ORDER_KHR, BIT(3)),
    NAME(CL_COMMAND_BUFFER_CAPABILITY_MULTIPLE_QUEUE_KHR, BIT(4), "Multiple queues"),
    END,
};

const struct name opencl_platform_command_buffer_names[] = {
    NAME(CL_COMMAND_BUFFER_PLATFORM_UNIVERSAL_SYNC_KHR, BIT(0), "Universal sync"),
    NAME(CL_COMMAND_BUFFER_PLATFORM_REMAP_QUEUES_KHR, BIT(1), "Remap queues"),
    NAME(CL_COMMAND_BUFFER_PLATFORM_AUTOMATIC_REMAP_KHR, BIT(2), "Automatic remap"),
    END,
};

const struct name opencl_mutable_dispatch_names[] = {
    NAME(CL_MUTABLE_DISPATCH_GLOBAL_OFFSET_KHR, BIT(0), "Global offset"),
    NAME(CL_MUTABLE_DISPATCH_GLOBAL_SIZE_KHR, BIT(1), "Global size"),
    NAME(CL_MUTABLE_DISPATCH_LOCAL_SIZE_KHR, BIT(2), "Local size"),
    NAME(CL_MUTABLE_DISPATCH_ARGUMENTS_KHR, BIT(3), "Arguments"),
    NAME(CL_MUTABLE_DISPATCH_EXEC_INFO_KHR, BIT(4), "Exec info"),
    END,
};

const struct name opencl_execution_names[] = {
    NAME(CL_EXEC_KERNEL, BIT(0), "Run OpenCL kernels"),
    NAME(CL_EXEC_NATIVE_KERNEL, BIT(1), "Run native kernels"),
    END,
};

const struct name opencl_arm_scheduling_names[] = {
    NAME(CL_DEVICE_SCHEDULING_KERNEL_BATCHING_ARM, BIT(0), "Kernel batching"),
    NAME(CL_DEVICE_SCHEDULING_WORKGROUP_BATCH_SIZE_ARM, BIT(1), "Workgroup batch size"),
    NAME(CL_DEVICE_SCHEDULING_WORKGROUP_BATCH_SIZE_MODIFIER_ARM, BIT(2), "Workgroup batch size modifier"),
    NAME(CL_DEVICE_SCHEDULING_DEFERRED_FLUSH_ARM, BIT(3), "Deferred flush"),
    NAME(CL_DEVICE_SCHEDULING_REGISTER_ALLOCATION_ARM, BIT(4), "Register allocation"),
    NAME(CL_DEVICE_SCHEDULING_WARP_THROTTLING_ARM, BIT(5), "Warp throttling"),
    NAME(CL_DEVICE_SCHEDULING_COMPUTE_UNIT_BATCH_QUEUE_SIZE_ARM, BIT(6), "Compute unit batch queue size"),
    NAME(CL_DEVICE_SCHEDULING_COMPUTE_UNIT_LIMIT_ARM, BIT(7), "Compute unit limit"),
    END,
};

const struct name opencl_img_scheduling_names[] = {
    NAME(CL_DEVICE_WORK_GROUP_SCHEDULING_ALGORITHM_LINEAR_ORDER_IMG, BIT(0), "Linear order"),
    NAME(CL_DEVICE_WORK_GROUP_SCHEDULING_ALGORITHM_MORTON_ORDER_IMG, BIT(1), "Morton order"),
    NAME(CL_DEVICE_WORK_GROUP_SCHEDULING_ALGORITHM_TWOD_MORTON_ORDER_IMG, BIT(2), "2D Morton order"),
    NAME(CL_DEVICE_WORK_GROUP_SCHEDULING_ALGORITHM_THREED_MORTON_ORDER_IMG, BIT(3), "3D Morton order"),
    NAME(CL_DEVICE_WORK_GROUP_ARBITRATION_ALGORITHM_TASK_DEMAND_IMG, BIT(8), "Arbitration by task demand"),
    NAME(CL_DEVICE_WORK_GROUP_ARBITRATION_ALGORITHM_ROUND_ROBIN_IMG, BIT(9), "Round-robin arbitration"),
    NAME(CL_DEVICE_WORK_GROUP_EXECUTE_COUNT_IMG, BIT(10), "Execute count"),
    END,
};

const struct name opencl_terminate_names[] = {
    NAME(CL_DEVICE_TERMINATE_CAPABILITY_CONTEXT_KHR, BIT(0), "Context"),
    END,
};

const struct name opencl_arm_termination_names[] = {
    NAME(CL_DEVICE_CONTROLLED_TERMINATION_SUCCESS_ARM, BIT(0), "Success"),
    NAME(CL_DEVICE_CONTROLLED_TERMINATION_FAILURE_ARM, BIT(1), "Failure"),
    NAME(CL_DEVICE_CONTROLLED_TERMINATION_QUERY_ARM, BIT(2), "Query"),
    END,
};

const struct name opencl_kernel_clock_names[] = {
    NAME(CL_DEVICE_KERNEL_CLOCK_SCOPE_DEVICE_KHR, BIT(0), "Device scope"),
    NAME(CL_DEVICE_KERNEL_CLOCK_SCOPE_WORK_GROUP_KHR, BIT(1), "Work-group scope"),
    NAME(CL_DEVICE_KERNEL_CLOCK_SCOPE_SUB_GROUP_KHR, BIT(2), "Sub-group scope"),
    END,
};

const struct name opencl_partition_names[] = {
    NAME(CL_DEVICE_PARTITION_EQUALLY, 0x1086, "equally"),
    NAME(CL_DEVICE_PARTITION_BY_COUNTS, 0x1087, "by counts"),
    NAME(CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN, 0x1088, "by affinity domain"),
    NAME(CL_DEVICE_PARTITION_EQUALLY_EXT, 0x4050, "equally"),
    NAME(CL_DEVICE_PARTITION_BY_COUNTS_EXT, 0x4051, "by counts"),
    NAME(CL_DEVICE_PARTITION_BY_NAMES_EXT, 0x4052, "by names"),
    NAME(CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN_EXT, 0x4053, "by affinity domain"),
    END,
};

const struct name opencl_affinity_names[] = {
    NAME(CL_DEVICE_AFFINITY_DOMAIN_NUMA, BIT(0), "NUMA"),
    NAME(CL_DEVICE_AFFINITY_DOMAIN_L4_CACHE, BIT(1), "L4 cache"),
    NAME(CL_DEVICE_AFFINITY_DOMAIN_L3_CACHE, BIT(2), "L3 cache"),
    NAME(CL_DEVICE_AFFINITY_DOMAIN_L2_CACHE, BIT(3), "L2 cache"),
    NAME(CL_DEVICE_AFFINITY_DOMAIN_L1_CACHE, BIT(4), "L1 cache"),
    NAME(CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE, BIT(5), "next partitionable"),
    END,
};

const struct name opencl_affinity_ext_names[] = {
    NAME(CL_AFFINITY_DOMAIN_L1_CACHE_EXT, 0x1, "L1 cache"),
    NAME(CL_AFFINITY_DOMAIN_L2_CACHE_EXT, 0x2, "L2 cache"),
    NAME(CL_AFFINITY_DOMAIN_L3_CACHE_EXT, 0x3, "L3 cache"),
    NAME(CL_AFFINITY_DOMAIN_L4_CACHE_EXT, 0x4, "L4 cache"),
    NAME(CL_AFFINITY_DOMAIN_NUMA_EXT, 0x10, "NUMA"),
    NAME(CL_AFFINITY_DOMAIN_NEXT_FISSIONABLE_EXT, 0x100, "next fissionable"),
    END,
};

const struct name opencl_memory_handle_names[] = {
    NAME(CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR, 0x2060, "Opaque FD"),
    NAME(CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_WIN32_KHR, 0x2061, "Opaque Win32"),
    NAME(CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_WIN32_KMT_KHR, 0x2062, "Opaque Win32 KMT"),
    NAME(CL_EXTERNAL_MEMORY_HANDLE_D3D11_TEXTURE_KHR, 0x2063, "D3D11 texture"),
    NAME(CL_EXTERNAL_MEMORY_HANDLE_D3D11_TEXTURE_KMT_KHR, 0x2064, "D3D11 texture KMT"),
    NAME(CL_EXTERNAL_MEMORY_HANDLE_D3D12_HEAP_KHR, 0x2065, "D3D12 heap"),
    NAME(CL_EXTERNAL_MEMORY_HANDLE_D3D12_RESOURCE_KHR, 0x2066, "D3D12 resource"),
    NAME(CL_EXTERNAL_MEMORY_HANDLE_DMA_BUF_KHR, 0x2067, "DMA buffer"),
    NAME(CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_WIN32_NAME_KHR, 0x2069, "Opaque Win32 name"),
    NAME(CL_EXTERNAL_MEMORY_HANDLE_ANDROID_HARDWARE_BUFFER_KHR, 0x2070, "Android hardware buffer"),
    END,
};

const struct name opencl_semaphore_names[] = {
    NAME(CL_SEMAPHORE_TYPE_BINARY_KHR, 1, "Binary"),
    END,
};

const struct name opencl_semaphore_handle_names[] = {
    NAME(CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR, 0x2055, "Opaque FD"),
    NAME(CL_SEMAPHORE_HANDLE_OPAQUE_WIN32_KHR, 0x2056, "Opaque Win32"),
    NAME(CL_SEMAPHORE_HANDLE_OPAQUE_WIN32_KMT_KHR, 0x2057, "Opaque Win32 KMT"),
    NAME(CL_SEMAPHORE_HANDLE_SYNC_FD_KHR, 0x2058, "Sync FD"),
    NAME(CL_SEMAPHORE_HANDLE_D3D12_FENCE_KHR, 0x2059, "D3D12 fence"),
    NAME(CL_SEMAPHORE_HANDLE_OPAQUE_WIN32_NAME_KHR, 0x2068, "Opaque Win32 name"),
    END,
};

const struct name opencl_interop_names[] = {
    NAME(CL_NONE, 0x0, "end of group"),
    NAME(CL_GL_CONTEXT_KHR, 0x2008, "GL"),
    NAME(CL_EGL_DISPLAY_KHR, 0x2009, "EGL"),
    NAME(CL_GLX_DISPLAY_KHR, 0x200A, "GLX"),
    NAME(CL_WGL_HDC_KHR, 0x200B, "WGL"),
    NAME(CL_CGL_SHAREGROUP_KHR, 0x200C, "CGL"),
    NAME(CL_CONTEXT_ADAPTER_D3D9_KHR, 0x2025, "D3D9"),
    NAME(CL_CONTEXT_ADAPTER_D3D9EX_KHR, 0x2026, "D3D9Ex"),
    NAME(CL_CONTEXT_ADAPTER_DXVA_KHR, 0x2027, "DXVA"),
    NAME(CL_CONTEXT_D3D10_DEVICE_KHR, 0x4014, "D3D10"),
    NAME(CL_CONTEXT_D3D11_DEVICE_KHR, 0x401D, "D3D11"),
    NAME(CL_CONTEXT_D3D9_DEVICE_INTEL, 0x4026, "D3D9 (Intel)"),
    NAME(CL_CONTEXT_D3D9EX_DEVICE_INTEL, 0x4072, "D3D9Ex (Intel)"),
    NAME(CL_CONTEXT_DXVA_DEVICE_INTEL, 0x4073, "DXVA (Intel)"),
    NAME(CL_CONTEXT_VA_API_DISPLAY_INTEL, 0x4097, "VA-API"),
    END,
};

const struct name opencl_image_type_names[] = {
    NAME(CL_MEM_OBJECT_IMAGE1D, 0x10F4, "1D"),
    NAME(CL_MEM_OBJECT_IMAGE1D_BUFFER, 0x10F6, "1D from buffer"),
    NAME(CL_MEM_OBJECT_IMAGE1D_ARRAY, 0x10F5, "1D array"),
    NAME(CL_MEM_OBJECT_IMAGE2D, 0x10F1, "2D"),
    NAME(CL_MEM_OBJECT_IMAGE2D_ARRAY, 0x10F3, "2D array"),
    NAME(CL_MEM_OBJECT_IMAGE3D, 0x10F2, "3D"),
    END,
};

const struct name opencl_image_access_names[] = {
    NAME(CL_MEM_READ_ONLY, BIT(2), "read"),
    NAME(CL_MEM_WRITE_ONLY, BIT(1), "write"),
    NAME(CL_MEM_READ_WRITE, BIT(0), "read or write"),
    NAME(CL_MEM_KERNEL_READ_AND_WRITE, BIT(12), "both in one kernel"),
    END,
};

const struct name opencl_channel_order_names[] = {
    BARE(CL_R, 0x10B0),
    BARE(CL_A, 0x10B1),
    BARE(CL_RG, 0x10B2),
    BARE(CL_RA, 0x10B3),
    BARE(CL_RGB, 0x10B4),
    BARE(CL_RGBA, 0x10B5),
    BARE(CL_BGRA, 0x10B6),
    BARE(CL_ARGB, 0x10B7),
    BARE(CL_INTENSITY, 0x10B8),
    BARE(CL_LUMINANCE, 0x10B9),
    BARE(CL_Rx, 0x10BA),
    BARE(CL_RGx, 0x10BB),
    BARE(CL_RGBx, 0x10BC),
    BARE(CL_DEPTH, 0x10BD),
    BARE(CL_DEPTH_STENCIL, 0x10BE),
    BARE(CL_sRGB, 0x10BF),
    BARE(CL_sRGBx, 0x10C0),
    BARE(CL_sRGBA, 0x10C1),
    BARE(CL_sBGRA, 0x10C2),
    BARE(CL_ABGR, 0x10C3),
    BARE(CL_YUYV_INTEL, 0x4076),
    BARE(CL_UYVY_INTEL, 0x4077),
    BARE(CL_YVYU_INTEL, 0x4078),
    BARE(CL_VYUY_INTEL, 0x4079),
    BARE(CL_NV21_IMG, 0x40D0),
    BARE(CL_YV12_IMG, 0x40D1),
    BARE(CL_NV12_INTEL, 0x410E),
    END,
};

const struct name opencl_channel_type_names[] = {
    BARE(CL_SNORM_INT8, 0x10D0),
    BARE(CL_SNORM_INT16, 0x10D1),
    BARE(CL_UNORM_INT8, 0x10D2),
    BARE(CL_UNORM_INT16, 0x10D3),
    BARE(CL_UNORM_SHORT_565, 0x10D4),
    BARE(CL_UNORM_SHORT_555, 0x10D5),
    BARE(CL_UNORM_INT_101010, 0x10D6),
    BARE(CL_SIGNED_INT8, 0x10D7),
    BARE(CL_SIGNED_INT16, 0x10D8),
    BARE(CL_SIGNED_INT32, 0x10D9),
    BARE(CL_UNSIGNED_INT8, 0x10DA),
    BARE(CL_UNSIGNED_INT16, 0x10DB),
    BARE(CL_UNSIGNED_INT32, 0x10DC),
    BARE(CL_HALF_FLOAT, 0x10DD),
    BARE(CL_FLOAT, 0x10DE),
    BARE(CL_UNORM_INT24, 0x10DF),
    BARE(CL_UNORM_INT_101010_2, 0x10E0),
    BARE(CL_UNORM_INT10X6_EXT, 0x10E1),
    BARE(CL_UNSIGNED_INT_RAW10_EXT, 0x10E3),
    BARE(CL_UNSIGNED_INT_RAW12_EXT, 0x10E4),
    BARE(CL_UNORM_INT_2_101010_EXT, 0x10E5),
    BARE(CL_UNSIGNED_INT10X6_EXT, 0x10E6),
    BARE(CL_UNSIGNED_INT12X4_EXT, 0x10E7),
    BARE(CL_UNSIGNED_INT14X2_EXT, 0x10E8),
    BARE(CL_UNORM_INT12X4_EXT, 0x10E9),
    BARE(CL_UNORM_INT14X2_EXT, 0x10EA),
    END,
};

const struct name opencl_error_names[] = {
    BARE(CL_SUCCESS, 0),
    BARE(CL_DEVICE_NOT_FOUND, -1),
    BARE(CL_DEVICE_NOT_AVAILABLE, -2),
    BARE(CL_COMPILER_NOT_AVAILABLE, -3),
    BARE(CL_MEM_OBJECT_ALLOCATION_FAILURE, -4),
    BARE(CL_OUT_OF_RESOURCES, -5),
    BARE(CL_OUT_OF_HOST_MEMORY, -6),
    BARE(CL_PROFILING_INFO_NOT_AVAILABLE, -7),
    BARE(CL_MEM_COPY_OVERLAP, -8),
    BARE(CL_IMAGE_FORMAT_MISMATCH, -9),
    BARE(CL_IMAGE_FORMAT_NOT_SUPPORTED, -10),
    BARE(CL_BUILD_PROGRAM_FAILURE, -11),
    BARE(CL_MAP_FAILURE, -12),
    BARE(CL_MISALIGNED_SUB_BUFFER_OFFSET, -13),
    BARE(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, -14),
    BARE(CL_COMPILE_PROGRAM_FAILURE, -15),
    BARE(CL_LINKER_NOT_AVAILABLE, -16),
    BARE(CL_LINK_PROGRAM_FAILURE, -17),
    BARE(CL_DEVICE_PARTITION_FAILED, -18),
    BARE(CL_KERNEL_ARG_INFO_NOT_AVAILABLE, -19),
    BARE(CL_INVALID_VALUE, -30),
    BARE(CL_INVALID_DEVICE_TYPE, -31),
    BARE(CL_INVALID_PLATFORM, -32),
    BARE(CL_INVALID_DEVICE, -33),
    BARE(CL_INVALID_CONTEXT, -34),
    BARE(CL_INVALID_QUEUE_PROPERTIES, -35),
    BARE(CL_INVALID_COMMAND_QUEUE, -36),
    BARE(CL_INVALID_HOST_PTR, -37),
    BARE(CL_INVALID_MEM_OBJECT, -38),
    BARE(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, -39),
    BARE(CL_INVALID_IMAGE_SIZE, -40),
    BARE(CL_INVALID_SAMPLER, -41),
    BARE(CL_INVALID_BINARY, -42),
    BARE(CL_INVALID_BUILD_OPTIONS, -43),
    BARE(CL_INVALID_PROGRAM, -44),
    BARE(CL_INVALID_PROGRAM_EXECUTABLE, -45),
    BARE(CL_INVALID_KERNEL_NAME, -46),
    BARE(CL_INVALID_KERNEL_DEFINITION, -47),
    BARE(CL_INVALID_KERNEL, -48),
    BARE(CL_INVALID_ARG_INDEX, -49),
    BARE(CL_INVALID_ARG_VALUE, -50),
    BARE(CL_INVALID_ARG_SIZE, -51),
    BARE(CL_INVALID_KERNEL_ARGS, -52),
    BARE(CL_INVALID_WORK_DIMENSION, -53),
    BARE(CL_INVALID_WORK_GROUP_SIZE, -54),
    BARE(CL_INVALID_WORK_ITEM_SIZE, -55),
    BARE(CL_INVALID_GLOBAL_OFFSET, -56),
    BARE(CL_INVALID_EVENT_WAIT_LIST, -57),
    BARE(CL_INVALID_EVENT, -58),
    BARE(CL_INVALID_OPERATION, -59),
    BARE(CL_INVALID_GL_OBJECT, -60),
    BARE(CL_INVALID_BUFFER_SIZE, -61),
    BARE(CL_INVALID_MIP_LEVEL, -62),
    BARE(CL_INVALID_GLOBAL_WORK_SIZE, -63),
    BARE(CL_INVALID_PROPERTY, -64),
    BARE(CL_INVALID_IMAGE_DESCRIPTOR, -65),
    BARE(CL_INVALID_COMPILER_OPTIONS, -66),
    BARE(CL_INVALID_LINKER_OPTIONS, -67),
    BARE(CL_INVALID_DEVICE_PARTITION_COUNT, -68),
    BARE(CL_INVALID_PIPE_SIZE, -69),
    BARE(CL_INVALID_DEVICE_QUEUE, -70),
    BARE(CL_INVALID_SPEC_ID, -71),
    BARE(CL_MAX_SIZE_RESTRICTION_EXCEEDED, -72),
    BARE(CL_PLATFORM_NOT_FOUND_KHR, -1001),
    BARE(CL_CONTEXT_TERMINATED_KHR, -1121),
    END,
};
/* clang-format on */

const struct name *opencl_name_by_value(const struct name *names, uint64_t value)
{
    for (; names->name; names++)
        if (names->value == value)
            return names;
    return NULL;
}

const char *opencl_name_label(const struct name *names, const char *name)
{
    for (; names && names->name; names++)
        if (names->label && strcmp(names->name, name) == 0)
            return names->label;
    return name;
}
