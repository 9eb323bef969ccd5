// SPDX-License-Identifier: GPL-2.0
#include "control/rules.h"

#include <stdio.h>
#include <string.h>

/* Adds the globs from @first up to @end of one pattern: all of them, or none. */
static bool add_globs(struct rules *rules, const struct patterns *patterns, size_t index,
		      unsigned int first, unsigned int end)
{
	const struct pattern *pattern = &patterns->items[index];
	size_t size = rules->size;

	for (unsigned int i = first; i < end; i++)
		size += strlen(pattern->globs[i]) + sizeof("+");
	if (size > sizeof(rules->text) || rules->count + end - first > LTT_RULES_MAX)
		return false;
	for (unsigned int i = first; i < end; i++) {
		rules->size += 1 + sprintf(rules->text + rules->size, "%c%s",
					   pattern->excludes ? '-' : '+', pattern->globs[i]);
		rules->patterns[rules->count++] = index;
	}
	return true;
}

bool rules_compile(struct rules *rules, struct patterns *patterns)
{
	rules->size = 0;
	rules->count = 0;
	for (size_t i = 0; i < patterns->count; i++) {
		if (!add_globs(rules, patterns, i, 0, 1))
			return false;
	}
	for (size_t i = 0; i < patterns->count; i++) {
		struct pattern *pattern = &patterns->items[i];

		pattern->cut_short = !add_globs(rules, patterns, i, 1, pattern->num_globs);
	}
	return true;
}

/* rules_compile() puts the patterns' own globs first, so the rest are found to be implied. */
void rules_decompile(const struct rules *rules, struct patterns *patterns)
{
	const char *end = rules->text + rules->size;

	for (const char *rule = rules->text; rule < end; rule += strlen(rule) + 1)
		patterns_add_unless_implied(patterns, rule + 1, *rule == '-');
}

void rules_mark_matched(const struct rules *rules, uint64_t matched, struct patterns *patterns)
{
	for (unsigned int i = 0; i < rules->count; i++)
		patterns->items[rules->patterns[i]].matched |= matched >> i & 1;
}
