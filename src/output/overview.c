/* The short accounts of a snapshot: its devices, and what may have kept others out. */
#include <stdlib.h>
#include <string.h>

#include "model/clean.h"
#include "output/output.h"
#include "output/table.h"

char *output_device_title(const struct device *device)
{
    char *title = text_copy(device->name);
    if (device->board && strcmp(device->board, device->name) != 0)
        text_append(&title, " ", "(%s)", device->board);
    if (device->offline)
        text_append(&title, " ", "(offline)");
    return title;
}

void output_device_list(struct page *page, const struct snapshot *snapshot)
{
    struct table table = {.alignment = "llll"};
    LIST_EACH (const struct device, device, &snapshot->devices) {
        char *title = output_device_title(device);
        table_add(&table, TONE_TITLE, "%s", device->subject.id);
        table_add(&table, TONE_PLAIN, "%s", device_type_name(device->type));
        table_add(&table, TONE_PLAIN, "%s", device->hardware);
        table_add(&table, TONE_PLAIN, "%s [%s]", title, device->platform->name);
        free(title);
    }
    table_print(&table, page);
}

static size_t count_devices(const struct snapshot *snapshot, enum api api)
{
    size_t count = 0;
    LIST_EACH (const struct platform, platform, &snapshot->platforms)
        count += platform->subject.api == api ? platform->devices.count : 0;
    return count;
}

static bool brought_devices(const struct snapshot *snapshot, const struct driver *driver)
{
    LIST_EACH (const struct platform, platform, &snapshot->platforms)
        LIST_EACH (const struct device, device, &platform->devices)
            if (device->subject.driver == driver)
                return true;
    return false;
}

typedef void remark_handler(enum tone tone, const char *api, const char *remark, void *data);

/*
 * A runtime that is absent, or a driver that finds nothing to drive, is normal and said faintly.
 * So is a driver that does not load: many systems carry manifests for hardware that they lack.
 */
static void remark_on_api(const struct snapshot *snapshot, const struct loader *loader,
                          remark_handler *handle, void *data)
{
    const enum api api = loader->subject.api;
    const char *title = api_names[api].title;
    char *remark = NULL;
    if (loader->health.status == STATUS_MISSING) {
        remark = text_format("not installed (no %s)", loader->library);
        handle(TONE_FAINT, title, remark, data);
        free(remark);
        return;
    }
    bool explained = loader->health.status != STATUS_OK;
    if (explained)
        handle(TONE_BAD, title, loader->health.detail, data);
    LIST_EACH (const struct driver, driver, &snapshot->drivers) {
        if (driver->api != api || driver->health.status == STATUS_OK)
            continue;
        enum tone tone = TONE_BAD;
        if (driver->health.status == STATUS_LOAD_FAILED)
            tone = brought_devices(snapshot, driver) ? TONE_WARNING : TONE_FAINT;
        char *name = driver_name(driver);
        remark = text_format("%s: %s", name, driver->health.detail);
        handle(tone, title, remark, data);
        free(remark);
        free(name);
        explained = true;
    }
    if (!explained && count_devices(snapshot, api) == 0)
        handle(TONE_FAINT, title, "no devices", data);
}

static void print_remark(enum tone tone, const char *api, const char *remark, void *page)
{
    page_line(page, tone, "%s: %s", api, remark);
}

void output_overview(struct page *page, const struct snapshot *snapshot)
{
    page_enter(page, TONE_TITLE, snapshot->devices.count ? "Devices" : "No devices");
    output_device_list(page, snapshot);
    LIST_EACH (const struct loader, loader, &snapshot->loaders)
        remark_on_api(snapshot, loader, print_remark, page);
    page_leave(page);
}

static void warn(enum tone tone, const char *api, const char *remark, void *nothing_found)
{
    if (tone != TONE_FAINT || *(const bool *)nothing_found)
        complain("%s: %s", api, remark);
}

void output_warnings(const struct snapshot *snapshot)
{
    bool nothing_found = snapshot->devices.count == 0;
    LIST_EACH (const struct loader, loader, &snapshot->loaders)
        remark_on_api(snapshot, loader, warn, &nothing_found);
}
