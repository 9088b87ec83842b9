/*
 * The HSA runtime's functions and structures, declared here so that a build needs no HSA headers.
 * tests/unit/test-hsa-headers.c holds them against the real ones.
 */
#ifndef DEVINFO_HSA_API_H
#define DEVINFO_HSA_API_H

#include "base/base.h"

/* An agent, cache, region, memory pool, ISA or wavefront. */
struct hsa_handle {
    uint64_t handle;
};

struct hsa_link_info {
    uint32_t min_latency;
    uint32_t max_latency;
    uint32_t min_bandwidth;
    uint32_t max_bandwidth;
    bool atomic_support_32bit;
    bool atomic_support_64bit;
    bool coherent_support;
    uint32_t link_type;
    uint32_t numa_distance;
};

struct hsa_image_format {
    uint32_t channel_type;
    uint32_t channel_order;
};

/* Each names the headers' type, hsa_KIND_t, which the test puts in its place. */
#define HSA_HANDLE(kind) struct hsa_handle
#define HSA_ENUM(kind) uint32_t
#define HSA_IMAGE_FORMAT struct hsa_image_format

/* clang-format off */
#define HSA_VISITOR(kind) HSA_ENUM(status) (*)(HSA_HANDLE(kind), void *), void *

/* All return a status. */
#define HSA_FUNCTIONS(EACH) \
    EACH(hsa_init, void) \
    EACH(hsa_shut_down, void) \
    EACH(hsa_system_get_info, HSA_ENUM(system_info), void *) \
    EACH(hsa_iterate_agents, HSA_VISITOR(agent)) \
    EACH(hsa_agent_get_info, HSA_HANDLE(agent), HSA_ENUM(agent_info), void *) \
    EACH(hsa_agent_get_exception_policies, HSA_HANDLE(agent), HSA_ENUM(profile), uint16_t *) \
    EACH(hsa_agent_iterate_caches, HSA_HANDLE(agent), HSA_VISITOR(cache)) \
    EACH(hsa_cache_get_info, HSA_HANDLE(cache), HSA_ENUM(cache_info), void *) \
    EACH(hsa_agent_iterate_regions, HSA_HANDLE(agent), HSA_VISITOR(region)) \
    EACH(hsa_region_get_info, HSA_HANDLE(region), HSA_ENUM(region_info), void *) \
    EACH(hsa_agent_iterate_isas, HSA_HANDLE(agent), HSA_VISITOR(isa)) \
    EACH(hsa_isa_get_info_alt, HSA_HANDLE(isa), HSA_ENUM(isa_info), void *) \
    EACH(hsa_isa_get_exception_policies, HSA_HANDLE(isa), HSA_ENUM(profile), uint16_t *) \
    EACH(hsa_isa_get_round_method, HSA_HANDLE(isa), HSA_ENUM(fp_type), HSA_ENUM(flush_mode), \
         HSA_ENUM(round_method) *) \
    EACH(hsa_isa_iterate_wavefronts, HSA_HANDLE(isa), HSA_VISITOR(wavefront)) \
    EACH(hsa_wavefront_get_info, HSA_HANDLE(wavefront), HSA_ENUM(wavefront_info), void *) \
    EACH(hsa_ext_image_get_capability, HSA_HANDLE(agent), HSA_ENUM(ext_image_geometry), \
         const HSA_IMAGE_FORMAT *, uint32_t *) \
    EACH(hsa_amd_coherency_get_type, HSA_HANDLE(agent), HSA_ENUM(amd_coherency_type) *) \
    EACH(hsa_amd_agent_iterate_memory_pools, HSA_HANDLE(agent), HSA_VISITOR(amd_memory_pool)) \
    EACH(hsa_amd_memory_pool_get_info, HSA_HANDLE(amd_memory_pool), \
         HSA_ENUM(amd_memory_pool_info), void *) \
    EACH(hsa_amd_agent_memory_pool_get_info, HSA_HANDLE(agent), HSA_HANDLE(amd_memory_pool), \
         HSA_ENUM(amd_agent_memory_pool_info), void *)
/* clang-format on */

#define HSA_POINTER(function, ...) uint32_t (*function)(__VA_ARGS__);
extern struct hsa {
    HSA_FUNCTIONS(HSA_POINTER)
} hsa;

enum { HSA_OK = 0, HSA_STOP_ITERATING = 1 };

/* Fills `hsa` and starts the runtime. Returns its number as a driver, or says why NO_DRIVER. */
int hsa_open(void);
void hsa_close(void);

/* "HSA_STATUS_ERROR_INVALID_AGENT", or "status 0x2000". Valid until the next call. */
const char *hsa_status_text(uint32_t status);

/* For the runtime's iterators: adds a copy of each handle to the struct list, to be freed. */
uint32_t hsa_collect(struct hsa_handle handle, void *list);

#endif
