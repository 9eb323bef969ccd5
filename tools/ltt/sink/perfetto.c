// SPDX-License-Identifier: GPL-2.0
/* The Trace Event JSON format, which Perfetto, speedscope and Chromium open. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "sink/render.h"
#include "sink/sink.h"

/* PID_MAX_LIMIT: no real id is this high. */
#define FIRST_INVENTED_ID (1 << 22)

/* Viewers tell processes, and threads, apart by number alone. */
struct viewer_ids {
	struct map taken;
	uint32_t num_invented;
};

struct process_track {
	const struct process *process;
	uint32_t id;
};

struct thread_track {
	const struct thread *thread;
	uint32_t process_id, id;
};

struct timeline {
	uint64_t num_records;
	struct table processes, threads; /* by their indexes */
	struct viewer_ids pids, tids;
};

/* @real, unless it is unknown, or another host's or container's has it. */
static uint32_t choose_id(struct viewer_ids *ids, int64_t real)
{
	if (real <= 0 || real >= FIRST_INVENTED_ID || map_find(&ids->taken, &real, sizeof(real)))
		return FIRST_INVENTED_ID + ids->num_invented++;
	map_obtain(&ids->taken, &real, sizeof(real), 0);
	return real;
}

static const struct thread_track *track_of(struct timeline *timeline, const struct thread *thread)
{
	struct thread_track *track = table_at(&timeline->threads, thread->index, sizeof(*track));
	struct process_track *process;

	if (track->thread)
		return track;
	process = table_at(&timeline->processes, thread->process->index, sizeof(*process));
	if (!process->process)
		*process =
			(struct process_track){ thread->process,
						choose_id(&timeline->pids, thread->process->pid) };
	*track = (struct thread_track){ thread, process->id,
					choose_id(&timeline->tids, thread->tid) };
	return track;
}

static void begin_record(struct sink *sink, char phase)
{
	struct timeline *timeline = sink->state;

	outbuf_end_record(sink->out);
	if (timeline->num_records++)
		put_char(sink->out, ',');
	put_string(sink->out, "\n{\"ph\":\"");
	put_char(sink->out, phase);
	put_char(sink->out, '"');
}

/* Viewers hold microseconds in a double, which has no room for the years since 1970. */
static void put_time(const struct sink *sink, int64_t time)
{
	put_string(sink->out, ",\"ts\":");
	put_microseconds(sink->out, time > sink->origin ? (uint64_t)time - sink->origin : 0);
}

static void put_ids(struct outbuf *out, uint32_t pid, uint32_t tid)
{
	put_string(out, ",\"pid\":");
	put_unsigned(out, pid);
	put_string(out, ",\"tid\":");
	put_unsigned(out, tid);
}

static void put_place(struct sink *sink, const struct thread *thread, int64_t time)
{
	const struct thread_track *track = track_of(sink->state, thread);

	put_time(sink, time);
	put_ids(sink->out, track->process_id, track->id);
}

/* The category is the facility. */
static void put_name(struct outbuf *out, const char *name, size_t facility_length, bool unfinished)
{
	put_string(out, ",\"cat\":");
	put_json(out, name, facility_length);
	put_string(out, ",\"name\":\"");
	put_json_inside(out, name, strlen(name));
	if (unfinished)
		put_string(out, " (unfinished)");
	put_char(out, '"');
}

static void add_instant(struct sink *sink, const struct thread *thread, int64_t time,
			const char *name, const struct values *fields)
{
	begin_record(sink, 'i');
	put_place(sink, thread, time);
	put_name(sink->out, name, event_split_name(name).facility_length, false);
	put_string(sink->out, ",\"s\":\"t\",\"args\":{");
	render_members_viewer(sink->out, fields);
	put_string(sink->out, "}}");
}

static void add_event(struct sink *sink, const struct event *event, bool paired)
{
	const struct thread *thread = registry_thread(sink->registry, event);

	/* The first to write gets the real number, whenever its span is handed over. */
	track_of(sink->state, thread);
	if (!paired)
		add_instant(sink, thread, event->time, event->type->name, &event->fields);
}

static void add_loss(struct sink *sink, const struct loss *loss)
{
	struct outbuf *out = sink->out;

	begin_record(sink, 'i');
	put_time(sink, loss->time);
	put_ids(out, 0, 0);
	put_name(out, "ltt:lost", strlen("ltt"), false);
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

static void begin_span_record(struct sink *sink, char phase, const struct span *span, int64_t time)
{
	begin_record(sink, phase);
	put_place(sink, span->thread, time);
	put_name(sink->out, span->kind->name, span->kind->facility_length,
		 span->state != SPAN_FINISHED);
}

/* On a track of its own in its process, since a thread's track takes only spans that nest. */
static void add_asynchronous(struct sink *sink, const struct span *span)
{
	uint64_t id = ((struct timeline *)sink->state)->num_records;

	begin_span_record(sink, 'b', span, span->begin);
	put_arguments(sink->out, span);
	put_format(sink->out, ",\"id2\":{\"local\":\"0x%" PRIx64 "\"}}", id);
	begin_span_record(sink, 'e', span, span->end);
	put_format(sink->out, ",\"id2\":{\"local\":\"0x%" PRIx64 "\"}}", id);
}

/* An end that was probably lost must not stretch its span over the rest of the trace. */
static bool has_length(const struct span *span)
{
	return span->state == SPAN_FINISHED || (span->state == SPAN_UNFINISHED && !span->lossy);
}

static void add_span(struct sink *sink, const struct span *span)
{
	struct outbuf *out = sink->out;

	if (span->kind->phantom) {
		add_instant(sink, span->thread, span->begin, span->first.type->name,
			    &span->first.fields);
		return;
	}
	if (!has_length(span)) {
		begin_span_record(sink, 'i', span, span->begin);
		put_string(out, ",\"s\":\"t\"");
	} else if (span->nests) {
		begin_span_record(sink, 'X', span, span->begin);
		put_string(out, ",\"dur\":");
		put_microseconds(out, span_duration(span));
	} else {
		add_asynchronous(sink, span);
		return;
	}
	put_arguments(out, span);
	put_char(out, '}');
}

static void add_name(struct sink *sink, const char *what, uint32_t pid, uint32_t tid,
		     const char *name)
{
	if (!*name)
		return;
	begin_record(sink, 'M');
	put_ids(sink->out, pid, tid);
	put_format(sink->out, ",\"name\":\"%s\",\"args\":{\"name\":", what);
	render_string_json(sink->out, name);
	put_string(sink->out, "}}");
}

/* Where the viewer's number is not the real one, the name gives that. */
static void name_process(struct sink *sink, const struct process_track *track)
{
	const struct process *process = track->process;
	char *title = process_title(process, true);

	/* With a tid of 0, Perfetto would give every process a thread of that number. */
	add_name(sink, "process_name", track->id, track->id,
		 track->id == process->pid ? process->name.text : title);
	free(title);
}

static void name_thread(struct sink *sink, const struct thread_track *track)
{
	const struct thread *thread = track->thread;
	char *title = xasprintf("%s %" PRId64, thread->name.text, thread->tid);

	add_name(sink, "thread_name", track->process_id, track->id,
		 track->id == thread->tid || thread->tid <= 0 ? thread->name.text : title);
	free(title);
}

static void begin(struct sink *sink)
{
	put_string(sink->out, "{\"displayTimeUnit\":\"ns\",\"traceEvents\":[");
}

static void end(struct sink *sink)
{
	struct timeline *timeline = sink->state;
	struct process_track *processes = timeline->processes.items;
	struct thread_track *threads = timeline->threads.items;

	for (size_t i = 0; i < timeline->processes.count; i++) {
		if (processes[i].process)
			name_process(sink, &processes[i]);
	}
	for (size_t i = 0; i < timeline->threads.count; i++) {
		if (threads[i].thread)
			name_thread(sink, &threads[i]);
	}
	put_format(sink->out, "\n],\"otherData\":{\"origin_ns\":\"%" PRId64 "\"}}\n", sink->origin);

	map_clear(&timeline->tids.taken);
	map_clear(&timeline->pids.taken);
	free(threads);
	free(processes);
}

const struct sink_format sink_perfetto = {
	.user = SINK_EXPORT,
	.option = "perfetto",
	.help = "a timeline of threads, spans, events and losses, as Trace\n"
		"\tEvent JSON, for ui.perfetto.dev or speedscope",
	.afterwards = "open it at ui.perfetto.dev",
	.state_size = sizeof(struct timeline),
	.begin = begin,
	.event = add_event,
	.loss = add_loss,
	.span = add_span,
	.end = end,
};
