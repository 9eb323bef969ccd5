/* SPDX-License-Identifier: GPL-2.0 */
/* What the parts of a summary's text share: its columns, headings and numbers. */
#ifndef LTT_PAGE_H
#define LTT_PAGE_H

#include "base/text.h"
#include "event/summary.h"
#include "sink/render.h"

#define PAGE_TIMES_HEADING "       P50       P99       MAX     TOTAL      SELF"

struct page {
	struct outbuf *out;
	const struct summary *summary;
	bool colour, utf8;
	size_t name_width; /* of the tables' first column */
};

/* Rounded down to three digits, as percentiles are: "812 ns", "1.50 ms", "7200 s" */
struct short_text text_duration(uint64_t ns);

static inline void page_paint(const struct page *page, enum colour colour)
{
	render_colour(page->out, page->colour, colour);
}

/* Returns its width. */
size_t page_write_name(const struct page *page, const char *name);
void page_write_first_column(const struct page *page, const char *name);
void page_write_heading(const struct page *page, const char *first, const char *others);
/* ", 3 unfinished", or nothing for none */
void page_write_count(const struct page *page, uint64_t count, const char *what);
/* The columns under PAGE_TIMES_HEADING */
void page_write_times(const struct page *page, const struct span_times *times);
/* Begins a line with @ns, and with its percentage of @whole. */
void page_write_share(const struct page *page, uint64_t ns, uint64_t whole, unsigned int depth);

/* Whether its end has fields, other than a span_id that would only repeat the beginning's. */
bool page_end_tells_more(const struct span *span);

#endif
