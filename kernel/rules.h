/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_RULES_H
#define _LTT_RULES_H

#include <linux/ltt.h>
#include <linux/types.h>

struct ltt_facility;
struct ltt_rules;
struct ltt_schema_event;

/* A glob has fewer states than its text has bytes. */
struct ltt_states {
	DECLARE_BITMAP(bits, LTT_RULES_SIZE_MAX);
};

/**
 * struct ltt_matching - how far rules have been matched against one facility
 * @facility: whose events
 * @name: what is left of its name, or NULL once that has been read
 * @prefix: the states after the rest of the name
 * @id: of the next event
 * @event: its schema, if the facility is typed
 * @matched: a bit for each rule that has matched an event so far
 */
struct ltt_matching {
	const struct ltt_facility *facility;
	const char *name;
	struct ltt_states prefix;
	u32 id;
	const struct ltt_schema_event *event;
	u64 matched;
};

struct ltt_rules *ltt_rules_from_user(const struct ltt_set_rules_args *args);
void ltt_rules_free(struct ltt_rules *rules);
const char *ltt_rules_text(const struct ltt_rules *rules, u32 *size);
enum ltt_level ltt_rules_level(const struct ltt_rules *rules);

void ltt_matching_begin(struct ltt_matching *matching, const struct ltt_rules *rules,
			const struct ltt_facility *facility);
bool ltt_matching_step(struct ltt_matching *matching, const struct ltt_rules *rules,
		       unsigned long *wanted);
u64 ltt_rules_apply(const struct ltt_rules *rules, const struct ltt_facility *facility,
		    unsigned long *wanted);

#endif /* _LTT_RULES_H */
