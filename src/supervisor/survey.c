/*
 * An API is read with all its drivers together, because that is what an application sees. If that
 * goes wrong, each is read alone: that names the guilty one and saves the others.
 */
#include "supervisor/survey.h"

#include <stdlib.h>

#include "model/backend.h"
#include "supervisor/assemble.h"
#include "supervisor/isolation.h"

static struct probe *start_together(struct reading *reading, enum api api,
                                    const struct list *settings)
{
    if (backends[api]->find_drivers)
        backends[api]->find_drivers(&reading->drivers);
    struct probe *probe = probe_new(api_names[api].name, api);
    list_copy_strings(&probe->settings, settings);
    probe->drivers = &reading->drivers;
    probe->resumes = reading->drivers.count == 0;
    reading->together = probe;
    return probe;
}

static void note_not_built(struct reading *reading, enum api api)
{
    reading->together = probe_new(api_names[api].name, api);
    health_set(&reading->together->loader->health, STATUS_NOT_BUILT, "not built into this devinfo");
}

void survey_take(struct survey *survey, const bool apis[API_COUNT], const struct list *settings,
                 uint64_t timeout_ns, struct probe *beside)
{
    *survey = (struct survey){.timeout_ns = timeout_ns};
    survey->snapshot.host = must_have(json_object_new_object());

    struct list batch = {0};
    for (enum api api = 0; api < API_COUNT; api++)
        if (apis[api] && backend_is_built(api))
            list_add(&batch, start_together(&survey->readings[api], api, settings));
        else if (apis[api])
            note_not_built(&survey->readings[api], api);
    if (beside)
        list_add(&batch, beside);
    probes_run(&batch, timeout_ns);
    list_clear(&batch, NULL);

    for (enum api api = 0; api < API_COUNT; api++)
        if (apis[api])
            isolation_plan(&survey->readings[api], &batch);
    probes_run(&batch, timeout_ns);
    list_clear(&batch, NULL);

    for (enum api api = 0; api < API_COUNT; api++)
        if (apis[api])
            isolation_judge(&survey->readings[api], timeout_ns);
    assemble(survey);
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
