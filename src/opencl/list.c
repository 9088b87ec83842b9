/* The listing job: asks each platform and device every query that it advertises. */
#include <stdlib.h>
#include <string.h>

#include "clinfo/extras.h"
#include "opencl/active.h"
#include "opencl/decode.h"
#include "worker/job.h"
#include "worker/jobs.h"
#include "worker/report.h"

static bool condition_holds(const struct target *target, const char *condition)
{
    if (text_starts_with(condition, "cl_"))
        return text_has_word(target->extensions, condition);
    if (strcmp(condition, "gpu") == 0)
        return !target->is_no_gpu;
    LIST_EACH (const char, key, &target->false_keys)
        if (strcmp(key, condition) == 0)
            return false;
    return target->version >= opencl_version(condition);
}

static bool gate_is_open(const struct target *target, const char *gate)
{
    char *const alternatives = text_copy(gate);
    bool open = false;
    for (char *rest = alternatives; rest && !open;) {
        char *conditions = strsep(&rest, "|");
        for (open = true; conditions && open;)
            open = condition_holds(target, strsep(&conditions, "&"));
    }
    free(alternatives);
    return open;
}

static void learn(struct target *target, const struct property *row, const struct reply *reply)
{
    const char *text = (const char *)reply->bytes;
    if (row->code == CL_DEVICE_VERSION || row->code == CL_PLATFORM_VERSION)
        target->version = reply->size ? opencl_version(text) : 0;
    else if (row->code == CL_DEVICE_EXTENSIONS || row->code == CL_PLATFORM_EXTENSIONS)
        target->extensions = must_have(strndup(text, reply->size));
    else if (row->code == CL_DEVICE_TYPE)
        target->is_no_gpu = !(opencl_reply_number(reply, 0) & CL_DEVICE_TYPE_GPU);
    else if (row->type == TYPE_BOOL && opencl_reply_number(reply, 0) == 0)
        list_add(&target->false_keys, text_copy(row->key));
}

/* If what the gates look at was itself lost, the only way to the rest of a device is to ask. */
static bool asks_everything(const struct target *target)
{
    return job_has("all") || (target->parent && (!target->version || !target->extensions));
}

static void ask(struct target *target, const struct property *row)
{
    const bool by_key = gate_is_open(target, row->gate);
    const bool advertised = by_key || (row->alias && gate_is_open(target, row->alias_gate));
    if (!advertised && !asks_everything(target))
        return;
    if (row->stage == STAGE_CONTEXT) {
        opencl_ask_actively(target, row, advertised);
        return;
    }

    const bool by_alias = row->alias && !by_key;
    const char *key = by_alias ? row->alias : row->key;
    if (!report_call(target->address, key, opencl_fetch_function(target)))
        return;
    struct reply reply;
    const char *failure = opencl_fetch(target, row, &reply);
    if (failure) {
        /* Neither the loader's own queries nor an extension's later ones are promised. */
        if ((advertised && target->parent && !row->added_later) || job_has("refusals"))
            report_failure(target->address, key, "%s", failure);
        return;
    }
    learn(target, row, &reply);
    report_value(target->address, key);
    opencl_put_reply(target, row, by_alias && row->alias_names ? row->alias_names : row->names,
                     &reply);
    put_record_end();
    if (row->type == TYPE_STRING)
        clinfo_report_blanks(target->address, key, (const char *)reply.bytes, reply.size);
}

static void ask_stage(struct target *target, const struct property *table,
                      enum property_stage stage)
{
    report_speaker(target->driver);
    for (const struct property *row = table; row->label; row++)
        if (row->key && row->stage == stage &&
            (!target->offline || row->asked_offline || clinfo_asks_offline(row)))
            ask(target, row);
}

static void ask_everyone(struct target *loader, enum property_stage stage)
{
    LIST_EACH (struct target, platform, &loader->children) {
        ask_stage(platform, opencl_platform_properties, stage);
        if (stage == STAGE_GATES && job_has("offline"))
            opencl_add_offline_devices(platform);
        LIST_EACH (struct target, device, &platform->children)
            ask_stage(device, opencl_device_properties, stage);
    }
    /* Without a platform, asking the loader anything would load the drivers again. */
    if (job_alone() == NO_DRIVER || loader->children.count > 0)
        ask_stage(loader, opencl_loader_properties, stage);
}

void opencl_list(void)
{
    struct target *loader = opencl_enumerate();
    if (!loader)
        return;
    clinfo_report_detected_version();
    const enum property_stage last = job_has("brief") ? STAGE_SUMMARY : STAGE_CONTEXT;
    for (enum property_stage stage = STAGE_GATES; stage <= last; stage++)
        ask_everyone(loader, stage);
    opencl_target_free(loader);
}
