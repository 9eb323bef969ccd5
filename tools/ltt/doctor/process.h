/* SPDX-License-Identifier: GPL-2.0 */
/* What /proc tells of a running process. */
#ifndef LTT_DOCTOR_PROCESS_H
#define LTT_DOCTOR_PROCESS_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

struct process_status {
	pid_t pid, parent;
	char *name; /* "process 12 (web)" */
	char *cgroup; /* its path in cgroup v2, which may be empty */
	uid_t uid; /* the real one, whose quota it uses */
	uid_t fs_uid;
	uint64_t capabilities; /* the effective ones, as bits */
	unsigned int seccomp; /* SECCOMP_MODE_* */
	bool is_asleep;

	/* private: */
	char *text;
};

/* @pid may be a thread's. It fails for a process that has ended, and for a kernel thread. */
bool process_open(struct process_status *process, pid_t pid);
void process_close(struct process_status *process);

bool process_in_group(const struct process_status *process, gid_t group);
bool process_descends_from(const struct process_status *process, pid_t ancestor);
bool process_in_cgroup(const struct process_status *process, const char *path);
/* Whether its namespace of that @kind, such as "mnt", is known not to be ours. */
bool process_has_own(const struct process_status *process, const char *kind);
/* Whether it has a descriptor of the module's @device. */
bool process_holds(const struct process_status *process, dev_t device);
/* Whether two processes are known to run one file. */
bool process_runs_same(pid_t pid, pid_t other);

/*
 * When its program began, by today's wall clock in nanoseconds, or INT64_MAX. A child that
 * runs what its parent does counts from the parent's start, since fork() runs no constructor.
 */
int64_t process_program_start(const struct process_status *process);

#endif
