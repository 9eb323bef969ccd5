// SPDX-License-Identifier: GPL-2.0
#include <fcntl.h>
#include <grp.h>
#include <limits.h>
#include <sched.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>

#include "decode.h"
#include "must.h"
#include "system.h"

#define CGROUPS "/tmp/cgroup"

uint64_t now_ns(void)
{
	struct timespec now;

	must(!clock_gettime(CLOCK_MONOTONIC, &now));
	return now.tv_sec * 1000000000ULL + now.tv_nsec;
}

void set_cpu_online(unsigned int cpu, bool online)
{
	char path[PATH_MAX];

	sprintf(path, "/sys/devices/system/cpu/cpu%u/online", cpu);
	write_text(path, "%d", online);
}

const char *read_text(const char *path)
{
	static char *text;
	int fd = open(path, O_RDONLY);
	size_t size;

	if (fd < 0)
		must_fail(__FILE__, __LINE__, path);
	free(text);
	text = (char *)read_all(fd, &size);
	text[size] = '\0';
	close(fd);
	return text;
}

void write_text(const char *path, const char *format, ...)
{
	int fd = open(path, O_WRONLY);
	va_list args;

	va_start(args, format);
	if (fd < 0 || vdprintf(fd, format, args) <= 0)
		must_fail(__FILE__, __LINE__, path);
	va_end(args);
	close(fd);
}

/* The number that follows the first @after in the file. */
long read_number(const char *path, const char *after)
{
	const char *found = strstr(read_text(path), after);

	must(found);
	return strtol(found + strlen(after), NULL, 10);
}

/* Points into the text of ltt/facilities, or is NULL. */
const char *facility_line(uint32_t id)
{
	const char *line = read_text(DEBUGFS "/facilities");

	for (; *line; line = strchr(line, '\n') + 1) {
		if (strtoul(line + strlen("id="), NULL, 10) == id)
			return line;
	}
	return NULL;
}

int facility_refs(uint32_t id)
{
	const char *line = facility_line(id);

	return line ? atoi(strstr(line, "refs=") + strlen("refs=")) : GONE;
}

bool facility_is_listed(const char *name)
{
	char ending[256];

	snprintf(ending, sizeof(ending), " name=%s\n", name);
	return strstr(read_text(DEBUGFS "/facilities"), ending);
}

pid_t spawn(void)
{
	pid_t pid = fork();

	must(pid >= 0);
	return pid;
}

/* Ends a child. */
void leave(bool failed)
{
	_exit(failed ? 1 : 0);
}

/* Returns the exit status, or the signal's number negated. */
int wait_for(pid_t pid)
{
	int status;

	must_eq(pid, TEMP_FAILURE_RETRY(waitpid(pid, &status, 0)));
	return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

/* Reaps the children that have exited. Returns whether none is left. */
bool reap_children(void)
{
	pid_t pid;

	do {
		pid = waitpid(-1, NULL, WNOHANG | __WALL);
	} while (pid > 0);
	return pid < 0;
}

char process_state(pid_t pid)
{
	char path[PATH_MAX];

	sprintf(path, "/proc/%d/stat", pid);
	return strrchr(read_text(path), ')')[2];
}

/* As if that user had started this program. */
void become(uid_t uid)
{
	must(!setgroups(0, NULL) && !setresgid(uid, uid, uid) && !setresuid(uid, uid, uid));
	must(!prctl(PR_SET_DUMPABLE, 1));
}

/* Copies the running program to @path, which it returns. */
const char *copy_self(const char *path, uid_t owner, mode_t mode)
{
	int from = open("/proc/self/exe", O_RDONLY), to;

	unlink(path);
	to = creat(path, 0);
	while (sendfile(to, from, NULL, 1 << 20) > 0)
		;
	must(!fchown(to, owner, owner) && !fchmod(to, mode) && !close(to));
	return path;
}

void *shared_memory(size_t size)
{
	void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);

	must(memory != MAP_FAILED);
	return memory;
}

/* Returns a page that faults, after one that can be read and written. */
void *bad_address(void)
{
	size_t page = getpagesize();
	char *memory = shared_memory(2 * page);

	must(!mprotect(memory + page, page, PROT_NONE));
	return memory + page;
}

/* For this process and its children, /tmp becomes empty, and has the cgroups. */
void use_private_tmp(void)
{
	must(!unshare(CLONE_NEWNS) && !mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL));
	must(!mount("tmpfs", "/tmp", "tmpfs", 0, NULL));
	must(!mkdir(CGROUPS, 0755) && !mount("cgroup2", CGROUPS, "cgroup2", 0, NULL));
}

static const char *cgroup_path(const char *name, const char *file)
{
	static char path[PATH_MAX];

	sprintf(path, CGROUPS "/%s/%s", name, file);
	return path;
}

/* Returns its descriptor. */
int make_cgroup(const char *name)
{
	int fd;

	must(!mkdir(cgroup_path(name, ""), 0755) || errno == EEXIST);
	fd = open(cgroup_path(name, ""), O_RDONLY);
	must(fd >= 0);
	return fd;
}

void limit_cgroup(const char *name, unsigned int memory_kb)
{
	write_text(cgroup_path("", "cgroup.subtree_control"), "+memory");
	write_text(cgroup_path(name, "memory.max"), "%uK", memory_kb);
}

void move_to_cgroup(const char *name, pid_t pid)
{
	write_text(cgroup_path(name, "cgroup.procs"), "%d", pid);
}

/* By the freezer of cgroup v2, which stops a task only on its way to user space */
void set_frozen(const char *name, bool frozen)
{
	write_text(cgroup_path(name, "cgroup.freeze"), "%d", frozen);
	eventually(read_number(cgroup_path(name, "cgroup.events"), "frozen ") == frozen);
}

void remove_cgroup(const char *name)
{
	eventually(!rmdir(cgroup_path(name, "")));
}

/* That of cgroup v1, which is the one that a suspend uses too. */
bool has_freezer(void)
{
	return !access("/proc/cgroups", R_OK) && strstr(read_text("/proc/cgroups"), "\nfreezer\t");
}

/* After use_private_tmp(), this puts the freezer's cgroups in the place of the others. */
void mount_freezer(void)
{
	must(!mount("cgroup", CGROUPS, "cgroup", 0, "freezer"));
}

/* Asks once. Returns whether every task in the cgroup is frozen. */
bool freeze(const char *name)
{
	write_text(cgroup_path(name, "freezer.state"), "FROZEN");
	return !strcmp(read_text(cgroup_path(name, "freezer.state")), "FROZEN\n");
}

void thaw(const char *name)
{
	write_text(cgroup_path(name, "freezer.state"), "THAWED");
}

/* These two return 0 or -errno. */
int unload_module(void)
{
	return syscall(SYS_delete_module, "ltt", O_NONBLOCK) ? -errno : 0;
}

int load_module(const char *parameters)
{
	const char *path = getenv("LTT_MODULE");
	int fd, err;

	must(path);
	fd = open(path, O_RDONLY);
	must(fd >= 0);
	err = syscall(SYS_finit_module, fd, parameters, 0) ? -errno : 0;
	close(fd);
	return err;
}
