// SPDX-License-Identifier: GPL-2.0
#include "sink/columns.h"

void column_put_time(struct sink *sink, int64_t time, int64_t *previous)
{
	int64_t since = *previous == EVENT_NO_TIME ? time : *previous;

	if (time == EVENT_NO_TIME) {
		put_char(sink->out, '-');
		return;
	}
	*previous = time;

	switch (sink->time_style) {
	case TIME_WALL:
	case TIME_DATE:
		put_wall_time(sink->out, time, sink->time_style == TIME_DATE);
		break;
	case TIME_RELATIVE:
		put_seconds(sink->out, time > sink->origin ? (uint64_t)time - sink->origin : 0, 5);
		break;
	case TIME_DELTA:
		put_char(sink->out, time < since ? '-' : '+');
		put_seconds(sink->out, (uint64_t)MAX(time, since) - MIN(time, since), 1);
		break;
	}
}
