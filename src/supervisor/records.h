/* Takes what a worker sends into its probe. All of it is untrusted: drivers share that process. */
#ifndef DEVINFO_RECORDS_H
#define DEVINFO_RECORDS_H

#include "supervisor/process.h"

/* For stream_read(), with a struct probe as the data. A bad record sets its `garbled`. */
line_handler records_take;
line_handler records_take_output;

#endif
