#include <stdlib.h>
#include <string.h>

#include "host/facts.h"

static uint64_t count_threads(const char *text)
{
    uint64_t count = 0;
    for (const char *line = text; line; line = strchr(line, '\n')) {
        line += *line == '\n';
        count += text_starts_with(line, "processor");
    }
    return count ? count : NO_NUMBER;
}

json_object *describe_cpu(const char *root)
{
    /* Those that set a peak rate. */
    static const char *const features[] = {"sse2", "avx", "avx2", "fma", "avx512f", "asimd", "sve"};
    char *text = fact_file(root, "/proc", "cpuinfo");
    char *flags = fact_field(text, "flags");
    if (!flags)
        flags = fact_field(text, "Features");
    const uint64_t threads = fact_number(fact_field(text, "siblings"));
    const uint64_t cores = fact_number(fact_field(text, "cpu cores"));

    json_object *cpu = must_have(json_object_new_object());
    fact_set_text(cpu, "model", fact_field(text, "model name"));
    fact_set_number(cpu, "threads", count_threads(text));
    /* With two kinds of core there is no one answer. */
    const bool uniform = threads != NO_NUMBER && cores && threads % cores == 0;
    fact_set_number(cpu, "threads_per_core", uniform ? threads / cores : NO_NUMBER);
    value_set(cpu, "features", must_have(json_object_new_array()));
    for (size_t i = 0; i < COUNT_OF(features); i++)
        if (text_has_word(flags, features[i]))
            value_add_string(value_get(cpu, "features"), features[i]);
    free(flags);
    free(text);
    return cpu;
}
