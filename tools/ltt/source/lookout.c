// SPDX-License-Identifier: GPL-2.0
#include "source/lookout.h"

#include <errno.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/clock.h"
#include "source/live.h"

/* Our buffers are as large as the recorder's, or share this much, but each within a bound. */
#define BUFFERS_SHARED (32 << 20)
#define BUFFER_MAX (8 << 20)
/* Nothing is read from our own trace while we wait for a snapshot of the recorder. */
#define SNAPSHOT_PATIENCE (10 * NS_PER_SECOND)

static void input_begin(struct lookout_input *input, struct error *error)
{
	input->source = live_open(&input->reader, error);
	input->source->shift = -definitions_header(input->reader.definitions)->clock_offset;
	input->merge = (struct merge){};
	merge_add(&input->merge, input->source);
}

static void input_end(struct lookout_input *input)
{
	merge_free(&input->merge);
	input->source->ops->close(input->source);
	reader_close(&input->reader);
}

static struct trace_request request_for(const struct selection *selection)
{
	return (struct trace_request){
		.args = { .flags = LTT_START_LEVEL, .level = selection->level },
		.rules = selection->rules,
	};
}

static int start_trace(struct lookout *lookout, const struct ltt_status *recorder)
{
	struct trace_request request = request_for(&lookout->narrowing.wanted);
	const uint32_t share = BUFFERS_SHARED / MAX(sysconf(_SC_NPROCESSORS_CONF), 1);
	struct ltt_start_args *args = &request.args;
	int trace;

	args->mode = LTT_MODE_DISCARD;
	args->flags |= recorder->flags & LTT_STATUS_LANES ? LTT_START_LANES : 0;
	args->flags |= lookout->narrowing.sched_wanted ? LTT_START_SCHED : 0;
	args->buffer_size = MIN(MAX(recorder->buffer_size, share), BUFFER_MAX);
	trace_request_set_scope(&request, LTT_SCOPE_TRACE, lookout->recorder,
				xstrdup("what the recorder traces"));
	for (;;) {
		errno = 0;
		trace = trace_start(&request, lookout->error);
		if (trace >= 0 || (errno != ENOSPC && errno != ENOMEM) ||
		    args->buffer_size / 2 < LTT_BUFFER_MIN)
			break;
		args->buffer_size /= 2;
	}
	free(request.whose);
	return trace;
}

bool lookout_open(struct lookout *lookout, int recorder, const struct expression *expression,
		  struct trigger *trigger, struct error *error)
{
	struct ltt_status_ext status;

	*lookout = (struct lookout){ .recorder = recorder, .trigger = trigger, .error = error };
	if (!trace_status(recorder, &status, error) ||
	    !narrowing_open(&lookout->narrowing, recorder, expression, error))
		return false;
	lookout->trace = start_trace(lookout, &status.base);
	if (lookout->trace < 0)
		return false;
	if (!reader_open(&lookout->input.reader, lookout->trace, LTT_READ_FOLLOW, error)) {
		close(lookout->trace);
		return false;
	}
	lookout->checked = definitions_header(lookout->input.reader.definitions)->time_start;
	input_begin(&lookout->input, error);
	return true;
}

void lookout_close(struct lookout *lookout)
{
	input_end(&lookout->input);
	close(lookout->trace);
	narrowing_close(&lookout->narrowing);
}

static bool has_overwritten(const struct lookout_input *input, uint64_t since)
{
	const struct ltt_trace_header *trace = definitions_header(input->reader.definitions);

	for (size_t i = 0; i < input->source->num_streams; i++) {
		const int64_t begin = input->source->streams[i]->begin;

		if (begin && begin - trace->clock_offset > (int64_t)since)
			return true;
	}
	return false;
}

/*
 * The @old rules were too narrow from some time after the last check, and until @limit. What they
 * left out is in the recorder.
 */
static bool catch_up(struct lookout *lookout, const struct selection *old, uint64_t limit)
{
	struct error *error = lookout->error;
	struct lookout_input input;
	const struct stream *stream;
	bool failed;

	if (!reader_open_snapshot(&input.reader, lookout->recorder, SNAPSHOT_PATIENCE, error)) {
		error_note(error, "triggers may have been missed while the rules changed: %s",
			   error->text);
		return true;
	}
	input_begin(&input, error);
	merge_refill(&input.merge);
	if (has_overwritten(&input, lookout->checked))
		error_note(
			error,
			"triggers may have been missed while the rules changed, as the recorder has overwritten that time. Give it a larger --buffer.");
	while ((stream = merge_next(&input.merge, limit))) {
		const struct event *event = &stream->entry.event;

		if (stream->entry.kind == ENTRY_EVENT && event->time >= (int64_t)lookout->checked &&
		    !selection_takes(old, event->type) &&
		    selection_takes(&lookout->narrowing.wanted, event->type))
			trigger_take_event(lookout->trigger, event);
	}
	failed = input.source->failed;
	input_end(&input);
	return !failed;
}

/* With @old, the events that it does not take have been passed on already. */
static void take_event(struct lookout *lookout, const struct event *event,
		       const struct selection *old)
{
	struct narrowing *narrowing = &lookout->narrowing;

	if (unlikely(++lookout->num_read % NARROWING_SAMPLE == 0))
		narrowing_sample(narrowing, event->type);
	if (unlikely(old) && !selection_takes(old, event->type))
		return;
	if (unlikely(narrowing->is_wider) && !selection_takes(&narrowing->recorded, event->type))
		return;
	trigger_pass_time(lookout->trigger, event->time);
	trigger_take_event(lookout->trigger, event);
}

static bool read_until(struct lookout *lookout, uint64_t limit, const struct selection *old)
{
	struct lookout_input *input = &lookout->input;
	const struct stream *stream;

	merge_refill(&input->merge);
	while ((stream = merge_next(&input->merge, limit))) {
		const struct entry *entry = &stream->entry;

		if (likely(entry->kind == ENTRY_EVENT)) {
			take_event(lookout, &entry->event, old);
			continue;
		}
		lookout->num_lost += entry->loss.count;
		trigger_pass_time(lookout->trigger, entry->loss.time);
		trigger_take_loss(lookout->trigger, &entry->loss);
	}
	return !input->source->failed && reader_tidy(&input->reader, lookout->error);
}

static bool is_unrecorded(const struct event_type *type, void *context)
{
	return !selection_takes(context, type);
}

/*
 * The flush comes before the update, so that this knows the rules and definitions of every event
 * that is then read.
 */
bool lookout_read(struct lookout *lookout)
{
	struct narrowing *narrowing = &lookout->narrowing;
	const struct selection old = narrowing->wanted;
	struct error *error = lookout->error;
	enum narrowing_change change;
	uint64_t checked, limit;

	if (!trace_flush(lookout->trace, &checked, error))
		return false;
	limit = checked;
	change = narrowing_update(narrowing, error);
	if (change == NARROWING_ERROR)
		return false;
	if (change != NARROWING_SAME) {
		const struct trace_request request = request_for(&narrowing->wanted);

		if (!trace_set_rules(lookout->trace, &request, error))
			return false;
	}
	if (change >= NARROWING_WIDER &&
	    (!trace_flush(lookout->trace, &limit, error) || !catch_up(lookout, &old, limit)))
		return false;
	if (!read_until(lookout, limit, change >= NARROWING_WIDER ? &old : NULL))
		return false;
	if (change == NARROWING_NEW_RULES)
		trigger_abandon(lookout->trigger, is_unrecorded, &narrowing->recorded);
	trigger_pass_time(lookout->trigger, limit);
	lookout->checked = checked;
	return true;
}
