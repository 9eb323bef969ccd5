// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/clock.h"
#include "commands/command.h"
#include "raw/decode.h"
#include "base/descriptor.h"
#include "sink/format.h"
#include "base/message.h"
#include "commands/options.h"
#include "base/put.h"
#include "control/reader.h"
#include "control/session.h"
#include "control/trace.h"

/* A quarter of the 200 ms in which an event must be on screen. */
#define FLUSH_PERIOD (50 * NS_PER_MS)
#define OUTPUT_BUFFER (64 << 10)
#define OPTION_JSON 0x300

/* A CPU's place in its packets. What it shows next is a loss, if it has one, or else @record. */
struct cursor {
	uint32_t cpu;
	uint64_t time; /* of what it shows next, or else of what it showed last */
	struct packet *packet; /* allocated when the CPU first has one */
	const struct ltt_record *record, *end;
	struct packet_state state;
	struct packet_losses losses;
	uint64_t lost;
};

struct tail {
	struct reader reader;
	struct decoder decoder;
	struct format format;
	struct cursor *cursors;
	struct cursor **busy; /* those with something to show */
	struct packet *spare;
	uint64_t shown; /* the time of the last event */
	int error; /* of standard output */
};

static bool take_packet(struct tail *tail, struct cursor *cursor)
{
	if (!tail->spare)
		tail->spare = xcalloc(1, sizeof(*tail->spare));
	if (!reader_next(&tail->reader, cursor->cpu, cursor->packet ?: tail->spare))
		return false;
	if (!cursor->packet) {
		cursor->packet = tail->spare;
		tail->spare = NULL;
	}
	cursor->record = packet_first(cursor->packet);
	cursor->end = packet_end(cursor->packet);
	cursor->lost = packet_count_losses(&cursor->losses, &cursor->packet->header);
	packet_state_init(&cursor->state, cursor->packet);
	return true;
}

/* Moves @cursor on to something to show. False if it has nothing from before @limit. */
static bool advance(struct tail *tail, struct cursor *cursor, uint64_t limit)
{
	/* A loss began after the CPU's last event, and so keeps that time. */
	while (!cursor->lost) {
		if (cursor->record == cursor->end) {
			if (!take_packet(tail, cursor))
				return false;
		} else if (!cursor->record->fac_id) {
			packet_state_update(&cursor->state, cursor->record);
			cursor->record = record_next(cursor->record);
		} else {
			cursor->time = record_time(cursor->record, &cursor->state);
			break;
		}
	}
	return cursor->time < limit;
}

static void show_loss(struct tail *tail, struct cursor *cursor)
{
	int64_t offset = facilities_header(tail->reader.facilities)->clock_offset;
	struct loss loss = {
		.time = (cursor->time > tail->shown ? cursor->time : tail->shown) + offset,
		.until = packet_loss_end(&cursor->packet->header) + offset,
		.cpu = cursor->cpu,
		.count = cursor->lost,
	};

	if (loss.until < loss.time)
		loss.until = loss.time;
	format_loss(&tail->format, &loss);
	cursor->lost = 0;
}

static void show_event(struct tail *tail, struct cursor *cursor)
{
	const struct ltt_thread *recorder = &facilities_header(tail->reader.facilities)->recorder;
	struct event *event =
		decode_event(&tail->decoder, cursor->cpu, cursor->record, &cursor->state);

	/* On a screen, only a container's identity is worth the room. */
	if (!tail->format.json && cursor->state.thread.pid_ns == recorder->pid_ns)
		event->context.count = 0;
	format_event(&tail->format, event);
	tail->shown = cursor->time;
	cursor->record = record_next(cursor->record);
}

static void flush_output(struct tail *tail)
{
	if (!tail->error && (fflush(stdout) || ferror(stdout)))
		tail->error = errno;
}

/* Shows, in time order, all that happened before @limit. */
static void show_until(struct tail *tail, uint64_t limit)
{
	size_t num_busy = 0;

	for (uint32_t cpu = 0; cpu < tail->reader.num_cpus; cpu++) {
		if (advance(tail, &tail->cursors[cpu], limit))
			tail->busy[num_busy++] = &tail->cursors[cpu];
	}
	while (num_busy && !tail->error) {
		struct cursor **first = tail->busy;

		for (size_t i = 1; i < num_busy; i++) {
			if (tail->busy[i]->time < (*first)->time)
				first = &tail->busy[i];
		}
		if ((*first)->lost)
			show_loss(tail, *first);
		else
			show_event(tail, *first);
		if (!advance(tail, *first, limit))
			*first = tail->busy[--num_busy];
		/* Between lines, so that COMMAND's own output does not land inside one. */
		if (__fpending(stdout) > OUTPUT_BUFFER / 2)
			flush_output(tail);
	}
	flush_output(tail);
	reader_tidy(&tail->reader);
}

/* A write would tell us too, but the next event may be hours away. */
static void check_output(struct tail *tail)
{
	if (!tail->error && descriptor_has_lost_reader(STDOUT_FILENO))
		tail->error = EPIPE;
}

static struct tail *tail_open(int trace, bool json)
{
	static char buffer[OUTPUT_BUFFER];
	struct tail *tail = xcalloc(1, sizeof(*tail));

	setvbuf(stdout, buffer, _IOFBF, sizeof(buffer));
	reader_open(&tail->reader, trace, LTT_READ_FOLLOW);
	tail->decoder.facilities = tail->reader.facilities;
	tail->format.out = stdout;
	tail->format.json = json;
	tail->format.colour = colour_wanted(stdout);
	tail->shown = facilities_header(tail->reader.facilities)->time_start;
	tail->cursors = xcalloc(tail->reader.num_cpus, sizeof(*tail->cursors));
	tail->busy = xcalloc(tail->reader.num_cpus, sizeof(*tail->busy));
	for (uint32_t cpu = 0; cpu < tail->reader.num_cpus; cpu++)
		tail->cursors[cpu].cpu = cpu;
	return tail;
}

static void tail_close(struct tail *tail)
{
	for (uint32_t cpu = 0; cpu < tail->reader.num_cpus; cpu++)
		free(tail->cursors[cpu].packet);
	free(tail->spare);
	free(tail->busy);
	free(tail->cursors);
	decoder_free(&tail->decoder);
	reader_close(&tail->reader);
	free(tail);
}

/* Returns 0, or the errno value that ended the output. */
static int follow(struct session *session, struct tail *tail)
{
	while (!tail->error && session_wait(session) != SESSION_END) {
		show_until(tail, trace_flush(session->trace));
		check_output(tail);
	}
	trace_stop(session->trace);
	if (!tail->error)
		show_until(tail, UINT64_MAX);
	return tail->error;
}

static int run_tail(int argc, char **argv)
{
	static const struct option options[] = {
		SELECTION_OPTIONS,
		{ "json", no_argument, NULL, OPTION_JSON },
		{},
	};
	static struct session session = { .period = FLUSH_PERIOD };
	struct ltt_status status;
	int option, failure, err;
	struct tail *tail;
	bool json = false;

	selection_init(&session.selection, LTT_MODE_DISCARD);
	while ((option = options_next(argc, argv, "+" SELECTION_SHORTS, options)) != -1) {
		if (!selection_option(&session.selection, option))
			json = true;
	}
	session.command = optind < argc ? argv + optind : NULL;
	session.owns_stdout = json;

	session_open(&session);
	tail = tail_open(session.trace, json);
	failure = session_launch(&session);
	err = failure ? 0 : follow(&session, tail);
	tail_close(tail);
	if (failure)
		return failure;
	if (!err) {
		status = trace_status(session.trace);
		session_advise(&session, &status);
		return session_close(&session, SESSION_FINISHED);
	}

	__fpurge(stdout);
	clearerr(stdout);
	if (err == EPIPE || err == EINTR)
		return session_close(&session, SESSION_UNWANTED);
	message("cannot write to standard output: %s", strerror(err));
	session_close(&session, SESSION_FAILED);
	return EXIT_FAILURE;
}

const struct command command_tail = {
	.name = "tail",
	.summary = "show events as they happen",
	.help = "Usage: ltt tail [OPTION...] [-- COMMAND [ARGUMENT...]]\n\n"
		"Show the events of COMMAND and its descendants, live and in time order, and exit\n"
		"as COMMAND did. With no COMMAND, show all that you may see until Ctrl-C.\n\n"
		"      --json           one object a line; COMMAND's own output goes to stderr\n" SELECTION_BUFFER_HELP
		"\n" SELECTION_HELP "\n"
		"Examples:\n"
		"  ltt tail -- ./server\n"
		"  ltt tail -p 4242 -e 'http:*' --json | jq .fields\n",
	.run = run_tail,
};
