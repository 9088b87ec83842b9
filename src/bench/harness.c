#include "bench/harness.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bench/workload.h"
#include "worker/job.h"
#include "worker/report.h"

enum {
    LAUNCHES_IN_BUDGET = 25,
    SHORTEST_LAUNCH_MS = 1,
    LONGEST_LAUNCH_MS = 20, /* far below any display's watchdog */
    MOST_GROWTH = 8,        /* from one launch to the next */
    PROBE_SAMPLES = 3,
    LEAST_SAMPLES = 5,
};

struct bench {
    const struct engine *engine;
    const struct workload *workload;
    struct address device;
    uint64_t budget_ns;
    uint64_t bytes;
    struct buffer *input;
    struct buffer *output;
    uint32_t *outputs;
    struct failure failure;
};

struct trial {
    size_t number;
    struct variant variant;
    struct launch launch;
    uint64_t work; /* wanted of each launch */
    struct sample samples[MAX_SAMPLES];
    size_t sample_count;
};

/* Every launch is checked, so there is no timed work that was not seen to be done. */
static bool launch_once(struct bench *bench, struct trial *trial, struct sample *sample)
{
    struct launch *launch = &trial->launch;
    launch->salt = random_word();
    sample->work = bench->workload->shape(&trial->variant, trial->work, launch);
    if (!bench->engine->launch(launch, sample, &bench->failure) ||
        !bench->engine->read(bench->output, bench->outputs, launch->outputs * sizeof(uint32_t),
                             &bench->failure))
        return false;
    for (size_t i = 0; i < launch->outputs; i++)
        bench->outputs[i] -= launch->salt;
    const size_t wrong = bench->workload->count_wrong(&trial->variant, launch, bench->outputs);
    if (wrong) {
        failure_set(&bench->failure, "%zu of %" PRIu32 " outputs differ from the host's", wrong,
                    launch->outputs);
        bench->failure.wrong_result = true;
    }
    return wrong == 0;
}

static double host_rate(const struct sample *sample)
{
    return (double)sample->work / (double)sample->host_ns;
}

/*
 * Grows the launch from the smallest until it lasts its share of the budget. The best rate so far
 * sets the next size, because a driver may compile during any launch and make it look slow.
 */
static bool calibrate(struct bench *bench, struct trial *trial)
{
    const uint64_t target_ns =
        smaller(larger(bench->budget_ns / LAUNCHES_IN_BUDGET, SHORTEST_LAUNCH_MS * NS_PER_MS),
                LONGEST_LAUNCH_MS * NS_PER_MS);
    double best_rate = 0;
    uint64_t last_work = 0;
    for (int standstills = 0; standstills < 2;) {
        struct sample sample;
        if (!launch_once(bench, trial, &sample))
            return false;
        best_rate = fmax(best_rate, host_rate(&sample));
        trial->work = smaller((uint64_t)(best_rate * (double)target_ns), sample.work * MOST_GROWTH);
        standstills = sample.work <= last_work + last_work / 8 ? standstills + 1 : 0;
        last_work = sample.work;
    }
    return true;
}

/* Clocks ramp up under load: go on until the rate stops rising, within half the budget. */
static bool warm_up(struct bench *bench, struct trial *trial)
{
    static const double rise = 1.005;
    enum { LAUNCHES_WITHOUT_RISE = 4 };
    double best_rate = 0;
    uint64_t spent_ns = 0;
    for (int steady = 0; steady < LAUNCHES_WITHOUT_RISE && spent_ns < bench->budget_ns / 2;) {
        struct sample sample;
        if (!launch_once(bench, trial, &sample))
            return false;
        steady = host_rate(&sample) > best_rate * rise ? 0 : steady + 1;
        best_rate = fmax(best_rate, host_rate(&sample));
        spent_ns += sample.host_ns;
    }
    return true;
}

static bool take_samples(struct bench *bench, struct trial *trial, size_t least, uint64_t budget_ns)
{
    const uint64_t end_ns = clock_ns() + budget_ns;
    trial->sample_count = 0;
    while (trial->sample_count < least ||
           (trial->sample_count < MAX_SAMPLES && clock_ns() < end_ns))
        if (!launch_once(bench, trial, &trial->samples[trial->sample_count++]))
            return false;
    return true;
}

static void report_trial(const struct bench *bench, const struct trial *trial, const char *key)
{
    report_value(bench->device, key);
    put_object();
    put_uint_member("variant", trial->number);
    put_uint_member("group", trial->launch.group);
    put_uint_member("groups", trial->launch.groups);
    put_uint_member("bytes", bench->bytes);
    put_member("group_limit");
    put_string(bench->engine->group_limit_name);
    put_member("samples");
    put_array();
    for (size_t i = 0; i < trial->sample_count; i++) {
        put_array();
        put_uint(trial->samples[i].work);
        put_uint(trial->samples[i].device_ns);
        put_uint(trial->samples[i].host_ns);
        put_array_end();
    }
    put_array_end();
    put_object_end();
    put_record_end();
}

/* A kernel's own limit on work-groups can be below the device's, and is only known once it is
 * built. */
static bool build(struct bench *bench, struct trial *trial)
{
    struct variant *variant = &trial->variant;
    for (;;) {
        uint64_t max_group = 0;
        struct kernel *kernel =
            bench->engine->build(bench->workload->kernel, variant, &max_group, &bench->failure);
        if (!kernel || variant->group <= larger(max_group, 1)) {
            trial->launch = (struct launch){.kernel = kernel,
                                            .input = bench->input,
                                            .output = bench->output,
                                            .group = variant->group};
            return kernel != NULL;
        }
        bench->engine->release_kernel(kernel);
        for (; variant->group > larger(max_group, 1); variant->group /= 2)
            variant->fill *= 2;
    }
}

static void trial_free(const struct bench *bench, struct trial *trial)
{
    if (trial && trial->launch.kernel)
        bench->engine->release_kernel(trial->launch.kernel);
    free(trial);
}

static double rate_of(const struct trial *trial)
{
    return trial ? samples_estimate(trial->samples, trial->sample_count).rate : 0;
}

/* A variant that does not build or launch is passed over. One that is wrong ends the test. */
static struct trial *find_best_variant(struct bench *bench)
{
    struct trial *best = NULL;
    const char *text = NULL;
    for (size_t number = 0; !bench->failure.wrong_result && (text = job_text("variant", number));
         number++) {
        struct trial *trial = allocate(1, sizeof *trial);
        trial->number = number;
        char *key = text_format("variant %zu", number);
        const bool ran = variant_parse(text, &trial->variant) && build(bench, trial) &&
                         calibrate(bench, trial) && take_samples(bench, trial, PROBE_SAMPLES, 0);
        if (ran)
            report_trial(bench, trial, key);
        else
            report_failure_of(bench->device, key, &bench->failure);
        free(key);
        const bool better = ran && rate_of(trial) > rate_of(best);
        trial_free(bench, better ? best : trial);
        best = better ? trial : best;
    }
    return best;
}

static bool measure(struct bench *bench)
{
    struct trial *best = find_best_variant(bench);
    const bool measured = best && !bench->failure.wrong_result && warm_up(bench, best) &&
                          take_samples(bench, best, LEAST_SAMPLES, bench->budget_ns);
    if (measured)
        report_trial(bench, best, bench->workload->id);
    trial_free(bench, best);
    return measured;
}

static const struct workload *workload_named(const char *id)
{
    static const struct workload *const workloads[] = {&fp32_workload, &read_workload};
    for (size_t i = 0; i < COUNT_OF(workloads); i++)
        if (strcmp(workloads[i]->id, id) == 0)
            return workloads[i];
    abort(); /* the catalogue and this list are of one version */
}

void harness_report_failure(struct address device, const struct failure *failure)
{
    if (failure->busy)
        report_skipped(device, job_text("test", 0), failure->detail);
    else
        report_failure_of(device, job_text("test", 0), failure);
}

void harness_run(const struct engine *engine, struct address device)
{
    struct bench bench = {.engine = engine,
                          .workload = workload_named(job_text("test", 0)),
                          .device = device,
                          .budget_ns = job_number("budget"),
                          .bytes = job_number("bytes"),
                          .outputs = allocate(MAX_OUTPUTS, sizeof(uint32_t))};
    bench.output = engine->create_buffer(MAX_OUTPUTS * sizeof(uint32_t), &bench.failure);
    if (bench.output)
        bench.input = bench.workload->prepare(engine, &bench.bytes, &bench.failure);
    if (!bench.input || !measure(&bench))
        harness_report_failure(device, &bench.failure);

    if (bench.input)
        engine->release_buffer(bench.input);
    if (bench.output)
        engine->release_buffer(bench.output);
    failure_clear(&bench.failure);
    free(bench.outputs);
}
