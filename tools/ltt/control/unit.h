/* SPDX-License-Identifier: GPL-2.0 */
/* The units of the system's systemd, as "systemctl show" tells of them. */
#ifndef LTT_UNIT_H
#define LTT_UNIT_H

#include <stddef.h>

#include "base/error.h"

/* Lines of KEY=VALUE, each ended by a NUL. */
struct unit {
	char *lines;
	size_t size;
};

/* @name is as systemctl takes it, but stands for one unit. It must be one that runs processes. */
bool unit_open(struct unit *unit, const char *name, struct error *error);
void unit_close(struct unit *unit);

/* The value of a property, which is empty if this systemd does not have it. */
const char *unit_get(const struct unit *unit, const char *key);
/* For a property with several lines: the value after @previous. NULL comes first and last. */
const char *unit_next(const struct unit *unit, const char *key, const char *previous);

/*
 * The path of the cgroup that the unit has, or will have once it runs, as
 * /proc/PID/cgroup gives it. The caller frees it.
 */
char *unit_cgroup(const char *name, struct error *error);

#endif
