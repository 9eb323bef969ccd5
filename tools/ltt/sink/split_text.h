/* SPDX-License-Identifier: GPL-2.0 */
/* The parts of a summary's text that come from the scheduler's events. */
#ifndef LTT_SPLIT_TEXT_H
#define LTT_SPLIT_TEXT_H

#include "sink/page.h"

/* A line for each of the largest parts, and the rest by state. */
void split_text_write(const struct page *page, const struct split *split);
/* The processes that a signal has ended. */
void split_text_write_signals(const struct page *page);
/* The table of the busiest threads. If there are no spans to explain, each one's split follows. */
void split_text_write_threads(const struct page *page);
/* The width that the table's first column needs. */
size_t split_text_name_width(const struct summary *summary);

#endif
