/* Reads drivers one by one, to name the guilty one and save the others. */
#ifndef DEVINFO_ISOLATION_H
#define DEVINFO_ISOLATION_H

#include "supervisor/survey.h"

/* After the reading together: adds the probes that are called for to `batch`, and to the reading.
 */
void isolation_plan(struct reading *reading, struct list *batch);
/* After those have run: says in each driver's and the loader's health what they showed. */
void isolation_judge(struct reading *reading, uint64_t timeout_ns);

/* A probe with the job and settings of `together`, whose loader is offered only that driver. */
struct probe *isolation_probe(const struct probe *together, struct driver *driver);

#endif
