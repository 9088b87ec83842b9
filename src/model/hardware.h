/* Decides which devices are views of the same piece of hardware. */
#ifndef DEVINFO_HARDWARE_H
#define DEVINFO_HARDWARE_H

#include "model/snapshot.h"

/*
 * Gives `hardware` to each device that has no PCI address: "cpu", the hardware of another API's
 * device with the same UUID, or "device-N". Never the UUID itself, which is not safe to publish.
 */
void hardware_assign(const struct list *devices);

#endif
