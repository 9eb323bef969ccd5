// SPDX-License-Identifier: GPL-2.0
#include "doctor/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/bpf.h>
#include <linux/capability.h>
#include <linux/ltt.h>
#include <linux/seccomp.h>
#include <stdlib.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/clock.h"
#include "doctor/file.h"
#include "doctor/service.h"

#define ITS_DEVICE "/proc/%d/root" LTT_DEVICE_PATH
#define DEVICE_FLAG "--device " LTT_DEVICE_PATH

/* Each is known by a file that it leaves in the container. */
static const struct manager {
	const char *name, *mark, *flags;
} managers[] = {
	{ "Podman", "/run/.containerenv", DEVICE_FLAG },
	{ "Docker", "/.dockerenv", DEVICE_FLAG },
	{ "systemd-nspawn", "/run/host/container-manager",
	  "--bind=" LTT_DEVICE_PATH " --property='DeviceAllow=" LTT_DEVICE_PATH " rw'" },
};

/* A mark that we see too is of a container around us both, unless the process is we. */
static const struct manager *find_manager(pid_t pid)
{
	for (size_t i = 0; i < ARRAY_SIZE(managers); i++) {
		struct stat its, ours;

		if (file_stat(&its, "/proc/%d/root%s", pid, managers[i].mark) &&
		    (pid == getpid() || stat(managers[i].mark, &ours) ||
		     !file_is_same(&its, &ours)))
			return &managers[i];
	}
	return NULL;
}

bool sandbox_is_container(const struct process_status *process)
{
	return find_manager(process->pid);
}

static bool advise_container(struct diagnosis *diagnosis, pid_t pid)
{
	const struct manager *manager = find_manager(pid);

	if (!manager)
		return false;
	diagnosis_add(diagnosis, FINDING_CURE,
		      "Have %s make the container again, with:", manager->name);
	diagnosis_add(diagnosis, FINDING_VERBATIM, "%s", manager->flags);
	return true;
}

void sandbox_advise_self(struct diagnosis *diagnosis)
{
	advise_container(diagnosis, getpid());
}

static void advise_restart(struct diagnosis *diagnosis, const struct unit *unit)
{
	diagnosis_add(diagnosis, FINDING_CURE, "%s",
		      unit ? "Restart it, as root:" : "Restart the program.");
	if (unit)
		service_add_restart(diagnosis, unit, false);
}

static void advise_on_mounts(struct diagnosis *diagnosis, const struct process_status *process,
			     const struct unit *unit)
{
	if (advise_container(diagnosis, process->pid))
		return;
	/* The module or the setting came after the unit's mounts were made. */
	if (unit && service_binds_device(unit))
		advise_restart(diagnosis, unit);
	else
		diagnosis_add(diagnosis, FINDING_CURE,
			      "Have its sandbox bind-mount " LTT_DEVICE_PATH
			      ", and start it again. Docker and Podman take '" DEVICE_FLAG
			      "', bubblewrap '--dev-bind " LTT_DEVICE_PATH " " LTT_DEVICE_PATH
			      "', and a user's unit 'BindPaths=-" LTT_DEVICE_PATH "'.");
}

static bool is_on_nodev_mount(pid_t pid)
{
	char *path = xasprintf(ITS_DEVICE, pid);
	struct statvfs mount;
	bool nodev = !statvfs(path, &mount) && mount.f_flag & ST_NODEV;

	free(path);
	return nodev;
}

static bool has_acl(pid_t pid)
{
	char *path = xasprintf(ITS_DEVICE, pid);
	bool has = getxattr(path, "system.posix_acl_access", NULL, 0) > 0;

	free(path);
	return has;
}

static bool mode_allows(const struct process_status *process, const struct stat *node)
{
	mode_t wanted = S_IROTH | S_IWOTH;

	if (process->capabilities & 1 << CAP_DAC_OVERRIDE && !process_has_own(process, "user"))
		return true;
	if (process->fs_uid == node->st_uid)
		wanted = S_IRUSR | S_IWUSR;
	else if (process_in_group(process, node->st_gid))
		wanted = S_IRGRP | S_IWGRP;
	return (node->st_mode & wanted) == wanted;
}

static bool check_mode(struct diagnosis *diagnosis, const struct process_status *process,
		       const struct stat *node)
{
	if (has_acl(process->pid)) {
		diagnosis_add(diagnosis, FINDING_UNKNOWN,
			      "whether the ACL of " LTT_DEVICE_PATH " lets %s in", process->name);
		return false;
	}
	if (mode_allows(process, node)) {
		diagnosis_add(diagnosis, FINDING_GOOD,
			      "%s sees " LTT_DEVICE_PATH ", with a mode that lets it in",
			      process->name);
		return false;
	}
	diagnosis_add(diagnosis, FINDING_CAUSE,
		      "%s runs as uid %u, and " LTT_DEVICE_PATH
		      " has mode %04o, owner %u and group %u",
		      process->name, process->fs_uid, node->st_mode & ALLPERMS, node->st_uid,
		      node->st_gid);
	diagnosis_add(diagnosis, FINDING_CURE,
		      "Give that user access, as 'chmod 666 " LTT_DEVICE_PATH
		      "' does for all. Then restart the program.");
	return true;
}

bool sandbox_check_device(struct diagnosis *diagnosis, const struct process_status *process,
			  const struct unit *unit, dev_t device)
{
	const char *problem;
	struct stat node;

	if (!file_stat(&node, "/proc/%d/root", process->pid)) {
		diagnosis_add(diagnosis, FINDING_UNKNOWN, "the files that %s sees: %s",
			      process->name, error_cause(errno));
		return false;
	}
	if (file_stat(&node, ITS_DEVICE, process->pid)) {
		if (!S_ISCHR(node.st_mode) || node.st_rdev != device)
			problem = "a " LTT_DEVICE_PATH " that is not the loaded module's device";
		else if (is_on_nodev_mount(process->pid))
			problem = LTT_DEVICE_PATH " on a mount with the option nodev";
		else
			return check_mode(diagnosis, process, &node);
	} else if (errno == ENOENT || errno == ENOTDIR) {
		problem = "no " LTT_DEVICE_PATH;
	} else {
		diagnosis_add(diagnosis, FINDING_UNKNOWN, "the " LTT_DEVICE_PATH " of %s: %s",
			      process->name, error_cause(errno));
		return false;
	}
	diagnosis_add(diagnosis, FINDING_CAUSE, "%s has %s of its own, with %s", process->name,
		      process_has_own(process, "mnt") ? "a mount namespace" : "a root", problem);
	advise_on_mounts(diagnosis, process, unit);
	return true;
}

/*
 * When the module was loaded, or 0. udev changes the node's other times. A container's own
 * node would not do, since that is made after the container's first process.
 */
static int64_t device_birth(void)
{
	struct stat node;
#ifdef STATX_BTIME
	struct statx times;

	if (!statx(AT_FDCWD, LTT_DEVICE_PATH, 0, STATX_BTIME, &times) &&
	    times.stx_mask & STATX_BTIME)
		return times.stx_btime.tv_sec * NS_PER_SECOND + times.stx_btime.tv_nsec;
#endif
	return stat(LTT_DEVICE_PATH, &node) ?
		       0 :
		       node.st_mtim.tv_sec * NS_PER_SECOND + node.st_mtim.tv_nsec;
}

bool sandbox_check_start(struct diagnosis *diagnosis, const struct process_status *process,
			 const struct unit *unit)
{
	const int64_t tick = NS_PER_SECOND / sysconf(_SC_CLK_TCK);

	/* A start is rounded down to a tick. */
	if (process_program_start(process) >= device_birth() - tick)
		return false;
	diagnosis_add(
		diagnosis, FINDING_CAUSE,
		"%s started before the module was loaded, and a program registers its events only when it starts",
		process->name);
	/* To restart a unit such as cron's, or a user's whole session, would be no cure. */
	if (unit && !process_runs_same(process->pid, atoi(unit_get(unit, "MainPID"))))
		unit = NULL;
	advise_restart(diagnosis, unit);
	return true;
}

/* The number of programs that judge a cgroup's use of devices, or -1. */
static int count_policies(const char *cgroup)
{
	char *path = xasprintf("/sys/fs/cgroup%s", cgroup);
	int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	/* Static, since the kernel wants all the rest of the union to be zero. */
	static const union bpf_attr zero;
	union bpf_attr attr = zero;
	bool known;

	free(path);
	if (folder < 0)
		return -1;
	attr.query.target_fd = folder;
	attr.query.attach_type = BPF_CGROUP_DEVICE;
	attr.query.query_flags = BPF_F_QUERY_EFFECTIVE;
	known = !syscall(SYS_bpf, BPF_PROG_QUERY, &attr, sizeof(attr));
	close(folder);
	return known ? (int)attr.query.prog_cnt : -1;
}

void sandbox_check_policy(struct diagnosis *diagnosis, const struct process_status *process)
{
	int count = count_policies(process->cgroup);

	if (count < 0)
		diagnosis_add(diagnosis, FINDING_UNKNOWN,
			      "whether the cgroup of %s has a device policy: %s", process->name,
			      error_cause(errno));
	else if (count)
		diagnosis_add(
			diagnosis, FINDING_UNKNOWN,
			"what the device policy of the cgroup %s allows. To mount the device is not enough for a container, which needs '" DEVICE_FLAG
			"'.",
			process->cgroup);
	else
		diagnosis_add(diagnosis, FINDING_GOOD, "the cgroup %s has no device policy",
			      process->cgroup);
}

void sandbox_check_seccomp(struct diagnosis *diagnosis, const struct process_status *process)
{
	if (process->seccomp == SECCOMP_MODE_STRICT) {
		diagnosis_add(diagnosis, FINDING_CAUSE,
			      "%s is in seccomp's strict mode, which forbids ioctl", process->name);
		diagnosis_add(diagnosis, FINDING_CURE,
			      "Give it a filter that allows ioctl instead.");
	} else if (process->seccomp) {
		diagnosis_add(
			diagnosis, FINDING_UNKNOWN,
			"what the seccomp filter of %s allows. ltt needs openat, fstatat and ioctl.",
			process->name);
	}
}
