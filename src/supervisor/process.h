/* One running worker: its process group and the two streams that come from it. */
#ifndef DEVINFO_PROCESS_H
#define DEVINFO_PROCESS_H

#include <sys/types.h>

#include "base/base.h"

struct stream {
    int descriptor; /* -1 once it has ended */
    char *bytes;    /* the start of a line whose end has not arrived */
    size_t length;
};

struct process {
    pid_t pid; /* 0 while none runs */
    struct stream records;
    struct stream output; /* its standard output and standard error */
};

/* Finds devinfo-worker, or says where it looked and returns false. */
bool process_find_worker(const char *invoked_as);

/*
 * `arguments` follow the worker's name. `environment` holds "NAME=VALUE" to set and "NAME" to
 * unset. A worker that cannot be started ends the program.
 */
void process_start(struct process *process, const struct list *arguments,
                   const struct list *environment);
/* If the worker has ended, says how ("crashed (Aborted)") and whether it was by exit(0). */
char *process_ending(const struct process *process, bool *clean);
/* Kills what is left of its group. It hardly waits: a hang in the kernel outlasts any signal. */
void process_stop(struct process *process);

/*
 * Reads once, without blocking, and hands over each whole line: NUL-terminated, without its
 * newline. A line that outgrows `limit`, or ends with the stream, is handed over as it stands.
 * Returns whether anything was read.
 */
typedef void line_handler(char *line, size_t length, void *data);
bool stream_read(struct stream *stream, size_t limit, line_handler *handle, void *data);
void stream_flush(struct stream *stream, line_handler *handle, void *data);

#endif
