#include "bench/harness.h"

#include <stdlib.h>

#include "bench/pacer.h"
#include "bench/sampler.h"
#include "bench/workshop.h"
#include "worker/job.h"
#include "worker/report.h"
#include "workloads/workloads.h"

enum {
    RUNS_IN_BUDGET = 13,
    PROBES_IN_RUN = 8,
    SHORTEST_RUN_MS = 1,
    PROBE_SAMPLES = 2,
    LEAST_SAMPLES = 5,
};

struct task {
    const char *id;
    struct address device;
    struct rig *rig;
    const struct workload *workload;
    uint64_t budget_ns;
    struct trial trials[MAX_VARIANTS];
    size_t trial_count;
    size_t lanes;
    uint64_t (*lane_ns)[MAX_COPIES]; /* for each sample, if there is more than one lane */
};

static const char *setting_of(const struct task *task, const char *name, size_t nth)
{
    char *whole = text_format("%s.%s", task->id, name);
    const char *value = job_text(whole, nth);
    free(whole);
    return value;
}

static uint64_t number_of(const struct task *task, const char *name, size_t nth)
{
    const char *value = setting_of(task, name, nth);
    return value ? strtoull(value, NULL, 10) : 0;
}

static uint64_t run_ns(const struct task *task, uint64_t parts)
{
    if (task->workload->run_ms)
        return task->workload->run_ms * NS_PER_MS;
    const uint64_t whole = smaller(task->budget_ns / RUNS_IN_BUDGET, LONGEST_RUN_NS);
    return larger(whole / parts, SHORTEST_RUN_MS * NS_PER_MS);
}

static void start_result(const struct task *task, const char *key)
{
    report_value(task->device, key);
    put_object();
    put_member("note");
    put_string(task->rig->note);
}

static void report_samples(const struct task *task, const struct sampler *sampler, const char *key)
{
    start_result(task, key);
    put_uint_member("variant", (uint64_t)(sampler->trial - task->trials));
    put_uint_member("group", sampler->trial->variant.group);
    put_uint_member("groups", sampler->trial->groups);
    put_uint_member("bytes", task->rig->bytes);
    put_member("group_limit");
    put_string(task->rig->engine->group_limit_name);
    put_member("samples");
    put_array();
    for (size_t i = 0; i < sampler->sample_count; i++) {
        put_array();
        put_uint(sampler->samples[i].work);
        put_uint(sampler->samples[i].device_ns);
        put_uint(sampler->samples[i].host_ns);
        for (size_t lane = 0; sampler->lane_ns && lane < task->lanes; lane++)
            put_uint(sampler->lane_ns[i][lane]);
        put_array_end();
    }
    put_array_end();
    put_object_end();
    put_record_end();
}

static void report_part(const struct task *task, const struct sampler *sampler, const char *kind,
                        size_t number)
{
    char *key = text_format("%s %s %zu", task->id, kind, number);
    if (sampler)
        report_samples(task, sampler, key);
    else
        report_failure_of(task->device, key, &task->rig->failure);
    free(key);
}

static struct sampler sampler_for(const struct task *task, struct trial *trial)
{
    return (struct sampler){.rig = task->rig,
                            .workload = task->workload,
                            .trial = trial,
                            .stops_when_steady = job_has("hasty"),
                            .lane_ns = task->lane_ns};
}

static bool prepare(const struct task *task, const struct trial *trial)
{
    return !task->workload->prepare || task->workload->prepare(task->rig, &trial->variant);
}

/* The variants are built together, which spares a compiler's start; failing that, one by one. */
static bool is_built(struct task *task, struct trial *trial)
{
    const char *kernel = task->workload->kernel;
    if (kernel && trial == task->trials && task->trial_count > 1 &&
        !rig_build(task->rig, kernel, task->trials, task->trial_count))
        for (size_t i = 0; i < task->trial_count; i++)
            task->trials[i].kernel = NULL;
    return !kernel || trial->kernel || rig_build(task->rig, kernel, trial, 1);
}

/* A variant that does not build or launch is passed over. One that is wrong ends the test. */
static bool find_best_variant(struct task *task, struct sampler *best)
{
    enum { CAUTION = 8 };
    double best_rate = 0;
    for (size_t i = 0; i < task->trial_count && !task->rig->failure.wrong_result; i++) {
        struct sampler probe = sampler_for(task, &task->trials[i]);
        /* A variant may be far slower than the best, so it starts well short of that one's size. */
        probe.work = best->work / CAUTION;
        probe.shortest_ns = best->shortest_ns;
        const bool ran = is_built(task, probe.trial) && prepare(task, probe.trial) &&
                         sampler_calibrate(&probe, run_ns(task, PROBES_IN_RUN)) &&
                         (best_rate > 0 || sampler_warm_up(&probe, task->budget_ns / 2)) &&
                         sampler_take(&probe, PROBE_SAMPLES, 0);
        report_part(task, ran ? &probe : NULL, "variant", i);
        const double rate =
            ran ? samples_estimate(probe.samples, probe.sample_count, TIMING_BOTH).rate : 0;
        if (rate > best_rate) {
            best_rate = rate;
            *best = probe;
        }
    }
    return best_rate > 0 && !task->rig->failure.wrong_result;
}

static bool measure(struct task *task)
{
    enum { HASTY_PARTS = 4 };
    struct sampler best = sampler_for(task, task->trials);
    const uint64_t sampling_ns = task->budget_ns / (best.stops_when_steady ? HASTY_PARTS : 1);
    if (!(task->trial_count > 1 ? find_best_variant(task, &best) : is_built(task, best.trial)) ||
        !prepare(task, best.trial) || !sampler_calibrate(&best, run_ns(task, 1)) ||
        !sampler_warm_up(&best, task->budget_ns / 2) ||
        !sampler_take(&best, LEAST_SAMPLES, sampling_ns) ||
        (best.stops_when_steady &&
         !sampler_outlast_overshoot(&best, LEAST_SAMPLES, (double)number_of(task, "ceiling", 0))))
        return false;
    report_samples(task, &best, task->id);
    return true;
}

/* Each point starts from a part of the work of the last, which may have been far faster. */
static bool sweep(struct task *task)
{
    enum { POINTS_IN_BUDGET = 20, CAUTION = 2 };
    struct rig *rig = task->rig;
    struct sampler sampler = sampler_for(task, task->trials);
    size_t points = 1;
    while (points < POINTS_IN_BUDGET && setting_of(task, "size", points))
        points++;
    if (!is_built(task, sampler.trial))
        return false;
    for (size_t i = 0; (rig->point = number_of(task, "size", i)) && rig->point <= rig->bytes; i++) {
        const struct sampler before = sampler;
        sampler.work /= CAUTION;
        if (!prepare(task, sampler.trial) ||
            !sampler_calibrate(&sampler, run_ns(task, PROBES_IN_RUN)) ||
            (i == 0 && !sampler_warm_up(&sampler, task->budget_ns / 2)) ||
            !sampler_take(&sampler, LEAST_SAMPLES, task->budget_ns / points)) {
            /* The buffer may have come out too small for the rest. */
            if (i == 0 || !rig->failure.busy)
                return false;
            sampler = before;
            break;
        }
        report_part(task, &sampler, "point", i);
    }
    report_samples(task, &sampler, task->id);
    return true;
}

static bool check(struct task *task)
{
    uint64_t held = 0;
    if (!task->workload->check(task->rig, task->trials, task->trial_count, &held))
        return false;
    start_result(task, task->id);
    put_uint_member("held", held);
    put_object_end();
    put_record_end();
    return true;
}

static void read_routes(struct task *task)
{
    struct rig *rig = task->rig;
    rig->routes[0] = (struct route){rig->own_place, rig->own_place};
    for (rig->route_count = 0; setting_of(task, "from", rig->route_count); rig->route_count++)
        rig->routes[rig->route_count] =
            (struct route){(uint32_t)number_of(task, "from", rig->route_count),
                           (uint32_t)number_of(task, "to", rig->route_count)};
    rig->legs = (size_t)larger(number_of(task, "legs", 0), 1);
    task->lanes = rig->route_count / rig->legs;
    if (task->lanes > 1)
        task->lane_ns = allocate(MAX_SAMPLES, sizeof *task->lane_ns);
}

static void read_variants(struct task *task)
{
    task->workload = workload_named(setting_of(task, "workload", 0));
    for (const char *text; (text = setting_of(task, "variant", task->trial_count));)
        variant_parse(text, &task->trials[task->trial_count++].variant);
}

/* Of a check, only the first variants: the rest are for when those are refused. */
static void build_ahead(struct rig *rig)
{
    enum { OF_A_CHECK = 2 };
    struct list orders = {0};
    struct list doubtful = {0};
    struct variant pacer;
    if (job_has("pacer") && variant_parse(job_text("pacer", 0), &pacer))
        workshop_order(&orders, "chains", &pacer);
    for (size_t i = 0; job_text("test", i); i++) {
        struct task task = {.id = job_text("test", i)};
        read_variants(&task);
        const struct workload *workload = task.workload;
        const size_t count =
            workload->check ? smaller(task.trial_count, OF_A_CHECK) : task.trial_count;
        for (size_t j = 0; workload->kernel && j < count; j++) {
            const struct variant *variant = &task.trials[j].variant;
            workshop_order(workload->check || variant->path == PATH_WGMMA ? &doubtful : &orders,
                           workload->kernel, variant);
        }
    }
    workshop_run(rig, &orders, &doubtful, (size_t)job_number("builders"));
}

static bool perform(struct task *task)
{
    read_variants(task);
    read_routes(task);
    task->rig->bytes = number_of(task, "bytes", 0);
    failure_clear(&task->rig->failure);
    if (task->workload->check)
        return check(task);
    pacer_settle(task->rig);
    return setting_of(task, "size", 0) ? sweep(task) : measure(task);
}

void harness_run(const struct engine *engine, struct address device)
{
    struct rig rig;
    const char *id = NULL;
    if (!report_call(device, "setup", "setup"))
        return;
    const bool opened = rig_open(&rig, engine);
    if (opened && report_call(device, "preparation", "preparation")) {
        if (job_has("builders"))
            build_ahead(&rig);
        pacer_start(&rig);
    }
    bool going = true;
    for (size_t i = 0; going && (id = job_text("test", i)) && report_call(device, id, id); i++) {
        struct task task = {
            .id = id, .device = device, .rig = &rig, .budget_ns = job_number("budget")};
        if (!opened || !perform(&task)) {
            going = rig.failure.busy || !opened;
            if (rig.failure.busy)
                report_skipped(device, id, rig.failure.detail);
            else
                report_failure_of(device, id, &rig.failure);
        }
        free(task.lane_ns);
        rig_end_test(&rig);
    }
    if (report_call(device, "cleanup", "cleanup"))
        rig_close(&rig);
}
