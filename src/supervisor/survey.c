/*
 * An API is read with all its drivers together, because that is what an application sees. If that
 * goes wrong, each is read alone: that names the guilty one and saves the others.
 */
#include "supervisor/survey.h"

#include <stdlib.h>

#include "model/backend.h"
#include "model/clean.h"
#include "supervisor/assemble.h"
#include "supervisor/layers.h"

static void copy_strings(struct list *to, const struct list *from)
{
    LIST_EACH (const char, text, from)
        list_add(to, text_copy(text));
}

static void blame(const struct probe *probe)
{
    LIST_EACH (const struct fault, fault, &probe->faults) {
        if (fault->inherited)
            continue;
        struct driver *culprit = probe_culprit(probe, fault->call.address);
        struct health *health =
            culprit && probe->loader->library ? &culprit->health : &probe->loader->health;
        const bool is_last = fault == probe->faults.items[probe->faults.count - 1];
        if (health->status != STATUS_CRASHED && health->status != STATUS_TIMED_OUT)
            health_set(health, fault->status, "%s", fault->description);
        else if (is_last)
            text_append(&health->detail, "; ", "%s %zu faults",
                        probe->given_up ? "given up after" : "in all", probe->faults.count);
    }
}

static struct probe *start_together(struct reading *reading, enum api api,
                                    const struct list *settings)
{
    if (backends[api]->find_drivers)
        backends[api]->find_drivers(&reading->drivers);
    struct probe *probe = probe_new(api_names[api].name, api);
    copy_strings(&probe->settings, settings);
    probe->drivers = &reading->drivers;
    probe->resumes = reading->drivers.count == 0;
    reading->together = probe;
    return probe;
}

/* The address that a subject of `together` has when its driver is the only one. */
static struct address address_when_alone(const struct probe *together, struct address address)
{
    const struct driver *driver = probe_subject(together, address)->driver;
    struct address alone = {0, address.device < 0 ? -1 : 0};
    for (int p = 0; p < address.platform; p++)
        alone.platform += probe_subject(together, platform_address(p))->driver == driver;
    for (int d = 0; d < address.device; d++)
        alone.device +=
            probe_subject(together, (struct address){address.platform, d})->driver == driver;
    return alone;
}

/*
 * A crash is tried again, as it may be a neighbour's doing. A hang takes too long for that, unless
 * a layer stood between the call and the driver.
 */
static void inherit_hangs(struct probe *probe, const struct probe *together)
{
    LIST_EACH (const struct fault, fault, &together->faults) {
        const struct subject *subject = probe_subject(together, fault->call.address);
        if (fault->status == STATUS_TIMED_OUT && subject && subject->driver == probe->alone &&
            !layers_are_in(together))
            probe_avoid(probe, fault, address_when_alone(together, fault->call.address));
    }
}

static struct probe *probe_alone(const struct probe *together, struct driver *driver)
{
    struct probe *probe = probe_new(together->job, driver->api);
    copy_strings(&probe->settings, &together->settings);
    backends[driver->api]->isolate(driver, &probe->environment);
    probe->drivers = together->drivers;
    probe->alone = driver;
    probe->resumes = true;
    inherit_hangs(probe, together);
    return probe;
}

static bool was_offered(const struct probe *together, const struct driver *driver)
{
    LIST_EACH (const struct platform, platform, &together->platforms)
        if (platform->subject.driver == driver)
            return true;
    return false;
}

/*
 * Besides after a fault, a driver that should have brought a platform is tried alone to learn why
 * it did not, and all are when something was printed that could be any one's.
 */
static void plan_alone(struct reading *reading, struct list *batch)
{
    struct probe *together = reading->together;
    struct loader *loader = together->loader;
    if (together->resumes || !loader->library || loader->health.status != STATUS_OK) {
        blame(together);
        return;
    }
    const bool own_platforms = backends[loader->subject.api]->drivers_own_platforms;
    /* Where the drivers share a platform, one error from the loader loses the devices of all. */
    loader->isolated = together->faults.count > 0 || (!own_platforms && !together->enumerated);
    const bool noisy = own_platforms && value_count(loader->health.messages) > 0;
    LIST_EACH (struct driver, driver, &reading->drivers) {
        const bool lost = own_platforms && driver->health.status != STATUS_OK;
        const bool heard = noisy && was_offered(together, driver);
        if (!driver->library || !(loader->isolated || lost || heard))
            continue;
        struct probe *probe = probe_alone(together, driver);
        if (!loader->isolated && heard)
            probe_set(probe, "brief");
        free(driver->health.detail);
        driver->health.detail = NULL;
        driver->health.status = STATUS_OK;
        list_add(&reading->alone, probe);
        list_add(batch, probe);
    }
}

static void drop_messages_of(json_object *messages, const struct driver *driver)
{
    for (size_t i = value_count(messages); i-- > 0;)
        if (value_lists(driver->health.messages,
                        json_object_get_string(json_object_array_get_idx(messages, i))))
            json_object_array_del_idx(messages, i, 1);
}

/* The loader gave an error, and so no device, although the drivers have some. */
static void explain_refusal(const struct reading *reading)
{
    const struct probe *together = reading->together;
    struct health *health = &together->loader->health;
    const struct subject *platform = probe_subject(together, platform_address(0));
    health_set(health, STATUS_LOAD_FAILED, "applications get no device at all");
    VALUE_EACH_MEMBER (error, platform ? platform->errors : NULL)
        if (text_starts_with(error.key, "vk"))
            text_append(&health->detail, ": ", "%s fails with %s", error.key,
                        value_string(error.val, "detail"));
    const char *lead = "; suspect ";
    LIST_EACH (const struct driver, driver, &reading->drivers) {
        if (driver->health.status == STATUS_OK)
            continue;
        char *name = driver_name(driver);
        text_append(&health->detail, lead, "%s", name);
        lead = ", ";
        free(name);
    }
}

static void judge_alone(struct reading *reading, uint64_t timeout_ns)
{
    const struct probe *together = reading->together;
    struct loader *loader = together->loader;
    bool guilty_found = false;
    LIST_EACH (struct probe, probe, &reading->alone) {
        struct driver *driver = probe->alone;
        blame(probe);
        guilty_found = guilty_found || probe->faults.count > 0;
        if (was_offered(together, driver)) {
            if (!loader->isolated)
                list_clear(&probe->platforms, platform_free); /* it was only listened to */
        } else if (driver->health.status == STATUS_OK && !loader->isolated) {
            health_set(&driver->health, STATUS_LOAD_FAILED,
                       "it works alone, but applications do not see it: %s",
                       driver->flaw ? driver->flaw
                                    : "the loader does not offer it with the others");
        }
    }
    if (loader->isolated && !guilty_found)
        guilty_found = layers_accuse(reading, timeout_ns);
    LIST_EACH (const struct driver, driver, &reading->drivers)
        drop_messages_of(loader->health.messages, driver);
    if (loader->isolated && together->faults.count == 0) {
        explain_refusal(reading);
    } else if (loader->isolated && !guilty_found) {
        const struct fault *fault = together->faults.items[0];
        health_set(&loader->health, fault->status,
                   "with all drivers together it %s; no driver does so alone", fault->description);
    }
}

void survey_take(struct survey *survey, const bool apis[API_COUNT], const struct list *settings,
                 uint64_t timeout_ns, struct probe *beside)
{
    *survey = (struct survey){.timeout_ns = timeout_ns};
    survey->snapshot.host = must_have(json_object_new_object());

    struct list batch = {0};
    for (enum api api = 0; api < API_COUNT; api++)
        if (apis[api])
            list_add(&batch, start_together(&survey->readings[api], api, settings));
    if (beside)
        list_add(&batch, beside);
    probes_run(&batch, timeout_ns);
    list_clear(&batch, NULL);

    for (enum api api = 0; api < API_COUNT; api++)
        if (apis[api])
            plan_alone(&survey->readings[api], &batch);
    probes_run(&batch, timeout_ns);
    list_clear(&batch, NULL);

    for (enum api api = 0; api < API_COUNT; api++)
        if (apis[api])
            judge_alone(&survey->readings[api], timeout_ns);
    assemble(survey);
}

const struct origin *survey_origin(const struct survey *survey, const struct device *device)
{
    LIST_EACH (const struct origin, origin, &survey->origins)
        if (origin->device == device)
            return origin;
    abort(); /* every device comes from a probe */
}

struct probe *survey_probe_like(const struct probe *model, const char *job)
{
    struct probe *probe = probe_new(job, model->loader->subject.api);
    copy_strings(&probe->environment, &model->environment);
    probe->drivers = model->drivers;
    probe->alone = model->alone;
    LIST_EACH (const struct fault, fault, &model->faults)
        probe_avoid(probe, fault, fault->call.address)->inherited = true;
    return probe;
}

static void add_context_work_from(struct survey *survey, const struct probe *model)
{
    struct probe *probe = survey_probe_like(model, model->job);
    copy_strings(&probe->settings, &model->settings);
    probe->resumes = true;
    LIST_EACH (const struct device, device, &survey->snapshot.devices) {
        const struct origin *origin = survey_origin(survey, device);
        if (origin->probe == model)
            probe_set(probe, "context=%s", address_format(origin->address).text);
    }
    if (probe->settings.count > model->settings.count) {
        probe_run(probe, survey->timeout_ns);
        blame(probe);
    }
    LIST_EACH (struct device, device, &survey->snapshot.devices) {
        const struct origin *origin = survey_origin(survey, device);
        const struct device *again = probe_device(probe, origin->address);
        if (origin->probe == model && again)
            subject_fill_in(&device->subject, &again->subject);
    }
    probe_free(probe);
}

void survey_add_context_work(struct survey *survey)
{
    /* Only OpenCL has properties that take a context. */
    const struct reading *reading = &survey->readings[API_OPENCL];
    if (reading->together)
        add_context_work_from(survey, reading->together);
    LIST_EACH (const struct probe, probe, &reading->alone)
        add_context_work_from(survey, probe);
}

void survey_free(struct survey *survey)
{
    for (enum api api = 0; api < API_COUNT; api++) {
        struct reading *reading = &survey->readings[api];
        if (reading->together)
            probe_free(reading->together);
        list_clear(&reading->alone, probe_free);
        list_clear(&reading->drivers, NULL);
    }
    list_clear(&survey->origins, free);
    snapshot_free(&survey->snapshot);
}
