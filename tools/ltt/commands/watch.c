// SPDX-License-Identifier: GPL-2.0
#include <poll.h>
#include <signal.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/message.h"
#include "base/text.h"
#include "commands/command.h"
#include "commands/notes.h"
#include "commands/output.h"
#include "commands/trace_options.h"
#include "commands/watch_jobs.h"
#include "commands/where_option.h"
#include "control/signals.h"
#include "raw/sched_names.h"
#include "source/lookout.h"

#define MAX_DEFAULT 10
/* How soon a trigger is seen among few events. */
#define FLUSH_PERIOD (50 * NS_PER_MS)
/* A watcher that cannot keep up must not flood the log as well. */
#define WARNING_PERIOD (10 * NS_PER_SECOND)
/* How long --run gets to end after a signal. */
#define PATIENCE (5 * NS_PER_SECOND)
#define NEVER UINT64_MAX

/* The ways in which a trigger can go without its snapshot. */
struct misses {
	uint64_t lost, given_up, refused;
};

struct watch {
	const char *name;
	struct expression when;
	uint64_t max, num_taken, num_refused;
	struct error error;
	struct trigger *trigger;
	struct lookout lookout;
	struct jobs jobs;
	struct misses told;
	uint64_t next_warning;
	uint64_t patience; /* NEVER until a signal has asked us to stop */
};

/* Several --when must all hold, as several --where must. */
static char *join_expressions(char *old, const char *text)
{
	char *line = xstrdup(text), *all;

	for (char *c = line; (c = strpbrk(c, "\t\r\n"));)
		*c = ' ';
	all = old ? xasprintf("%s --when %s", old, line) : xstrdup(line);
	free(line);
	free(old);
	return all;
}

static char *parse_options(int argc, char **argv, struct watch *watch)
{
	static const struct option longs[] = {
		{ "when", required_argument, NULL, OPTION_WHEN },
		{ "output", required_argument, NULL, 'o' },
		{ "after", required_argument, NULL, OPTION_AFTER },
		{ "max", required_argument, NULL, OPTION_MAX },
		{ "run", required_argument, NULL, OPTION_RUN },
		LAYOUT_OPTION,
		{},
	};
	struct output output = { .path = DEFAULT_TRACE };
	char *when = NULL;
	int option;

	while ((option = options_next(argc, argv, "o:", longs)) != -1) {
		switch (option) {
		case OPTION_WHEN:
			where_option_take_when(&watch->when, optarg);
			when = join_expressions(when, optarg);
			break;
		case OPTION_AFTER:
			watch->jobs.after = options_duration("--after", optarg);
			break;
		case OPTION_MAX:
			watch->max = options_number("--max", optarg, 1, INT32_MAX);
			break;
		case OPTION_RUN:
			if (!*optarg || watch->jobs.command)
				die_usage("--run takes one command for the shell, in quotes");
			watch->jobs.command = optarg;
			break;
		default:
			output_option(&output, option);
		}
	}
	watch->name = options_trace_name(argc, argv);
	watch->jobs.folder = output.path;
	watch->jobs.lttng = output.lttng;
	if (!when)
		die_usage("say what to wait for, as in --when '$duration > 1s'");
	return when;
}

static bool names_field(const struct expression *expression, const char *name)
{
	for (size_t i = 0; i < expression->num_operands; i++) {
		if (!strcmp(expression->operands[i]->text, name))
			return true;
	}
	return false;
}

/* Which of the scheduler's events the expression seems to be about. */
static uint32_t sched_events_meant(const struct expression *expression)
{
	uint32_t events = names_field(expression, "signal") << LTT_SCHED_EXIT;

	for (size_t i = 0; i < expression->num_nodes; i++) {
		const struct literal *literal = &expression->nodes[i]->literal;

		if (literal->value.type != VALUE_TEXT || !strstr(literal->value.data, "linux:"))
			continue;
		for (unsigned int event = 0; event < SCHED_NUM_EVENTS; event++) {
			const char *name = sched_event_name(event);

			events |= literal_matches(literal, name, strlen(name)) << event;
		}
	}
	return events;
}

/* These are only warnings, since a program may have a field named "signal" too. */
static void check_recorder(struct watch *watch)
{
	const uint32_t meant = sched_events_meant(&watch->when);
	struct ltt_status_ext status;

	if (!trace_status(watch->jobs.recorder, &status, &watch->error))
		die_error(&watch->error);
	if (meant && !(meant & watch->lookout.narrowing.sched_recorded))
		message("--when seems to be about %s, which '%s' does not record. Start it again %s.",
			sched_event_name(31 - __builtin_clz(meant)), watch->name,
			status.base.flags & LTT_STATUS_SCHED ? "without the -x for that" :
							       "with --sched");
	if (status.base.mode != LTT_MODE_OVERWRITE)
		message("'%s' is in %s mode, so once it is full its snapshots lack what set them off. Start it with --mode overwrite.",
			watch->name, mode_name(status.base.mode));
}

static void take_firing(const struct firing *firing, void *context)
{
	struct watch *watch = context;

	if (watch->num_taken == watch->max)
		return;
	if (jobs_add(&watch->jobs, firing))
		watch->num_taken++;
	else
		watch->num_refused++;
}

static void warn_of_misses(struct watch *watch)
{
	const struct misses all = { watch->lookout.num_lost, trigger_count_given_up(watch->trigger),
				    watch->num_refused };
	const uint64_t lost = all.lost - watch->told.lost;
	const uint64_t given_up = all.given_up - watch->told.given_up;
	const uint64_t refused = all.refused - watch->told.refused;

	if (lost)
		message("%s event%s lost to the watcher, so triggers may have been missed%s. Name the events in --when with $event or $span, so that fewer are read.",
			text_count(lost).text, lost == 1 ? " was" : "s were",
			expression_uses(&watch->when, OPERAND_DURATION) ?
				", and the spans that were open then are not timed" :
				"");
	if (given_up)
		message("too many spans are open at once, so the %s oldest will not be timed. Leave out those that never end, with $span.",
			text_count(given_up).text);
	if (refused)
		message("%s trigger%s got no snapshot, as %s were waiting already",
			text_count(refused).text, text_plural(refused),
			text_count(JOBS_WAITING_MAX).text);
	if (lost || given_up || refused)
		watch->next_warning = clock_now() + WARNING_PERIOD;
	watch->told = all;
}

/* @fds has room for one more. */
static void wait_until(struct watch *watch, struct pollfd *fds, size_t count, uint64_t time)
{
	const uint64_t now = clock_now();
	const uint64_t left = time > now ? MIN(time - now, FLUSH_PERIOD) : 0;
	struct caught caught;

	fds[count] = (struct pollfd){ .fd = signals_fd(), .events = POLLIN };
	poll(fds, count + 1, (left + NS_PER_MS - 1) / NS_PER_MS);
	while (signals_next(&caught)) {
		if (caught.signal == SIGUSR1 || caught.signal == SIGUSR2)
			message("SIGUSR%d is ignored. 'ltt snapshot %s' saves the recorder at once.",
				caught.signal == SIGUSR1 ? 1 : 2, watch->name);
		else if (caught.signal != SIGCHLD)
			watch->patience = MIN(watch->patience, clock_now() + PATIENCE);
	}
}

/* Returns when there is to be no further trigger. False if that is due to a failure. */
static bool follow(struct watch *watch)
{
	for (;;) {
		struct pollfd fds[3] = {
			{ .fd = watch->jobs.recorder },
			{ .fd = watch->lookout.trace, .events = POLLIN },
		};

		wait_until(watch, fds, 2, jobs_next_due(&watch->jobs));
		if (!lookout_read(&watch->lookout))
			return false;
		if (fds[0].revents & POLLHUP)
			message("'%s' was stopped, so there is nothing more to watch", watch->name);
		else if (fds[1].revents & POLLHUP)
			message("the watcher's own trace was stopped by 'ltt stop'");
		if ((fds[0].revents | fds[1].revents) & POLLHUP) {
			watch->jobs.after = 0;
			return true;
		}
		if (watch->patience != NEVER || watch->num_taken == watch->max)
			return true;
		jobs_advance(&watch->jobs);
		if (clock_now() >= watch->next_warning)
			warn_of_misses(watch);
	}
}

/* A stopped recorder can still be saved through our descriptor, but has nothing more to wait for. */
static void finish_jobs(struct watch *watch)
{
	struct jobs *jobs = &watch->jobs;

	for (;;) {
		struct pollfd fds[2] = { { .fd = jobs->recorder } };

		if (watch->patience != NEVER)
			jobs->after = 0;
		jobs_advance(jobs);
		if (!jobs->saver && !jobs->num_waiting &&
		    (!jobs->num_hooks || clock_now() >= watch->patience))
			return;
		wait_until(watch, fds, jobs->after ? 1 : 0, jobs_next_due(jobs));
		if (fds[0].revents & POLLHUP)
			jobs->after = 0;
	}
}

static void report(const struct watch *watch)
{
	const struct jobs *jobs = &watch->jobs;

	if (!watch->num_taken && watch->lookout.num_read)
		notes_on_operands("--when", &watch->when);
	message("%s snapshot%s in %s%s", text_count(jobs->num_saved).text,
		text_plural(jobs->num_saved), jobs->folder,
		watch->num_taken == watch->max ? "; --max allows no more" : "");
}

static int run(int argc, char **argv)
{
	struct watch watch = { .max = MAX_DEFAULT, .error = ERROR_INIT, .patience = NEVER };
	char *when = parse_options(argc, argv, &watch);
	struct error *error = &watch.error;
	struct jobs *jobs = &watch.jobs;
	bool followed;

	jobs->when = when;
	jobs->recorder = trace_open(watch.name, error);
	watch.trigger = trigger_new(&watch.when, take_firing, &watch);
	if (jobs->recorder < 0 || !signals_catch(error) ||
	    !lookout_open(&watch.lookout, jobs->recorder, &watch.when, watch.trigger, error))
		die_error(error);
	jobs_open(jobs);
	check_recorder(&watch);
	message("watching '%s', for up to %s snapshot%s in %s", watch.name,
		text_count(watch.max).text, text_plural(watch.max), jobs->folder);

	followed = follow(&watch);
	if (!followed)
		message("%s", error->text);
	warn_of_misses(&watch);
	trigger_free(watch.trigger);
	lookout_close(&watch.lookout);
	finish_jobs(&watch);
	jobs_close(jobs);
	report(&watch);
	expression_free(&watch.when);
	free(when);
	return followed && !jobs->num_failed ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command command_watch = {
	.name = "watch",
	.summary = "snapshot a named trace whenever something happens",
	.help = "Usage: ltt watch NAME --when EXPR [OPTION...]\n\n"
		"Save the flight recorder NAME as DIR/1, DIR/2 and so on, each time EXPR holds\n"
		"for an event or a span. Earlier snapshots stay, and the numbers go on.\n\n"
		"      --when EXPR      as for --where, such as 'status >= 500'. A span that is\n"
		"                       still open at the limit of '$duration > 1s' counts. A\n"
		"                       crash is 'signal != 0', if NAME has --sched.\n"
		"  -o, --output DIR     the folder for the snapshots (" DEFAULT_TRACE
		")\n" LAYOUT_HELP
		"      --after TIME     save so much later, to have what followed too (0)\n"
		"      --max N          end after so many snapshots (10)\n"
		"      --run COMMAND    have the shell run this after each. $LTT_SNAPSHOT is the\n"
		"                       folder, and $LTT_TRIGGER says what set it off.\n\n"
		"Example:\n"
		"  ltt start flight --sched\n"
		"  ltt watch flight --when '$duration > 1s || signal != 0' -o incidents\n",
	.run = run,
};
