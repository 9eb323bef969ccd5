/* SPDX-License-Identifier: GPL-2.0 */
/* From a cgroup's path to what the kernel takes for it. */
#ifndef LTT_CGROUP_H
#define LTT_CGROUP_H

#include "base/error.h"

/*
 * @path is a folder, or is as /proc/PID/cgroup has it. Returns a descriptor of that cgroup, and
 * sets *@below to NULL. If it does not exist yet, the descriptor is of the nearest one above it,
 * and *@below gets the rest of the way, from malloc().
 */
int cgroup_open(const char *path, char **below, struct error *error);

#endif
