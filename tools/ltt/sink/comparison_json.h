/* SPDX-License-Identifier: GPL-2.0 */
#ifndef LTT_COMPARISON_JSON_H
#define LTT_COMPARISON_JSON_H

#include "event/comparison.h"

/* A line for each name of span. */
void comparison_json_write(struct outbuf *out, const struct comparison *comparison);

#endif
