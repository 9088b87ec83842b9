/* The layers that the loader puts into an application that asks for none. */
#ifndef DEVINFO_VULKAN_LAYERS_H
#define DEVINFO_VULKAN_LAYERS_H

#include "model/snapshot.h"

struct vulkan_layer {
    char *name;           /* NULL if its manifest is malformed */
    struct driver *entry; /* how it is listed among the drivers if it is at fault; owned */
};

/* Adds a struct vulkan_layer for each of them, and for each malformed manifest. */
void vulkan_find_layers(struct list *layers);
void vulkan_layer_free(void *item);
/* Adds the changes to the environment that leave the loader this layer alone, or with NULL none. */
void vulkan_isolate_layer(const struct vulkan_layer *layer, struct list *environment);

#endif
