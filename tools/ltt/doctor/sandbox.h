/* SPDX-License-Identifier: GPL-2.0 */
/* The device as a running process finds it, in its namespaces and with its rights. */
#ifndef LTT_SANDBOX_H
#define LTT_SANDBOX_H

#include "control/unit.h"
#include "doctor/diagnosis.h"
#include "doctor/process.h"

/*
 * Whether the process could open @device now. @unit is the one that it runs in, or NULL; its
 * settings must have been found good. Returns whether it found a cause.
 */
bool sandbox_check_device(struct diagnosis *diagnosis, const struct process_status *process,
			  const struct unit *unit, dev_t device);
/* Whether its program began before the device was there. Otherwise as above. */
bool sandbox_check_start(struct diagnosis *diagnosis, const struct process_status *process,
			 const struct unit *unit);
/* These two can only tell that there are rules, since the kernel does not give them back. */
void sandbox_check_policy(struct diagnosis *diagnosis, const struct process_status *process);
void sandbox_check_seccomp(struct diagnosis *diagnosis, const struct process_status *process);

/* Whether it is in a container whose manager we know. */
bool sandbox_is_container(const struct process_status *process);
/* Adds the flag that gives the device to the container that we run in, if we do. */
void sandbox_advise_self(struct diagnosis *diagnosis);

#endif
