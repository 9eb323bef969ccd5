/* SPDX-License-Identifier: GPL-2.0 */
#ifndef LTT_GROUPS_TEXT_H
#define LTT_GROUPS_TEXT_H

#include "sink/page.h"

/* The tables of --by: one for spans, and one for other events. */
void groups_text_write(const struct page *page);

#endif
