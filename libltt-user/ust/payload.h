/* SPDX-License-Identifier: MIT */
#ifndef LTT_UST_PAYLOAD_H
#define LTT_UST_PAYLOAD_H

#include <linux/ltt.h>

#include "event.h"

/* Writes the event with no payload, so that a reader tells of it as malformed. */
void ust_emit_malformed(const struct ust_event *event);
void ust_emit_converted(const struct ust_event *event, const char *bytes, size_t size);

/* Writes the event whose fields a probe has written into @bytes. */
static inline void ust_emit(const struct ust_event *event, const char *bytes, size_t size)
{
	if (__builtin_expect(event->is_verbatim && size <= LTT_PAYLOAD_MAX, 1))
		ltt_emit(&event->site, bytes, size);
	else
		ust_emit_converted(event, bytes, size);
}

#endif /* LTT_UST_PAYLOAD_H */
