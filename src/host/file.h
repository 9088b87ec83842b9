/* Reads the small files that describe a system: manifests, and what the kernel publishes. */
#ifndef DEVINFO_FILE_H
#define DEVINFO_FILE_H

#include "base/base.h"

/*
 * Returns the bytes of a regular file with a NUL after them, or NULL with errno set: EFBIG past
 * `limit`. It cannot be made to wait by a pipe. `size` may be NULL.
 */
char *file_read(const char *path, size_t limit, size_t *size);
/* Likewise, from whatever is open; it waits for a pipe. */
char *file_read_all(int descriptor, size_t limit, size_t *size);
/* Adds the paths of a folder's entries whose names end in `suffix`, in any case, sorted. */
void file_list(const char *folder, const char *suffix, struct list *paths);

#endif
