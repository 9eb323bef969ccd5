/* SPDX-License-Identifier: GPL-2.0 */
#ifndef LTT_SPAN_JSON_H
#define LTT_SPAN_JSON_H

#include "event/span_times.h"

/* Begins an object with all of a span but its longest step. The caller closes it. */
void span_json_open(struct outbuf *out, const struct span *span);
/* Adds the keys from unfinished to max_ns to an object that has others already. */
void span_json_put_times(struct outbuf *out, const struct span_times *times);

#endif
