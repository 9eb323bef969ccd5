/* SPDX-License-Identifier: GPL-2.0 */
/* For programs that a script records: the exit status says whether all held. */
#ifndef EXPECT_H
#define EXPECT_H

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) ((condition) ? (void)0 : err(1, "line %d: %s", __LINE__, #condition))

#define FACILITIES "/sys/kernel/debug/ltt/facilities"

struct scenario {
	const char *name;
	void (*run)(void);
};

/* Runs the one that the first argument names. @scenarios ends with an empty one. */
static inline int run_scenario(const struct scenario *scenarios, char **argv)
{
	for (; scenarios->name; scenarios++) {
		if (argv[1] && !strcmp(argv[1], scenarios->name)) {
			scenarios->run();
			return 0;
		}
	}
	errx(2, "no such scenario");
}

/* The lines of the file at @path that hold @word, allocated. */
static inline char *lines_with(const char *path, const char *word)
{
	char *line = NULL, *found;
	size_t size = 0, found_size;
	FILE *in = fopen(path, "r"), *out = open_memstream(&found, &found_size);

	EXPECT(in && out);
	while (getline(&line, &size, in) > 0) {
		if (strstr(line, word))
			fputs(line, out);
	}
	free(line);
	fclose(in);
	fclose(out);
	return found;
}

#endif
