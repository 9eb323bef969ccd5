/* SPDX-License-Identifier: GPL-2.0 */
/* Whether a failure with no clear cause is likely to come from one of the process's limits. */
#ifndef LTT_LIMITS_H
#define LTT_LIMITS_H

#include <stdbool.h>

bool limits_memory_is_limited(void);
/* The process is near that limit, or has been. A signal handler may ask this. */
bool limits_memory_is_short(void);

/* ENOMEM if memory is short, EMFILE if descriptors are, and otherwise 0. */
int limits_nearly_reached(void);

#endif
