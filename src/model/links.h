/* How one device reaches another's memory. It follows from their properties, and is not stored. */
#ifndef DEVINFO_LINKS_H
#define DEVINFO_LINKS_H

#include "model/snapshot.h"

/* From the least to the most open. */
enum link_access { LINK_UNKNOWN, LINK_NEVER, LINK_ON_REQUEST, LINK_BY_DEFAULT };

/* Its text lasts as long as the devices do. */
struct link {
    const struct device *from;
    const struct device *to; /* whose memory it is */
    enum link_access access;
    const char *type; /* "PCIe"; NULL if no hop is known */
    uint64_t hops;
    uint64_t numa_distance;
    uint64_t bandwidth_mb_s; /* the driver's claim for the narrowest hop; 0 if it makes none */
};

/* Does the device's API say anything about links? */
bool links_are_known(const struct device *device);
struct link link_between(const struct device *from, const struct device *to);

/* The document's `links`: each ordered pair of selected devices where one can reach the other. */
json_object *links_to_document(const struct snapshot *snapshot);

#endif
