/* The benchmark job on OpenCL. Buffers and kernels are the driver's own handles. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "bench/harness.h"
#include "opencl/program.h"
#include "worker/job.h"
#include "worker/jobs.h"
#include "worker/report.h"

static const char preamble[] = {
#include "opencl/kernels/vectors.cl.inc"
};
static const char fma_chains[] = {
#include "opencl/kernels/fma_chains.cl.inc"
};
static const char sum_tiles[] = {
#include "opencl/kernels/sum_tiles.cl.inc"
};

static const struct {
    const char *name;
    const char *source;
} kernels[] = {{"fma_chains", fma_chains}, {"sum_tiles", sum_tiles}};

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;

/* Announces the call, makes it, and says whether it succeeded. */
#define CALL(failure, function, ...)                                                               \
    (report_next_call(#function),                                                                  \
     opencl_succeeded(opencl.function(__VA_ARGS__), #function, failure))

static struct buffer *create_buffer(uint64_t bytes, struct failure *failure)
{
    cl_int error = CL_SUCCESS;
    report_next_call("clCreateBuffer");
    cl_mem buffer = opencl.clCreateBuffer(context, CL_MEM_READ_WRITE, (size_t)bytes, NULL, &error);
    return opencl_created(buffer, error, "clCreateBuffer", failure);
}

static void release_buffer(struct buffer *buffer)
{
    report_next_call("clReleaseMemObject");
    opencl.clReleaseMemObject((cl_mem)buffer);
}

static bool write_buffer(struct buffer *buffer, const void *data, size_t bytes,
                         struct failure *failure)
{
    return CALL(failure, clEnqueueWriteBuffer, queue, (cl_mem)buffer, CL_TRUE, 0, bytes, data, 0,
                NULL, NULL);
}

static bool read_buffer(struct buffer *buffer, void *data, size_t bytes, struct failure *failure)
{
    return CALL(failure, clEnqueueReadBuffer, queue, (cl_mem)buffer, CL_TRUE, 0, bytes, data, 0,
                NULL, NULL);
}

static bool repeat(struct buffer *buffer, uint64_t offset, uint64_t bytes, struct failure *failure)
{
    return CALL(failure, clEnqueueCopyBuffer, queue, (cl_mem)buffer, (cl_mem)buffer, 0,
                (size_t)offset, (size_t)bytes, 0, NULL, NULL) &&
           CALL(failure, clFinish, queue);
}

static void release_kernel(struct kernel *kernel)
{
    report_next_call("clReleaseKernel");
    opencl.clReleaseKernel((cl_kernel)kernel);
}

static struct kernel *build(const char *name, const struct variant *variant, uint64_t *max_group,
                            struct failure *failure)
{
    char *source = text_copy(preamble);
    for (size_t i = 0; i < COUNT_OF(kernels); i++)
        if (strcmp(kernels[i].name, name) == 0)
            text_append(&source, "#line 1\n", "%s", kernels[i].source);
    char *options = text_format("-DWIDTH=%" PRIu32 " -DDEPTH=%" PRIu32 " -DUNROLL=%" PRIu32
                                " -DBUILTIN=%" PRIu32 " -DGROUP=%" PRIu32,
                                variant->width, variant->depth, variant->unroll, variant->builtin,
                                variant->group);
    cl_kernel kernel = opencl_build_kernel(context, device, source, options, name, failure);
    free(options);
    free(source);

    size_t limit = 0;
    if (kernel && !CALL(failure, clGetKernelWorkGroupInfo, kernel, device,
                        CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit, NULL)) {
        release_kernel((struct kernel *)kernel);
        return NULL;
    }
    *max_group = limit;
    return (struct kernel *)kernel;
}

static bool set_arguments(const struct launch *launch, struct failure *failure)
{
    const struct {
        size_t size;
        const void *value;
    } arguments[] = {{sizeof(cl_mem), &launch->input},
                     {sizeof(cl_mem), &launch->output},
                     {sizeof(cl_uint), &launch->salt},
                     {sizeof(cl_uint), &launch->parameters[0]},
                     {sizeof(cl_uint), &launch->parameters[1]}};
    for (cl_uint i = 0; i < COUNT_OF(arguments); i++)
        if (!CALL(failure, clSetKernelArg, (cl_kernel)launch->kernel, i, arguments[i].size,
                  arguments[i].value))
            return false;
    return true;
}

static uint64_t device_time(cl_event event)
{
    cl_ulong start = 0;
    cl_ulong end = 0;
    report_next_call("clGetEventProfilingInfo");
    const bool told = opencl.clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START,
                                                     sizeof start, &start, NULL) == CL_SUCCESS &&
                      opencl.clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end,
                                                     &end, NULL) == CL_SUCCESS;
    return told && end > start ? end - start : 0;
}

static bool launch_kernel(const struct launch *launch, struct sample *sample,
                          struct failure *failure)
{
    if (!set_arguments(launch, failure))
        return false;
    const size_t local = launch->group;
    const size_t global = local * launch->groups;
    cl_event event = NULL;
    /* One announcement for the launch and the wait: a second would be timed with them. */
    report_next_call("clEnqueueNDRangeKernel");
    const uint64_t start_ns = clock_ns();
    const bool ran =
        opencl_succeeded(opencl.clEnqueueNDRangeKernel(queue, (cl_kernel)launch->kernel, 1, NULL,
                                                       &global, &local, 0, NULL, &event),
                         "clEnqueueNDRangeKernel", failure) &&
        opencl_succeeded(opencl.clWaitForEvents(1, &event), "clWaitForEvents", failure);
    sample->host_ns = larger(clock_ns() - start_ns, 1);
    sample->device_ns = ran ? device_time(event) : 0;
    if (event)
        opencl.clReleaseEvent(event);
    return ran;
}

static const struct engine engine = {
    .group_limit_name = "CL_KERNEL_WORK_GROUP_SIZE",
    .create_buffer = create_buffer,
    .release_buffer = release_buffer,
    .write = write_buffer,
    .read = read_buffer,
    .repeat = repeat,
    .build = build,
    .release_kernel = release_kernel,
    .launch = launch_kernel,
};

static cl_command_queue create_queue(struct failure *failure)
{
    cl_int error = CL_SUCCESS;
    report_next_call("clCreateCommandQueue");
    cl_command_queue created =
        opencl.clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, &error);
    /* A driver that cannot time its queue can still be timed from the host. */
    if (!created)
        created = opencl.clCreateCommandQueue(context, device, 0, &error);
    return opencl_created(created, error, "clCreateCommandQueue", failure);
}

static void run_on(const struct target *target)
{
    struct failure failure = {0};
    device = target->device;
    context = opencl_create_context(target, &failure);
    queue = context ? create_queue(&failure) : NULL;
    if (queue) {
        harness_run(&engine, target->address);
        report_next_call("clReleaseCommandQueue");
        opencl.clReleaseCommandQueue(queue);
    } else {
        harness_report_failure(target->address, &failure);
    }
    if (context) {
        report_next_call("clReleaseContext");
        opencl.clReleaseContext(context);
    }
    failure_clear(&failure);
}

void opencl_bench(void)
{
    struct target *loader = opencl_enumerate();
    if (!loader)
        return;
    const char *test = job_text("test", 0);
    LIST_EACH (const struct target, platform, &loader->children) {
        LIST_EACH (const struct target, target, &platform->children) {
            if (!job_lists("device", address_format(target->address).text))
                continue;
            report_speaker(target->driver);
            if (report_call(target->address, test, "clCreateContext"))
                run_on(target);
        }
    }
    opencl_target_free(loader);
}
