// SPDX-License-Identifier: GPL-2.0
/* Events and losses as lines of text. */
#include "event/sched_event.h"
#include "sink/calls.h"
#include "sink/columns.h"
#include "sink/render.h"

struct lines {
	size_t cpu_width, thread_width, name_width;
	int64_t previous; /* the time of the last line */
};

static void begin(struct sink *sink)
{
	*(struct lines *)sink->state = (struct lines){
		.thread_width = THREAD_WIDTH_MIN,
		.name_width = MIN(sink->longest_name, NAME_WIDTH_AT_FIRST),
		.previous = EVENT_NO_TIME,
	};
}

static void put_time_and_cpu(struct sink *sink, int64_t time, int64_t cpu)
{
	struct lines *lines = sink->state;
	struct outbuf *out = sink->out;
	size_t start;

	render_colour(out, sink->colour, COLOUR_DIM);
	column_put_time(sink, time, &lines->previous);
	put_string(out, "  cpu");
	start = outbuf_size(out);
	render_known_text(out, cpu);
	end_column(out, &lines->cpu_width, outbuf_size(out) - start);
}

/* A call is shown as an enum is, with its name for the label. */
static noinline void write_off_cpu(struct sink *sink, const struct event *event)
{
	struct values fields = event->fields;
	union sched_event says;
	const struct value *call = values_find(&fields, "call");

	if (!call || !sched_event_read(event, &says)) {
		render_values_text(sink->out, &fields, sink->colour);
		return;
	}
	fields.items = xmemdup(fields.items, fields.count * sizeof(*fields.items));
	fields.items[call - event->fields.items].label =
		call_name(says.off_cpu.abi, says.off_cpu.call);
	render_values_text(sink->out, &fields, sink->colour);
	free(fields.items);
}

static void write_event(struct sink *sink, const struct event *event, bool paired)
{
	const struct writer *writer = event->writer;
	/* A line has room only for a container's identity. */
	const bool has_context = writer->context.count && !writer->beside_recorder;
	struct lines *lines = sink->state;
	struct outbuf *out = sink->out;
	size_t start, used;

	(void)paired;
	put_time_and_cpu(sink, event->time, event->cpu);
	render_colour(out, sink->colour, COLOUR_GREEN);
	start = outbuf_size(out);
	render_thread_text(out, writer->comm, writer->pid, writer->tid);
	end_column(out, &lines->thread_width, width_since(out, start));

	render_colour(out, sink->colour, COLOUR_BOLD);
	start = outbuf_size(out);
	put_terminal(out, event->type->name, event->type->length);
	used = width_since(out, start);
	render_colour(out, sink->colour, COLOUR_NONE);
	if (event->fields.count || has_context)
		end_column(out, &lines->name_width, used);
	if (unlikely(event->type->is_sched) && event->type->sched_event == LTT_SCHED_OFF_CPU)
		write_off_cpu(sink, event);
	else
		render_values_text(out, &event->fields, sink->colour);

	if (has_context) {
		render_colour(out, sink->colour, COLOUR_DIM);
		put_string(out, event->fields.count ? "  (" : "(");
		render_values_text(out, &writer->context, false);
		put_char(out, ')');
		render_colour(out, sink->colour, COLOUR_NONE);
	}
	put_char(out, '\n');
	outbuf_end_record(out);
}

static void write_loss(struct sink *sink, const struct loss *loss)
{
	struct outbuf *out = sink->out;

	put_time_and_cpu(sink, loss->time, loss->cpu);
	render_colour(out, sink->colour, COLOUR_RED);
	put_string(out, "*** lost ");
	if (loss->count == EVENT_UNKNOWN)
		put_string(out, "some");
	else
		put_signed(out, loss->count);
	put_string(out, loss->packets ? " packet" : " event");
	put_string(out, text_plural(loss->count));
	if (loss->until > loss->time) {
		put_string(out, " in the next ");
		put_seconds(out, (uint64_t)loss->until - loss->time, 1);
		put_string(out, " s");
	}
	put_string(out, " ***");
	render_colour(out, sink->colour, COLOUR_NONE);
	put_char(out, '\n');
	outbuf_end_record(out);
}

const struct sink_format sink_text = {
	.user = SINK_PRINT,
	.state_size = sizeof(struct lines),
	.begin = begin,
	.event = write_event,
	.loss = write_loss,
};
