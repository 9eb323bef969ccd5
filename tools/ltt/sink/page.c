// SPDX-License-Identifier: GPL-2.0
#include "sink/page.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/param.h>

struct short_text text_duration(uint64_t ns)
{
	static const char *const units[] = { "ns", "us", "ms", "s" };
	struct short_text result;
	uint64_t scale = 1, whole;
	size_t unit = 0;

	for (; unit + 1 < ARRAY_SIZE(units) && ns / scale >= 1000; unit++)
		scale *= 1000;
	whole = ns / scale;
	if (!unit || whole >= 100)
		snprintf(result.text, sizeof(result.text), "%" PRIu64 " %s", whole, units[unit]);
	else
		snprintf(result.text, sizeof(result.text), "%u.%0*u %s", (unsigned int)whole,
			 whole < 10 ? 2 : 1,
			 (unsigned int)(ns % scale / (scale / (whole < 10 ? 100 : 10))),
			 units[unit]);
	return result;
}

size_t page_write_name(const struct page *page, const char *name)
{
	size_t start = outbuf_size(page->out);

	put_terminal(page->out, name, strlen(name));
	return text_width(page->out->start + start, outbuf_size(page->out) - start);
}

void page_write_first_column(const struct page *page, const char *name)
{
	size_t used = page_write_name(page, name);

	put_spaces(page->out, page->name_width - MIN(used, page->name_width));
}

void page_write_heading(const struct page *page, const char *first, const char *others)
{
	put_char(page->out, '\n');
	page_paint(page, COLOUR_BOLD);
	page_write_first_column(page, first);
	put_string(page->out, others);
	page_paint(page, COLOUR_NONE);
	put_char(page->out, '\n');
}

void page_write_count(const struct page *page, uint64_t count, const char *what)
{
	if (count)
		put_format(page->out, ", %s %s", text_count(count).text, what);
}

void page_write_times(const struct page *page, const struct span_times *times)
{
	const uint64_t columns[] = { times->p50, times->p99, times->durations.max, times->total,
				     times->self };

	for (size_t i = 0; i < ARRAY_SIZE(columns); i++)
		put_format(page->out, " %9s",
			   times->durations.count ? text_duration(columns[i]).text : "-");
}

void page_write_share(const struct page *page, uint64_t ns, uint64_t whole, unsigned int depth)
{
	put_spaces(page->out, 4 + 2 * depth);
	put_format(page->out, "%7s %3.0f%%  ", text_duration(ns).text, ns ? 100.0 * ns / whole : 0);
}

bool page_end_tells_more(const struct span *span)
{
	const struct values *fields = &span->last.fields;

	if (fields->count == 1 && span->way == PAIRED_BY_SPAN_ID)
		return !meanings_find(&span->last.type->meanings, fields, MEANING_SPAN_ID);
	return fields->count;
}
