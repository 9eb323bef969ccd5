// SPDX-License-Identifier: GPL-2.0
/*
 * Another thread closes or reuses the library's descriptor, between any two of the
 * library's system calls. A seccomp filter holds each call until that thread has acted,
 * so no order is left to chance. It also makes the library take the device.
 */
#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <ltt/ltt.h>

#include "../abi/pin.h"
#include "harness.h"

#define FIRST_FD (STDERR_FILENO + 1)
#define LAST_FD 15
#define OWN_FD 100
#define LISTENER_FD 101

/* One more than the system calls that it takes to notice the loss and open the device */
#define ROUND 9
/* Far more rounds than the library gives a path that leads to some other device */
#define MANY 100

static const struct ltt_facility_info info = {
	"descriptor", 1, 0, 0, sizeof(int), sizeof(long), sizeof(void *), sizeof(size_t),
};

FIXTURE(meddler)
{
	uint32_t id;
	struct stat own;
};

FIXTURE_VARIANT(meddler)
{
	const char *path; /* of the file that takes the numbers, or NULL to leave them free */
	bool closes_stdin;
};

/* clang-format off */
FIXTURE_VARIANT_ADD(meddler, closes) {};
FIXTURE_VARIANT_ADD(meddler, closes_stdin) { .closes_stdin = true };
FIXTURE_VARIANT_ADD(meddler, opens_file) { .path = "own" };
FIXTURE_VARIANT_ADD(meddler, opens_file_as_stdin) { .path = "own", .closes_stdin = true };
FIXTURE_VARIANT_ADD(meddler, opens_null) { .path = "/dev/null" };
/* It refuses an unknown ioctl with EINVAL, as ltt does a bad event. */
FIXTURE_VARIANT_ADD(meddler, opens_urandom) { .path = "/dev/urandom" };
/* clang-format on */

/* The meddler lets @skip calls pass, and then acts before every @period-th, @times times. */
static struct {
	const FIXTURE_VARIANT(meddler) * variant;
	atomic_int listener, skip, period, times;
	atomic_uint taken; /* a bit for each number that is the program's file now */
} plan;

static bool is_meddled_with(int fd)
{
	return fd >= FIRST_FD || (fd == STDIN_FILENO && plan.variant->closes_stdin);
}

/* With @reuse, the program's file takes the library's numbers, and leaves those it had. */
static void take_numbers(bool reuse)
{
	unsigned int taken = 0;

	for (int fd = 0; fd <= LAST_FD; fd++) {
		if (!is_meddled_with(fd) || close(fd))
			continue;
		if (reuse && !(plan.taken & 1U << fd) && dup2(OWN_FD, fd) == fd)
			taken |= 1U << fd;
	}
	plan.taken = taken;
}

static void before_call(int number)
{
	/* Linux has no way to close a number only if it is still one's own. */
	bool reuse = plan.variant->path && number != SYS_close;

	if (!plan.times || plan.skip-- > 0)
		return;
	take_numbers(reuse);
	plan.skip = plan.period - 1;
	plan.times--;
}

static void *meddle(void *unused)
{
	while (!plan.listener)
		sched_yield();
	dup2(plan.listener, LISTENER_FD);
	close(plan.listener);

	for (;;) {
		struct seccomp_notif call = {};
		struct seccomp_notif_resp answer = { .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE };

		if (ioctl(LISTENER_FD, SECCOMP_IOCTL_NOTIF_RECV, &call))
			return unused;
		before_call(call.data.nr);
		answer.id = call.id;
		ioctl(LISTENER_FD, SECCOMP_IOCTL_NOTIF_SEND, &answer);
	}
}

FIXTURE_SETUP(meddler)
{
	struct sock_filter notify = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_USER_NOTIF);
	const struct sock_fprog program = { 1, &notify };
	int own = open(variant->path ?: "own", O_RDWR | O_CREAT, 0600);
	pthread_t thread;

	/* The threads take turns, and waking another emulated CPU for each is slow. */
	pin_to_cpu(sched_getcpu());

	ASSERT_EQ(OWN_FD, dup2(own, OWN_FD));
	ASSERT_EQ(0, fstat(OWN_FD, &self->own));
	ASSERT_EQ(0, ltt_register_generic(&info, &self->id));

	plan.variant = variant;
	ASSERT_EQ(0, pthread_create(&thread, NULL, meddle, NULL));
	plan.listener = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
				SECCOMP_FILTER_FLAG_NEW_LISTENER, &program);
	ASSERT_LT(0, plan.listener);
}

FIXTURE_TEARDOWN(meddler)
{
}

/* Returns 0 or the event's error. The device is closed to begin with. */
static int trace_under(uint32_t id, int skip, int period, int times)
{
	int err;

	take_numbers(false);
	plan.skip = skip;
	plan.period = period;
	plan.times = times;
	err = ltt_trace_generic(id, 0, "", 0) ? errno : 0;
	plan.times = 0;
	return err;
}

/* None may be closed. Nor may it have a copy, which would keep a pipe from ever ending. */
static bool has_own_files(const struct stat *own)
{
	for (int fd = 0; fd <= LAST_FD; fd++) {
		struct stat st;
		bool is_own = !fstat(fd, &st) && st.st_dev == own->st_dev &&
			      st.st_ino == own->st_ino;

		if (is_meddled_with(fd) && is_own != !!(plan.taken & 1U << fd))
			return false;
	}
	return true;
}

TEST_F(meddler, at_every_step)
{
	for (int skip = 0; skip < 2 * ROUND; skip++) {
		EXPECT_EQ(0, trace_under(self->id, skip, 1, 1)) TH_LOG("before call %d", skip);
		EXPECT_TRUE(has_own_files(&self->own)) TH_LOG("before call %d", skip);
	}
}

TEST_F(meddler, again_and_again)
{
	for (int period = 1; period < ROUND; period++) {
		EXPECT_EQ(0, trace_under(self->id, 0, period, MANY))
		TH_LOG("every %d calls", period);
	}
}

TEST_F(meddler, errors_stay_true)
{
	for (int skip = 0; skip < 2 * ROUND; skip++)
		EXPECT_EQ(EBADF, trace_under(self->id + 1, skip, 1, 1));
}

TEST_HARNESS_MAIN
