// SPDX-License-Identifier: GPL-2.0
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/ltt_format.h>
#include <search.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"
#include "commands/command.h"
#include "control/device.h"
#include "base/message.h"
#include "commands/options.h"
#include "source/sites.h"

static void list_file(struct catalogue *catalogue, const char *path)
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
	elf = elf_begin(fd, ELF_C_READ_MMAP, NULL);
	problem = sites_read(catalogue, elf);
	if (problem)
		die("%s %s", path, problem);
	elf_end(elf);
	close(fd);
	if (!catalogue->count)
		message("%s has no ltt events. Build it with -DLTT_USE_KERNEL, or list the libraries that it loads.",
			path);
}

/* What processes hold, and the facilities among that which are in the catalogue. */
struct survey {
	struct catalogue *catalogue;
	struct ltt_definition *definition; /* with room for LTT_DEFINITION_MAX */
	void *seen; /* a tree of tsearch(3), whose keys are the ids */
};

static int compare_ids(const void *a, const void *b)
{
	return ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b);
}

static void add_definition(struct survey *survey)
{
	const struct ltt_definition *definition = survey->definition;
	const void *key = (void *)(uintptr_t)definition->fac_id;
	const char *name = (const char *)(definition + 1);

	if (tfind(key, &survey->seen, compare_ids))
		return;
	xtsearch(key, &survey->seen, compare_ids);
	if (definition->schema_size)
		catalogue_add(survey->catalogue, name,
			      (const uint8_t *)name + definition->name_size,
			      definition->schema_size);
	else
		catalogue_add_untyped(survey->catalogue, name, definition->num_events);
}

/* Returns 0 or an errno value. */
static int survey_process(struct survey *survey, pid_t pid)
{
	struct ltt_list_args args = {
		.size = sizeof(args),
		.pid = pid,
		.buffer_size = LTT_DEFINITION_MAX,
		.buffer = (uintptr_t)survey->definition,
	};

	for (; !ioctl(device_fd(), LTT_IOC_LIST, &args); args.after = survey->definition->fac_id)
		add_definition(survey);
	return errno == ENOENT ? 0 : errno;
}

static void list_process(struct survey *survey, pid_t pid)
{
	errno = survey_process(survey, pid);
	if (errno == ESRCH)
		die("there is no process %d", pid);
	if (errno == EPERM)
		die("you may not trace process %d: only your own, and none that is setuid or not dumpable. Use sudo.",
		    pid);
	if (errno)
		die_errno("cannot list process %d", pid);
	if (!survey->catalogue->count)
		message("process %d has registered no ltt events. It must be built with -DLTT_USE_KERNEL, and started after the module was loaded.",
			pid);
}

static void list_system(struct survey *survey)
{
	DIR *processes = opendir("/proc");
	const struct dirent *entry;

	if (!processes)
		die_errno("cannot read /proc");
	while ((entry = readdir(processes))) {
		pid_t pid = atoi(entry->d_name);

		errno = pid > 0 ? survey_process(survey, pid) : 0;
		if (errno && errno != ESRCH && errno != EPERM)
			die_errno("cannot list process %d", pid);
	}
	closedir(processes);
	if (!survey->catalogue->count)
		message("no running process that you may trace has ltt events. 'ltt list FILE' reads a program that is not running.");
}

static void keep_key(void *key)
{
	(void)key;
}

static void list_running(struct catalogue *catalogue, pid_t pid)
{
	struct survey survey = { catalogue, xcalloc(1, LTT_DEFINITION_MAX), NULL };

	if (pid)
		list_process(&survey, pid);
	else
		list_system(&survey);
	tdestroy(survey.seen, keep_key);
	free(survey.definition);
}

static int run(int argc, char **argv)
{
	static const struct option longs[] = { { "pid", required_argument, NULL, 'p' }, {} };
	struct catalogue catalogue = {};
	pid_t pid = 0;

	while (options_next(argc, argv, "p:", longs) == 'p')
		pid = options_number("-p", optarg, 1, INT_MAX);
	if (argc - optind + !!pid > 1)
		die_usage("name one FILE or one -p PID");

	if (optind < argc)
		list_file(&catalogue, argv[optind]);
	else
		list_running(&catalogue, pid);
	catalogue_print(&catalogue, stdout);
	catalogue_free(&catalogue);
	return EXIT_SUCCESS;
}

const struct command command_list = {
	.name = "list",
	.summary = "show the events of a file, a process or the system",
	.help = "Usage: ltt list [FILE | -p PID]\n\n"
		"Show events, one a line, with their level and fields. With no argument, show\n"
		"those of every running process that you may trace.\n\n"
		"  FILE            an executable or a shared library, for any machine, stripped\n"
		"                  or not. It is only read, and ltt's module is not needed.\n"
		"  -p, --pid PID   a running process, with its libraries and plugins\n\n"
		"Example:\n"
		"  ltt list ./server\n",
	.run = run,
};
