#include "worker/failure.h"

#include <stdlib.h>

bool failure_set(struct failure *failure, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *detail = text_vformat(format, arguments);
    va_end(arguments);
    failure_clear(failure);
    failure->detail = detail;
    return false;
}

void failure_clear(struct failure *failure)
{
    free(failure->detail);
    free(failure->log);
    *failure = (struct failure){0};
}
