/* SPDX-License-Identifier: GPL-2.0 */
/* libbabeltrace2's messages as entries, whichever tracer wrote them. */
#ifndef LTT_TRANSLATE_H
#define LTT_TRANSLATE_H

#include <babeltrace2/babeltrace.h>

#include "event/entry.h"
#include "base/map.h"

/* Zeroed, it is ready. */
struct translator {
	struct map names; /* of every event that the traces declare; the values are strings */
	struct map classes, streams, hosts;
};

void translator_free(struct translator *translator);

/* A stream's beginning comes before its other messages. */
void translate_stream_beginning(struct translator *translator, const bt_message *message);

/* Only the name and time, which are enough to skip most events that are not wanted. */
void translate_event_head(struct translator *translator, const bt_message *message,
			  struct entry *entry);
void translate_event_rest(struct translator *translator, const bt_message *message,
			  struct entry *entry);

/* These two leave the times alone if the trace has none for its losses. */
void translate_lost_events(const struct translator *translator, const bt_message *message,
			   struct loss *loss);
void translate_lost_packets(const struct translator *translator, const bt_message *message,
			    struct loss *loss);
/* Learns the stream's CPU. */
void translate_packet_beginning(struct translator *translator, const bt_message *message);

#endif
