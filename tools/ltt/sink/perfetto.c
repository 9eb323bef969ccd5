// SPDX-License-Identifier: GPL-2.0
#include "sink/perfetto.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "sink/format.h"
#include "event/registry.h"
#include "base/put.h"

/* PID_MAX_LIMIT: no real id is this high. */
#define FIRST_INVENTED_ID (1 << 22)

struct thread {
	uint32_t process_id, id;
	int64_t tid;
	char name[COMM_SIZE];
};

/* @real, unless it is unknown, or another host's or container's has it. */
static uint32_t choose_id(struct timeline_ids *ids, int64_t real)
{
	if (real <= 0 || real >= FIRST_INVENTED_ID || map_find(&ids->taken, &real, sizeof(real)))
		return FIRST_INVENTED_ID + ids->num_invented++;
	map_obtain(&ids->taken, &real, sizeof(real), 0);
	return real;
}

void timeline_meet_writer(struct timeline *timeline, const struct entry *entry)
{
	struct process *process = processes_count(&timeline->processes, entry);
	struct thread *thread = map_obtain(&timeline->threads, &entry->writer,
					   sizeof(entry->writer), sizeof(*thread));

	if (!process->timeline_id)
		process->timeline_id = choose_id(&timeline->pids, process->pid);
	if (!thread->id) {
		thread->process_id = process->timeline_id;
		thread->id = choose_id(&timeline->tids, entry->writer.tid);
		thread->tid = entry->writer.tid;
	}
	comm_copy(thread->name, entry->event.comm);
}

static void begin_record(struct timeline *timeline, const char *phase)
{
	put_string(timeline->out, timeline->num_records++ ? ",\n{\"ph\":\"" : "\n{\"ph\":\"");
	put_string(timeline->out, phase);
	put_char(timeline->out, '"');
}

/* Viewers hold microseconds in a double, which has no room for the years since 1970. */
static void put_time(const struct timeline *timeline, int64_t time)
{
	put_string(timeline->out, ",\"ts\":");
	put_fixed(timeline->out, time > timeline->origin ? (uint64_t)time - timeline->origin : 0, 3,
		  1);
}

static void put_ids(FILE *out, uint32_t pid, uint32_t tid)
{
	put_string(out, ",\"pid\":");
	put_unsigned(out, pid);
	put_string(out, ",\"tid\":");
	put_unsigned(out, tid);
}

static void put_place(const struct timeline *timeline, const struct writer *writer, int64_t time)
{
	const struct thread *thread = map_find(&timeline->threads, writer, sizeof(*writer));

	put_time(timeline, time);
	put_ids(timeline->out, thread->process_id, thread->id);
}

/* The category is the facility. */
static void put_name(FILE *out, const char *name, bool unfinished)
{
	size_t facility = strcspn(name, ":");

	put_string(out, ",\"cat\":");
	put_json(out, name, facility);
	put_string(out, ",\"name\":\"");
	put_json_inside(out, name, strlen(name));
	put_string(out, unfinished ? " (unfinished)\"" : "\"");
}

void timeline_add_instant(struct timeline *timeline, const struct entry *entry)
{
	FILE *out = timeline->out;

	begin_record(timeline, "i");
	put_place(timeline, &entry->writer, entry->event.time);
	put_name(out, entry->event.name, false);
	put_string(out, ",\"s\":\"t\",\"args\":");
	format_values_viewer(out, &entry->event.fields);
	put_char(out, '}');
}

void timeline_add_loss(struct timeline *timeline, const struct loss *loss)
{
	FILE *out = timeline->out;

	begin_record(timeline, "i");
	put_time(timeline, loss->time);
	put_ids(out, 0, 0);
	put_name(out, "ltt:lost", false);
	fprintf(out, ",\"s\":\"g\",\"args\":{\"%s\":", loss->packets ? "packets" : "events");
	format_known_json(out, loss->count);
	put_string(out, ",\"cpu\":");
	format_known_json(out, loss->cpu);
	fprintf(out, ",\"within_ns\":%" PRId64 "}}", loss->until - loss->time);
}

/* The first event's fields, and the second's under a key that no field can have. */
static void put_arguments(FILE *out, const struct span *span)
{
	size_t length = strlen(span->fields);

	put_string(out, ",\"args\":");
	if (!span->end_fields) {
		put_string(out, span->fields);
		return;
	}
	fwrite(span->fields, 1, length - 1, out);
	put_string(out, length > strlen("{}") ? ",\"at end\":" : "\"at end\":");
	put_string(out, span->end_fields);
	put_char(out, '}');
}

static void begin_span_record(struct timeline *timeline, const char *phase, const struct span *span,
			      int64_t time)
{
	begin_record(timeline, phase);
	put_place(timeline, &span->writer, time);
	put_name(timeline->out, span->kind->name, span->state != SPAN_FINISHED);
}

/* On a track of its own in its process, since a thread's track takes only spans that nest. */
static void add_asynchronous(struct timeline *timeline, const struct span *span)
{
	uint64_t id = timeline->num_records;

	begin_span_record(timeline, "b", span, span->begin);
	put_arguments(timeline->out, span);
	fprintf(timeline->out, ",\"id2\":{\"local\":\"0x%" PRIx64 "\"}}", id);
	begin_span_record(timeline, "e", span, span->end);
	fprintf(timeline->out, ",\"id2\":{\"local\":\"0x%" PRIx64 "\"}}", id);
}

/* An end that was probably lost must not stretch its span over the rest of the trace. */
static bool has_length(const struct span *span)
{
	return span->state == SPAN_FINISHED || (span->state == SPAN_UNFINISHED && !span->lossy);
}

void timeline_add_span(struct span *span, void *context)
{
	struct timeline *timeline = context;
	FILE *out = timeline->out;

	if (!has_length(span)) {
		begin_span_record(timeline, "i", span, span->begin);
		put_string(out, ",\"s\":\"t\"");
	} else if (span->nests) {
		begin_span_record(timeline, "X", span, span->begin);
		put_string(out, ",\"dur\":");
		put_fixed(out, span_duration(span), 3, 1);
	} else {
		add_asynchronous(timeline, span);
		return;
	}
	put_arguments(out, span);
	put_char(out, '}');
}

static void add_name(struct timeline *timeline, const char *what, uint32_t pid, uint32_t tid,
		     const char *name)
{
	if (!*name)
		return;
	begin_record(timeline, "M");
	put_ids(timeline->out, pid, tid);
	fprintf(timeline->out, ",\"name\":\"%s\",\"args\":{\"name\":", what);
	format_string_json(timeline->out, name);
	put_string(timeline->out, "}}");
}

/* Where the viewer's number is not the real one, the name gives that. */
static void name_process(struct timeline *timeline, const struct process *process)
{
	char *title = process_title(process, true);

	/* With a tid of 0, Perfetto would give every process a thread of that number. */
	add_name(timeline, "process_name", process->timeline_id, process->timeline_id,
		 process->timeline_id == process->pid ? process->name : title);
	free(title);
}

static void name_thread(struct timeline *timeline, const struct thread *thread)
{
	char *title = xasprintf("%s %" PRId64, thread->name, thread->tid);

	add_name(timeline, "thread_name", thread->process_id, thread->id,
		 thread->id == thread->tid || thread->tid <= 0 ? thread->name : title);
	free(title);
}

void timeline_begin(struct timeline *timeline, FILE *out)
{
	timeline->out = out;
	put_string(out, "{\"displayTimeUnit\":\"ns\",\"traceEvents\":[");
}

void timeline_end(struct timeline *timeline)
{
	struct map *processes = &timeline->processes, *threads = &timeline->threads;

	for (const struct process *p = map_next(processes, NULL); p; p = map_next(processes, p))
		name_process(timeline, p);
	for (const struct thread *t = map_next(threads, NULL); t; t = map_next(threads, t))
		name_thread(timeline, t);
	fprintf(timeline->out, "\n],\"otherData\":{\"origin_ns\":\"%" PRId64 "\"}}\n",
		timeline->origin);

	map_clear(&timeline->tids.taken);
	map_clear(&timeline->pids.taken);
	map_clear(threads);
	map_clear(processes);
}
