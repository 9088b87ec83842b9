/*
 * fp32: chains of x = x * x + c. For c just above -2 the map is chaotic and bounded, so the last
 * bit of the result depends on every step, and the host can follow a few seeds exactly however many
 * work-items repeat them.
 */
#include <math.h>
#include <string.h>

#include "bench/workload.h"

/* These are the kernel's too. A work-item starts from one of SEEDS rows, each a seed further on. */
enum { SEEDS = 61, ROW_LENGTH = 12 * 16, STEPS_IN_BODY = 16 };
/* Mesa 22 ends a kernel's loops after 65,535 rounds in all, without an error. */
enum { MOST_BODIES = 16384 };

/* A device rounds once or twice in a step. Either is all the work. */
enum rounding { FUSED, SEPARATE, ROUNDINGS };

static float constant;
static float seeds[SEEDS];
static struct orbit {
    uint64_t steps;
    float values[SEEDS];
} orbits[ROUNDINGS];

static float random_between(float low, float high)
{
    return low + (high - low) * (float)(random_word() >> 8) / (float)(1 << 24);
}

/* The range has narrow windows where every orbit settles into a short cycle. */
static bool is_chaotic(float c)
{
    enum { STEPS = 4096 };
    static const double least_lyapunov_exponent = 0.3;
    double stretch = 0;
    float x = 0.5F;
    for (int i = 0; i < STEPS; i++) {
        x = fmaf(x, x, c);
        stretch += log(fabs(2.0 * x));
    }
    return stretch / STEPS > least_lyapunov_exponent;
}

static struct buffer *prepare(const struct engine *engine, uint64_t *bytes, struct failure *failure)
{
    do
        constant = random_between(-1.999F, -1.9F);
    while (!is_chaotic(constant));
    for (size_t i = 0; i < SEEDS; i++)
        seeds[i] = random_between(-1.5F, 1.5F);
    float input[SEEDS][ROW_LENGTH];
    for (size_t row = 0; row < SEEDS; row++)
        for (size_t i = 0; i < ROW_LENGTH; i++)
            input[row][i] = seeds[(row + i) % SEEDS];
    *bytes = 0;
    struct buffer *buffer = engine->create_buffer(sizeof input, failure);
    if (!buffer || engine->write(buffer, input, sizeof input, failure))
        return buffer;
    engine->release_buffer(buffer);
    return NULL;
}

/* More groups until the device is full, then more rounds, then whole further fillings. */
static uint64_t shape(const struct variant *variant, uint64_t wanted, struct launch *launch)
{
    const uint64_t in_group_round = UINT64_C(2) * variant->width * variant->depth * STEPS_IN_BODY *
                                    variant->unroll * variant->group;
    const uint64_t units = larger(wanted / in_group_round, 1);
    const uint64_t most_groups = larger(MAX_OUTPUTS / variant->group, 1);
    const uint64_t fill = larger(smaller(smaller(variant->fill, most_groups), units), 1);
    const uint64_t rounds = smaller(units / fill, MOST_BODIES / variant->unroll);
    const uint64_t groups = fill * smaller(units / (fill * rounds), most_groups / fill);

    launch->groups = (uint32_t)groups;
    launch->outputs = (uint32_t)(groups * variant->group);
    launch->parameters[0] = (uint32_t)rounds;
    memcpy(&launch->parameters[1], &constant, sizeof constant);
    return groups * rounds * in_group_round;
}

static const float *follow(enum rounding rounding, uint64_t steps)
{
    struct orbit *orbit = &orbits[rounding];
    if (orbit->steps == 0 || orbit->steps > steps) {
        orbit->steps = 0;
        memcpy(orbit->values, seeds, sizeof seeds);
    }
    for (; orbit->steps < steps; orbit->steps++) {
        for (size_t i = 0; i < SEEDS; i++) {
            const float x = orbit->values[i];
            orbit->values[i] = rounding == FUSED ? fmaf(x, x, constant) : (float)(x * x) + constant;
        }
    }
    return orbit->values;
}

static size_t count_wrong_with(enum rounding rounding, const struct variant *variant,
                               const struct launch *launch, const uint32_t *outputs)
{
    uint32_t bits[SEEDS];
    memcpy(bits,
           follow(rounding, (uint64_t)launch->parameters[0] * variant->unroll * STEPS_IN_BODY),
           sizeof bits);
    size_t wrong = 0;
    uint32_t expected[SEEDS] = {0};
    for (size_t first = 0; first < SEEDS; first++)
        for (size_t i = 0; i < (size_t)variant->width * variant->depth; i++)
            expected[first] += bits[(first + i) % SEEDS];
    for (size_t item = 0; item < launch->outputs; item++)
        wrong += outputs[item] != expected[item % SEEDS];
    return wrong;
}

static size_t count_wrong(const struct variant *variant, const struct launch *launch,
                          const uint32_t *outputs)
{
    const size_t wrong = count_wrong_with(FUSED, variant, launch, outputs);
    return wrong ? (size_t)smaller(wrong, count_wrong_with(SEPARATE, variant, launch, outputs)) : 0;
}

const struct workload fp32_workload = {"fp32", "fma_chains", prepare, shape, count_wrong};
