// SPDX-License-Identifier: GPL-2.0
#include "commands/clock_notes.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/message.h"
#include "sink/page.h"

#define NOTES_MAX 5
/* A recorder that runs as it should knows the time of a step better than this. */
#define ABOUT ((int64_t)NS_PER_SECOND)

/* Snapshots of one recorder tell of the same steps. */
struct told {
	struct map steps;
	size_t count;
};

static struct short_text distance(int64_t a, int64_t b)
{
	const uint64_t ms =
		((a > b ? (uint64_t)a - b : (uint64_t)b - a) + NS_PER_MS / 2) / NS_PER_MS;
	const uint64_t seconds = (ms + 500) / 1000;
	struct short_text text;

	if (seconds < 60)
		return text_duration(ms * NS_PER_MS);
	snprintf(text.text, sizeof(text.text), "%" PRIu64 "h%02um%02us", seconds / 3600,
		 (unsigned int)(seconds / 60 % 60), (unsigned int)(seconds % 60));
	return text;
}

static const char *direction(const struct clock_step *step)
{
	return step->after > step->before ? "forward" : "back";
}

static const char *cause(const struct clock_step *step)
{
	return step->after > step->before ? ", as it was set or the machine was suspended" : "";
}

void clock_note_step(const struct clock_step *step, const char *result)
{
	message("the wall clock has jumped %s by %s%s. %s", direction(step),
		distance(step->before, step->after).text, cause(step), result);
}

void clock_note_snapshot(const struct clock_step *step, struct ctf *ctf)
{
	ctf_add_clock_step(ctf, step);
	clock_note_step(step,
			"Any events from before that have a time of day that is off by as much.");
}

/* The times on one @side of the step are shown with the offset @shown, and should have @right. */
static void tell(const struct clock_step *step, const char *side, int64_t shown, int64_t right)
{
	struct outbuf out = {};

	put_format(&out, "the wall clock jumped %s by %s ", direction(step),
		   distance(step->before, step->after).text);
	if (step->until - step->since > ABOUT) {
		put_string(&out, "between ");
		put_wall_time(&out, (uint64_t)step->since + shown, true);
		put_string(&out, " and ");
	} else {
		put_string(&out, "at about ");
	}
	put_wall_time(&out, (uint64_t)step->until + shown, true);
	put_format(&out, "%s. Times of day %s that are ", cause(step), side);
	if (clock_offsets_differ(shown, right))
		put_format(&out, "shown %s too %s", distance(shown, right).text,
			   shown < right ? "early" : "late");
	else
		put_string(&out, "right");
	message("%.*s; lengths of time do not include the jump.", (int)outbuf_size(&out),
		out.start);
	outbuf_free(&out);
}

static bool is_news(struct told *told, const struct clock_step *step)
{
	const size_t known = told->steps.count;

	map_obtain(&told->steps, step, sizeof(*step), 0);
	return told->steps.count > known && ++told->count <= NOTES_MAX;
}

/*
 * The offset that a source is shown with held at some time. The steps since then make later times
 * wrong, and those before it earlier ones. A snapshot may have been given an older one's offset.
 */
static void note_source(struct told *told, struct source *source, int64_t first_time)
{
	const struct clock_steps *steps = &source->steps;
	const int64_t shown = source->recording.clock_offset + source->shift;
	const int64_t begin = (uint64_t)first_time - shown;
	const int64_t end = (uint64_t)source_end_time(source) - shown;
	bool is_later = false;

	for (size_t i = 0; i < steps->count; i++) {
		const struct clock_step *step = &steps->items[i];
		const bool is_inside = step->until > begin && step->since < end;
		int64_t from, to, right;

		/* The times that a step has a bearing on lie between it and its neighbour. */
		is_later |= !clock_offsets_differ(step->before, shown);
		if (is_later) {
			from = step->since;
			to = i + 1 < steps->count ? step[1].until : INT64_MAX;
			right = step->after;
		} else {
			from = i ? step[-1].since : INT64_MIN;
			to = step->until;
			right = step->before;
		}
		if (to > begin && from < end && (is_inside || clock_offsets_differ(shown, right)) &&
		    is_news(told, step))
			tell(step, is_later ? "after" : "before", shown, right);
	}
}

void clock_note_input(struct input *input)
{
	struct told told = {};

	for (size_t i = 0; i < input->num_sources; i++) {
		struct source *source = input->sources[i];
		const int64_t first = source->steps.count ? input_first_time(input, source) :
							    INT64_MAX;

		if (first != INT64_MAX)
			note_source(&told, source, first);
	}
	if (told.count > NOTES_MAX)
		message("the wall clock jumped %zu more time%s", told.count - NOTES_MAX,
			text_plural(told.count - NOTES_MAX));
	map_clear(&told.steps);
}
