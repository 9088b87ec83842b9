/* NVML's part of the snapshot: host.nvml, which is null where the library is not installed. */
#ifndef DEVINFO_NVML_H
#define DEVINFO_NVML_H

#include "supervisor/probe.h"

/* The probe to run beside those of the APIs, and what to do with it afterwards. */
struct probe *nvml_probe(void);
void nvml_take(const struct probe *probe, json_object *host);

/* The properties of the card at that PCI address, or NULL. */
const json_object *nvml_card(const json_object *host, const char *address);

#endif
