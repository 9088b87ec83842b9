#include "worker/library.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include "worker/job.h"
#include "worker/report.h"

bool library_find(void *library, const char *name, void *destination)
{
    const void *address = dlsym(library, name);
    memcpy(destination, &address, sizeof address);
    return address != NULL;
}

const char *library_at(const void *address)
{
    Dl_info place;
    return dladdr(address, &place) ? place.dli_fname : NULL;
}

static void report_loader(const char *name, const char *path, const char *status,
                          const char *detail)
{
    put_record(RECORD_LOADER, LOADER_ADDRESS, "");
    put_object();
    put_string_member("library", name);
    put_string_member("path", path);
    put_string_member("status", status);
    put_string_member("detail", detail);
    put_object_end();
    put_record_end();
}

bool library_open_loader(const char *name, const struct entry_point *entries, size_t count)
{
    if (!report_call(LOADER_ADDRESS, name, "dlopen"))
        return false;
    /* Global, as in an application that links it. */
    void *library = dlopen(name, RTLD_LAZY | RTLD_GLOBAL);
    if (!library) {
        const char *reason = dlerror();
        /* The reason begins with another name when it is a dependency that is missing. */
        const bool absent = text_starts_with(reason, name) && strstr(reason, "No such file");
        report_loader(name, NULL, absent ? "missing" : "load-failed", reason);
        return false;
    }
    const char *path = library_at(dlsym(library, entries[0].name));
    for (size_t i = 0; i < count; i++) {
        if (!library_find(library, entries[i].name, entries[i].destination) &&
            !entries[i].optional) {
            report_loader(name, path, "load-failed", dlerror());
            return false;
        }
    }
    report_loader(name, path, "ok", NULL);
    return true;
}

void *library_open_driver(int driver)
{
    const char *name = job_text("driver", (size_t)driver);
    if (!*name || !report_call(LOADER_ADDRESS, "dlopen", "dlopen"))
        return NULL;
    void *library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    const char *reason = library ? NULL : dlerror();
    /* A 32-bit driver's manifest often lies beside its twin's. */
    if (reason && strstr(reason, "wrong ELF class"))
        report_driver_idle(driver, reason);
    else if (reason)
        report_driver_failure(driver, "%s", reason);
    return library;
}
