/* SPDX-License-Identifier: GPL-2.0 */
/* Events and losses as lines of text or JSON. */
#ifndef LTT_FORMAT_H
#define LTT_FORMAT_H

#include <stdio.h>

#include "event/event.h"

enum time_style {
	TIME_WALL, /* the local time of day */
	TIME_DATE, /* the same, with the date */
	TIME_RELATIVE, /* seconds since @origin */
	TIME_DELTA, /* seconds since the line before */
};

/* Set the first four members, and zero the rest. */
struct format {
	FILE *out;
	bool json;
	bool colour;
	enum time_style time_style;

	int64_t origin; /* for TIME_RELATIVE; its user sets this too */

	/* Lines are not held back, so a column grows when something wider comes. */
	size_t cpu_width, thread_width, name_width;

	bool has_previous;
	int64_t previous;
};

void format_event(struct format *format, const struct event *event);
void format_loss(struct format *format, const struct loss *loss);

/* The parts of a line: id=7 path="/", or {"id":7,"path":"/"} */
void format_values_text(FILE *out, const struct values *values, bool colour);
void format_values_json(FILE *out, const struct values *values);
void format_value_text(FILE *out, const struct value *value);
void format_value_json(FILE *out, const struct value *value);
/* JSON for a viewer. Bytes, hex, enums and integers that a double would round are their text. */
void format_values_viewer(FILE *out, const struct values *values);

/* server 812/815. Returns its width. */
size_t format_thread_text(FILE *out, const char *comm, int64_t pid, int64_t tid);
/* "facility":"http","event":"request" */
void format_name_json(FILE *out, const char *name);

/* These give null for NULL and for EVENT_UNKNOWN. */
void format_string_json(FILE *out, const char *string);
void format_known_json(FILE *out, int64_t number);

#endif /* LTT_FORMAT_H */
