/* SPDX-License-Identifier: MIT */
#ifndef LTT_UST_DESCRIBE_H
#define LTT_UST_DESCRIBE_H

#include "event.h"

/* Whether we know the layout of that provider's descriptors, and how its probes write. */
bool ust_knows_abi(const struct lttng_ust_probe_desc *provider);

/*
 * Fills in ltt's side of a zeroed @event from its @desc. Returns NULL, or why the event cannot
 * be recorded. Either way, ust_forget() frees what it took.
 */
const char *ust_describe(struct ust_event *event);
void ust_forget(struct ust_event *event);

#endif /* LTT_UST_DESCRIBE_H */
