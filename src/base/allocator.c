/*
 * In the main program, an allocation that fails ends it, whoever asked. json-c, libxml2 and
 * open_memstream() would otherwise go on without some of the text, and report no error.
 *
 * These are weak so that a sanitizer's own take their place.
 */
#include <dlfcn.h>
#include <stdlib.h>

#include "base/base.h"

/* A sanitizer in a shared library allocates before it is ready to check anything. */
#define UNCHECKED __attribute__((no_sanitize("address")))

static void *(*next_malloc)(size_t);
static void *(*next_calloc)(size_t, size_t);
static void *(*next_realloc)(void *, size_t);

/* The first allocation comes before any thread, and may come before any constructor. */
UNCHECKED static void find_next(void)
{
    static bool begun;
    if (begun)
        return;
    begun = true;
    *(void **)&next_malloc = dlsym(RTLD_NEXT, "malloc");
    *(void **)&next_calloc = dlsym(RTLD_NEXT, "calloc");
    *(void **)&next_realloc = dlsym(RTLD_NEXT, "realloc");
}

UNCHECKED __attribute__((weak)) void *malloc(size_t size)
{
    find_next();
    void *block = next_malloc(size);
    return block ? block : must_have(block);
}

/* Before glibc 2.34, dlsym() itself calls it, and makes do with NULL. */
UNCHECKED __attribute__((weak)) void *calloc(size_t nmemb, size_t size)
{
    find_next();
    void *block = next_calloc ? next_calloc(nmemb, size) : NULL;
    return block || !next_calloc ? block : must_have(block);
}

UNCHECKED __attribute__((weak)) void *realloc(void *ptr, size_t size)
{
    find_next();
    void *block = next_realloc(ptr, size);
    return block || !size ? block : must_have(block);
}
