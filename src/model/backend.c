#include "model/backend.h"

const struct backend *const backends[API_COUNT] = {
    [API_OPENCL] = &opencl_backend,
    [API_VULKAN] = &vulkan_backend,
    [API_HSA] = &hsa_backend,
};
