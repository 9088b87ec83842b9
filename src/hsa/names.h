/* The names of HSA's enumerations, flags and statuses. */
#ifndef DEVINFO_HSA_NAMES_H
#define DEVINFO_HSA_NAMES_H

#include "base/base.h"

/* A table ends with a row that has no name. */
struct hsa_name {
    uint32_t value;
    const char *name;  /* the specification's */
    const char *label; /* for people, or NULL */
};

/* Each returns NULL if there is no such row. `names` may be NULL. */
const struct hsa_name *hsa_name_by_value(const struct hsa_name *names, uint64_t value);
const struct hsa_name *hsa_name_by_name(const struct hsa_name *names, const char *name);
/* The label, or `name` itself. */
const char *hsa_name_label(const struct hsa_name *names, const char *name);

extern const struct hsa_name hsa_endianness_names[];
extern const struct hsa_name hsa_machine_model_names[];
extern const struct hsa_name hsa_profile_names[];
extern const struct hsa_name hsa_extension_names[];
extern const struct hsa_name hsa_feature_names[];
extern const struct hsa_name hsa_device_type_names[];
extern const struct hsa_name hsa_rounding_names[];
extern const struct hsa_name hsa_round_method_names[];
extern const struct hsa_name hsa_exception_policy_names[];
extern const struct hsa_name hsa_queue_type_names[];
extern const struct hsa_name hsa_iommu_names[];
extern const struct hsa_name hsa_coherency_names[];
extern const struct hsa_name hsa_memory_property_names[];
extern const struct hsa_name hsa_region_segment_names[];
extern const struct hsa_name hsa_region_flag_names[];
extern const struct hsa_name hsa_pool_segment_names[];
extern const struct hsa_name hsa_pool_flag_names[];
extern const struct hsa_name hsa_pool_location_names[];
extern const struct hsa_name hsa_access_names[];
extern const struct hsa_name hsa_link_type_names[];
extern const struct hsa_name hsa_geometry_names[];
extern const struct hsa_name hsa_channel_type_names[];
extern const struct hsa_name hsa_channel_order_names[];
extern const struct hsa_name hsa_image_capability_names[];
extern const struct hsa_name hsa_status_names[];

#endif
