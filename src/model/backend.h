/* What the main program knows about one API. None of it runs driver code. */
#ifndef DEVINFO_BACKEND_H
#define DEVINFO_BACKEND_H

#include "model/snapshot.h"

struct link;
struct page;

/* What the loader puts between an application that asks for none and the drivers. */
struct layer {
    char *name;           /* NULL if its manifest is malformed */
    struct driver *entry; /* how it is listed among the drivers if it is at fault; owned */
};
struct layer *layer_new(const char *name, struct driver *entry);
void layer_free(void *item);

struct layering {
    /* Adds a struct layer for each, and for each malformed manifest. */
    void (*find)(struct list *layers);
    /* Like a backend's isolate(), but leaves the loader this layer alone, or with NULL none. */
    void (*isolate)(const struct layer *layer, struct list *environment);
};

struct backend {
    /*
     * Each driver offers platforms of its own, as in OpenCL. Otherwise the API has one platform,
     * whose id is the bare prefix, and its devices are numbered across the drivers.
     */
    bool drivers_own_platforms;

    /* Adds a struct driver for each that the loader will be offered, sorted by manifest name. */
    void (*find_drivers)(struct list *drivers);
    /* Adds the "NAME=VALUE" (set) and "NAME" (unset) strings that leave the loader one driver. */
    void (*isolate)(const struct driver *driver, struct list *environment);
    /* NULL if the API has no layers. */
    const struct layering *layering;

    /* These derive names, type, hardware, UUID and summary from the properties that arrived. */
    void (*identify_platform)(struct platform *platform);
    void (*identify_device)(struct device *device);

    /* Fills in a link between two devices of one platform, from their properties. */
    void (*trace_link)(struct link *link);

    /* Another name of the same query, or NULL. */
    const char *(*alias)(const char *key);
    /* Prints the properties and errors of a loader, platform or device. */
    void (*describe)(struct page *page, const struct subject *subject);
};

/* find_drivers, isolate, trace_link and alias are NULL where the API has no such thing. */
extern const struct backend *const backends[API_OTHER + 1];

/* Can the worker reach this API? Files that hold its devices are read either way. */
bool backend_is_built(enum api api);

extern const struct backend opencl_backend;
extern const struct backend vulkan_backend;
extern const struct backend hsa_backend;

#endif
