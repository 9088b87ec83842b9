#include "host/host.h"

#include <stdlib.h>
#include <string.h>

#include "host/file.h"
#include "model/clean.h"

char *host_program_folder(const char *invoked_as)
{
    char *path = realpath("/proc/self/exe", NULL);
    if (!path)
        path = realpath(invoked_as, NULL);
    if (!path)
        return text_copy(".");
    *strrchr(path, '/') = '\0';
    return path;
}

static char *read_under(const char *root, const char *folder, const char *name)
{
    char *path = text_format("%s%s/%s", root, folder, name);
    char *text = file_read(path, 16 * MIB, NULL);
    free(path);
    return text;
}

/* The value on the first "NAME: VALUE" or "NAME VALUE" line, cleaned; NULL if there is none. */
static char *field(const char *text, const char *name)
{
    for (const char *line = text; line && *line; line += strspn(line, "\n")) {
        const size_t length = strcspn(line, "\n");
        const size_t gap = text_starts_with(line, name) ? strspn(line + strlen(name), " \t:") : 0;
        if (gap)
            return clean_bytes(line + strlen(name) + gap, length - strlen(name) - gap);
        line += length;
    }
    return NULL;
}

/* Frees the text. UINT64_MAX stands for no number, which for a limit is the same as "max". */
static uint64_t take_number(char *text)
{
    uint64_t number = UINT64_MAX;
    if (text)
        text_take_number(&(const char *){text}, UINT64_MAX, &number);
    free(text);
    return number;
}

static void set_known(json_object *object, const char *key, uint64_t number)
{
    value_set(object, key, number == UINT64_MAX ? NULL : json_object_new_uint64(number));
}

static json_object *describe_cpu(const char *root)
{
    /* Those that set a peak rate. */
    static const char *const features[] = {"sse2", "avx", "avx2", "fma", "avx512f", "asimd", "sve"};
    char *text = read_under(root, "/proc", "cpuinfo");
    char *model = field(text, "model name");
    char *flags = field(text, "flags");
    if (!flags)
        flags = field(text, "Features");
    const uint64_t threads = take_number(field(text, "siblings"));
    const uint64_t cores = take_number(field(text, "cpu cores"));

    json_object *cpu = must_have(json_object_new_object());
    value_set_string(cpu, "model", model);
    /* With two kinds of core there is no one answer. */
    const bool uniform = threads != UINT64_MAX && cores && threads % cores == 0;
    set_known(cpu, "threads_per_core", uniform ? threads / cores : UINT64_MAX);
    value_set(cpu, "features", must_have(json_object_new_array()));
    for (size_t i = 0; i < COUNT_OF(features); i++)
        if (text_has_word(flags, features[i]))
            value_add_string(value_get(cpu, "features"), features[i]);
    free(flags);
    free(model);
    free(text);
    return cpu;
}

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
    const uint64_t limit = take_number(read_under(root, folder, layout->limit));
    const uint64_t usage = take_number(read_under(root, folder, layout->usage));
    if (limit == UINT64_MAX || usage == UINT64_MAX)
        return limit;
    char *statistics = read_under(root, folder, "memory.stat");
    const uint64_t cache = take_number(field(statistics, layout->cache));
    free(statistics);
    return limit - smaller(limit, cache <= usage ? usage - cache : usage);
}

/* Any group between this process and the top may be the one that sets the limit. */
static uint64_t room_in_cgroups(const char *root)
{
    char *groups = read_under(root, "/proc/self", "cgroup");
    uint64_t room = UINT64_MAX;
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
    const uint64_t kib = take_number(field(text, name));
    return kib > UINT64_MAX / KIB ? UINT64_MAX : kib * KIB;
}

static json_object *describe_memory(const char *root)
{
    char *text = read_under(root, "/proc", "meminfo");
    json_object *memory = must_have(json_object_new_object());
    set_known(memory, "total_bytes", meminfo_bytes(text, "MemTotal"));
    set_known(memory, "available_bytes",
              smaller(meminfo_bytes(text, "MemAvailable"), room_in_cgroups(root)));
    free(text);
    return memory;
}

void host_describe(json_object *host, const char *root)
{
    value_set(host, "cpu", describe_cpu(root));
    value_set(host, "memory", describe_memory(root));
}
