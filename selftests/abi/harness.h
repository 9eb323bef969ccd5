/* SPDX-License-Identifier: GPL-2.0 */
/* What every test program includes: the harness, its main(), and the helpers. */
/* checkpatch-ignore: COMPLEX_MACRO (it defines functions) */
#ifndef ABI_HARNESS_H
#define ABI_HARNESS_H

#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/prctl.h>

#include <kselftest_harness.h>

#include "calls.h"
#include "decode.h"
#include "must.h"
#include "puppet.h"
#include "system.h"

/* For an emulated CPU on a busy machine, with every checker on. */
#undef TEST_TIMEOUT_DEFAULT
#define TEST_TIMEOUT_DEFAULT 3000

/* The tests of the fixture "ways" run once for each way into the kernel. */
/* clang-format off */
FIXTURE(ways) {};
FIXTURE_VARIANT(ways) { enum way_in way_in; };
FIXTURE_VARIANT_ADD(ways, device) { BY_DEVICE };
FIXTURE_VARIANT_ADD(ways, syscall) { BY_SYSCALL };
/* clang-format on */

static inline void choose_way(const FIXTURE_VARIANT(ways) * variant)
{
	way_in = variant->way_in;
}

/* In a program that has such tests. */
#define WAYS_FIXTURE                 \
	FIXTURE_SETUP(ways)          \
	{                            \
		choose_way(variant); \
	}                            \
	FIXTURE_TEARDOWN(ways)       \
	{                            \
	}

static pid_t harness_pid;

/*
 * A test's puppets exit some time after it does. Until then they hold facilities, traces,
 * quota and the module, which the next test would see.
 */
static void wait_for_orphans(void)
{
	if (getpid() == harness_pid)
		eventually(reap_children());
}

/* Variants named "syscall" and "freezer" exist only if the kernel has that. */
int main(int argc, char **argv)
{
	char **args = calloc(argc + 5, sizeof(*args));
	int count = 0;

	puppet_resume_after_exec(argc, argv);
	args[count++] = argv[0];
	if (!has_syscalls()) {
		args[count++] = "-V";
		args[count++] = "syscall";
	}
	if (!has_freezer()) {
		args[count++] = "-V";
		args[count++] = "freezer";
	}
	close_device();
	for (int i = 1; i < argc; i++)
		args[count++] = argv[i];

	/* The harness has no hook between tests, but it forks for each, and ends with exit(). */
	harness_pid = getpid();
	must(!prctl(PR_SET_CHILD_SUBREAPER, 1));
	must(!pthread_atfork(wait_for_orphans, NULL, NULL) && !atexit(wait_for_orphans));
	return test_harness_run(count, args);
}

#endif
