// SPDX-License-Identifier: GPL-2.0
#include "sink/span_text.h"

#include "sink/page.h"

void span_text_put_fields(struct outbuf *out, const struct span *span)
{
	if (span->first.fields.count)
		put_string(out, "  ");
	render_values_text(out, &span->first.fields, false);
	if (!page_end_tells_more(span))
		return;
	put_string(out, "  -> ");
	render_values_text(out, &span->last.fields, false);
}
