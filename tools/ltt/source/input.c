// SPDX-License-Identifier: GPL-2.0
#include "source/input.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/clock.h"
#include "base/descriptor.h"
#include "source/babeltrace/babeltrace.h"
#include "base/message.h"
#include "sink/ctf/trace_dir.h"
#include "source/babeltrace/resident.h"
#include "base/text.h"
#include "source/babeltrace/translate.h"

#define EVENTS_PER_CHECK 64
#define HOUSEKEEPING_EVERY_MS 10
#define PROGRESS_AFTER_MS 500
#define PROGRESS_EVERY_MS 200

struct input {
	struct folders folders;
	struct graph *graph;
	struct translator translator;
	struct filter *filter;
	FILE *out;
	const char *out_name;

	struct entry entry;
	uint64_t num_met, num_taken;
	int64_t origin, since, until;
	bool past_until;
	int64_t housekeeping_due_ms;

	bool shows_progress;
	int64_t progress_due_ms;
	int64_t end_time; /* 0 until progress needs it */
};

static int64_t now_ms(void)
{
	return clock_now() / NS_PER_MS;
}

struct input *input_open(char *const *paths, int num_paths, struct filter *filter)
{
	struct input *input = xcalloc(1, sizeof(*input));

	input->progress_due_ms = now_ms() + PROGRESS_AFTER_MS;
	/* Whoever started us may have left it ignored. */
	signal(SIGPIPE, SIG_DFL);
	if (!num_paths)
		folders_search(&input->folders, OUTPUT_DEFAULT);
	for (int i = 0; i < num_paths; i++)
		folders_search(&input->folders, paths[i]);
	input->graph = graph_open(&input->folders);
	input->filter = filter;
	input->housekeeping_due_ms = now_ms() + HOUSEKEEPING_EVERY_MS;
	input_set_output(input, stdout, "standard output");
	return input;
}

int input_close(struct input *input)
{
	bool whole = graph_close(input->graph) && !input->folders.incomplete;

	values_free(&input->entry.event.context);
	values_free(&input->entry.event.fields);
	translator_free(&input->translator);
	folders_free(&input->folders);
	free(input);
	return whole ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* Progress would garble the lines on a terminal, also when they get there through a pager. */
static bool may_reach_terminal(int fd)
{
	struct stat status;

	return isatty(fd) || fstat(fd, &status) || S_ISFIFO(status.st_mode) ||
	       S_ISSOCK(status.st_mode);
}

void input_set_output(struct input *input, FILE *out, const char *name)
{
	input->out = out;
	input->out_name = name;
	input->shows_progress = isatty(STDERR_FILENO) && !may_reach_terminal(fileno(out));
}

void input_always_show_progress(struct input *input)
{
	input->shows_progress = isatty(STDERR_FILENO);
}

static void update_progress(struct input *input)
{
	double done = (double)input->entry.event.time - input->origin, all;

	if (!input->shows_progress || now_ms() < input->progress_due_ms)
		return;
	if (!input->end_time)
		input->end_time = MIN(graph_end_time(input->graph), input->until);
	all = (double)input->end_time - input->origin;
	progress("read %s events, %.0f%% of the trace's time", text_count(input->num_met).text,
		 done < all ? 100 * done / all : 100);
	input->progress_due_ms = now_ms() + PROGRESS_EVERY_MS;
}

static void flush_output(const struct input *input)
{
	if (fflush(input->out) || ferror(input->out))
		die_errno("cannot write to %s", input->out_name);
}

/* With few events chosen, "| head" would wait long for a full buffer, and then for a SIGPIPE. */
static void check_output(const struct input *input)
{
	flush_output(input);
	if (descriptor_has_lost_reader(fileno(input->out))) {
		progress_clear();
		raise(SIGPIPE);
	}
}

static void keep_house(struct input *input)
{
	if (now_ms() < input->housekeeping_due_ms)
		return;
	check_output(input);
	update_progress(input);
	resident_release(&input->folders);
	input->housekeeping_due_ms = now_ms() + HOUSEKEEPING_EVERY_MS;
}

static void set_origin(struct input *input, int64_t time)
{
	const struct moment *since = &input->filter->since, *until = &input->filter->until;
	bool needs_end = since->type == MOMENT_OF_DAY || until->type == MOMENT_OF_DAY;
	int64_t end = needs_end ? graph_end_time(input->graph) : time;

	input->origin = time;
	input->since = moment_resolve(since, time, end, INT64_MIN);
	input->until = moment_resolve(until, time, end, INT64_MAX);
}

static bool take_event(struct input *input, const bt_message *message)
{
	const struct event *event = &input->entry.event;

	translate_event_head(&input->translator, message, &input->entry);
	if (!input->num_met++) {
		set_origin(input, event->time);
		if (input->since > input->until)
			die_usage("--since is later than --until");
	}
	if (input->num_met % EVENTS_PER_CHECK == 0)
		keep_house(input);

	input->past_until = event->time > input->until;
	if (!filter_meet_name(input->filter, event->name) || event->time < input->since ||
	    input->past_until)
		return false;
	translate_event_rest(&input->translator, message, &input->entry);
	if (!filter_takes_writer(input->filter, event))
		return false;
	input->entry.is_loss = false;
	input->num_taken++;
	return true;
}

/* Nobody knows which events were lost, so only the time range can leave a loss out. */
static bool take_loss(struct input *input, const bt_message *message)
{
	struct loss *loss = &input->entry.loss;

	loss->time = input->entry.event.time;
	loss->until = loss->time;
	if (bt_message_get_type(message) == BT_MESSAGE_TYPE_DISCARDED_EVENTS)
		translate_lost_events(&input->translator, message, loss);
	else
		translate_lost_packets(&input->translator, message, loss);
	if (!input->num_met)
		set_origin(input, loss->until);
	input->entry.is_loss = true;
	return loss->until >= input->since && loss->time <= input->until;
}

static bool take(struct input *input, const bt_message *message)
{
	switch (bt_message_get_type(message)) {
	case BT_MESSAGE_TYPE_EVENT:
		return take_event(input, message);
	case BT_MESSAGE_TYPE_DISCARDED_EVENTS:
	case BT_MESSAGE_TYPE_DISCARDED_PACKETS:
		return take_loss(input, message);
	case BT_MESSAGE_TYPE_STREAM_BEGINNING:
		translate_stream_beginning(&input->translator, message);
		return false;
	case BT_MESSAGE_TYPE_PACKET_BEGINNING:
		translate_packet_beginning(&input->translator, message);
		return false;
	default:
		return false;
	}
}

static void explain_absence(const struct input *input)
{
	if (!input->num_met && input->folders.count == 1)
		message("%s holds no events", input->folders.items[0].name);
	else if (!input->num_met)
		message("these %zu traces hold no events", input->folders.count);
	else if (!filter_report_unmatched(input->filter) && !input->num_taken)
		message("the options leave out every event; 'ltt stats' without them shows what there is");
}

const struct entry *input_next(struct input *input)
{
	while (!input->past_until) {
		const bt_message *message = graph_next(input->graph);

		if (!message)
			break;
		if (take(input, message))
			return &input->entry;
	}
	progress_clear();
	flush_output(input);
	explain_absence(input);
	return NULL;
}

int64_t input_origin(const struct input *input)
{
	return input->num_met ? input->origin : input->entry.loss.time;
}

size_t input_longest_name(const struct input *input)
{
	const struct map *names = &input->translator.names;
	size_t longest = 0;

	for (const char *name = map_next(names, NULL); name; name = map_next(names, name)) {
		if (filter_takes_name(input->filter, name))
			longest = MAX(longest, strlen(name));
	}
	return longest;
}
