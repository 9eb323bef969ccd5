/* SPDX-License-Identifier: GPL-2.0 */
/* The events that programs define, collected to be shown in order and once each. */
#ifndef LTT_EVENT_LIST_H
#define LTT_EVENT_LIST_H

#include "base/outbuf.h"
#include "raw/schema.h"

/* Set @json, and zero the rest. */
struct event_list {
	bool json;
	struct event_line *lines;
	size_t count;
};

/* A facility_handler, whose context is a struct event_list. */
void event_list_add(const struct schema_facility *facility, void *context);
void event_list_write(struct event_list *list, struct outbuf *out);
void event_list_free(struct event_list *list);

#endif
