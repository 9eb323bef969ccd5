/* SPDX-License-Identifier: MIT */
#ifndef LTT_UST_EVENT_H
#define LTT_UST_EVENT_H

#include <stdbool.h>

#include <ltt/runtime.h>
#include <lttng/tracepoint-types.h>
#include <lttng/ust-events.h>

/**
 * struct ust_event - one event of a provider, for both sides
 * @recorder: what the probe hands to the channel's operations; first, so that they find the rest
 * @common: what the probe is called with
 * @buffer: the event's own channel, since it leads to a session of the event's own
 * @channel: likewise
 * @probes: the array that tracepoints point to, with its empty last entry
 * @site: ltt's state
 * @event: ltt's description
 * @fields: which @event points to
 * @count_widths: for each sequence among @fields, the bytes in which the probe writes its count
 * @is_verbatim: what the probe writes is ltt's payload as it is, unless it is too long
 * @desc: the provider's description
 * @next: of the same name, from a provider that was loaded later
 */
struct ust_event {
	struct lttng_ust_event_recorder recorder;
	struct lttng_ust_event_common common;
	struct lttng_ust_channel_buffer buffer;
	struct lttng_ust_channel_common channel;
	struct lttng_ust_tracepoint_probe probes[2];

	struct ltt_site site;
	struct ltt_event event;
	struct ltt_field *fields;
	uint8_t *count_widths;
	bool is_verbatim;

	const struct lttng_ust_event_desc *desc;
	struct ust_event *next;
};

#endif /* LTT_UST_EVENT_H */
