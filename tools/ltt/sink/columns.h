/* SPDX-License-Identifier: GPL-2.0 */
/* Lines of text that are written as they come, so that a column grows when something wider does. */
#ifndef LTT_COLUMNS_H
#define LTT_COLUMNS_H

#include <sys/param.h>

#include "base/text.h"
#include "sink/sink.h"

/* Room for a thread's name and two ids of five digits, to begin with. */
#define THREAD_WIDTH_MIN 24
/* A trace may declare a long name that it never uses. */
#define NAME_WIDTH_AT_FIRST 32
/* One freakish name should not push all later fields off the screen. */
#define COLUMN_WIDTH_MAX 48

/* The width of what has been put since the output had @size bytes. */
static inline size_t width_since(const struct outbuf *out, size_t size)
{
	return text_width(out->start + size, outbuf_size(out) - size);
}

static inline void end_column(struct outbuf *out, size_t *width, size_t used)
{
	if (used > *width && used <= COLUMN_WIDTH_MAX)
		*width = used;
	put_spaces(out, (used < *width ? *width - used : 0) + 2);
}

/* In the sink's style. *@previous is the time of the line before, or EVENT_NO_TIME, and moves on. */
void column_put_time(struct sink *sink, int64_t time, int64_t *previous);

#endif
