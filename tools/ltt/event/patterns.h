/* SPDX-License-Identifier: GPL-2.0 */
/* What -e and -x mean, the same for the kernel's rules as for a reader's filter. */
#ifndef LTT_PATTERNS_H
#define LTT_PATTERNS_H

#include <stdbool.h>
#include <stddef.h>

#define PATTERN_GLOBS_MAX 4

/**
 * struct pattern - one of the globs that a user gave
 * @globs: that glob, and then what else it stands for, such as a span's two events
 * @num_globs: at least 1
 * @excludes: it came from -x
 * @matched: one of @globs has matched an event's name
 * @cut_short: the kernel had room only for the first of @globs
 */
struct pattern {
	char *globs[PATTERN_GLOBS_MAX];
	unsigned int num_globs;
	bool excludes;
	bool matched;
	bool cut_short;
};

/* Zeroed, it is empty, and takes every name. */
struct patterns {
	struct pattern *items;
	size_t count;
};

/* @list is globs with commas between them. If it has none, it is itself the glob. */
void patterns_add(struct patterns *patterns, const char *list, bool excludes);
/* Adds one glob, commas and all, unless a pattern already is it or stands for it. */
void patterns_add_unless_implied(struct patterns *patterns, const char *glob, bool excludes);
void patterns_free(struct patterns *patterns);

bool patterns_take(const struct patterns *patterns, const char *name);
/* Sets @matched in those that match @name. */
void patterns_mark(struct patterns *patterns, const char *name);

#endif
