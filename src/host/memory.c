/* The host's memory, and how much of it this process could still take. */
#include <stdlib.h>
#include <string.h>

#include "host/facts.h"

static const struct cgroup_layout {
    const char *line_mark; /* in /proc/self/cgroup, just before the group's path */
    const char *mount;
    const char *limit;
    const char *usage;
    const char *cache; /* in memory.stat: counted as used, but given up on demand */
} cgroup_layouts[] = {
    {"0::", "/sys/fs/cgroup", "memory.max", "memory.current", "inactive_file"},
    {":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes",
     "total_inactive_file"},
};

static uint64_t room_in_group(const char *root, const char *folder,
                              const struct cgroup_layout *layout)
{
    const uint64_t limit = fact_number(fact_file(root, folder, layout->limit));
    const uint64_t usage = fact_number(fact_file(root, folder, layout->usage));
    if (limit == NO_NUMBER || usage == NO_NUMBER)
        return limit;
    char *statistics = fact_file(root, folder, "memory.stat");
    const uint64_t cache = fact_number(fact_field(statistics, layout->cache));
    free(statistics);
    return limit - smaller(limit, cache <= usage ? usage - cache : usage);
}

/* Any group between this process and the top may be the one that sets the limit. */
static uint64_t room_in_cgroups(const char *root)
{
    char *groups = fact_file(root, "/proc/self", "cgroup");
    uint64_t room = NO_NUMBER;
    for (size_t i = 0; groups && i < COUNT_OF(cgroup_layouts); i++) {
        const struct cgroup_layout *layout = &cgroup_layouts[i];
        const char *path = strstr(groups, layout->line_mark);
        if (!path)
            continue;
        path += strlen(layout->line_mark);
        char *folder = text_format("%s%.*s", layout->mount, (int)strcspn(path, "\n"), path);
        for (; strlen(folder) >= strlen(layout->mount); *strrchr(folder, '/') = '\0')
            room = smaller(room, room_in_group(root, folder, layout));
        free(folder);
    }
    free(groups);
    return room;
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
                    smaller(meminfo_bytes(text, "MemAvailable"), room_in_cgroups(root)));
    free(text);
    return memory;
}
