/* SPDX-License-Identifier: GPL-2.0 */
/* An event that outlasts its source's next entry. */
#ifndef LTT_EVENT_COPY_H
#define LTT_EVENT_COPY_H

#include "event/event.h"

struct event_copy {
	struct event event;
	struct writer writer;
	size_t size; /* with the values and strings, which follow it */
};

struct event_copy *event_copy_new(const struct event *event);
void event_copy_free(struct event_copy *copy);

#endif
