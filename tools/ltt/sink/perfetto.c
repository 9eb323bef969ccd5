// SPDX-License-Identifier: GPL-2.0
/* The Trace Event JSON format, which Perfetto, speedscope and Chromium open. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "sink/render.h"
#include "sink/timeline_states.h"

/* Ids of flows and tracks that are not the number of a record, and must differ from any such. */
#define FIRST_OWN_ID (UINT64_C(1) << 48)

static void put_place(struct sink *sink, const struct thread *thread, int64_t time)
{
	const struct thread_track *track = timeline_track(sink->state, thread);

	timeline_put_time(sink, time);
	timeline_put_ids(sink->out, track->process_id, track->id);
}

/* The category is the facility. */
static void put_category(struct outbuf *out, const char *name, size_t facility_length)
{
	put_string(out, ",\"cat\":");
	put_json(out, name, facility_length);
}

static void put_name(struct outbuf *out, const char *name, bool unfinished)
{
	put_string(out, ",\"name\":\"");
	put_json_inside(out, name, strlen(name));
	if (unfinished)
		put_string(out, " (unfinished)");
	put_char(out, '"');
}

static void put_event_name(struct outbuf *out, const char *name)
{
	put_category(out, name, event_split_name(name).facility_length);
	put_name(out, name, false);
}

/*
 * A viewer draws an arrow to a slice from the last one with the same bind_id. Records of the
 * phases 's' and 'f' cannot do that, since they reach only the slices in threads.
 */
static void put_flow(const struct sink *sink)
{
	if (sink->flow.number)
		put_format(sink->out, ",\"bind_id\":\"0x%" PRIx64 "\",%s\"flow_out\":true",
			   FIRST_OWN_ID + sink->flow.number,
			   sink->flow.follows ? "\"flow_in\":true," : "");
}

/* Perfetto binds no arrow to an instant, but draws a slice of no length just as one. */
static char instant_phase(const struct sink *sink)
{
	return sink->flow.number ? 'X' : 'i';
}

static void put_no_length(const struct sink *sink)
{
	put_string(sink->out, sink->flow.number ? ",\"dur\":0" : ",\"s\":\"t\"");
}

static void add_instant(struct sink *sink, const struct thread *thread, int64_t time,
			const char *name, const struct values *fields)
{
	timeline_begin_record(sink, instant_phase(sink));
	put_place(sink, thread, time);
	put_event_name(sink->out, name);
	put_no_length(sink);
	put_flow(sink);
	put_string(sink->out, ",\"args\":{");
	render_members_viewer(sink->out, fields);
	put_string(sink->out, "}}");
}

/* A viewer has a track for each name in each process. */
static void add_sample(struct sink *sink, const struct thread *thread, const struct event *event,
		       const struct value *sample)
{
	const struct value plain = counter_plain(sample);
	const char *name = event->type->name;

	timeline_begin_record(sink, 'C');
	put_place(sink, thread, event->time);
	put_event_name(sink->out, name);
	put_string(sink->out, ",\"args\":{\"value\":");
	render_value_json(sink->out, &plain);
	put_string(sink->out, "}}");
}

static void add_event(struct sink *sink, const struct event *event, bool paired)
{
	const struct thread *thread = registry_thread(sink->registry, event);
	const struct value *sample = counter_sample(event);

	/* The first to write gets the real number, whenever its span is handed over. */
	timeline_track(sink->state, thread);
	if (sample && (sample->type < VALUE_FLOAT || isfinite(sample->real)))
		add_sample(sink, thread, event, sample);
	else if (!paired || sink->flow.number)
		add_instant(sink, thread, event->time, event->type->name, &event->fields);
}

static void add_loss(struct sink *sink, const struct loss *loss)
{
	struct outbuf *out = sink->out;

	timeline_begin_record(sink, 'i');
	timeline_put_time(sink, loss->time);
	timeline_put_ids(out, 0, 0);
	put_event_name(out, "ltt:lost");
	put_format(out, ",\"s\":\"g\",\"args\":{\"%s\":", loss->packets ? "packets" : "events");
	render_known_json(out, loss->count);
	put_string(out, ",\"cpu\":");
	render_known_json(out, loss->cpu);
	put_format(out, ",\"within_ns\":%" PRIu64 "}}", (uint64_t)loss->until - loss->time);
}

/* The first event's fields, and the second's under a key that no field can have. */
static void put_arguments(struct outbuf *out, const struct span *span)
{
	put_string(out, ",\"args\":{");
	render_members_viewer(out, &span->first.fields);
	if (span->last.fields.count) {
		put_string(out, span->first.fields.count ? ",\"at end\":{" : "\"at end\":{");
		render_members_viewer(out, &span->last.fields);
		put_char(out, '}');
	}
	put_char(out, '}');
}

/* Perfetto puts spans on one track only if they have one category, as well as one id. */
static void begin_span_record(struct sink *sink, char phase, const struct span *span, int64_t time)
{
	const struct span_kind *outermost = span->way == PAIRED_BY_SPAN_ID ? span->track.kind :
									     span->kind;

	timeline_begin_record(sink, phase);
	put_place(sink, span->thread, time);
	put_category(sink->out, outermost->name, outermost->facility_length);
	put_name(sink->out, span->kind->name, span->state != SPAN_FINISHED);
}

/* On a track of its own in its process, since a thread's track takes only spans that nest. */
static void add_asynchronous(struct sink *sink, const struct span *span)
{
	uint64_t id = ((struct timeline *)sink->state)->num_records;

	if (span->way == PAIRED_BY_SPAN_ID)
		id = FIRST_OWN_ID + span->track.number;
	begin_span_record(sink, 'b', span, span->begin);
	put_flow(sink);
	put_arguments(sink->out, span);
	put_format(sink->out, ",\"id2\":{\"local\":\"0x%" PRIx64 "\"}}", id);
	begin_span_record(sink, 'e', span, span->end);
	put_format(sink->out, ",\"id2\":{\"local\":\"0x%" PRIx64 "\"}}", id);
}

static void add_span(struct sink *sink, const struct span *span)
{
	struct outbuf *out = sink->out;

	if (span->kind->phantom) {
		add_instant(sink, span->thread, span->begin, span->first.type->name,
			    &span->first.fields);
		return;
	}
	if (!render_has_length(span)) {
		begin_span_record(sink, instant_phase(sink), span, span->begin);
		put_no_length(sink);
	} else if (span->nests) {
		begin_span_record(sink, 'X', span, span->begin);
		put_string(out, ",\"dur\":");
		put_microseconds(out, span_duration(span));
	} else {
		add_asynchronous(sink, span);
		return;
	}
	put_flow(sink);
	put_arguments(out, span);
	put_char(out, '}');
}

static void begin(struct sink *sink)
{
	put_string(sink->out, "{\"displayTimeUnit\":\"ns\",\"traceEvents\":[");
}

static void end(struct sink *sink)
{
	timeline_states_finish(sink);
	timeline_finish(sink);
	put_format(sink->out, "\n],\"otherData\":{\"origin_ns\":\"%" PRId64 "\"}}\n", sink->origin);
}

const struct sink_format sink_perfetto = {
	.user = SINK_EXPORT,
	.option = "perfetto",
	.help = "a timeline of spans, flows, counters and other events,\n"
		"\tas Trace Event JSON, for ui.perfetto.dev or speedscope",
	.afterwards = "open it at ui.perfetto.dev",
	.state_size = sizeof(struct timeline),
	.begin = begin,
	.event = add_event,
	.loss = add_loss,
	.span = add_span,
	.stretch = timeline_states_add,
	.end = end,
};
