// SPDX-License-Identifier: GPL-2.0
#include "sink/timeline_states.h"

#include <inttypes.h>
#include <stdlib.h>

#include "sink/causes.h"
#include "sink/render.h"

struct state_track {
	const struct life *life;
	uint32_t process_id, id;
	/* Each of a thread's events ends a stretch, so one that is no wait may still go on. */
	struct stretch held;
};

/* It lasts until the next call. */
static struct state_track *track_of(struct timeline *timeline, const struct life *life)
{
	struct state_track *track = table_at(&timeline->states, life->index, sizeof(*track));

	if (!track->life) {
		track->life = life;
		track->process_id = timeline_track(timeline, life->thread)->process_id;
		track->id = timeline_invent_id(timeline);
	}
	return track;
}

static void begin_record(struct sink *sink, char phase, const struct state_track *track,
			 int64_t time)
{
	timeline_begin_record(sink, phase);
	timeline_put_time(sink, time);
	timeline_put_ids(sink->out, track->process_id, track->id);
	put_string(sink->out, ",\"cat\":\"" LTT_SCHED_FACILITY "\"");
}

static void put_task(struct outbuf *out, const char *key, const struct cause *cause)
{
	struct outbuf text = {};

	cause_put_task(&text, cause);
	put_format(out, "\"%s\":", key);
	put_json(out, text.start, outbuf_size(&text));
	outbuf_free(&text);
}

static void add_slice(struct sink *sink, const struct state_track *track,
		      const struct stretch *stretch)
{
	const struct cause *cause = stretch->cause;
	struct outbuf *out = sink->out;

	begin_record(sink, 'X', track, stretch->begin);
	put_string(out, ",\"name\":\"");
	cause_put_state(out, stretch->state, &cause->site);
	put_string(out, "\",\"dur\":");
	put_microseconds(out, (uint64_t)stretch->end - stretch->begin);
	put_string(out, ",\"args\":{");
	if (stretch->state == STATE_RUNNING) {
		put_string(out, "\"cpu\":");
		render_known_json(out, stretch->cpu);
	} else if (cause->has_task && stretch->state == STATE_BLOCKED) {
		put_task(out, "woken by", cause);
	} else if (cause->has_task && cause->task.kind != LTT_TASK_IDLE) {
		put_task(out, "behind", cause);
	}
	put_string(out, "}}");
}

static void release_held(struct sink *sink, struct state_track *track)
{
	if (track->held.life)
		add_slice(sink, track, &track->held);
	track->held.life = NULL;
}

/* From the slice in which the waker runs, to the next one of the woken thread. */
static void add_arrow(struct sink *sink, const struct stretch *stretch)
{
	struct timeline *timeline = sink->state;
	const uint64_t id = timeline->num_records;

	begin_record(sink, 's', track_of(timeline, stretch->waker), stretch->end);
	put_format(sink->out, ",\"name\":\"wakeup\",\"id\":%" PRIu64 "}", id);
	begin_record(sink, 'f', track_of(timeline, stretch->life), stretch->end);
	put_format(sink->out, ",\"name\":\"wakeup\",\"id\":%" PRIu64 "}", id);
}

void timeline_states_add(struct sink *sink, const struct stretch *stretch)
{
	static const struct cause no_cause;
	struct state_track *track = track_of(sink->state, stretch->life);
	struct stretch *held = &track->held;

	if (held->life && held->state == stretch->state && held->end == stretch->begin &&
	    (held->cpu == stretch->cpu || held->state == STATE_UNKNOWN)) {
		held->end = stretch->end;
		return;
	}
	release_held(sink, track);
	if (!state_is_wait(stretch->state)) {
		*held = *stretch;
		held->cause = &no_cause;
		return;
	}
	add_slice(sink, track, stretch);
	if (stretch->waker)
		add_arrow(sink, stretch);
}

static void add_rank(struct sink *sink, uint32_t process_id, uint32_t id, uint32_t rank)
{
	timeline_begin_record(sink, 'M');
	timeline_put_ids(sink->out, process_id, id);
	put_format(sink->out,
		   ",\"name\":\"thread_sort_index\",\"args\":{\"sort_index\":%" PRIu32 "}}", rank);
}

/* A viewer sorts by id, which would put all states below all threads. */
static void put_under_thread(struct sink *sink, const struct state_track *track)
{
	const uint32_t thread_id = timeline_track(sink->state, track->life->thread)->id;

	add_rank(sink, track->process_id, thread_id, 2 * thread_id);
	add_rank(sink, track->process_id, track->id, 2 * thread_id + 1);
}

void timeline_states_finish(struct sink *sink)
{
	struct timeline *timeline = sink->state;
	struct state_track *tracks = timeline->states.items;

	for (size_t i = 0; i < timeline->states.count; i++) {
		const struct life *life = tracks[i].life;
		char *title;

		if (!life)
			continue;
		release_held(sink, &tracks[i]);
		title = xasprintf("%s %" PRId64 ": state", life->comm.text, life->thread->tid);
		timeline_add_name(sink, "thread_name", tracks[i].process_id, tracks[i].id, title);
		free(title);
		put_under_thread(sink, &tracks[i]);
	}
	free(tracks);
}
