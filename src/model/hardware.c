#include "model/hardware.h"

#include <string.h>

/* NVIDIA names a MIG instance after its card and profile: "NVIDIA A100-SXM4-40GB MIG 1g.5gb". */
static void find_partition(struct device *device)
{
    const char *mark = strstr(device->name, " MIG ");
    if (mark && !device->partition)
        device->partition = text_copy(mark + 1);
}

/*
 * A UUID that one platform gives to two devices identifies nothing, and neither does a zero one.
 * Returns the UUIDs that are left, each mapped to null.
 */
static json_object *telling_uuids(const struct list *devices)
{
    json_object *uuids = must_have(json_object_new_object());
    json_object *owners = must_have(json_object_new_object());
    LIST_EACH (const struct device, device, devices)
        if (device->uuid && device->uuid[strspn(device->uuid, "0-")])
            value_set(uuids, device->uuid, NULL);
    LIST_EACH (const struct device, device, devices) {
        if (!device->uuid)
            continue;
        const char *platform = device->platform->subject.id;
        const char *owner = value_string(owners, device->uuid);
        if (owner && strcmp(owner, platform) == 0)
            json_object_object_del(uuids, device->uuid);
        value_set_string(owners, device->uuid, platform);
    }
    json_object_put(owners);
    return uuids;
}

static void remember(json_object *by_uuid, const struct device *device)
{
    if (device->hardware && device->uuid && value_has(by_uuid, device->uuid))
        value_set_string(by_uuid, device->uuid, device->hardware);
}

void hardware_assign(const struct list *devices)
{
    json_object *by_uuid = telling_uuids(devices);
    LIST_EACH (struct device, device, devices) {
        find_partition(device);
        if (!device->hardware && device->type == DEVICE_CPU)
            device->hardware = text_copy("cpu");
        remember(by_uuid, device);
    }
    size_t unplaced = 0;
    LIST_EACH (struct device, device, devices) {
        if (device->hardware)
            continue;
        const char *known = device->uuid ? value_string(by_uuid, device->uuid) : NULL;
        device->hardware = known ? text_copy(known) : text_format("device-%zu", unplaced++);
        remember(by_uuid, device);
    }
    json_object_put(by_uuid);
}
