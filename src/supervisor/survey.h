/* Reads the machine into a snapshot, whatever its drivers do. */
#ifndef DEVINFO_SURVEY_H
#define DEVINFO_SURVEY_H

#include "supervisor/probe.h"

/* How one API was read. */
struct reading {
    struct probe *together; /* all its drivers in one process; NULL if it was not asked for */
    struct list alone;      /* struct probe, owned: the drivers that were tried one by one */
    struct list drivers;    /* which the snapshot owns in the end */
};

/* Where a worker finds a device again. */
struct origin {
    const struct device *device;
    const struct probe *probe;
    struct address address;
};

struct survey {
    struct snapshot snapshot;
    uint64_t timeout_ns;
    struct reading readings[API_COUNT];
    struct list origins; /* owned */
};

/* `settings` are for every listing job; see worker/job.h. `beside`, or NULL, runs meanwhile. */
void survey_take(struct survey *survey, const bool apis[API_COUNT], const struct list *settings,
                 uint64_t timeout_ns, struct probe *beside);
/* Adds what takes a context, on the snapshot's selected devices only. */
void survey_add_context_work(struct survey *survey);
void survey_free(struct survey *survey);

const struct origin *survey_origin(const struct survey *survey, const struct device *device);
/* A probe whose worker sees the drivers, and avoids the calls, that `model` did. */
struct probe *survey_probe_like(const struct probe *model, const char *job);

#endif
