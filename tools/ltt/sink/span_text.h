/* SPDX-License-Identifier: GPL-2.0 */
#ifndef LTT_SPAN_TEXT_H
#define LTT_SPAN_TEXT_H

#include "event/span.h"

/* "  id=7  -> status=200": the fields of its two events, each after a gap */
void span_text_put_fields(struct outbuf *out, const struct span *span);

#endif
