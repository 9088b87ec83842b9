/* Groups devices by the hardware that they are views of. */
#include <stdlib.h>
#include <string.h>

#include "model/hardware.h"

void piece_free(void *item)
{
    struct piece *piece = item;
    list_clear(&piece->devices, NULL);
    free(piece);
}

/* `places` maps each piece's hardware and partition to its place in the list. */
static struct piece *piece_for(struct list *pieces, json_object *places, const char *hardware,
                               const char *partition)
{
    char *key = text_format("%s %s", hardware, partition ? partition : "");
    const uint64_t place = value_has(places, key) ? value_uint(places, key) : pieces->count;
    struct piece *piece = place < pieces->count ? pieces->items[place] : allocate(1, sizeof *piece);
    if (place >= pieces->count) {
        *piece = (struct piece){.hardware = hardware, .partition = partition};
        value_set_uint(places, key, place);
        list_add(pieces, piece);
    }
    free(key);
    return piece;
}

static int rank(const struct piece *piece)
{
    if (strchr(piece->hardware, ':'))
        return 0;
    return strcmp(piece->hardware, "cpu") == 0 ? 2 : 1;
}

static const char *first_id(const struct piece *piece)
{
    return piece->devices.count ? ((const struct device *)piece->devices.items[0])->subject.id : "";
}

static int compare(const void *left, const void *right)
{
    const struct piece *a = *(void *const *)left;
    const struct piece *b = *(void *const *)right;
    if (rank(a) != rank(b))
        return rank(a) - rank(b);
    int order = strcmp(a->hardware, b->hardware);
    /* Opaque ids have no order of their own. */
    if (order && rank(a) == 1)
        order = strverscmp(first_id(a), first_id(b));
    return order ? order
                 : strverscmp(a->partition ? a->partition : "", b->partition ? b->partition : "");
}

static bool all_are_selected(const struct snapshot *snapshot)
{
    size_t count = 0;
    LIST_EACH (const struct platform, platform, &snapshot->platforms)
        count += platform->devices.count;
    return count == snapshot->devices.count;
}

struct list hardware_pieces(const struct snapshot *snapshot)
{
    struct list pieces = {0};
    json_object *places = must_have(json_object_new_object());
    LIST_EACH (struct device, device, &snapshot->devices)
        if (!device->offline && !device->platform->is_null)
            list_add(&piece_for(&pieces, places, device->hardware, device->partition)->devices,
                     device);

    VALUE_EACH_ITEM (card, value_get(snapshot->host, "pci")) {
        const char *address = value_string(card.val, "address");
        bool reached = false;
        LIST_EACH (struct piece, piece, &pieces) {
            if (address && strcmp(piece->hardware, address) == 0) {
                piece->card = card.val;
                reached = true;
            }
        }
        if (address && !reached && all_are_selected(snapshot))
            piece_for(&pieces, places, address, NULL)->card = card.val;
    }
    json_object_put(places);
    if (pieces.count)
        qsort(pieces.items, pieces.count, sizeof *pieces.items, compare);
    return pieces;
}
