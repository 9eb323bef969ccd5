/* SPDX-License-Identifier: MIT */
/* Our descriptor of the device, for device.c. */
#ifndef LTT_DESCRIPTOR_H
#define LTT_DESCRIPTOR_H

#include <stdatomic.h>
#include <stdbool.h>

#include <ltt/runtime.h>

/*
 * The state is the descriptor, or 0 for none, below a count of changes. A new
 * descriptor often has the old number, and the count still lets only one of two
 * racing threads install its own.
 */
#define LTT_FD_MASK ((1U << 24) - 1)
extern LTT__HIDDEN atomic_uint ltt_descriptor_state;

/* LTT_IOC_HINT under valgrind, if the module knows it; otherwise 0 */
extern LTT__HIDDEN atomic_uint ltt_descriptor_hint;

bool ltt_descriptor_is_device(int fd);
/* Replaces the descriptor, unless the state is no longer @seen. Returns 0 or a negative error. */
int ltt_descriptor_reopen(unsigned int seen);

#endif /* LTT_DESCRIPTOR_H */
