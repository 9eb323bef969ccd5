// SPDX-License-Identifier: GPL-2.0
#include "source/input.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/alloc.h"
#include "base/clock.h"
#include "raw/ctf_layout.h"

#define ENTRIES_PER_PAUSE 1024

void input_add(struct input *input, struct source *source)
{
	APPEND(input->sources, input->num_sources, source);
	merge_add(&input->merge, source);
}

void input_refill(struct input *input)
{
	merge_refill(&input->merge);
	if (input->started)
		return;
	input->started = true;
	input->countdown = ENTRIES_PER_PAUSE;
	input->takes_all = filter_is_open(input->filter);
	input->since = INT64_MIN;
	input->until = INT64_MAX;
	overlap_align(&input->merge);
}

void input_close(struct input *input)
{
	overlap_free(&input->overlap);
	merge_free(&input->merge);
	for (size_t i = 0; i < input->num_sources; i++)
		input->sources[i]->ops->close(input->sources[i]);
	free(input->sources);
}

static int64_t end_time(struct input *input)
{
	if (input->end_time)
		return input->end_time;
	input->end_time = INT64_MIN;
	for (size_t i = 0; i < input->num_sources; i++) {
		const int64_t end = source_end_time(input->sources[i]);

		input->end_time = MAX(input->end_time, end);
	}
	return input->end_time;
}

static void set_origin(struct input *input, int64_t time)
{
	const struct time_arg *since = &input->filter->since, *until = &input->filter->until;
	bool needs_end = since->type == TIME_ARG_OF_DAY || until->type == TIME_ARG_OF_DAY;
	int64_t end = needs_end ? end_time(input) : time;

	input->origin = time;
	input->since = time_arg_resolve(since, time, end, INT64_MIN);
	input->until = time_arg_resolve(until, time, end, INT64_MAX);
}

/* Only from the first event on is it known what --since means, and so what can be skipped. */
static noinline bool take_first_event(struct input *input, int64_t time)
{
	if (time == EVENT_NO_TIME)
		return !input->filter->since.type && !input->filter->until.type;
	set_origin(input, time);
	input->has_origin = true;
	for (size_t i = 0; !input->gives_all && i < input->num_sources; i++) {
		struct source *source = input->sources[i];

		if (__builtin_sub_overflow(input->since, source->shift, &source->skip_before))
			source->skip_before = input->since;
	}
	input->ended = input->since > input->until;
	return !input->ended;
}

static inline always_inline bool take_event(struct input *input, struct stream *stream)
{
	const struct event *event = &stream->entry.event;

	input->num_met++;
	if (unlikely(!input->has_origin) && !take_first_event(input, event->time))
		return false;
	if (unlikely(event->time > input->until)) {
		input->ended = !input->gives_all;
		return false;
	}
	if ((!input->takes_all && !filter_takes_type(input->filter, input->registry, event)) ||
	    event->time < input->since)
		return false;
	stream_complete(stream);
	if (!input->takes_all &&
	    !filter_takes_ids(input->filter, event->writer->pid, event->writer->tid))
		return false;
	input->num_taken++;
	return true;
}

/* Nobody knows which events were lost, so only the time range can leave a loss out. */
static bool take_loss(struct input *input, const struct loss *loss)
{
	if (!input->has_origin && loss->until != EVENT_NO_TIME)
		set_origin(input, loss->until);
	return loss->until >= input->since && loss->time <= input->until;
}

static inline always_inline bool is_repeat(struct input *input, struct stream *stream)
{
	return input->num_sources > 1 && overlap_is_repeat(&input->overlap, &input->merge, stream);
}

static inline always_inline bool take_entry(struct input *input, struct stream *stream)
{
	return likely(stream->entry.kind == ENTRY_EVENT) ? take_event(input, stream) :
							   take_loss(input, &stream->entry.loss);
}

static noinline const struct entry *give_any(struct input *input, struct stream *stream)
{
	input->source = stream->source;
	input->is_repeat = is_repeat(input, stream);
	input->is_chosen = !input->is_repeat && take_entry(input, stream);
	if (stream->entry.kind == ENTRY_EVENT)
		stream_complete(stream);
	return &stream->entry;
}

const struct entry *input_next(struct input *input, int64_t limit)
{
	static const struct entry pause = { .kind = ENTRY_PAUSE };

	while (likely(--input->countdown)) {
		struct stream *stream = input->ended ? NULL : merge_next(&input->merge, limit);

		if (unlikely(!stream))
			return NULL;
		if (unlikely(input->gives_all))
			return give_any(input, stream);
		if (!is_repeat(input, stream) && take_entry(input, stream))
			return &stream->entry;
	}
	input->countdown = ENTRIES_PER_PAUSE;
	return &pause;
}

bool input_failed(const struct input *input)
{
	for (size_t i = 0; i < input->num_sources; i++) {
		if (input->sources[i]->failed)
			return true;
	}
	return false;
}

/* Whether another source has the rotated folder before @source's first. */
static bool goes_on_from_another(const struct input *input, const struct source *source)
{
	const struct recording *later = &source->recording;

	for (size_t i = 0; later->first_rotation > 1 && i < input->num_sources; i++) {
		const struct recording *earlier = &input->sources[i]->recording;

		if (earlier->start == later->start &&
		    earlier->last_rotation + 1 == later->first_rotation)
			return true;
	}
	return false;
}

int64_t input_whole_since(const struct input *input)
{
	int64_t since = INT64_MIN, begin;

	for (size_t i = 0; i < input->num_sources; i++) {
		const struct source *source = input->sources[i];

		if (goes_on_from_another(input, source))
			continue;
		for (size_t j = 0; j < source->num_streams; j++) {
			if (source->streams[j]->begin &&
			    !__builtin_add_overflow(source->streams[j]->begin, source->shift,
						    &begin))
				since = MAX(since, begin);
		}
	}
	return since;
}

int64_t input_first_time(const struct input *input, const struct source *source)
{
	int64_t first = INT64_MAX;

	for (size_t i = 0; i < input->merge.num_busy; i++) {
		if (input->merge.streams[i]->source == source)
			first = MIN(first, input->merge.streams[i]->time);
	}
	return first;
}

/* A trace's own word on its clock cannot be trusted: perf's --tod does not mark it absolute. */
bool input_has_mixed_clocks(const struct input *input)
{
	bool since_boot = false, since_1970 = false;

	for (size_t i = 0; i < input->merge.num_busy; i++) {
		const int64_t time = input->merge.streams[i]->time;

		since_boot |= time != EVENT_NO_TIME && time < LONGEST_UPTIME;
		since_1970 |= time >= LONGEST_UPTIME;
	}
	return since_boot && since_1970;
}

double input_progress(struct input *input)
{
	const int64_t begin = input->gives_all ? input->origin : MAX(input->origin, input->since);
	const int64_t end = input->gives_all ? end_time(input) : MIN(end_time(input), input->until);
	double done = (double)input->merge.now - begin, all = (double)end - begin;

	if (!input->has_origin || done <= 0)
		return 0;
	return done < all ? done / all : 1;
}

struct longest {
	const struct patterns *patterns;
	size_t length;
};

static void measure_name(const char *name, void *context)
{
	struct longest *longest = context;

	if (strlen(name) > longest->length && strcmp(name, CTF_PLACEHOLDER_NAME) &&
	    patterns_take(longest->patterns, name))
		longest->length = strlen(name);
}

size_t input_longest_name(struct input *input)
{
	struct longest longest = { &input->filter->patterns, 0 };

	for (size_t i = 0; i < input->num_sources; i++) {
		struct source *source = input->sources[i];

		if (source->ops->visit_names)
			source->ops->visit_names(source, measure_name, &longest);
	}
	return longest.length;
}
