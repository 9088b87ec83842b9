/* Devices, a line each. */
#include <stdlib.h>
#include <string.h>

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
