// SPDX-License-Identifier: GPL-2.0
/*
 * ltt's commands on files, for the sanitizers. With PAGES_TO_LIVE=N it writes a page at
 * a time and is killed before the Nth, so that a test can try every such moment.
 */
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/message.h"
#include "commands/command.h"
#include "sink/ctf/file.h"

ssize_t __real_pwrite64(int fd, const void *data, size_t size, off_t offset);

ssize_t __wrap_pwrite64(int fd, const void *data, size_t size, off_t offset)
{
	const char *limit = getenv("PAGES_TO_LIVE");
	static long pages;

	if (!limit)
		return __real_pwrite64(fd, data, size, offset);
	if (++pages == strtol(limit, NULL, 10))
		raise(SIGKILL);
	return __real_pwrite64(fd, data, MIN(size, FILE_PAGE - (size_t)offset % FILE_PAGE), offset);
}

int main(int argc, char **argv)
{
	static const struct command *const commands[] = { &command_convert, &command_print,
							  &command_spans,   &command_stats,
							  &command_diff,    &command_report,
							  &command_export };

	for (size_t i = 0; argc > 1 && i < ARRAY_SIZE(commands); i++) {
		if (strcmp(argv[1], commands[i]->name))
			continue;
		message_set_command(argv[1]);
		return commands[i]->run(argc - 1, argv + 1);
	}
	die_usage("name a command that reads files");
}
