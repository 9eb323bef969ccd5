// SPDX-License-Identifier: GPL-2.0
#include "commands/with_option.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/message.h"
#include "commands/options.h"

void with_option_take(struct session *session, const char *list)
{
	static const char separators[] = ", \t\n";
	char *copy = xstrdup(list), *rest;
	const char *word = strtok_r(copy, separators, &rest) ?: list;

	for (; word; word = strtok_r(NULL, separators, &rest))
		session->preloads |=
			1 << options_choice("--with", word, preload_names, NUM_PRELOADS,
					    "malloc, mutex or functions, with commas between them");
	free(copy);
}

void with_option_apply(struct session *session, struct error *error)
{
	if (session->preloads && !session->command)
		die_usage(
			"--with needs a COMMAND, since a library cannot be preloaded into a program that runs already. Put '-- COMMAND' last, or start the program with LD_PRELOAD as 'man ltt' shows, and leave out --with");
	for (int preload = NUM_PRELOADS - 1; preload >= 0; preload--) {
		char *path;

		if (!(session->preloads & 1 << preload))
			continue;
		path = libraries_find_preload(preload, session->lttng, error);
		if (!path || !libraries_add_preload(&session->environment, path, error))
			die("--with %s: %s", preload_names[preload], error->text);
		free(path);
	}
}
