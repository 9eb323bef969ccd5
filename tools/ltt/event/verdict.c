// SPDX-License-Identifier: GPL-2.0
#include "event/verdict.h"

#define VERDICT_BITS 2
#define VERDICTS_PER_BYTE (8 / VERDICT_BITS)

/* A span whose end may have been lost would otherwise take in the rest of its thread's life. */
static bool is_sure_to_enclose(const struct span *span)
{
	if (span->kind->phantom || (span->concurrent && span->way == PAIRED_IN_THREAD))
		return false;
	return span->state == SPAN_FINISHED || (span->state != SPAN_GIVEN_UP && !span->lossy);
}

enum verdict verdict_of(const struct expression *expression, const struct span *span,
			const struct event *end)
{
	if (!expression_holds_for_span(expression, span, end))
		return VERDICT_NO;
	return is_sure_to_enclose(span) ? VERDICT_WHOLE : VERDICT_ALONE;
}

void foresight_free(struct foresight *foresight)
{
	struct table *verdicts;

	map_for_each(verdicts, &foresight->by_kind)
		free(verdicts->items);
	map_clear(&foresight->by_kind);
	map_clear(&foresight->event_names);
	outbuf_free(&foresight->key);
}

/* Only rules have the same index in every pairing, and only rules can share a name. */
static struct table *verdicts_of(struct foresight *foresight, const struct span_kind *kind,
				 bool add)
{
	struct outbuf *key = &foresight->key;

	kind = kind->base;
	outbuf_clear(key);
	put_bytes(key, kind->name, strlen(kind->name) + 1);
	if (kind->begin)
		put_unsigned(key, kind->index);
	if (add)
		return map_obtain(&foresight->by_kind, key->start, outbuf_size(key),
				  sizeof(struct table));
	return map_find(&foresight->by_kind, key->start, outbuf_size(key));
}

static void need_event(struct foresight *foresight, const char *stem, const char *suffix)
{
	char *name = xasprintf("%s%s", stem, suffix);

	map_obtain_string(&foresight->event_names, name, 0);
	free(name);
}

void foresight_cover(struct foresight *foresight, const struct span_kind *kind)
{
	kind = kind->base;
	if (foresight_covers(foresight, kind))
		return;
	verdicts_of(foresight, kind, true);
	need_event(foresight, kind->begin ?: kind->name, kind->begin ? "" : "_begin");
	need_event(foresight, kind->end ?: kind->name, kind->end ? "" : "_end");
}

bool foresight_covers(struct foresight *foresight, const struct span_kind *kind)
{
	return foresight->covers_all || verdicts_of(foresight, kind, false);
}

bool foresight_needs(const struct foresight *foresight, const char *name)
{
	return foresight->covers_all || map_find(&foresight->event_names, name, strlen(name) + 1);
}

static unsigned int shift_of(uint64_t number)
{
	return number % VERDICTS_PER_BYTE * VERDICT_BITS;
}

void foresight_put(struct foresight *foresight, const struct span_kind *kind, uint64_t number,
		   enum verdict verdict)
{
	struct table *verdicts = verdicts_of(foresight, kind, foresight->covers_all);
	uint8_t *byte;

	if (!verdicts)
		return;
	byte = table_at(verdicts, number / VERDICTS_PER_BYTE, 1);
	*byte = (*byte & ~(VERDICT_WHOLE << shift_of(number))) | verdict << shift_of(number);
}

enum verdict foresight_get(struct foresight *foresight, const struct span_kind *kind,
			   uint64_t number)
{
	struct table *verdicts = verdicts_of(foresight, kind, false);

	if (!verdicts)
		return VERDICT_UNKNOWN;
	return *(uint8_t *)table_at(verdicts, number / VERDICTS_PER_BYTE, 1) >> shift_of(number) &
	       VERDICT_WHOLE;
}
