/* SPDX-License-Identifier: GPL-2.0 */
/* A summary's flows as text: a table for each way, and its slowest flows step by step. */
#ifndef LTT_WAYS_TEXT_H
#define LTT_WAYS_TEXT_H

#include "sink/page.h"

void ways_text_write(const struct page *page);

#endif
