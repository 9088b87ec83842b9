/* The one loop that sizes, warms up, times and checks every benchmark on every API. */
#ifndef DEVINFO_BENCH_HARNESS_H
#define DEVINFO_BENCH_HARNESS_H

#include "base/protocol.h"
#include "bench/engine.h"

/* Runs the job's test (see variant.h) on the device that the engine has open, and reports. */
void harness_run(const struct engine *engine, struct address device);
/* Reports why the test has no result. */
void harness_report_failure(struct address device, const struct failure *failure);

#endif
