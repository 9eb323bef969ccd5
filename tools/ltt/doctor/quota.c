// SPDX-License-Identifier: GPL-2.0
#include "doctor/quota.h"

#include <errno.h>
#include <linux/capability.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/alloc.h"
#include "control/device.h"
#include "control/signals.h"
#include "control/trace.h"

#ifndef CAP_PERFMON
#define CAP_PERFMON 38
#endif

#define PARAMETERS MODULE_FOLDER "/parameters"
/* The quota counts 16 bytes for each event. */
#define EVENTS_PER_KIB 64

/* The sizes that are tried, in KiB, until one fits. The last is of one event. */
static const unsigned int sizes[] = { 64, 16, 4, 1, 0 };

/* The trial's exit status is the index of the size that fitted, or one of these. */
enum {
	TRIAL_NO_ROOM = ARRAY_SIZE(sizes),
	TRIAL_NOT_ALLOWED,
	TRIAL_FAILED
};

bool quota_is_privileged(uint64_t capabilities)
{
	return capabilities & (UINT64_C(1) << CAP_PERFMON | UINT64_C(1) << CAP_SYS_ADMIN);
}

/* Only the real uid changes, so that the user gains no right to debug us. */
static bool become(uid_t uid, bool privileged)
{
	struct __user_cap_header_struct header = { .version = _LINUX_CAPABILITY_VERSION_3 };
	struct __user_cap_data_struct data[_LINUX_CAPABILITY_U32S_3] = {};

	if (uid != getuid() && setresuid(uid, -1, -1))
		return false;
	if (!privileged)
		return !syscall(SYS_capset, &header, data);
	return !syscall(SYS_capget, &header, data) &&
	       quota_is_privileged((uint64_t)data[1].effective << 32 | data[0].effective);
}

static int try_sizes(int device)
{
	struct ltt_facility_info info = {
		.name = "ltt-doctor",
		.int_size = sizeof(int),
		.long_size = sizeof(long),
		.pointer_size = sizeof(void *),
		.size_t_size = sizeof(size_t),
	};
	__u32 id;
	struct ltt_register_args args = { (uintptr_t)&info, (uintptr_t)&id };

	for (size_t i = 0; i < ARRAY_SIZE(sizes); i++) {
		info.num_events = sizes[i] ? sizes[i] * EVENTS_PER_KIB : 1;
		if (!ioctl(device, LTT_IOC_REGISTER, &args))
			return i;
		if (errno != ENOSPC)
			return TRIAL_FAILED;
	}
	return TRIAL_NO_ROOM;
}

/* It takes a child, since a facility is held until its process ends. */
static int run_trial(uid_t uid, bool privileged)
{
	int device = device_fd(&(struct error){}), status;
	pid_t child = device < 0 ? -1 : signals_fork();

	if (!child)
		_exit(become(uid, privileged) ? try_sizes(device) : TRIAL_NOT_ALLOWED);
	if (child < 0 || TEMP_FAILURE_RETRY(waitpid(child, &status, WUNTRACED)) < 0)
		return TRIAL_FAILED;
	/* The other user may send it signals, and must not hold us up with one. */
	if (WIFSTOPPED(status) && !kill(child, SIGKILL))
		TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
	return WIFEXITED(status) ? WEXITSTATUS(status) : TRIAL_FAILED;
}

void quota_check_events(struct diagnosis *diagnosis, uid_t uid, bool privileged,
			bool has_registered)
{
	int result = run_trial(uid, privileged);

	if (!result) {
		diagnosis_add(diagnosis, FINDING_GOOD, "uid %u has room in its quota of events",
			      uid);
	} else if (result < TRIAL_NO_ROOM) {
		diagnosis_add(
			diagnosis, FINDING_UNKNOWN,
			"whether all events fit the quota of uid %u, of which less than %u KiB are left. Root can raise " PARAMETERS
			"/user_facility_kb.",
			uid, sizes[result - 1]);
	} else if (result > TRIAL_NO_ROOM) {
		diagnosis_add(diagnosis, FINDING_UNKNOWN, "the quota of uid %u: %s", uid,
			      result == TRIAL_NOT_ALLOWED ? "only root can try it" :
							    "the trial failed");
	} else if (has_registered) {
		diagnosis_add(
			diagnosis, FINDING_UNKNOWN,
			"whether some events were refused, for the quota of uid %u is used up",
			uid);
	} else {
		diagnosis_add(
			diagnosis, FINDING_CAUSE,
			"the quota of uid %u is used up, so its programs can register no new events",
			uid);
		diagnosis_add(
			diagnosis, FINDING_CURE,
			"End some of that user's traced programs, or have root raise user_facilities, user_facility_kb or user_ids in " PARAMETERS
			". Then restart the program.");
	}
}

void quota_check_traces(struct diagnosis *diagnosis)
{
	struct trace_request request = { .args.size = sizeof(request.args) };
	struct error error = {};
	int trace;

	trace_request_set_scope(&request, LTT_SCOPE_PROCESS, getpid(), xstrdup("ltt itself"));
	trace = trace_start(&request, &error);
	free(request.whose);
	if (trace < 0) {
		diagnosis_add(diagnosis, FINDING_CAUSE, "you cannot start a trace: %s", error.text);
		return;
	}
	close(trace);
	diagnosis_add(diagnosis, FINDING_GOOD, "you can start a trace");
}
