/* SPDX-License-Identifier: GPL-2.0 */
/* What the formats share: values and the other parts of a line, as text or as JSON. */
#ifndef LTT_RENDER_H
#define LTT_RENDER_H

#include "event/span.h"

enum colour {
	COLOUR_NONE,
	COLOUR_DIM,
	COLOUR_BOLD,
	COLOUR_RED,
	COLOUR_GREEN,
	COLOUR_YELLOW,
	COLOUR_CYAN,
};

void render_colour_code(struct outbuf *out, enum colour colour);

static inline void render_colour(struct outbuf *out, bool enabled, enum colour colour)
{
	if (enabled)
		render_colour_code(out, colour);
}

/* One value, without its name. */
void render_value_text(struct outbuf *out, const struct value *value);
void render_value_json(struct outbuf *out, const struct value *value);

/* id=7 path="/" */
void render_values_text(struct outbuf *out, const struct values *values, bool colour);
/* {"id":7,"path":"/"} */
void render_values_json(struct outbuf *out, const struct values *values);
/*
 * "id":7,"path":"/" for a viewer, with no braces. Bytes, hex, enums and integers that
 * a double would round are their text.
 */
void render_members_viewer(struct outbuf *out, const struct values *values);

/* A number, or "-" for EVENT_UNKNOWN. */
void render_known_text(struct outbuf *out, int64_t number);
/* server 812/815 */
void render_thread_text(struct outbuf *out, const char *comm, int64_t pid, int64_t tid);

/* "facility":"http","event":"request" */
void render_name_json(struct outbuf *out, const char *name);
/* These give null for NULL and for EVENT_UNKNOWN. */
void render_string_json(struct outbuf *out, const char *string);
void render_known_json(struct outbuf *out, int64_t number);

/* An end that was probably lost must not stretch its span over the rest of the trace. */
static inline bool render_has_length(const struct span *span)
{
	return span->state == SPAN_FINISHED || (span->state == SPAN_UNFINISHED && !span->lossy);
}

#endif
