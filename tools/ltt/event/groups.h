/* SPDX-License-Identifier: GPL-2.0 */
/* Spans, and the events that are in none, counted apart for each value of some fields. */
#ifndef LTT_GROUPS_H
#define LTT_GROUPS_H

#include "event/operand.h"
#include "event/span_times.h"

#define GROUP_OPERANDS_MAX 8

/**
 * struct group - the spans or the events of one name that have the same values
 * @name: theirs
 * @is_span: which of the two
 * @values: one for each operand, without names; VALUE_NULL for one that is missing
 * @count: of events, or of finished spans
 * @times: of spans
 */
struct group {
	const char *name;
	bool is_span;
	struct values values;
	uint64_t count;
	struct span_times times;

	/* private: */
	struct group_set *set;
	size_t index;
};

/**
 * struct groups - Zeroed, it has no operands, and is not to be given anything.
 * @operands: that tell groups apart
 * @num_operands: how many
 * @rows: from groups_finish(): spans first, and by name, with the most time or the most events
 *	first. Names are left out of which nothing had any of the operands.
 * @num_rows: how many
 */
struct groups {
	struct operand operands[GROUP_OPERANDS_MAX];
	size_t num_operands;
	struct group **rows;
	size_t num_rows;

	/* private: */
	struct map by_key, sets, strings;
	struct outbuf key;
	struct values scratch;
};

/* Adds the operands in @list, which has commas between them. */
bool groups_parse(struct groups *groups, const char *list, struct mistake *mistake);
bool groups_need_contexts(const struct groups *groups);

/* Takes every event, so as to learn which operands there are. It counts unless it is @paired. */
void groups_take_event(struct groups *groups, const struct name *name, const struct event *event,
		       bool paired);
void groups_take_span(struct groups *groups, const struct span *span);
void groups_finish(struct groups *groups);
void groups_free(struct groups *groups);

#endif
