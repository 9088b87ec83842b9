/* Finds the layer behind a failure that no driver has alone. */
#ifndef DEVINFO_SUPERVISOR_LAYERS_H
#define DEVINFO_SUPERVISOR_LAYERS_H

#include "supervisor/survey.h"

/* Could a layer have had a part in what the probe met? */
bool layers_are_in(const struct probe *together);
/* For a probe of an API that has layers. */
void layers_leave_out(struct probe *probe);
/* Tries each layer alone, and adds those at fault to the drivers. Returns whether there are any. */
bool layers_accuse(struct reading *reading, uint64_t timeout_ns);

#endif
