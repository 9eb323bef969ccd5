// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/message.h"
#include "commands/command.h"
#include "commands/options.h"
#include "control/survey.h"
#include "doctor/build.h"
#include "sink/event_list.h"
#include "source/sites.h"

/* LTTng's descriptors have no table that leads to them, and in C++ are made as the program starts. */
static void explain_no_events(const char *path)
{
	struct build build = {};

	build_of_file(&build, path, NULL);
	if (build.traits & BUILT_LTTNG)
		message("%s has no ltt events, but %s was built against LTTng-UST, whose events are known only as it runs. Run it with 'ltt record --lttng -- PROGRAM'. Meanwhile 'ltt list -p PID' shows them all, and afterwards 'ltt stats' those that came.",
			path, strcmp(build.telling, path) ? "a library of it" : "it");
	else
		message("%s has no ltt events. 'ltt doctor' says how it and its libraries were built.",
			path);
	build_free(&build);
}

static void list_file(struct event_list *list, const char *path)
{
	/* Opening a FIFO must not wait for a writer. */
	int fd = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY);
	const char *problem;
	struct stat status;
	Elf *elf;

	if (fd < 0 || fstat(fd, &status))
		die_errno("cannot open %s", path);
	if (!S_ISREG(status.st_mode))
		die("%s is not a regular file. Name an executable or a shared library.", path);

	elf_version(EV_CURRENT);
	errno = 0;
	elf = elf_begin(fd, ELF_C_READ_MMAP, NULL);
	problem = sites_read(elf, event_list_add, list);
	if (problem && errno == ENOMEM)
		die_errno("cannot read %s", path);
	if (problem)
		die("%s %s", path, problem);
	elf_end(elf);
	close(fd);
	if (!list->count)
		explain_no_events(path);
}

static void list_running(struct event_list *list, const struct ids *pids)
{
	struct error error = ERROR_INIT;

	if (!survey_processes(pids->items, pids->count, event_list_add, list, &error))
		die_error(&error);
	if (list->count)
		return;
	for (size_t i = 0; i < pids->count; i++)
		message("process %" PRId64 " has registered no ltt events. 'ltt doctor -p %" PRId64
			"' says why.",
			pids->items[i], pids->items[i]);
	if (!pids->count)
		message("no running process that you may trace has ltt events. 'ltt list FILE' reads a program that is not running.");
}

static int run(int argc, char **argv)
{
	static const struct option longs[] = {
		{ "pid", required_argument, NULL, 'p' },
		{ "json", no_argument, NULL, OPTION_JSON },
		{},
	};
	struct outbuf out = { .fd = STDOUT_FILENO };
	struct event_list list = {};
	struct ids pids = {};
	int option;

	while ((option = options_next(argc, argv, "p:", longs)) != -1) {
		if (option == 'p')
			options_ids("-p", optarg, 1, &pids);
		else
			list.json = true;
	}
	if (argc - optind + !!pids.count > 1)
		die_usage("name one FILE, or processes with -p PID");

	if (optind < argc)
		list_file(&list, argv[optind]);
	else
		list_running(&list, &pids);
	event_list_write(&list, &out);
	if (!outbuf_flush(&out) && out.error != EPIPE)
		die_unwritten(NULL, out.error);
	outbuf_free(&out);
	event_list_free(&list);
	free(pids.items);
	return EXIT_SUCCESS;
}

const struct command command_list = {
	.name = "list",
	.summary = "show the events of a file, a process or the system",
	.help = "Usage: ltt list [--json] [FILE | -p PID...]\n\n"
		"Show events, one a line, with their level and fields. With no argument, show\n"
		"those of every running process that you may trace.\n\n"
		"  FILE            an executable or a shared library, for any machine, stripped\n"
		"                  or not. It is only read, and ltt's module is not needed.\n"
		"  -p, --pid PID   a running process, with its libraries and plugins; may be\n"
		"                  repeated\n"
		"      --json      one object a line, with facility, event, level and fields\n\n"
		"Example:\n"
		"  ltt list ./server\n",
	.run = run,
};
