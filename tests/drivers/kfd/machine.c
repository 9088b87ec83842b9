/* Reads the same topology as the runtime does, so that the two cannot disagree. */
#include <limits.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "kfd.h"

static struct machine machine;

void machine_stop(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("simulated KFD: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    _exit(EXIT_FAILURE);
}

/* The number on the first line that begins with `prefix`. False if there is none. */
static bool read_number(unsigned node, const char *name, const char *prefix, uint32_t *number)
{
    const char *folder = getenv("KFD_TOPOLOGY");
    if (!folder)
        machine_stop("KFD_TOPOLOGY is not set");
    char text[PATH_MAX];
    snprintf(text, sizeof text, "%s/nodes/%u/%s", folder, node, name);
    FILE *file = fopen(text, "re");
    if (!file)
        return false;
    bool found = false;
    while (!found && fgets(text, sizeof text, file))
        found = strncmp(text, prefix, strlen(prefix)) == 0;
    if (found)
        *number = (uint32_t)strtoul(text + strlen(prefix), NULL, 10);
    fclose(file);
    return found;
}

static void read_machine(void)
{
    uint32_t id = 0;
    for (unsigned node = 0; read_number(node, "gpu_id", "", &id); node++) {
        uint32_t version = 0;
        if (id == 0 || !read_number(node, "properties", "gfx_target_version ", &version))
            continue;
        if (machine.gpu_count == MAX_GPUS)
            machine_stop("more than %d GPUs", MAX_GPUS);
        machine.gpus[machine.gpu_count++] = (struct gpu){id, version / 10000};
    }
}

const struct machine *machine_get(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_machine);
    return &machine;
}

const struct gpu *machine_gpu(uint32_t id)
{
    for (uint32_t i = 0; i < machine_get()->gpu_count; i++)
        if (machine.gpus[i].id == id)
            return &machine.gpus[i];
    machine_stop("there is no GPU %u", id);
}
