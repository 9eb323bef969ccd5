/* SPDX-License-Identifier: GPL-2.0 */
/* A summary's counters as a table. */
#ifndef LTT_COUNTER_TEXT_H
#define LTT_COUNTER_TEXT_H

#include "sink/page.h"

void counter_text_write(const struct page *page);

#endif
