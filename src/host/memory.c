/* The host's memory, and how much of it this process could still take. */
#include <stdlib.h>

#include "host/facts.h"

/* The cache is counted as used, but is given up on demand. */
static uint64_t room_in_group(const char *root, const char *folder, bool version_1)
{
    const uint64_t limit =
        fact_number(fact_file(root, folder, version_1 ? "memory.limit_in_bytes" : "memory.max"));
    const uint64_t usage = fact_number(
        fact_file(root, folder, version_1 ? "memory.usage_in_bytes" : "memory.current"));
    if (limit == NO_NUMBER || usage == NO_NUMBER)
        return limit;
    char *statistics = fact_file(root, folder, "memory.stat");
    const uint64_t cache =
        fact_number(fact_field(statistics, version_1 ? "total_inactive_file" : "inactive_file"));
    free(statistics);
    return limit - smaller(limit, cache <= usage ? usage - cache : usage);
}

static uint64_t meminfo_bytes(const char *text, const char *name)
{
    const uint64_t kib = fact_number(fact_field(text, name));
    return kib > NO_NUMBER / KIB ? NO_NUMBER : kib * KIB;
}

json_object *describe_memory(const char *root)
{
    char *text = fact_file(root, "/proc", "meminfo");
    json_object *memory = must_have(json_object_new_object());
    fact_set_number(memory, "total_bytes", meminfo_bytes(text, "MemTotal"));
    fact_set_number(memory, "available_bytes",
                    smaller(meminfo_bytes(text, "MemAvailable"),
                            fact_cgroup_limit(root, "memory", room_in_group)));
    free(text);
    return memory;
}
