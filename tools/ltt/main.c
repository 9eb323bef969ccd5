// SPDX-License-Identifier: GPL-2.0
#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/param.h>

#include "base/descriptor.h"
#include "base/message.h"
#include "base/outbuf.h"
#include "commands/command.h"
#include "commands/options.h"

#ifndef HAVE_LIBELF
const struct command command_list = { .name = "list", .needs = "libelf" };
#endif

/* clang-format off */
static const struct command *const commands[] = {
	&command_record,
	&command_tail,
	&command_start,
	&command_set,
	&command_snapshot,
	&command_watch,
	&command_stop,
	&command_status,
	&command_doctor,

	&command_list,
	&command_emit,

	&command_convert,

	&command_print,
	&command_spans,
	&command_stats,
	&command_diff,
	&command_report,
	&command_export,
	NULL,
};
/* clang-format on */

static void print_help(FILE *out)
{
	fputs("Usage: ltt COMMAND [ARGUMENT...]\n\n"
	      "Record and read the events that programs write through the kernel.\n\n",
	      out);
	for (const struct command *const *c = commands; *c; c++) {
		if ((*c)->needs)
			fprintf(out, "  %-10s(left out: built without %s)\n", (*c)->name,
				(*c)->needs);
		else
			fprintf(out, "  %-10s%s\n", (*c)->name, (*c)->summary);
	}
	fputs("\n'ltt COMMAND --help' describes one, and 'ltt --version' names this release.\n\n"
	      "Example:\n"
	      "  ltt record -- ./server && ltt print\n",
	      out);
}

/* Levenshtein's distance, from a command's short @name. */
static size_t edit_distance(const char *name, const char *typed)
{
	size_t row[16], length = strnlen(name, ARRAY_SIZE(row) - 1);

	for (size_t i = 0; i <= length; i++)
		row[i] = i;
	for (; *typed; typed++) {
		size_t diagonal = row[0]++;

		for (size_t i = 1; i <= length; i++) {
			size_t replace = diagonal + (name[i - 1] != tolower((unsigned char)*typed));

			diagonal = row[i];
			row[i] = MIN(replace, MIN(row[i], row[i - 1]) + 1);
		}
	}
	return row[length];
}

/* What is cut short is more likely than what is mistyped: "stat" is not "start". */
static size_t unlikeness(const char *name, const char *typed)
{
	if (*typed && !strncasecmp(name, typed, strlen(typed)))
		return 0;
	return edit_distance(name, typed);
}

static const struct command *find_command(const char *typed)
{
	struct outbuf nearest = {};
	size_t least = 2;

	for (const struct command *const *c = commands; *c; c++) {
		size_t distance = unlikeness((*c)->name, typed);

		if (!strcasecmp((*c)->name, typed)) {
			outbuf_free(&nearest);
			return *c;
		}
		if (distance < least)
			outbuf_clear(&nearest);
		least = MIN(least, distance);
		if (distance == least)
			put_format(&nearest, "%s'%s'", outbuf_size(&nearest) ? " or " : "",
				   (*c)->name);
	}
	if (outbuf_size(&nearest))
		die_usage("'%s' is not a command. Did you mean %s?", typed, outbuf_take(&nearest));
	die_usage("'%s' is not a command", typed);
}

static int run(const struct command *command, int argc, char **argv)
{
	message_set_command(command->name);
	if (command->needs)
		die("this build of ltt left the command out, because %s was missing. Install its development package and build again, or use another machine's ltt.",
		    command->needs);
	options_set_help(command->help);
	descriptor_raise_limit();
	return command->run(argc, argv);
}

static int dispatch(int argc, char **argv)
{
	if (argc < 2) {
		print_help(stderr);
		return EXIT_USAGE;
	}
	if (!strcmp(argv[1], "--version") || !strcmp(argv[1], "-V")) {
		puts("ltt " LTT_VERSION);
		return EXIT_SUCCESS;
	}
	if (strcmp(argv[1], "--help") && strcmp(argv[1], "-h") && strcmp(argv[1], "help"))
		return run(find_command(argv[1]), argc - 1, argv + 1);
	if (argc > 2)
		return run(find_command(argv[2]), 2, (char *[]){ argv[2], "--help", NULL });
	print_help(stdout);
	return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
	int status;

	descriptor_reserve_standard();
	status = dispatch(argc, argv);
	if ((fflush(stdout) || ferror(stdout)) && errno != EPIPE)
		die_unwritten(NULL, errno);
	return status;
}
