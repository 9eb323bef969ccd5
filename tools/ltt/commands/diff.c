// SPDX-License-Identifier: GPL-2.0
#include <ctype.h>
#include <math.h>
#include <unistd.h>

#include "base/message.h"
#include "commands/command.h"
#include "commands/notes.h"
#include "commands/reading.h"
#include "sink/comparison_json.h"
#include "sink/comparison_text.h"

struct diff {
	bool json, colour, has_limit;
	double limit; /* of --fail-over */
	struct profile profiles[NUM_RUNS];
};

/* The reading of one run */
struct side {
	struct reading reading;
	struct profile *profile;
};

static void take_span(struct sink *sink, const struct span *span)
{
	profile_take_span(container_of(sink, struct side, reading.pipeline.sink)->profile, span);
}

static double parse_percent(const char *text)
{
	char *end;
	const double percent = strtod(text, &end);

	end += strspn(end, " ");
	if ((!isdigit((unsigned char)*text) && *text != '.') || end == text || end[*end == '%'] ||
	    !isfinite(percent))
		die_usage("--fail-over takes a percentage such as 10 or 2.5%%, not '%s'", text);
	return percent;
}

/* Each run's pipeline gets the options anew. */
static void parse_options(int argc, char **argv, struct diff *diff, struct pipeline *pipeline)
{
	static const struct option longs[] = {
		FILTER_OPTIONS,
		SPAN_OPTION,
		COLOR_OPTION,
		{ "json", no_argument, NULL, OPTION_JSON },
		{ "fail-over", required_argument, NULL, OPTION_FAIL_OVER },
		{},
	};
	int option;

	optind = 0;
	while ((option = options_next(argc, argv, FILTER_SHORTS, longs)) != -1) {
		if (option == OPTION_JSON) {
			diff->json = true;
		} else if (option == OPTION_FAIL_OVER) {
			diff->limit = parse_percent(optarg);
			diff->has_limit = true;
		} else {
			read_options_take(pipeline, option);
		}
	}
	if (argc - optind != NUM_RUNS)
		die_usage("name two traces: BEFORE and AFTER");
	diff->colour = pipeline->sink.colour;
}

static void open_side(struct side *side, struct diff *diff, enum run run, int argc, char **argv)
{
	static const struct sink_format profiling = {
		.user = SINK_DIFF,
		.splits_spans = true,
		.span = take_span,
	};

	pipeline_init(&side->reading.pipeline, SINK_DIFF);
	side->reading.pipeline.format = &profiling;
	side->profile = &diff->profiles[run];
	parse_options(argc, argv, diff, &side->reading.pipeline);
	optind += run;
	reading_open(&side->reading, optind + 1, argv);
}

static int read_side(struct side *side, const char *path)
{
	const int status = reading_run(&side->reading, NULL);

	notes_on_losses(&side->reading.pipeline.summary, path);
	profile_finish(side->profile);
	if (!side->profile->spans.count)
		die("there are no spans to compare in %s. To time two events, use --span BEGIN,END.",
		    path);
	return status;
}

static bool report_excess(const struct change *change, double limit)
{
	for (enum measure i = 0; i < NUM_MEASURES; i++) {
		if (change->beyond_noise[i] && change->percent[i] > limit) {
			message("%s is slower: its %s has grown by %.1f%%, which is over %g%%",
				change->name, measure_name(i), change->percent[i], limit);
			return true;
		}
	}
	return false;
}

/* A check that has compared nothing must not pass. */
static bool passes(const struct comparison *comparison, double limit)
{
	bool passed = comparison->changes->outcome <= OUTCOME_SAME;

	if (!passed)
		message("--fail-over has nothing to judge: no span finished %d times in both traces",
			NOISE_COUNT_MIN);
	for (size_t i = 0; i < comparison->count; i++)
		passed &= !report_excess(&comparison->changes[i], limit);
	return passed;
}

static int run(int argc, char **argv)
{
	struct outbuf out = { .fd = STDOUT_FILENO };
	struct side sides[NUM_RUNS] = {};
	struct comparison comparison;
	struct diff diff = {};
	bool failed = false;

	for (enum run run = 0; run < NUM_RUNS; run++)
		open_side(&sides[run], &diff, run, argc, argv);
	for (enum run run = 0; run < NUM_RUNS; run++)
		failed |= read_side(&sides[run], argv[argc - NUM_RUNS + run]);

	comparison = comparison_make(diff.profiles);
	if (diff.json)
		comparison_json_write(&out, &comparison);
	else
		comparison_text_write(&out, &comparison, diff.colour);
	if (!outbuf_flush(&out))
		die_unwritten(NULL, out.error);
	failed |= diff.has_limit && !passes(&comparison, diff.limit);

	outbuf_free(&out);
	free(comparison.changes);
	for (enum run run = 0; run < NUM_RUNS; run++)
		profile_free(&diff.profiles[run]);
	return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

const struct command command_diff = {
	.name = "diff",
	.summary = "compare two traces' spans: is it slower or faster now?",
	.help = "Usage: ltt diff [OPTION...] BEFORE AFTER\n\n"
		"For each name of span, show the count, p50, p99 and total in two traces, whether\n"
		"the change is beyond the noise, and the step that accounts for it.\n\n" CHOICE_HELP
		"\n" SPAN_HELP "\n"
		"How:\n"
		"      --fail-over PERCENT\n"
		"                       exit 1 if a span's p50, p99 or mean has grown beyond the\n"
		"                       noise, and by more than this\n" COLOR_HELP
		"      --json           one object a line, for each name of span\n\n"
		"Example:\n"
		"  ltt diff --fail-over 10 old-trace new-trace\n",
	.run = run,
};
