// SPDX-License-Identifier: GPL-2.0
#include "sink/timeline.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/alloc.h"
#include "sink/render.h"

/* PID_MAX_LIMIT: no real id is this high. */
#define FIRST_INVENTED_ID (1 << 22)

struct process_track {
	const struct process *process;
	uint32_t id;
};

/* @real, unless it is unknown, or another host's or container's has it. */
static uint32_t choose_id(struct viewer_ids *ids, int64_t real)
{
	if (real <= 0 || real >= FIRST_INVENTED_ID || map_find(&ids->taken, &real, sizeof(real)))
		return FIRST_INVENTED_ID + ids->num_invented++;
	map_obtain(&ids->taken, &real, sizeof(real), 0);
	return real;
}

uint32_t timeline_invent_id(struct timeline *timeline)
{
	return choose_id(&timeline->tids, EVENT_UNKNOWN);
}

const struct thread_track *timeline_track(struct timeline *timeline, const struct thread *thread)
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

void timeline_begin_record(struct sink *sink, char phase)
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
void timeline_put_time(const struct sink *sink, int64_t time)
{
	put_string(sink->out, ",\"ts\":");
	put_microseconds(sink->out, time > sink->origin ? (uint64_t)time - sink->origin : 0);
}

void timeline_put_ids(struct outbuf *out, uint32_t pid, uint32_t tid)
{
	put_string(out, ",\"pid\":");
	put_unsigned(out, pid);
	put_string(out, ",\"tid\":");
	put_unsigned(out, tid);
}

void timeline_add_name(struct sink *sink, const char *what, uint32_t pid, uint32_t tid,
		       const char *name)
{
	if (!*name)
		return;
	timeline_begin_record(sink, 'M');
	timeline_put_ids(sink->out, pid, tid);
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
	timeline_add_name(sink, "process_name", track->id, track->id,
			  track->id == process->pid ? process->name.text : title);
	free(title);
}

static void name_thread(struct sink *sink, const struct thread_track *track)
{
	const struct thread *thread = track->thread;
	char *title = xasprintf("%s %" PRId64, thread->name.text, thread->tid);

	timeline_add_name(sink, "thread_name", track->process_id, track->id,
			  track->id == thread->tid || thread->tid <= 0 ? thread->name.text : title);
	free(title);
}

void timeline_finish(struct sink *sink)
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

	map_clear(&timeline->tids.taken);
	map_clear(&timeline->pids.taken);
	free(threads);
	free(processes);
}
