/* SPDX-License-Identifier: MIT */
/*
 * System calls that return a negative error number and leave errno alone. Unlike
 * libc's open() and close(), they are not points where a thread is cancelled.
 */
#ifndef LTT_SYSCALL_H
#define LTT_SYSCALL_H

#include <errno.h>
#include <sys/syscall.h>
#include <unistd.h>

#if defined(__x86_64__) && defined(__LP64__)

static inline long ltt_syscall3(long number, long a, long b, long c)
{
	long ret;

	__asm__ volatile("syscall"
			 : "=a"(ret)
			 : "0"(number), "D"(a), "S"(b), "d"(c)
			 : "rcx", "r11", "memory");
	return ret;
}

static inline long ltt_syscall4(long number, long a, long b, long c, long d)
{
	register long r10 __asm__("r10") = d;
	long ret;

	__asm__ volatile("syscall"
			 : "=a"(ret)
			 : "0"(number), "D"(a), "S"(b), "d"(c), "r"(r10)
			 : "rcx", "r11", "memory");
	return ret;
}

#else

static inline long ltt_syscall4(long number, long a, long b, long c, long d)
{
	int saved = errno;
	long ret = syscall(number, a, b, c, d);

	if (ret == -1) {
		ret = -errno;
		errno = saved;
	}
	return ret;
}

static inline long ltt_syscall3(long number, long a, long b, long c)
{
	return ltt_syscall4(number, a, b, c, 0);
}

#endif

static inline int ltt_ioctl(int fd, unsigned int request, const void *args)
{
	return ltt_syscall3(SYS_ioctl, fd, request, (long)args);
}

#endif /* LTT_SYSCALL_H */
