// SPDX-License-Identifier: GPL-2.0
#include "sink/span_text.h"

#include "sink/render.h"

/* An end's span_id alone would only repeat the beginning's. */
static bool end_tells_more(const struct span *span)
{
	const struct values *fields = &span->last.fields;

	if (fields->count == 1 && span->way == PAIRED_BY_SPAN_ID)
		return !meanings_find(&span->last.type->meanings, fields, MEANING_SPAN_ID);
	return fields->count;
}

void span_text_put_fields(struct outbuf *out, const struct span *span)
{
	if (span->first.fields.count)
		put_string(out, "  ");
	render_values_text(out, &span->first.fields, false);
	if (!end_tells_more(span))
		return;
	put_string(out, "  -> ");
	render_values_text(out, &span->last.fields, false);
}
