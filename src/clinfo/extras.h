/* What clinfo prints and devinfo has no use for. The worker adds it to a job with this setting. */
#ifndef DEVINFO_CLINFO_EXTRAS_H
#define DEVINFO_CLINFO_EXTRAS_H

#include "base/protocol.h"
#include "opencl/property.h"

#define CLINFO_SETTING "clinfo"
/* After a string's key: {before, after}, the spaces at its ends, which the model trims. */
#define CLINFO_BLANKS_SUFFIX " blanks"
/* The newest OpenCL whose functions the loader has, whatever it says of itself. */
#define CLINFO_DETECTED_VERSION "_detected_version"

void clinfo_report_blanks(struct address address, const char *key, const char *text, size_t length);
void clinfo_report_detected_version(void);
bool clinfo_asks_offline(const struct property *row);

#endif
