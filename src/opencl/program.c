#include "opencl/program.h"

#include <stdlib.h>

#include "worker/report.h"

enum { MAX_LOG_BYTES = 256 << 10 };

bool opencl_succeeded(cl_int error, const char *function, struct failure *failure)
{
    if (error == CL_SUCCESS)
        return true;
    failure_set(failure, "%s: %s", function, opencl_error(error));
    failure->busy = error == CL_MEM_OBJECT_ALLOCATION_FAILURE || error == CL_DEVICE_NOT_AVAILABLE;
    return false;
}

void *opencl_created(void *object, cl_int error, const char *function, struct failure *failure)
{
    if (opencl_succeeded(error, function, failure) && !object)
        failure_set(failure, "%s returned nothing", function);
    return error == CL_SUCCESS ? object : NULL;
}

cl_context opencl_create_context(const struct target *device, struct failure *failure)
{
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                                (cl_context_properties)device->platform, 0};
    cl_int error = CL_SUCCESS;
    report_next_call("clCreateContext");
    cl_context context = opencl.clCreateContext(device->platform ? properties : NULL, 1,
                                                &device->device, NULL, NULL, &error);
    return opencl_created(context, error, "clCreateContext", failure);
}

static char *build_log(cl_program program, cl_device_id device)
{
    char *log = allocate(MAX_LOG_BYTES + 1, 1);
    report_next_call("clGetProgramBuildInfo");
    if (opencl.clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, MAX_LOG_BYTES, log,
                                     NULL) == CL_SUCCESS &&
        *log)
        return log;
    free(log);
    return NULL;
}

cl_kernel opencl_build_kernel(cl_context context, cl_device_id device, const char *source,
                              const char *options, const char *name, struct failure *failure)
{
    cl_int error = CL_SUCCESS;
    report_next_call("clCreateProgramWithSource");
    cl_program program = opencl.clCreateProgramWithSource(context, 1, &source, NULL, &error);
    if (!opencl_created(program, error, "clCreateProgramWithSource", failure))
        return NULL;

    cl_kernel kernel = NULL;
    report_next_call("clBuildProgram");
    error = opencl.clBuildProgram(program, 1, &device, options, NULL, NULL);
    if (opencl_succeeded(error, "clBuildProgram", failure)) {
        report_next_call("clCreateKernel");
        kernel = opencl.clCreateKernel(program, name, &error);
        kernel = opencl_created(kernel, error, "clCreateKernel", failure);
    }
    if (!kernel)
        failure->log = build_log(program, device);
    report_next_call("clReleaseProgram");
    opencl.clReleaseProgram(program);
    return kernel;
}
