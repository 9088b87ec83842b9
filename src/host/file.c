#include "host/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Neither the kernel's files nor pipes know their size, so the only way to the end is to read. */
char *file_read_all(int descriptor, size_t limit, size_t *size)
{
    struct stat facts;
    if (fstat(descriptor, &facts) != 0)
        return NULL;
    size_t room = (size_t)smaller((uint64_t)facts.st_size, limit) + 4 * KIB;
    char *bytes = must_have(malloc(room + 1));
    ssize_t count = 1;
    for (*size = 0; count > 0 && larger(*size, (uint64_t)facts.st_size) <= limit;) {
        if (*size == room) {
            room = (size_t)smaller(2 * room, limit + 1);
            bytes = must_have(realloc(bytes, room + 1));
        }
        count = read(descriptor, bytes + *size, room - *size);
        *size += count > 0 ? (size_t)count : 0;
    }
    if (count == 0) {
        bytes[*size] = '\0';
        return bytes;
    }
    const int error = count < 0 ? errno : EFBIG;
    free(bytes);
    errno = error;
    return NULL;
}

char *file_read(const char *path, size_t limit, size_t *size)
{
    const int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
    if (descriptor < 0)
        return NULL;
    struct stat facts = {0};
    size_t unwanted = 0;
    char *bytes = NULL;
    if (fstat(descriptor, &facts) == 0 && S_ISREG(facts.st_mode))
        bytes = file_read_all(descriptor, limit, size ? size : &unwanted);
    else
        errno = S_ISDIR(facts.st_mode) ? EISDIR : EINVAL;
    const int error = errno;
    close(descriptor);
    errno = error;
    return bytes;
}

void file_list(const char *folder, const char *suffix, struct list *paths)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (text_ends_in_any_case(name, suffix) && strcmp(name, ".") != 0 &&
            strcmp(name, "..") != 0)
            list_add(paths,
                     text_format("%s%s%s", folder, text_ends_with(folder, "/") ? "" : "/", name));
        free(entries[i]);
    }
    free(entries);
}
