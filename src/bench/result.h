/* Makes a benchmark's result of the raw samples that a worker reported. */
#ifndef DEVINFO_BENCH_RESULT_H
#define DEVINFO_BENCH_RESULT_H

#include "bench/plan.h"
#include "model/benchmark.h"

/* Sets the status and the figures, or the reason. If the worker never said, it fails with none. */
void result_take(const struct subject *answers, const struct plan *plan,
                 struct benchmark *benchmark);

#endif
