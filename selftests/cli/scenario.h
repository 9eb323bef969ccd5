/* SPDX-License-Identifier: GPL-2.0 */
/* A program to trace is a table of scenarios: PROGRAM SCENARIO [NUMBER [NUMBER]]. */
#ifndef CLI_SCENARIO_H
#define CLI_SCENARIO_H

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct scenario {
	const char *name;
	void (*run)(void);
};

/* The numbers after the scenario's name, or 0. */
static unsigned long first, second;

static int run_scenario(const struct scenario *scenario, int argc, char **argv)
{
	first = argc > 2 ? strtoul(argv[2], NULL, 10) : 0;
	second = argc > 3 ? strtoul(argv[3], NULL, 10) : 0;
	setlinebuf(stdout);
	for (; argc > 1 && scenario->name; scenario++) {
		if (!strcmp(scenario->name, argv[1])) {
			scenario->run();
			return EXIT_SUCCESS;
		}
	}
	errx(EXIT_FAILURE, "no such scenario");
}

#endif
