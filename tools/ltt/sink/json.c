// SPDX-License-Identifier: GPL-2.0
/* Events and losses as JSON, one object a line. */
#include "sink/render.h"
#include "sink/sink.h"

static void put_time(struct outbuf *out, int64_t time)
{
	if (time == EVENT_NO_TIME)
		put_string(out, "null");
	else
		put_signed(out, time);
}

static void put_head(struct outbuf *out, int64_t time, int64_t cpu, const struct writer *writer,
		     const char *name)
{
	put_string(out, "{\"time_ns\":");
	put_time(out, time);
	put_string(out, ",\"cpu\":");
	render_known_json(out, cpu);
	put_string(out, ",\"pid\":");
	render_known_json(out, writer->pid);
	put_string(out, ",\"tid\":");
	render_known_json(out, writer->tid);
	put_string(out, ",\"comm\":");
	render_string_json(out, writer->comm);
	put_char(out, ',');
	render_name_json(out, name);
	put_string(out, ",\"fields\":");
}

static void write_event(struct sink *sink, const struct event *event, bool paired)
{
	struct outbuf *out = sink->out;

	(void)paired;
	put_head(out, event->time, event->cpu, event->writer, event->type->name);
	render_values_json(out, &event->fields);
	if (event->writer->context.count) {
		put_string(out, ",\"context\":");
		render_values_json(out, &event->writer->context);
	}
	put_string(out, "}\n");
	outbuf_end_record(out);
}

/* It has an event's keys, so that a script which ignores losses does not trip over one. */
static void write_loss(struct sink *sink, const struct loss *loss)
{
	static const struct writer nobody = { .pid = EVENT_UNKNOWN, .tid = EVENT_UNKNOWN };
	struct outbuf *out = sink->out;

	put_head(out, loss->time, loss->cpu, &nobody, "ltt:lost");
	put_string(out, loss->packets ? "{\"packets\":" : "{\"events\":");
	render_known_json(out, loss->count);
	put_string(out, ",\"until_ns\":");
	put_time(out, loss->until);
	put_string(out, "}}\n");
	outbuf_end_record(out);
}

const struct sink_format sink_json = {
	.user = SINK_PRINT,
	.option = "json",
	.help = "one object a line, with time_ns, cpu, pid, tid, comm,\n"
		"\tfacility, event and fields",
	.event = write_event,
	.loss = write_loss,
};
