/* clinfo's lines, in its order. A row holds only what src/opencl's table does not say, or differs.
 */
#ifndef DEVINFO_CLINFO_ROWS_H
#define DEVINFO_CLINFO_ROWS_H

#include "clinfo/cell.h"

enum audience { FOR_ALL, FOR_PEOPLE, FOR_SCRIPTS /* --raw and --json */ };
enum { MAX_PARTS = 3 };

typedef bool condition(const struct subject *subject);

struct row {
    const char *key;   /* as clinfo prints it; NULL for a heading */
    const char *query; /* the property's name, where that key is none of them */
    const char *label;
    unsigned depth; /* of indentation, beyond the usual step */
    enum audience audience;

    condition *when;    /* where clinfo shows less than a device advertises; -a lifts it */
    condition *void_if; /* the line stays, but has no value */

    speller *spell;
    const char *unit;
    const char *member;           /* in JSON, the name of a bit field's list of flags */
    const struct name *names;     /* in place of the property's */
    const char *extensions;       /* the first that the device has is named beside the value */
    unsigned core_since;          /* and so is "core", from this version */
    const char *parts[MAX_PARTS]; /* the keys of a line that joins several, */
    const char *joint;            /* and what goes between them */
    bool may_be_blank;            /* an empty value does not read "(n/a)" */
};

/* Each ends with a row that has neither key nor label. */
extern const struct row clinfo_platform_rows[];
extern const struct row clinfo_device_rows[];
extern const struct row clinfo_loader_rows[];

#endif
