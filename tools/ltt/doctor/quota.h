/* SPDX-License-Identifier: GPL-2.0 */
/* The kernel does not tell how much of a quota is left, so these checks ask for some. */
#ifndef LTT_QUOTA_H
#define LTT_QUOTA_H

#include <stdint.h>
#include <sys/types.h>

#include "doctor/diagnosis.h"

/* Whether a process with these effective capabilities may trace all, and has the reserve. */
bool quota_is_privileged(uint64_t capabilities);

/*
 * Whether a program of this real @uid could register events now. If it @has_registered
 * already, a quota that is used up is no cause.
 */
void quota_check_events(struct diagnosis *diagnosis, uid_t uid, bool privileged,
			bool has_registered);
/* Whether we could start a trace now. */
void quota_check_traces(struct diagnosis *diagnosis);

#endif
