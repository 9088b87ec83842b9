#include "doctor/products.h"

#include <string.h>

/* clang-format off */
#define MESA_VULKAN(arch, suse) \
    {"mesa-vulkan-drivers", "mesa-vulkan-drivers", "mesa-vulkan-drivers", arch, suse}
#define LIBRARY(name, ...) {.library = name, .packages = {__VA_ARGS__}}

const struct product products[] = {
    {"libnvidia-opencl.so.1",
     {"nvidia-opencl-icd", "libnvidia-compute-VERSION", "xorg-x11-drv-nvidia-cuda (RPM Fusion)",
      "opencl-nvidia", "nvidia-compute-G06"},
     API_OPENCL, VENDOR_NVIDIA, "nvidia", "nvidia"},
    {"libamdocl64.so",
     {"rocm-opencl-icd", "rocm-opencl-icd", "rocm-opencl", "rocm-opencl-runtime", "rocm-opencl"},
     API_OPENCL, VENDOR_AMD, "amdgpu", "amdocl"},
    {"libigdrcl.so",
     {"intel-opencl-icd", "intel-opencl-icd", "intel-compute-runtime", "intel-compute-runtime",
      "intel-opencl"},
     API_OPENCL, VENDOR_INTEL, "i915 xe", "intel.icd"},
    {"libRusticlOpenCL.so.1",
     {"mesa-opencl-icd", "mesa-opencl-icd", "mesa-libOpenCL", "opencl-mesa", "Mesa-libRusticlOpenCL"},
     API_OPENCL, VENDOR_NONE, "amdgpu i915 xe nouveau", "rusticl"},
    {"libMesaOpenCL.so.1",
     {"mesa-opencl-icd", "mesa-opencl-icd", "mesa-libOpenCL", "opencl-mesa", "Mesa-libOpenCL"},
     API_OPENCL, VENDOR_AMD, "amdgpu radeon", "mesa"},
    {"libGLX_nvidia.so.0",
     {"nvidia-vulkan-icd", "libnvidia-gl-VERSION", "xorg-x11-drv-nvidia-libs (RPM Fusion)",
      "nvidia-utils", "nvidia-gl-G06"},
     API_VULKAN, VENDOR_NVIDIA, "nvidia", "nvidia"},
    {"libvulkan_radeon.so", MESA_VULKAN("vulkan-radeon", "libvulkan_radeon"),
     API_VULKAN, VENDOR_AMD, "amdgpu", "radeon"},
    {"libvulkan_intel.so", MESA_VULKAN("vulkan-intel", "libvulkan_intel"),
     API_VULKAN, VENDOR_INTEL, "i915 xe", "intel"},
    {"libvulkan_nouveau.so", MESA_VULKAN("vulkan-nouveau", "libvulkan_nouveau"),
     API_VULKAN, VENDOR_NVIDIA, "nouveau", "nouveau"},
    {"libhsa-runtime64.so.1",
     {"libhsa-runtime64-1", "libhsa-runtime64-1", "rocm-runtime", "hsa-rocr"},
     API_HSA, VENDOR_AMD, "amdgpu", NULL},

    LIBRARY("libpocl.so.2", "pocl-opencl-icd", "pocl-opencl-icd", "pocl", "pocl", "pocl"),
    {.library = "libvulkan_lvp.so", .packages = MESA_VULKAN("vulkan-swrast", "libvulkan_lvp")},
    LIBRARY("libOpenCL.so.1",
            "ocl-icd-libopencl1", "ocl-icd-libopencl1", "ocl-icd", "ocl-icd", "libOpenCL1"),
    LIBRARY("libvulkan.so.1",
            "libvulkan1", "libvulkan1", "vulkan-loader", "vulkan-icd-loader", "libvulkan1"),
    LIBRARY("libEGL.so.1", "libegl1", "libegl1", "libglvnd-egl", "libglvnd", "libglvnd"),
    LIBRARY("libGLdispatch.so.0", "libglvnd0", "libglvnd0", "libglvnd", "libglvnd", "libglvnd"),
    LIBRARY("libX11.so.6", "libx11-6", "libx11-6", "libX11", "libx11", "libX11-6"),
    LIBRARY("libXext.so.6", "libxext6", "libxext6", "libXext", "libxext", "libXext6"),
    LIBRARY("libnuma.so.1", "libnuma1", "libnuma1", "numactl-libs", "numactl", "libnuma1"),
    LIBRARY("libclc", "libclc-LLVMVERSION", "libclc-LLVMVERSION", "libclc", "libclc", "libclc"),
    LIBRARY("nvidia.ko", "nvidia-driver", "nvidia-driver-VERSION", "akmod-nvidia (RPM Fusion)",
            "nvidia-open", "nvidia-open-driver-G06-signed-kmp-default"),
    {0},
};
/* clang-format on */

const struct product *product_of_library(const char *library)
{
    const char *name = text_file_name(library);
    /* Up to the dot or the word size: libamdocl32.so and libvulkan_intel_hasvk.so count too. */
    for (const struct product *product = products; product->library; product++) {
        size_t length = strcspn(product->library, ".");
        length -= text_starts_with(product->library + length - 2, "64") ? 2 : 0;
        if (strncmp(name, product->library, length) == 0 &&
            (name[length] == '.' || product->kernel_drivers || !name[length]))
            return product;
    }
    return NULL;
}

const struct product *product_of_driver(const struct driver *driver)
{
    if (driver->library)
        return product_of_library(driver->library);
    for (const struct product *product = products; driver->manifest && product->library; product++)
        if (product->manifest && product->api == driver->api &&
            text_starts_with(text_file_name(driver->manifest), product->manifest))
            return product;
    return NULL;
}

bool product_serves(const struct product *product, enum api api, const char *kernel_driver)
{
    return product && kernel_driver && product->api == api &&
           text_has_word(product->kernel_drivers, kernel_driver);
}

char *product_package(const struct product *product, const char *distribution)
{
    static const char *const names[DISTRIBUTION_COUNT][2] = {{"debian", "Debian"},
                                                             {"ubuntu", "Ubuntu"},
                                                             {"fedora", "Fedora"},
                                                             {"arch", "Arch"},
                                                             {"suse", "openSUSE"}};
    const char *const *packages = product->packages;
    for (size_t i = 0; i < DISTRIBUTION_COUNT; i++)
        if (packages[i] && text_has_word(distribution, names[i][0]))
            return text_copy(packages[i]);
    char *text = NULL;
    for (size_t i = 0; i < DISTRIBUTION_COUNT; i++) {
        if (i > 0 && packages[i] && strcmp(packages[i], packages[i - 1]) == 0)
            text_append(&text, "/", "%s", names[i][1]);
        else if (packages[i])
            text_append(&text, ", ", "%s on %s", packages[i], names[i][1]);
    }
    return text;
}

const char *rusticl_driver_for(const char *kernel_driver)
{
    static const char *const pairs[][2] = {
        {"amdgpu", "radeonsi"}, {"i915", "iris"}, {"xe", "iris"}, {"nouveau", "nouveau"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (text_has_word(kernel_driver, pairs[i][0]))
            return pairs[i][1];
    return NULL;
}
