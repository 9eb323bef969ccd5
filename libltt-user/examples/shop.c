// SPDX-License-Identifier: MIT
/*
 * A shop that answers 300 made-up requests from a made-up database. A search asks for each of
 * its results in a query of its own; with --join, it asks for all of them in one.
 */
#include <ltt/trace.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#define NUM_REQUESTS 300
#define NUM_RESULTS 8

static void query(const char *table, int rows)
{
	ltt_span(db, query, table, rows);

	nanosleep(&(struct timespec){ .tv_nsec = 200000 }, NULL);
}

static void search(bool joins)
{
	query("words", 1);
	for (int i = 0; i < (joins ? 1 : NUM_RESULTS); i++)
		query("items", joins ? NUM_RESULTS : 1);
}

static void buy(int item)
{
	query("items", 1);
	ltt_mark(shop, sold, item);
	query("orders", 1);
}

static void serve(int id, const char *command, bool joins)
{
	ltt_span(shop, request, id, command);

	if (!strcmp(command, "search"))
		search(joins);
	else if (!strcmp(command, "buy"))
		buy(id * 37 % 100);
	else
		query("items", 1);
}

int main(int argc, char **argv)
{
	static const char *const commands[] = { "show", "search", "show", "buy", "search" };
	const bool joins = argc == 2 && !strcmp(argv[1], "--join");

	if (argc > 1 && !joins) {
		fputs("Usage: shop [--join]\n", stderr);
		return 2;
	}
	for (int id = 1; id <= NUM_REQUESTS; id++)
		serve(id, commands[id % (sizeof(commands) / sizeof(*commands))], joins);
	return 0;
}
