// SPDX-License-Identifier: GPL-2.0
/* Preloaded into ltt, this makes the module answer as release 1.0 does. */
#include <errno.h>
#include <linux/ltt.h>
#include <stdarg.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

int ioctl(int fd, unsigned long request, ...)
{
	va_list list;
	void *args;
	int result;

	va_start(list, request);
	args = va_arg(list, void *);
	va_end(list);

	if (request == LTT_IOC_START && ((struct ltt_start_args *)args)->flags & ~LTT_START_LEVEL) {
		errno = EINVAL;
		return -1;
	}
	/* What a caller has beyond the module's struct must be zero, and is left so. */
	if (request == LTT_IOC_STATUS && ((struct ltt_status_ext *)args)->by_lane) {
		errno = E2BIG;
		return -1;
	}
	if (request == LTT_IOC_RULES || request == LTT_IOC_SET_RULES || request == LTT_IOC_CGROUP ||
	    request == LTT_IOC_CLOCK) {
		errno = ENOTTY;
		return -1;
	}
	result = syscall(SYS_ioctl, fd, request, args);
	if (request == LTT_IOC_FEATURES)
		((struct ltt_features *)args)->flags &= LTT_FEATURE_SYSCALLS |
							LTT_FEATURE_FOLLOWS_ORPHANS;
	return result;
}
