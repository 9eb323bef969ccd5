/* SPDX-License-Identifier: GPL-2.0 */
/* The settings by which systemd keeps a unit from the device, and the drop-in that undoes them. */
#ifndef LTT_SERVICE_H
#define LTT_SERVICE_H

#include <sys/types.h>

#include "control/unit.h"
#include "doctor/diagnosis.h"

/* Opens the system's unit that the cgroup at @path is, or is inside, if there is one. */
bool service_of_cgroup(struct unit *unit, const char *path);

/* Checks its slices too. @device is the module's, or 0. Returns whether it found a cause. */
bool service_check(struct diagnosis *diagnosis, const struct unit *unit, dev_t device);
/* Whether its settings mount the device for it. */
bool service_binds_device(const struct unit *unit);
/* Adds the command that restarts it, as the last line of a cure. */
void service_add_restart(struct diagnosis *diagnosis, const struct unit *unit, bool reload);

/* The file that it runs, for the caller to free. NULL if it has none, or one under another root. */
char *service_program(const struct unit *unit);
/* What its Environment= gives the variable @name, for the caller to free, or NULL. */
char *service_variable(const struct unit *unit, const char *name);

#endif
