/* What Linux says about the machine itself. All knowledge of /proc and /sys stays in this folder.
 */
#ifndef DEVINFO_HOST_H
#define DEVINFO_HOST_H

#include "model/value.h"

/* The folder that holds this executable, with links resolved. */
char *host_program_folder(const char *invoked_as);

/*
 * Adds "cpu" ({model, threads_per_core, features}) and "memory" ({total_bytes, available_bytes}) to
 * `host`, from the files under `root` ("" for this machine). What is unknown is null.
 */
void host_describe(json_object *host, const char *root);

#endif
