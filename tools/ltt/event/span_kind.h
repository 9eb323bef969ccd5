/* SPDX-License-Identifier: GPL-2.0 */
/* The names of spans, and which events begin and end those of each name. */
#ifndef LTT_SPAN_KIND_H
#define LTT_SPAN_KIND_H

#include "base/table.h"
#include "event/registry.h"

/* A summary takes some KiB for each name, and a program may make up a new one for every span. */
#define SPAN_NAMES_MAX 10000
#define SPAN_NAMES_EACH_MAX 1000
#define SPAN_NAME_BYTES_MAX 200

/* Signs that the pairs of a kind are wrong. A later one is the surer. */
enum span_doubt {
	DOUBT_NONE,
	DOUBT_IN_ITSELF, /* one ran inside another that had another id or flow */
	DOUBT_ORDER, /* one ended after a span that began before it */
	DOUBT_SHARED_ID, /* two were open with one span_id */
	DOUBT_OTHER_ID, /* an end had another id than its beginning */
	DOUBT_THREAD, /* an end found no beginning, while one waited in another thread */
};

/**
 * struct span_kind - what the spans of one name have in common
 * @name: "http:request"; "rpc:call GetUser" with a span_name; or "queue:put..queue:take" for a
 *	pair of other names. It may hold any bytes.
 * @index: from 0, in the order in which they were met
 * @facility_length: of @name's start, which is the facility of its first event
 * @base: the kind without the span_name, by which its events pair; or itself
 * @phantom: its events only look like a span's, as X_end does beside X_start.
 *	This is known once the trace has ended.
 * @concurrent: some of its spans are
 * @num_unbegun: ends that had no beginning. This and the rest are kept only in @base.
 * @begin: from --span; NULL for NAME_begin and NAME_end
 * @end: likewise
 * @field: which the two events share; NULL if they share a thread
 * @met_begin: the trace had its first event
 * @met_end: and its second
 * @begins_by_id: some beginning had a span_id
 * @ends_by_id: some end had one
 * @interleaves: spans of it have crossed in a thread, as their ids showed
 * @num_begun: for foresight_number()
 * @num_without_field: events that lacked @field
 * @num_names: the kinds whose @base it is
 * @num_unnamed: spans whose span_name was past the limits, and that count as this kind
 * @last_stray: the time of the last end that found no beginning in its thread
 * @doubt: the surest that there has been
 */
struct span_kind {
	char *name;
	size_t index;
	size_t facility_length;
	struct span_kind *base;
	bool phantom;
	bool concurrent;
	uint64_t num_unbegun;

	char *begin, *end;
	char *field;
	bool met_begin, met_end;
	bool begins_by_id, ends_by_id;
	bool interleaves;
	uint64_t num_begun, num_without_field;
	size_t num_names;
	uint64_t num_unnamed;
	int64_t last_stray;
	enum span_doubt doubt;
};

struct kind_list {
	struct span_kind **items;
	size_t count;
};

/* What the events of one name do. */
struct roles {
	bool known;
	struct kind_list begins, ends;
};

/* Zeroed, it is empty. */
struct span_kinds {
	struct kind_list all; /* by index, with the rules' first */
	size_t num_rules;

	/* private: */
	struct map by_stem, by_span_name;
	struct table roles; /* by the name's index */
	struct outbuf key;
};

void span_kinds_free(struct span_kinds *kinds);

/* Takes "BEGIN,END" or "BEGIN,END,FIELD", before the first event. False if @text is neither. */
bool span_kinds_add_rule(struct span_kinds *kinds, const char *text);
void span_kinds_copy_rules(struct span_kinds *kinds, const struct span_kinds *model);

void span_kinds_learn_roles(struct span_kinds *kinds, struct roles *roles, const char *name);

/* They last until the next call. */
static inline const struct roles *span_kinds_roles(struct span_kinds *kinds,
						   const struct name *name)
{
	struct roles *roles = table_at(&kinds->roles, name->index, sizeof(*roles));

	if (unlikely(!roles->known))
		span_kinds_learn_roles(kinds, roles, name->text);
	return roles;
}

/* The kind for a span of @base with this span_name. @base if that is empty, or past the limits. */
struct span_kind *span_kinds_named(struct span_kinds *kinds, struct span_kind *base,
				   const struct value *span_name);

/* Sets each kind's @phantom, once the trace has ended. */
void span_kinds_find_phantoms(struct span_kinds *kinds, const struct registry *registry);

#endif
