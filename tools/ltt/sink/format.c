// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "sink/format.h"
#include "base/put.h"

/* Room for a thread's name and two ids of five digits, to begin with. */
#define THREAD_WIDTH_MIN 24
/* One freakish name should not push all later fields off the screen. */
#define COLUMN_WIDTH_MAX 48

static void end_column(FILE *out, size_t *width, size_t used)
{
	if (used > *width && used <= COLUMN_WIDTH_MAX)
		*width = used;
	put_spaces(out, (used < *width ? *width - used : 0) + 2);
}

static void text_time(struct format *format, int64_t time)
{
	int64_t since = format->has_previous ? format->previous : time;

	format->previous = time;
	format->has_previous = true;

	switch (format->time_style) {
	case TIME_WALL:
	case TIME_DATE:
		put_wall_time(format->out, time, format->time_style == TIME_DATE);
		break;
	case TIME_RELATIVE:
		put_fixed(format->out, time > format->origin ? time - format->origin : 0, 9, 5);
		break;
	case TIME_DELTA:
		put_char(format->out, time < since ? '-' : '+');
		put_fixed(format->out, time < since ? since - time : time - since, 9, 1);
		break;
	}
}

static size_t text_known(FILE *out, int64_t number)
{
	if (number != EVENT_UNKNOWN)
		return put_signed(out, number);
	put_char(out, '-');
	return 1;
}

static void text_time_and_cpu(struct format *format, int64_t time, int64_t cpu)
{
	put_colour(format->out, format->colour, COLOUR_DIM);
	text_time(format, time);
	put_string(format->out, "  cpu");
	end_column(format->out, &format->cpu_width, text_known(format->out, cpu));
}

size_t format_thread_text(FILE *out, const char *comm, int64_t pid, int64_t tid)
{
	const char *name = comm ? comm : "-";
	size_t used = put_terminal(out, name, strlen(name));

	put_char(out, ' ');
	used += 1 + text_known(out, pid);
	put_char(out, '/');
	return used + 1 + text_known(out, tid);
}

static void text_thread(struct format *format, const struct event *event)
{
	FILE *out = format->out;
	size_t used;

	put_colour(out, format->colour, COLOUR_GREEN);
	used = format_thread_text(out, event->comm, event->pid, event->tid);
	if (format->thread_width < THREAD_WIDTH_MIN)
		format->thread_width = THREAD_WIDTH_MIN;
	end_column(out, &format->thread_width, used);
}

static void text_event(struct format *format, const struct event *event)
{
	FILE *out = format->out;
	size_t used;

	text_time_and_cpu(format, event->time, event->cpu);
	text_thread(format, event);

	put_colour(out, format->colour, COLOUR_BOLD);
	used = put_terminal(out, event->name, strlen(event->name));
	put_colour(out, format->colour, COLOUR_NONE);
	if (event->fields.count || event->context.count)
		end_column(out, &format->name_width, used);
	format_values_text(out, &event->fields, format->colour);

	if (event->context.count) {
		put_colour(out, format->colour, COLOUR_DIM);
		put_string(out, event->fields.count ? "  (" : "(");
		format_values_text(out, &event->context, false);
		put_char(out, ')');
		put_colour(out, format->colour, COLOUR_NONE);
	}
	put_char(out, '\n');
}

static void text_loss(struct format *format, const struct loss *loss)
{
	FILE *out = format->out;

	text_time_and_cpu(format, loss->time, loss->cpu);
	put_colour(out, format->colour, COLOUR_RED);
	put_string(out, "*** lost ");
	if (loss->count == EVENT_UNKNOWN)
		put_string(out, "some");
	else
		put_signed(out, loss->count);
	put_string(out, loss->packets ? " packet" : " event");
	if (loss->count != 1)
		put_char(out, 's');
	if (loss->until > loss->time) {
		put_string(out, " in the next ");
		put_fixed(out, loss->until - loss->time, 9, 1);
		put_string(out, " s");
	}
	put_string(out, " ***");
	put_colour(out, format->colour, COLOUR_NONE);
	put_char(out, '\n');
}

/* A facility's name may hold colons, an event's does not. LTTng's kernel events have none. */
void format_name_json(FILE *out, const char *name)
{
	const char *colon = strrchr(name, ':');

	put_string(out, "\"facility\":");
	put_json(out, name, colon ? colon - name : 0);
	put_string(out, ",\"event\":");
	format_string_json(out, colon ? colon + 1 : name);
}

static void json_head(FILE *out, const struct event *event)
{
	put_string(out, "{\"time_ns\":");
	put_signed(out, event->time);
	put_string(out, ",\"cpu\":");
	format_known_json(out, event->cpu);
	put_string(out, ",\"pid\":");
	format_known_json(out, event->pid);
	put_string(out, ",\"tid\":");
	format_known_json(out, event->tid);
	put_string(out, ",\"comm\":");
	format_string_json(out, event->comm);
	put_char(out, ',');
	format_name_json(out, event->name);
	put_string(out, ",\"fields\":");
}

static void json_event(FILE *out, const struct event *event)
{
	json_head(out, event);
	format_values_json(out, &event->fields);
	if (event->context.count) {
		put_string(out, ",\"context\":");
		format_values_json(out, &event->context);
	}
	put_string(out, "}\n");
}

/* It has an event's keys, so that a script which ignores losses does not trip over one. */
static void json_loss(FILE *out, const struct loss *loss)
{
	const struct event event = {
		.time = loss->time,
		.cpu = loss->cpu,
		.pid = EVENT_UNKNOWN,
		.tid = EVENT_UNKNOWN,
		.name = "ltt:lost",
	};

	json_head(out, &event);
	put_string(out, loss->packets ? "{\"packets\":" : "{\"events\":");
	format_known_json(out, loss->count);
	put_string(out, ",\"until_ns\":");
	put_signed(out, loss->until);
	put_string(out, "}}\n");
}

void format_event(struct format *format, const struct event *event)
{
	if (format->json)
		json_event(format->out, event);
	else
		text_event(format, event);
}

void format_loss(struct format *format, const struct loss *loss)
{
	if (format->json)
		json_loss(format->out, loss);
	else
		text_loss(format, loss);
}
