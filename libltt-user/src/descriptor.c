// SPDX-License-Identifier: MIT
/*
 * Our descriptor of the device. The program may close it, or reuse its number,
 * at any moment. Signal handlers and forked children get here too, so there is
 * no lock.
 */
#include <fcntl.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/stat.h>

#include <linux/ltt.h>

#include "descriptor.h"
#include "device.h"
#include "syscall.h"
#include "valgrind.h"

/* Like an error number, but one that no system call gives: the program took our descriptor. */
#define TAKEN (-4096)

atomic_uint ltt_descriptor_state;
atomic_uint ltt_descriptor_hint;
static atomic_uint device_number;

/*
 * The descriptors that we have had, each at its number's remainder. A child of vfork() shares
 * the state but not the descriptors. If it replaces ours, its parent finds its own again here.
 */
#define FORMER_FDS 64
static atomic_int former_fds[FORMER_FDS];

int ltt_device_fd(void)
{
	int fd = ltt_descriptor_state & LTT_FD_MASK;

	return fd ? fd : -1;
}

static bool replace_fd(unsigned int seen, int fd)
{
	return atomic_compare_exchange_strong(&ltt_descriptor_state, &seen,
					      ((seen | LTT_FD_MASK) + 1) | fd);
}

static void close_fd(int fd)
{
	ltt_syscall3(SYS_close, fd, 0, 0);
}

/*
 * Of the file at @path, or of @fd if @path is empty: its 32-bit number if it is a
 * character device, 0 if it is not, or a negative error number.
 * It is not inlined, so that a tracepoint's stack holds one struct stat at most.
 */
static __attribute__((noinline)) int64_t number_of(int fd, const char *path)
{
	int saved = errno;
	struct stat st;
	int64_t number;

	if (fstatat(fd, path, &st, AT_EMPTY_PATH))
		number = -errno;
	else
		number = S_ISCHR(st.st_mode) ? (uint32_t)st.st_rdev : 0;
	errno = saved;
	return number;
}

bool ltt_descriptor_is_device(int fd)
{
	return number_of(fd, "") == device_number;
}

/* Even one that we have just opened may be the program's by now. */
static void release_fd(int fd)
{
	if (ltt_descriptor_is_device(fd))
		close_fd(fd);
}

/*
 * A daemon that has closed the standard numbers expects its next files to get them.
 * We open again to get past them, since dup() might copy a file of the program's.
 */
static int open_fd(void)
{
	unsigned int standard = 0;
	int fd;

	for (;;) {
		fd = ltt_syscall3(SYS_openat, AT_FDCWD, (long)LTT_DEVICE_PATH,
				  O_RDWR | O_CLOEXEC | O_NOCTTY);
		if (fd < 0 || fd > STDERR_FILENO)
			break;
		standard |= 1U << fd;
	}
	for (; standard; standard &= standard - 1)
		release_fd(__builtin_ctz(standard));
	return fd;
}

/* Returns 0 if none is still the device's. The caller has tried the one in @seen. */
static int find_former_fd(unsigned int seen)
{
	for (int i = 0; i < FORMER_FDS; i++) {
		int fd = atomic_load_explicit(&former_fds[i], memory_order_relaxed);

		if (fd && fd != (int)(seen & LTT_FD_MASK) && ltt_descriptor_is_device(fd))
			return fd;
	}
	return 0;
}

/* Valgrind warns of each ioctl whose number has no size. Its frame is kept off the deepest path. */
static __attribute__((noinline)) void choose_hint(int fd)
{
	struct ltt_features features = { .size = sizeof(features) };

	if (ltt_valgrind_is_running() && !ltt_ioctl(fd, LTT_IOC_FEATURES | LTT_IOC_HINT, &features))
		ltt_descriptor_hint = LTT_IOC_HINT;
}

/* The old number is simply forgotten: it is closed, or it is the program's. */
static int try_reopen(unsigned int seen)
{
	/* Only the path can tell which device is ours, since no descriptor is sure to be. */
	int64_t number = number_of(AT_FDCWD, LTT_DEVICE_PATH), found;
	int fd;

	if (number <= 0)
		return number ?: -ENODEV;
	device_number = number;

	fd = open_fd();
	if (fd < 0)
		return fd;
	found = number_of(fd, "");
	if (found < 0 && found != -EBADF) {
		close_fd(fd);
		return found;
	}
	if (found != number)
		return TAKEN;

	choose_hint(fd);
	if (fd <= (int)LTT_FD_MASK && replace_fd(seen, fd)) {
		former_fds[(unsigned int)fd % FORMER_FDS] = fd;
		return 0;
	}
	release_fd(fd);
	return fd <= (int)LTT_FD_MASK ? 0 : -EMFILE;
}

/*
 * It goes round only as often as the program closes, so it needs no limit. It is not inlined,
 * so that its frame is not on a tracepoint's stack during the search for a former descriptor.
 */
static __attribute__((noinline)) int open_anew(unsigned int seen)
{
	int err;

	do {
		err = try_reopen(seen);
	} while (err == TAKEN);
	return err == -ENOENT || err == -ENODEV || err == -ENXIO ? -ENOSYS : err;
}

int ltt_descriptor_reopen(unsigned int seen)
{
	int fd = find_former_fd(seen);

	if (!fd)
		return open_anew(seen);
	replace_fd(seen, fd);
	return 0;
}

int ltt_device_open(void)
{
	unsigned int seen = ltt_descriptor_state;

	return seen & LTT_FD_MASK ? 0 : ltt_descriptor_reopen(seen);
}

/*
 * A plugin may take the library with it when it is unloaded. This runs after the
 * destructors of the program, which may trace.
 */
static __attribute__((destructor(101))) void close_device(void)
{
	unsigned int seen = ltt_descriptor_state;
	int fd = seen & LTT_FD_MASK;

	if (!fd || !ltt_descriptor_is_device(fd))
		fd = find_former_fd(seen);
	if (fd && replace_fd(seen, 0))
		close_fd(fd);
}
