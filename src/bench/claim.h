/* What a device should reach by its own account, and the verdict. Pure functions of the model. */
#ifndef DEVINFO_BENCH_CLAIM_H
#define DEVINFO_BENCH_CLAIM_H

#include "model/benchmark.h"
#include "model/snapshot.h"

/* Sets the benchmark's claim and formula and returns NULL, or returns why there is no claim. */
typedef const char *claimant(const struct device *device, const json_object *host,
                             struct benchmark *benchmark);
claimant claim_arithmetic;
claimant claim_memory;

/* Gives a measured benchmark its claim, its verdict, and a note where either needs explaining. */
void claim_judge(const struct device *device, const json_object *host, claimant *claim,
                 double least_share, struct benchmark *benchmark);

#endif
