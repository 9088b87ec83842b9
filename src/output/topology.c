/* Which device reaches which memory, over what link: a matrix for each question. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "model/links.h"
#include "output/output.h"
#include "output/table.h"

enum { GAP = 2 };

struct matrix {
    const char *title;
    /* The cell for a link to another device that can be used. */
    char *(*text)(const struct link *link);
    const char *unreachable;
    const char *legend;
};

static char *access_text(const struct link *link)
{
    return text_copy(link->access == LINK_BY_DEFAULT ? "always" : "yes");
}

static char *type_text(const struct link *link)
{
    return text_copy(link->type ? link->type : "?");
}

static char *distance_text(const struct link *link)
{
    return link->hops ? text_format("%" PRIu64, link->numa_distance) : text_copy("?");
}

static char *bandwidth_text(const struct link *link)
{
    return link->bandwidth_mb_s ? text_format("%.4g", (double)link->bandwidth_mb_s / 1000)
                                : text_copy("?");
}

static const struct matrix matrices[] = {
    {"Access", access_text, "no",
     "Rows reach the memory of columns. yes: once the program allows it; always: without that."},
    {"Link type", type_text, "-", NULL},
    {"NUMA distance", distance_text, "-", "The kernel driver's weights; smaller is nearer."},
    {"Link bandwidth (GB/s)", bandwidth_text, "-",
     "The kernel driver's figures, not measured. ?: it gives none."},
};

static char *cell_text(const struct matrix *matrix, const struct link *link)
{
    if (link->from == link->to)
        return text_copy("self");
    if (link->access == LINK_UNKNOWN)
        return text_copy("?");
    return link->access == LINK_NEVER ? text_copy(matrix->unreachable) : matrix->text(link);
}

static enum tone cell_tone(const struct link *link)
{
    if (link->from == link->to)
        return TONE_FAINT;
    return link->access >= LINK_ON_REQUEST ? TONE_PLAIN : TONE_WARNING;
}

static size_t widest_cell(const struct matrix *matrix, const struct list *devices)
{
    size_t widest = 0;
    LIST_EACH (const struct device, from, devices) {
        widest = (size_t)larger(widest, strlen(from->subject.id));
        LIST_EACH (const struct device, to, devices) {
            const struct link link = link_between(from, to);
            char *text = cell_text(matrix, &link);
            widest = (size_t)larger(widest, strlen(text));
            free(text);
        }
    }
    return widest;
}

static void show_columns(struct page *page, const struct matrix *matrix, const struct list *rows,
                         const struct list *columns, int width)
{
    char *alignment = memset(allocate(columns->count + 2, 1), 'r', columns->count + 1);
    alignment[0] = 'l';
    struct table table = {.alignment = alignment};
    table_add(&table, TONE_PLAIN, "%s", "");
    LIST_EACH (const struct device, to, columns)
        table_add(&table, TONE_TITLE, "%*s", width, to->subject.id);
    LIST_EACH (const struct device, from, rows) {
        table_add(&table, TONE_TITLE, "%s", from->subject.id);
        LIST_EACH (const struct device, to, columns) {
            const struct link link = link_between(from, to);
            char *text = cell_text(matrix, &link);
            table_add(&table, cell_tone(&link), "%s", text);
            free(text);
        }
    }
    table_print(&table, page);
    free(alignment);
}

/* Where the page is too narrow, the columns continue in further blocks. */
static void show_matrix(struct page *page, const struct matrix *matrix, const struct list *devices)
{
    page_enter(page, TONE_TITLE, "%s", matrix->title);
    const size_t width = widest_cell(matrix, devices);
    const size_t taken = page_margin(page) + width;
    size_t fitting = devices->count;
    if (page->width)
        fitting = (size_t)larger(1, (page->width - smaller(taken, page->width)) / (width + GAP));
    for (size_t first = 0; first < devices->count; first += fitting) {
        const struct list columns = {.items = devices->items + first,
                                     .count = (size_t)smaller(fitting, devices->count - first)};
        if (first)
            fputc('\n', page->out);
        show_columns(page, matrix, devices, &columns, (int)width);
    }
    if (matrix->legend)
        page_line(page, TONE_FAINT, "%s", matrix->legend);
    page_leave(page);
}

static void show_devices(struct page *page, const struct list *devices)
{
    struct table table = {.alignment = "lllrl"};
    LIST_EACH (const struct device, device, devices) {
        const uint64_t bytes = value_uint(device->summary, "memory_bytes");
        char *memory = bytes ? size_text((double)bytes) : text_copy("");
        char *title = output_device_title(device);
        table_add(&table, TONE_TITLE, "%s", device->subject.id);
        table_add(&table, TONE_PLAIN, "%s", device_type_name(device->type));
        table_add(&table, TONE_PLAIN, "%s", device->hardware);
        table_add(&table, TONE_PLAIN, "%s", memory);
        table_add(&table, TONE_PLAIN, "%s", title);
        free(title);
        free(memory);
    }
    table_print(&table, page);
}

static const char *why_no_agents(const struct snapshot *snapshot)
{
    LIST_EACH (const struct platform, platform, &snapshot->platforms)
        if (platform->subject.api == API_HSA && platform->devices.count)
            return "none of its devices is selected";
    LIST_EACH (const struct driver, driver, &snapshot->drivers)
        if (driver->api == API_HSA && driver->health.detail)
            return driver->health.detail;
    LIST_EACH (const struct loader, loader, &snapshot->loaders) {
        if (loader->subject.api != API_HSA)
            continue;
        if (loader->health.status == STATUS_MISSING)
            return "it is not installed";
        return loader->health.detail ? loader->health.detail : "it has no devices";
    }
    return "the selection leaves it out";
}

void output_topology(struct page *page, const struct snapshot *snapshot)
{
    struct list linked = {0};
    LIST_EACH (struct device, device, &snapshot->devices)
        if (links_are_known(device))
            list_add(&linked, device);

    if (snapshot->devices.count) {
        page_enter(page, TONE_TITLE, "Devices and their memory");
        show_devices(page, linked.count ? &linked : &snapshot->devices);
        page_leave(page);
    }
    for (size_t i = 0; linked.count > 1 && i < COUNT_OF(matrices); i++)
        show_matrix(page, &matrices[i], &linked);
    if (linked.count <= 1) {
        page_enter(page, TONE_TITLE, "No links to show");
        if (linked.count)
            page_line(page, TONE_PLAIN, "A link takes two HSA devices, and this is the only one.");
        else
            page_line(page, TONE_PLAIN, "Links come from HSA, the runtime for AMD GPUs: %s.",
                      why_no_agents(snapshot));
        page_leave(page);
    }
    list_clear(&linked, NULL);
}
