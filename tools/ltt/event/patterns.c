// SPDX-License-Identifier: GPL-2.0
#include "event/patterns.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/text.h"

/* The length of the first glob in @list. A comma in a [set], or after a backslash, is part of it. */
static size_t glob_length(const char *list)
{
	const char *next = list;

	while (*next && *next != ',') {
		const char *set = next + 1 + (next[1] == '!' || next[1] == '^');
		const char *close = *next == '[' && *set ? strchr(set + 1, ']') : NULL;

		if (close)
			next = close + 1;
		else
			next += *next == '\\' && next[1] ? 2 : 1;
	}
	return next - list;
}

static void add_glob(struct patterns *patterns, char *glob, bool excludes)
{
	struct pattern pattern = { .globs = { glob }, .num_globs = 1, .excludes = excludes };

	if (!text_stem(glob, "*") && strcmp(glob, "*") && !text_stem(glob, "_begin") &&
	    !text_stem(glob, "_end")) {
		pattern.globs[pattern.num_globs++] = xasprintf("%s_begin", glob);
		pattern.globs[pattern.num_globs++] = xasprintf("%s_end", glob);
	}
	APPEND(patterns->items, patterns->count, pattern);
}

void patterns_add(struct patterns *patterns, const char *list, bool excludes)
{
	const size_t first = patterns->count;
	const bool is_list = list[glob_length(list)];
	bool all_whole = true;

	for (const char *next = list; *next; next += *next == ',') {
		size_t length, trimmed;

		if (is_list)
			next += strspn(next, " ");
		length = glob_length(next);
		for (trimmed = length; is_list && trimmed && next[trimmed - 1] == ' ';)
			trimmed--;
		if (trimmed)
			add_glob(patterns, xasprintf("%.*s", (int)trimmed, next), excludes);
		all_whole &= !trimmed || memchr(next, ':', trimmed);
		next += length;
	}
	if (patterns->count == first)
		add_glob(patterns, xstrdup(list), excludes);

	/* "a,b:*" may rather mean the events of a facility that has a comma in its name. */
	if (is_list && !all_whole) {
		struct pattern *pattern = &patterns->items[first];

		pattern->globs[pattern->num_globs++] = xstrdup(list);
	}
}

void patterns_add_unless_implied(struct patterns *patterns, const char *glob, bool excludes)
{
	for (size_t i = 0; i < patterns->count; i++) {
		const struct pattern *pattern = &patterns->items[i];

		for (unsigned int j = 0; j < pattern->num_globs; j++) {
			if (pattern->excludes == excludes && !strcmp(pattern->globs[j], glob))
				return;
		}
	}
	add_glob(patterns, xstrdup(glob), excludes);
}

void patterns_free(struct patterns *patterns)
{
	for (size_t i = 0; i < patterns->count; i++) {
		for (unsigned int j = 0; j < patterns->items[i].num_globs; j++)
			free(patterns->items[i].globs[j]);
	}
	free(patterns->items);
}

static bool matches(const struct pattern *pattern, const char *name)
{
	for (unsigned int i = 0; i < pattern->num_globs; i++) {
		if (!fnmatch(pattern->globs[i], name, 0))
			return true;
	}
	return false;
}

bool patterns_take(const struct patterns *patterns, const char *name)
{
	bool selective = false, selected = false;

	for (size_t i = 0; i < patterns->count; i++) {
		const struct pattern *pattern = &patterns->items[i];
		bool matched = matches(pattern, name);

		if (pattern->excludes && matched)
			return false;
		selective |= !pattern->excludes;
		selected |= matched;
	}
	return selected || !selective;
}

void patterns_mark(struct patterns *patterns, const char *name)
{
	for (size_t i = 0; i < patterns->count; i++)
		patterns->items[i].matched |= matches(&patterns->items[i], name);
}
