/* SPDX-License-Identifier: MIT */
#ifndef LTT_UST_BINDING_H
#define LTT_UST_BINDING_H

#include "event.h"

/* Gives @event to the tracepoints of its name, now and later. False if there is no memory. */
bool ust_bind(struct ust_event *event);
/* Threads may be in its probe until a grace period has passed. */
void ust_unbind(struct ust_event *event);

#endif /* LTT_UST_BINDING_H */
