// SPDX-License-Identifier: GPL-2.0
/* The library's two calls, and which way into the kernel they take. */
#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>

#include <ltt/ltt.h>

#include "harness.h"

#define FIRST_FD (STDERR_FILENO + 1)

static const struct ltt_facility_info info = {
	"calls", 2, 0, 0, sizeof(int), sizeof(long), sizeof(void *), sizeof(size_t),
};

static bool has_syscalls(void)
{
	const char *setting = getenv("LTT_SYSCALLS");

	return setting && !strcmp(setting, "1");
}

/* As a sandbox that has never heard of them would. */
static int kill_on_syscalls(void)
{
	struct sock_filter filter[] = {
		BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
		BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, LTT_NR_REGISTER_GENERIC, 2, 0),
		BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, LTT_NR_TRACE_GENERIC, 1, 0),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS),
	};
	const struct sock_fprog program = { sizeof(filter) / sizeof(filter[0]), filter };

	return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program);
}

/* Only the way through the device needs a descriptor, and so opens one again. */
static bool traces_through_device(struct __test_metadata *_metadata, uint32_t id)
{
	EXPECT_EQ(0, ltt_trace_generic(id, 0, "a", 1));
	closefrom(FIRST_FD);
	errno = EDOM;
	EXPECT_EQ(0, ltt_trace_generic(id, 1, "b", 1));
	EXPECT_EQ(EDOM, errno);
	return fcntl(FIRST_FD, F_GETFD) == FD_CLOEXEC;
}

#define EXPECT_ERROR(error, call)        \
	do {                             \
		EXPECT_EQ(-1, call);     \
		EXPECT_EQ(error, errno); \
	} while (0)

TEST(errors)
{
	static struct ltt_facility_info unnamed;
	static char large[LTT_PAYLOAD_MAX + 1];
	uint32_t id = 0;

	EXPECT_ERROR(EINVAL, ltt_register_generic(&unnamed, &id));
	EXPECT_ERROR(EFAULT, ltt_register_generic(NULL, &id));
	EXPECT_ERROR(EFAULT, ltt_register_generic(&info, NULL));
	EXPECT_ERROR(EBADF, ltt_trace_generic(1, 0, "", 0));
	ASSERT_EQ(0, ltt_register_generic(&info, &id));

	EXPECT_EQ(0, ltt_trace_generic(id, 1, large, LTT_PAYLOAD_MAX));
	EXPECT_ERROR(EMSGSIZE, ltt_trace_generic(id, 1, large, sizeof(large)));
	EXPECT_ERROR(EINVAL, ltt_trace_generic(id, 2, "", 0));
	EXPECT_ERROR(EBADF, ltt_trace_generic(id + 1, 0, "", 0));
	EXPECT_EQ(0, ltt_trace_generic(id, 0, NULL, 0));
}

TEST(syscalls_where_announced)
{
	uint32_t id;

	ASSERT_EQ(0, ltt_register_generic(&info, &id));
	EXPECT_EQ(!has_syscalls(), traces_through_device(_metadata, id));
}

TEST(device_under_seccomp)
{
	uint32_t id;

	ASSERT_EQ(0, kill_on_syscalls());
	ASSERT_EQ(0, ltt_register_generic(&info, &id));
	EXPECT_TRUE(traces_through_device(_metadata, id));
}

TEST(seccomp_after_registering)
{
	uint32_t id;

	ASSERT_EQ(0, ltt_register_generic(&info, &id));
	ASSERT_EQ(0, kill_on_syscalls());
	EXPECT_TRUE(traces_through_device(_metadata, id));
}

TEST(seccomp_in_a_child)
{
	uint32_t id;
	int status;

	ASSERT_EQ(0, ltt_register_generic(&info, &id));
	ASSERT_EQ(0, ltt_trace_generic(id, 0, "", 0));
	if (!fork())
		_exit(kill_on_syscalls() || ltt_trace_generic(id, 0, "", 0) ? 1 : 0);
	ASSERT_LT(0, wait(&status));
	EXPECT_EQ(0, status);
}

TEST_HARNESS_MAIN
