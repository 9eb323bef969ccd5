// SPDX-License-Identifier: GPL-2.0
/* Two runs side by side: three rows for each name of span, and what they come to. */
#include "sink/comparison_text.h"

#include <math.h>

#include "sink/causes.h"
#include "sink/columns.h"
#include "sink/page.h"

_Static_assert(NOISE_COUNT_MIN == 8, "as the words below say");

/* A step's calls are worth a word if they have changed by so many percent. */
#define CALLS_PERCENT_MIN 5

static struct short_text text_percent(double percent)
{
	struct short_text result = { "-" };

	if (isfinite(percent))
		snprintf(result.text, sizeof(result.text), "%+.*f%%", fabs(percent) < 9.95,
			 percent);
	return result;
}

static void write_run(const struct page *page, const char *name, const char *run,
		      const struct span_times *times)
{
	const uint64_t columns[] = { times->p50, times->p99, times->total };

	page_write_first_column(page, name);
	put_format(page->out, "  %-6s %11s", run, text_count(times->durations.count).text);
	for (size_t i = 0; i < ARRAY_SIZE(columns); i++)
		put_format(page->out, " %9s",
			   times->durations.count ? text_duration(columns[i]).text : "-");
	if (times->num_unfinished)
		put_format(page->out, "  and %s unfinished",
			   text_count(times->num_unfinished).text);
	put_char(page->out, '\n');
}

static void write_percents(const struct page *page, const struct change *change)
{
	const struct span_times *before = &change->runs[RUN_BEFORE]->times;
	const struct span_times *after = &change->runs[RUN_AFTER]->times;

	page_write_first_column(page, "");
	put_format(page->out, "  change %11s %9s %9s %9s\n",
		   text_percent(percent_of_growth(before->durations.count, after->durations.count))
			   .text,
		   text_percent(change->percent[MEASURE_P50]).text,
		   text_percent(change->percent[MEASURE_P99]).text,
		   text_percent(percent_of_growth(before->total, after->total)).text);
}

static void write_outcome(const struct page *page, const struct change *change)
{
	static const struct {
		const char *words;
		enum colour colour;
	} outcomes[] = {
		[OUTCOME_SLOWER] = { "Slower, beyond the noise", COLOUR_RED },
		[OUTCOME_MIXED] = { "Both slower and faster, beyond the noise", COLOUR_YELLOW },
		[OUTCOME_FASTER] = { "Faster, beyond the noise", COLOUR_GREEN },
		[OUTCOME_SAME] = { "Within the noise", COLOUR_DIM },
		[OUTCOME_TOO_FEW] = { "Too few to tell; each run needs 8", COLOUR_DIM },
		[OUTCOME_NEW] = { "Only after", COLOUR_DIM },
		[OUTCOME_GONE] = { "Only before", COLOUR_DIM },
	};
	char separator = ':';

	put_string(page->out, "  ");
	page_paint(page, outcomes[change->outcome].colour);
	put_string(page->out, outcomes[change->outcome].words);
	page_paint(page, COLOUR_NONE);
	for (enum measure i = 0; i < NUM_MEASURES; i++) {
		if (!change->beyond_noise[i])
			continue;
		put_format(page->out, "%c %s %s", separator, measure_name(i),
			   text_percent(change->percent[i]).text);
		separator = ',';
	}
	put_string(page->out, ".\n");
}

static void put_growth(struct outbuf *out, const double ns[NUM_RUNS])
{
	const double growth = ns[RUN_AFTER] - ns[RUN_BEFORE];

	put_format(out, "%c%s", growth < 0 ? '-' : '+',
		   text_duration(fmin(fabs(growth) + 0.5, 0x1p63)).text);
}

static void write_cause(const struct page *page, const struct change *change)
{
	const bool has_steps = change->runs[RUN_BEFORE]->steps.count ||
			       change->runs[RUN_AFTER]->steps.count;
	const struct share *step = &change->step;
	struct outbuf *out = page->out;

	if (!has_steps && !change->has_state)
		return;
	/* A few outliers can move the mean against all the rest, and it then explains nothing. */
	if (change->outcome ==
	    (change->percent[MEASURE_MEAN] < 0 ? OUTCOME_SLOWER : OUTCOME_FASTER))
		return;
	put_string(out, "  Of ");
	put_growth(out, change->mean);
	put_string(out, " on average");
	if (has_steps) {
		put_string(out, ", ");
		put_growth(out, step->ns);
		put_string(out, " is in ");
		page_write_name(page, step->name ?: "no step");
	}
	if (fabs(percent_of_growth(step->count[RUN_BEFORE], step->count[RUN_AFTER])) >=
	    CALLS_PERCENT_MIN)
		put_format(out, " (calls went from %.4g to %.4g)", step->count[RUN_BEFORE],
			   step->count[RUN_AFTER]);
	if (change->has_state) {
		put_string(out, has_steps ? ", and " : ", ");
		put_growth(out, change->in_state);
		put_format(out, " is spent %s", cause_state_name(change->state));
	}
	put_string(out, ".\n");
}

static void write_total(const struct page *page, const struct comparison *comparison)
{
	const size_t *counts = comparison->num_outcomes;

	put_format(page->out, "\n%s slower, %s faster", text_count(counts[OUTCOME_SLOWER]).text,
		   text_count(counts[OUTCOME_FASTER]).text);
	page_write_count(page, counts[OUTCOME_MIXED], "both");
	page_write_count(page, counts[OUTCOME_SAME], "within the noise");
	page_write_count(page, counts[OUTCOME_TOO_FEW], "too few to tell");
	page_write_count(page, counts[OUTCOME_NEW] + counts[OUTCOME_GONE], "in one run only");
	put_char(page->out, '\n');
}

void comparison_text_write(struct outbuf *out, const struct comparison *comparison, bool colour)
{
	struct page page = { .out = out, .colour = colour, .name_width = strlen("SPAN") };

	for (size_t i = 0; i < comparison->count; i++)
		page.name_width = MAX(page.name_width,
				      MIN(strlen(comparison->changes[i].name), COLUMN_WIDTH_MAX));
	page_paint(&page, COLOUR_BOLD);
	page_write_first_column(&page, "SPAN");
	put_string(out, "               COUNT       P50       P99     TOTAL");
	page_paint(&page, COLOUR_NONE);
	for (size_t i = 0; i < comparison->count; i++) {
		const struct change *change = &comparison->changes[i];

		put_char(out, '\n');
		write_run(&page, change->name, "before", &change->runs[RUN_BEFORE]->times);
		write_run(&page, "", "after", &change->runs[RUN_AFTER]->times);
		if (change->is_measured)
			write_percents(&page, change);
		write_outcome(&page, change);
		if (change_is_beyond_noise(change))
			write_cause(&page, change);
		outbuf_end_record(out);
	}
	write_total(&page, comparison);
}
