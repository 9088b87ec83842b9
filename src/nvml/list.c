/* The NVML job: what NVIDIA's management library knows of each card, and the compute APIs do not.
 */
#include <stdio.h>
#include <string.h>

#include "worker/jobs.h"
#include "worker/library.h"
#include "worker/report.h"

enum { NVML_SUCCESS = 0, NVML_CLOCK_SM = 1, NVML_CLOCK_MEM = 2, TEXT_BYTES = 96 };

typedef int number_query(void *card, unsigned *value);
typedef int text_query(void *card, char *text, unsigned capacity);

struct pci_info {
    char legacy_id[16];
    unsigned domain, bus, device, device_id, subsystem_id;
    char id[32];
};

struct memory_info {
    unsigned long long total, free, used;
};

static struct {
    int (*nvmlInit_v2)(void);
    int (*nvmlShutdown)(void);
    const char *(*nvmlErrorString)(int error);
    int (*nvmlDeviceGetCount_v2)(unsigned *count);
    int (*nvmlDeviceGetHandleByIndex_v2)(unsigned index, void **card);
    int (*nvmlDeviceGetPciInfo_v3)(void *card, struct pci_info *info);
    int (*nvmlDeviceGetMemoryInfo)(void *card, struct memory_info *info);
    int (*nvmlDeviceGetMaxClockInfo)(void *card, int clock, unsigned *mhz);
    text_query *nvmlDeviceGetName, *nvmlDeviceGetVbiosVersion;
    number_query *nvmlDeviceGetMemoryBusWidth, *nvmlDeviceGetNumGpuCores;
    number_query *nvmlDeviceGetMaxPcieLinkGeneration, *nvmlDeviceGetMaxPcieLinkWidth;
    number_query *nvmlDeviceGetCurrPcieLinkGeneration, *nvmlDeviceGetCurrPcieLinkWidth;
    number_query *nvmlDeviceGetEnforcedPowerLimit;
} nvml;

/* clang-format off */
#define QUERY(key, function) {(key), #function, &nvml.function}
static const struct {
    const char *key;
    const char *name;
    number_query **function;
} numbers[] = {
    QUERY("cores", nvmlDeviceGetNumGpuCores),
    QUERY("memory_bus_bits", nvmlDeviceGetMemoryBusWidth),
    QUERY("max_link_generation", nvmlDeviceGetMaxPcieLinkGeneration),
    QUERY("max_link_width", nvmlDeviceGetMaxPcieLinkWidth),
    QUERY("link_generation", nvmlDeviceGetCurrPcieLinkGeneration),
    QUERY("link_width", nvmlDeviceGetCurrPcieLinkWidth),
    QUERY("power_limit_mw", nvmlDeviceGetEnforcedPowerLimit),
};
/* clang-format on */

static bool succeeded(int error, struct address address, const char *key)
{
    if (error != NVML_SUCCESS)
        report_failure(address, key, "%s", nvml.nvmlErrorString(error));
    return error == NVML_SUCCESS;
}

/* Announces the call, makes it, and reports its failure. */
#define CALL(address, key, function, ...)                                                          \
    (report_call(address, key, #function) && succeeded(nvml.function(__VA_ARGS__), address, key))

static void report_number(struct address address, const char *key, uint64_t number)
{
    report_value(address, key);
    put_uint(number);
    put_record_end();
}

static void report_text(struct address address, const char *key, const char text[TEXT_BYTES])
{
    report_value(address, key);
    put_chars(text, TEXT_BYTES);
    put_record_end();
}

static void report_card(struct address address, void *card)
{
    struct pci_info pci = {0};
    struct memory_info memory = {0};
    char text[TEXT_BYTES] = "";
    unsigned number = 0;
    if (CALL(address, "address", nvmlDeviceGetPciInfo_v3, card, &pci)) {
        /* Only the id has the function, but it spells the rest otherwise than the kernel does. */
        const char *dot = memchr(pci.id, '.', sizeof pci.id - 1);
        snprintf(text, sizeof text, "%04x:%02x:%02x.%c", pci.domain, pci.bus, pci.device,
                 dot ? dot[1] : '0');
        report_text(address, "address", text);
    }
    if (CALL(address, "name", nvmlDeviceGetName, card, text, sizeof text))
        report_text(address, "name", text);
    if (CALL(address, "vbios", nvmlDeviceGetVbiosVersion, card, text, sizeof text))
        report_text(address, "vbios", text);
    if (CALL(address, "memory_bytes", nvmlDeviceGetMemoryInfo, card, &memory))
        report_number(address, "memory_bytes", memory.total);
    if (CALL(address, "clock_mhz", nvmlDeviceGetMaxClockInfo, card, NVML_CLOCK_SM, &number))
        report_number(address, "clock_mhz", number);
    if (CALL(address, "memory_clock_mhz", nvmlDeviceGetMaxClockInfo, card, NVML_CLOCK_MEM, &number))
        report_number(address, "memory_clock_mhz", number);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (*numbers[i].function && report_call(address, numbers[i].key, numbers[i].name) &&
            succeeded((*numbers[i].function)(card, &number), address, numbers[i].key))
            report_number(address, numbers[i].key, number);
}

static bool open_nvml(void)
{
    static const struct entry_point entries[] = {
        ENTRY_POINT(nvml, nvmlInit_v2),
        ENTRY_POINT(nvml, nvmlShutdown),
        ENTRY_POINT(nvml, nvmlErrorString),
        ENTRY_POINT(nvml, nvmlDeviceGetCount_v2),
        ENTRY_POINT(nvml, nvmlDeviceGetHandleByIndex_v2),
        ENTRY_POINT(nvml, nvmlDeviceGetPciInfo_v3),
        ENTRY_POINT(nvml, nvmlDeviceGetMemoryInfo),
        ENTRY_POINT(nvml, nvmlDeviceGetMaxClockInfo),
        ENTRY_POINT(nvml, nvmlDeviceGetName),
        ENTRY_POINT(nvml, nvmlDeviceGetVbiosVersion),
        OPTIONAL_ENTRY_POINT(nvml, nvmlDeviceGetNumGpuCores),
        OPTIONAL_ENTRY_POINT(nvml, nvmlDeviceGetMemoryBusWidth),
        OPTIONAL_ENTRY_POINT(nvml, nvmlDeviceGetMaxPcieLinkGeneration),
        OPTIONAL_ENTRY_POINT(nvml, nvmlDeviceGetMaxPcieLinkWidth),
        OPTIONAL_ENTRY_POINT(nvml, nvmlDeviceGetCurrPcieLinkGeneration),
        OPTIONAL_ENTRY_POINT(nvml, nvmlDeviceGetCurrPcieLinkWidth),
        OPTIONAL_ENTRY_POINT(nvml, nvmlDeviceGetEnforcedPowerLimit),
    };
    return library_open_loader("libnvidia-ml.so.1", entries, COUNT_OF(entries)) &&
           report_call(LOADER_ADDRESS, "nvmlInit_v2", "nvmlInit_v2") &&
           succeeded(nvml.nvmlInit_v2(), LOADER_ADDRESS, "nvmlInit_v2");
}

void nvml_list(void)
{
    unsigned count = 0;
    if (!open_nvml())
        return;
    if (!CALL(LOADER_ADDRESS, "count", nvmlDeviceGetCount_v2, &count))
        count = 0;
    report_found(platform_address(0), NO_DRIVER, NULL);
    for (unsigned i = 0; i < smaller(count, MAX_DEVICES); i++) {
        const struct address address = {0, (int)i};
        void *card = NULL;
        report_found(address, NO_DRIVER, NULL);
        if (CALL(address, "handle", nvmlDeviceGetHandleByIndex_v2, i, &card))
            report_card(address, card);
    }
    if (report_call(LOADER_ADDRESS, "nvmlShutdown", "nvmlShutdown"))
        nvml.nvmlShutdown();
}
