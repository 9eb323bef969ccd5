// SPDX-License-Identifier: GPL-2.0
#include "sink/counter_text.h"

#include <math.h>
#include <stdio.h>

/* Integers in full, and other numbers to six digits. */
static struct short_text text_sample(struct value value)
{
	struct outbuf out = {};
	struct short_text result;

	if (value.type >= VALUE_FLOAT && isfinite(value.real))
		put_format(&out, fabs(value.real) >= 1e5 && fabs(value.real) < 1e16 ? "%.0f" : "%g",
			   value.real);
	else
		render_value_text(&out, &value);
	snprintf(result.text, sizeof(result.text), "%.*s", (int)outbuf_size(&out), out.start);
	outbuf_free(&out);
	return result;
}

void counter_text_write(const struct page *page)
{
	if (page->summary->num_counters)
		page_write_heading(page, "COUNTER",
				   "     SAMPLES         MIN        MEAN         MAX");
	for (size_t i = 0; i < page->summary->num_counters; i++) {
		const struct counter *counter = page->summary->counters[i]->counter;

		page_write_first_column(page, page->summary->counters[i]->name->text);
		put_format(page->out, " %11s", text_count(counter->count).text);
		if (counter->count)
			put_format(page->out, " %11s %11s %11s", text_sample(counter->min).text,
				   text_sample(counter_mean(counter)).text,
				   text_sample(counter->max).text);
		else
			put_format(page->out, " %11s %11s %11s", "-", "-", "-");
		if (counter->num_nan)
			put_format(page->out, "  and %s NaN", text_count(counter->num_nan).text);
		put_char(page->out, '\n');
		outbuf_end_record(page->out);
	}
}
