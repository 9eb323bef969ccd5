// SPDX-License-Identifier: GPL-2.0
#include "doctor/process.h"

#include <dirent.h>
#include <inttypes.h>
#include <limits.h>
#include <linux/ltt.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/clock.h"
#include "doctor/file.h"

/* Processes come and go while we walk up their tree, so it might seem to have a loop. */
#define ANCESTORS_MAX 1024
/* The kernel's flag for a process that has not called exec since its fork. */
#define PF_FORKNOEXEC 0x40

/* What we need of /proc/PID/stat. */
struct birth {
	pid_t parent;
	unsigned int flags;
	uint64_t ticks; /* from the boot */
};

static bool read_birth(pid_t pid, struct birth *birth)
{
	char *text = file_read(NULL, "/proc/%d/stat", pid);
	const char *rest = text ? strrchr(text, ')') : NULL;
	bool known =
		rest &&
		sscanf(rest,
		       ") %*s %d %*s %*s %*s %*s %u %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %" SCNu64,
		       &birth->parent, &birth->flags, &birth->ticks) == 3;

	free(text);
	return known;
}

/* The rest of the line that begins with @key, and all after it. @key starts with a newline. */
static const char *value_of(const struct process_status *process, const char *key)
{
	const char *line = strstr(process->text, key);

	return line ? line + strlen(key) : "";
}

/* The last of the four ids on such a line is the one for files. */
static unsigned long id_of(const struct process_status *process, const char *key, int index)
{
	char *next = (char *)value_of(process, key);
	unsigned long id = 0;

	for (int i = 0; i <= index; i++)
		id = strtoul(next, &next, 10);
	return id;
}

static char *read_cgroup(pid_t pid)
{
	char *text = file_read(NULL, "/proc/%d/cgroup", pid), *rest = text, *path = NULL;

	while (rest && !path) {
		const char *line = strsep(&rest, "\n");

		if (!strncmp(line, "0::", strlen("0::")))
			path = xstrdup(line + strlen("0::"));
	}
	free(text);
	return path ?: xstrdup("");
}

bool process_open(struct process_status *process, pid_t pid)
{
	const char *name;

	*process = (struct process_status){ .text = file_read(NULL, "/proc/%d/status", pid) };
	/* Only a process with memory has this line. Its first thread may have ended, though. */
	if (!process->text ||
	    (!*value_of(process, "\nVmSize:") && id_of(process, "\nThreads:", 0) < 2)) {
		free(process->text);
		return false;
	}
	name = process->text + strlen("Name:\t");
	process->pid = id_of(process, "\nTgid:", 0);
	process->parent = id_of(process, "\nPPid:", 0);
	process->name =
		xasprintf("process %d (%.*s)", process->pid, (int)strcspn(name, "\n"), name);
	process->cgroup = read_cgroup(pid);
	process->uid = id_of(process, "\nUid:", 0);
	process->fs_uid = id_of(process, "\nUid:", 3);
	process->capabilities = strtoull(value_of(process, "\nCapEff:"), NULL, 16);
	process->seccomp = id_of(process, "\nSeccomp:", 0);
	process->is_asleep = *value_of(process, "\nState:\t") == 'S';
	return true;
}

void process_close(struct process_status *process)
{
	free(process->cgroup);
	free(process->name);
	free(process->text);
}

bool process_in_group(const struct process_status *process, gid_t group)
{
	const char *list = value_of(process, "\nGroups:");

	if (id_of(process, "\nGid:", 3) == group)
		return true;
	/* The next line's key ends the numbers. */
	for (char *end;; list = end) {
		unsigned long member = strtoul(list, &end, 10);

		if (end == list || member == group)
			return end != list;
	}
}

bool process_descends_from(const struct process_status *process, pid_t ancestor)
{
	struct birth birth = { .parent = process->parent };

	for (int i = 0; i < ANCESTORS_MAX && birth.parent != ancestor; i++) {
		if (!birth.parent || !read_birth(birth.parent, &birth))
			return false;
	}
	return birth.parent == ancestor;
}

bool process_in_cgroup(const struct process_status *process, const char *path)
{
	size_t length = strcmp(path, "/") ? strlen(path) : 0;

	return !strncmp(process->cgroup, path, length) &&
	       (!process->cgroup[length] || process->cgroup[length] == '/');
}

bool process_has_own(const struct process_status *process, const char *kind)
{
	struct stat its, ours;

	return file_stat(&its, "/proc/%d/ns/%s", process->pid, kind) &&
	       file_stat(&ours, "/proc/self/ns/%s", kind) && !file_is_same(&its, &ours);
}

/* The name comes first, since stat() would wait for any file server that is down. */
static bool is_device(int folder, const char *link, dev_t device)
{
	char path[PATH_MAX] = "";
	struct stat status;

	return readlinkat(folder, link, path, sizeof(path) - 1) > 0 &&
	       strstr(path, LTT_DEVICE_PATH) && !fstatat(folder, link, &status, 0) &&
	       S_ISCHR(status.st_mode) && status.st_rdev == device;
}

bool process_holds(const struct process_status *process, dev_t device)
{
	char *path = xasprintf("/proc/%d/fd", process->pid);
	DIR *folder = opendir(path);
	const struct dirent *entry;
	bool holds = false;

	while (folder && !holds && (entry = readdir(folder)))
		holds = is_device(dirfd(folder), entry->d_name, device);
	if (folder)
		closedir(folder);
	free(path);
	return holds;
}

bool process_runs_same(pid_t pid, pid_t other)
{
	struct stat a, b;

	return file_stat(&a, "/proc/%d/exe", pid) && file_stat(&b, "/proc/%d/exe", other) &&
	       file_is_same(&a, &b);
}

static int64_t read_clock(clockid_t clock)
{
	struct timespec now;

	clock_gettime(clock, &now);
	return now.tv_sec * NS_PER_SECOND + now.tv_nsec;
}

int64_t process_program_start(const struct process_status *process)
{
	struct birth birth;

	if (!read_birth(process->pid, &birth))
		return INT64_MAX;
	for (int i = 0; i < ANCESTORS_MAX && birth.flags & PF_FORKNOEXEC; i++) {
		if (!process_runs_same(process->pid, birth.parent) ||
		    !read_birth(birth.parent, &birth))
			break;
	}
	return read_clock(CLOCK_REALTIME) - read_clock(CLOCK_BOOTTIME) +
	       birth.ticks * (NS_PER_SECOND / sysconf(_SC_CLK_TCK));
}
