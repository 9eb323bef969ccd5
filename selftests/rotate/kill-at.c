// SPDX-License-Identifier: GPL-2.0
/* Preloaded into ltt, this kills it just before its KILL_AT-th change to a file or a folder. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static void count(void)
{
	static long changes;

	if (__atomic_add_fetch(&changes, 1, __ATOMIC_RELAXED) == atol(getenv("KILL_AT") ?: "0"))
		kill(getpid(), SIGKILL);
}

int mkdirat(int folder, const char *name, mode_t mode)
{
	count();
	return syscall(SYS_mkdirat, folder, name, mode);
}

int renameat(int from, const char *old, int to, const char *new)
{
	count();
	return syscall(SYS_renameat2, from, old, to, new, 0);
}

int unlinkat(int folder, const char *name, int flags)
{
	count();
	return syscall(SYS_unlinkat, folder, name, flags);
}

ssize_t pwrite64(int fd, const void *data, size_t size, off64_t offset)
{
	count();
	return syscall(SYS_pwrite64, fd, data, size, offset);
}
