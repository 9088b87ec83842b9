#include "bench/result.h"

#include <stdlib.h>

#include "bench/samples.h"

static uint64_t number_at(const json_object *array, size_t index)
{
    return json_object_get_uint64(value_item_at(array, index).val);
}

/* Returns how many samples the estimate rests on: 0 if any of them cannot be one. */
static size_t estimate_from(const json_object *trial, struct estimate *estimate)
{
    struct sample samples[MAX_SAMPLES];
    size_t count = 0;
    VALUE_EACH_ITEM (item, value_get(trial, "samples")) {
        const struct sample sample = {number_at(item.val, 0), number_at(item.val, 1),
                                      number_at(item.val, 2)};
        if (count == MAX_SAMPLES || !sample.work || !sample.host_ns)
            return 0;
        samples[count++] = sample;
    }
    if (count)
        *estimate = samples_estimate(samples, count);
    return count;
}

static void take_variants(const struct subject *answers, const struct plan *plan,
                          struct benchmark *benchmark)
{
    for (size_t i = 0; i < plan->variant_count; i++) {
        char *key = text_format("variant %zu", i);
        const char *reason = value_string(value_get(answers->errors, key), "detail");
        struct variant_result *variant = allocate(1, sizeof *variant);
        struct estimate estimate = {0};
        variant->name = text_copy(plan->variants[i].name);
        if (!estimate_from(value_get(answers->properties, key), &estimate))
            variant->reason = text_copy(reason ? reason : "it gave no samples");
        variant->value = estimate.rate;
        list_add(&benchmark->variants, variant);
        free(key);
    }
}

static void take_sizing(const json_object *trial, const struct plan *plan,
                        const struct planned_variant *planned, struct benchmark *benchmark)
{
    const uint64_t group = value_uint(trial, "group");
    const uint64_t bytes = value_uint(trial, "bytes");
    json_object *sizing = benchmark->sizing = must_have(json_object_new_object());
    value_set_uint(sizing, "work_group", group);
    value_set_string(sizing, "limited_by",
                     group < planned->variant.group ? value_string(trial, "group_limit")
                                                    : planned->group_limited_by);
    value_set_uint(sizing, "work_groups", value_uint(trial, "groups"));
    if (!bytes)
        return;
    value_set_uint(sizing, "buffer_bytes", bytes);
    value_set_string(sizing, "buffer_limited_by",
                     bytes <= plan->buffer.value / 2 ? "a failed allocation" : plan->buffer.key);
    if (bytes + READ_MAX_TILE_BYTES < plan->cached_below)
        benchmark_note(benchmark, "The buffer is small enough that a cache may have helped.");
}

static void take_estimate(const struct estimate *estimate, struct benchmark *benchmark)
{
    static const double unsteady_spread = 0.1;
    benchmark->value = estimate->rate;
    benchmark->host_value = estimate->host_rate;
    benchmark->spread = estimate->spread;
    benchmark->host_timed = estimate->host_timed;
    if (estimate->host_timed && estimate->timer_ratio > 0)
        benchmark_note(benchmark,
                       "Timed by the host: the device's timer showed %.3g times as long.",
                       estimate->timer_ratio);
    else if (estimate->host_timed)
        benchmark_note(benchmark, "Timed by the host: the device gives no times.");
    if (estimate->spread > unsteady_spread)
        benchmark_note(benchmark, "The rate was unsteady; something else may be using the device.");
}

void result_take(const struct subject *answers, const struct plan *plan,
                 struct benchmark *benchmark)
{
    const json_object *trial = value_get(answers->properties, benchmark->test);
    const json_object *error = value_get(answers->errors, benchmark->test);
    const uint64_t best = value_uint(trial, "variant");
    struct estimate estimate = {0};
    benchmark->samples = estimate_from(trial, &estimate);
    if (!benchmark->samples || best >= plan->variant_count) {
        const char *status = value_string(error, "status");
        benchmark->status = text_has_word(status, "wrong-result") ? BENCH_WRONG_RESULT
                            : text_has_word(status, "skipped")    ? BENCH_SKIPPED
                                                                  : BENCH_FAILED;
        if (!text_has_word("crashed timed-out", status ? status : ""))
            benchmark->reason = text_copy(value_string(error, "detail"));
        benchmark->log = json_object_get(value_get(error, "log"));
        return;
    }
    benchmark->status = BENCH_OK;
    benchmark->variant = text_copy(plan->variants[best].name);
    take_estimate(&estimate, benchmark);
    take_variants(answers, plan, benchmark);
    take_sizing(trial, plan, &plan->variants[best], benchmark);
}
