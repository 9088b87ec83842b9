/* Creates contexts and kernels, announcing each step under the key of the last report_call(). */
#ifndef DEVINFO_OPENCL_PROGRAM_H
#define DEVINFO_OPENCL_PROGRAM_H

#include "opencl/target.h"
#include "worker/failure.h"

/* Returns whether `error` is CL_SUCCESS, and if not says so in `failure`. */
bool opencl_succeeded(cl_int error, const char *function, struct failure *failure);

/* Likewise for a new object. A driver that returns none has failed, whatever its error code. */
void *opencl_created(void *object, cl_int error, const char *function, struct failure *failure);

/* Each returns NULL with the reason in `failure`. */
cl_context opencl_create_context(const struct target *device, struct failure *failure);
cl_kernel opencl_build_kernel(cl_context context, cl_device_id device, const char *source,
                              const char *options, const char *name, struct failure *failure);

#endif
