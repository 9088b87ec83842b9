/* --prop and --get: which keys a run is about. Case is ignored, and '-' is the same as '_'. */
#ifndef DEVINFO_KEYS_H
#define DEVINFO_KEYS_H

#include <stdio.h>

#include "model/snapshot.h"

bool key_contains(const char *key, const char *pattern);
bool key_equals(const char *key, const char *other);

/* Leaves the keys whose dotted path contains any pattern. False if none is left. */
bool keys_filter(struct snapshot *snapshot, const struct list *patterns);

/*
 * Prints a line for each selected device, which is empty where it has no such value. If none has,
 * it prints nothing, says why and returns false.
 */
bool keys_print_values(FILE *out, const struct snapshot *snapshot, const char *key);

#endif
