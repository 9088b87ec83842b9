#include "model/links.h"

#include <ctype.h>
#include <stdlib.h>

#include "model/backend.h"

bool links_are_known(const struct device *device)
{
    return backends[device->subject.api]->trace_link != NULL;
}

struct link link_between(const struct device *from, const struct device *to)
{
    struct link link = {.from = from, .to = to};
    if (from->platform == to->platform && links_are_known(from))
        backends[from->subject.api]->trace_link(&link);
    return link;
}

static void set_known(json_object *object, const char *key, bool known, uint64_t number)
{
    value_set(object, key, known ? must_have(json_object_new_uint64(number)) : NULL);
}

static json_object *from_link(const struct link *link)
{
    char *type = text_copy(link->type);
    for (char *letter = type; letter && *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);

    json_object *object = must_have(json_object_new_object());
    value_set_string(object, "from", link->from->subject.id);
    value_set_string(object, "to", link->to->subject.id);
    value_set_string(object, "access", link->access == LINK_BY_DEFAULT ? "default" : "on-request");
    value_set_string(object, "type", type);
    set_known(object, "hops", link->hops > 0, link->hops);
    set_known(object, "numa_distance", link->hops > 0, link->numa_distance);
    set_known(object, "max_bandwidth_mb_s", link->bandwidth_mb_s > 0, link->bandwidth_mb_s);
    value_set(object, "benchmarks", must_have(json_object_new_array()));
    free(type);
    return object;
}

json_object *links_to_document(const struct snapshot *snapshot)
{
    json_object *links = must_have(json_object_new_array());
    LIST_EACH (const struct device, from, &snapshot->devices) {
        if (!links_are_known(from))
            continue;
        LIST_EACH (const struct device, to, &snapshot->devices) {
            const struct link link = link_between(from, to);
            if (from != to && link.access >= LINK_ON_REQUEST)
                json_object_array_add(links, from_link(&link));
        }
    }
    return links;
}
