/* Why something that took several driver calls did not work. */
#ifndef DEVINFO_FAILURE_H
#define DEVINFO_FAILURE_H

#include "base/base.h"

/* All zeroes is no failure. */
struct failure {
    char *detail;
    char *log;         /* the compiler's, or NULL */
    bool busy;         /* the device or its memory is taken, which is no fault */
    bool wrong_result; /* every call succeeded, but the data is wrong */
};

/* Replaces what it held. Returns false, for the caller to return. */
bool failure_set(struct failure *failure, const char *format, ...) PRINTF_LIKE(2, 3);
void failure_clear(struct failure *failure);

#endif
