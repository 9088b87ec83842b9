/* Plans each benchmark, has a worker of its own run it, and judges what comes back. */
#ifndef DEVINFO_BENCH_RUN_H
#define DEVINFO_BENCH_RUN_H

#include "supervisor/survey.h"

/* Adds a result for each of `tests` (struct test) to each selected device, one at a time. */
void bench_run(struct survey *survey, const struct list *tests, uint64_t budget_ns);

/* EXIT_FAULTY if any failed or was wrong, else EXIT_NO if any is below its claim. */
enum exit_status bench_exit_status(const struct snapshot *snapshot);

#endif
