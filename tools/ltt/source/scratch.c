// SPDX-License-Identifier: GPL-2.0
/*
 * What goes in here is as large and as private as the trace, and "| head" or ^C
 * is a usual way to end. So a child, which outlives any signal, removes it.
 */
#include "source/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/message.h"

static char *root;
static pid_t janitor;
static int lifeline;

static int remove_one(const char *path, const struct stat *status, int type, struct FTW *walk)
{
	(void)status, (void)type, (void)walk;
	remove(path);
	return 0;
}

static noreturn void run_janitor(int parent)
{
	char byte;

	close(STDOUT_FILENO);
	while (read(parent, &byte, 1) < 0 && errno == EINTR)
		continue;
	nftw(root, remove_one, 4, FTW_DEPTH | FTW_PHYS);
	_exit(EXIT_SUCCESS);
}

static void wait_for_janitor(void)
{
	close(lifeline);
	waitpid(janitor, NULL, 0);
}

static void make_root(void)
{
	const char *parent = getenv("TMPDIR");
	sigset_t all, before;
	int ends[2];

	/* /tmp is often in memory. */
	if (!parent || !*parent)
		parent = access("/var/tmp", W_OK) ? "/tmp" : "/var/tmp";
	root = xasprintf("%s/ltt-XXXXXX", parent);

	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &before);
	if (pipe2(ends, O_CLOEXEC) || !mkdtemp(root))
		die_errno("cannot make a temporary folder in %s (TMPDIR chooses another)", parent);
	janitor = fork();
	if (janitor < 0) {
		rmdir(root);
		die_errno("cannot start a process");
	}
	if (!janitor) {
		close(ends[1]);
		run_janitor(ends[0]);
	}
	sigprocmask(SIG_SETMASK, &before, NULL);

	close(ends[0]);
	lifeline = ends[1];
	atexit(wait_for_janitor);
}

char *scratch_folder(void)
{
	static unsigned int count;
	char *path;

	if (!root)
		make_root();
	path = xasprintf("%s/%u", root, count++);
	if (mkdir(path, 0700))
		die_errno("cannot make %s", path);
	return path;
}
