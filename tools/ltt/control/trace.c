// SPDX-License-Identifier: GPL-2.0
#include "control/trace.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <linux/ltt_format.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/alloc.h"
#include "control/device.h"
#include "base/message.h"
#include "base/text.h"

static noreturn void die_not_allowed(const struct selection *selection)
{
	const struct ltt_start_args *args = &selection->args;

	if (args->scope == LTT_SCOPE_ALL)
		die("tracing every process needs root or CAP_PERFMON. Use sudo, or trace your own with -u %u.",
		    getuid());
	if (args->mode == LTT_MODE_BLOCK && args->target != (__u32)getpid())
		die("you may not trace %s in block mode, which without root is only for a command that ltt runs. Use sudo, or another --mode.",
		    selection->whose);
	die("you may not trace %s: only your own processes, and none that is setuid or not dumpable. Use sudo.",
	    selection->whose);
}

static noreturn void die_not_started(const struct selection *selection)
{
	const struct ltt_start_args *args = &selection->args;
	struct short_text size = text_size(args->buffer_size ?: LTT_BUFFER_DEFAULT);

	switch (errno) {
	case EPERM:
		die_not_allowed(selection);
	case ESRCH:
		die("there is no %s. Look its pid up with ps or pgrep.", selection->whose);
	case EEXIST:
		die("you already have a trace named '%s'. Choose another name, or end it with 'ltt stop %s'.",
		    args->name, args->name);
	case EDQUOT:
		die("too many traces are running. See them with 'ltt status' and end one with 'ltt stop', or have root raise " MODULE_FOLDER
		    "/parameters/user_traces.");
	case ENOSPC:
		die("buffers of %s on each CPU are over your quota. Use a smaller --buffer, stop another trace, or have root raise " MODULE_FOLDER
		    "/parameters/user_buffer_kb.",
		    size.text);
	case ENOMEM:
		die("the kernel has no memory for buffers of %s on each CPU. Use a smaller --buffer.",
		    size.text);
	default:
		die_errno("cannot trace %s", selection->whose);
	}
}

int trace_start(struct selection *selection)
{
	int trace;

	if (selection->args.block_ms && selection->args.mode != LTT_MODE_BLOCK)
		die_usage("--wait needs --mode block, since no other mode makes a program wait");
	selection->args.rules = selection->args.rules_size ? (uintptr_t)selection->rules : 0;
	trace = ioctl(device_fd(), LTT_IOC_START, &selection->args);
	if (!selection->whose && trace < 0 && errno == EPERM) {
		selection_set_scope(selection, LTT_SCOPE_USER, getuid(), xstrdup("your processes"));
		trace = ioctl(device_fd(), LTT_IOC_START, &selection->args);
	}
	if (!selection->whose)
		selection->whose = xstrdup("every process");
	if (trace < 0)
		die_not_started(selection);
	return trace;
}

static int open_by(const struct ltt_open_args *args)
{
	int trace = ioctl(device_fd(), LTT_IOC_OPEN, args);

	/* A name that no trace can have is invalid. */
	if (trace < 0 && errno != ENOENT && errno != EINVAL)
		die_errno("cannot open a trace");
	return trace;
}

int trace_open_next(uint64_t id)
{
	struct ltt_open_args args = { .size = sizeof(args), .flags = LTT_OPEN_NEXT, .id = id };

	return open_by(&args);
}

/* Another user's trace is never taken by name, since anyone may choose any name. */
static int find_by_id(const char *word)
{
	struct ltt_status status = {}, namesake = {};
	int trace;

	while ((trace = trace_open_next(status.id)) >= 0) {
		char id[24];

		status = trace_status(trace);
		snprintf(id, sizeof(id), "%" PRIu64, (uint64_t)status.id);
		if (!strcmp(word, id))
			return trace;
		if (*word && !strcmp(word, status.name))
			namesake = status;
		close(trace);
	}
	if (namesake.id)
		die("you have no trace named '%s', but uid %u has. If you mean that one, give its ID, %" PRIu64
		    ".",
		    word, namesake.owner, (uint64_t)namesake.id);
	die("you have no trace named '%s'. 'ltt status' lists those that you may see, and 'ltt start' begins one.",
	    word);
}

int trace_open(const char *name)
{
	struct ltt_open_args args = { .size = sizeof(args) };
	int trace = -1;

	if (*name && strlen(name) < sizeof(args.name)) {
		memcpy(args.name, name, strlen(name));
		trace = open_by(&args);
	}
	return trace < 0 ? find_by_id(name) : trace;
}

struct ltt_status trace_status(int trace)
{
	struct ltt_status status = { .size = sizeof(status) };

	if (ioctl(trace, LTT_IOC_STATUS, &status))
		die_errno("cannot get the trace's status");
	return status;
}

uint64_t trace_flush(int trace)
{
	struct ltt_flush_args args = { .size = sizeof(args) };

	if (ioctl(trace, LTT_IOC_FLUSH, &args))
		die_errno("cannot flush the trace");
	return args.time;
}

void trace_stop(int trace)
{
	if (ioctl(trace, LTT_IOC_STOP, 0))
		die_errno("cannot stop the trace");
}

int trace_open_facilities(int trace)
{
	int fd = ioctl(trace, LTT_IOC_FACILITIES, 0);

	if (fd < 0)
		die_errno("cannot open the trace's facilities");
	return fd;
}

int trace_open_buffer(int trace, uint32_t cpu, enum ltt_read_mode mode)
{
	struct ltt_buffer_args args = { .size = sizeof(args), .cpu = cpu, .read_mode = mode };
	int fd = ioctl(trace, LTT_IOC_BUFFER, &args);

	if (fd < 0 && errno == EBUSY)
		die("another program is reading this trace. Try again when it has finished.");
	if (fd < 0 && errno != ENODEV)
		die_errno("cannot open the buffer of CPU %" PRIu32, cpu);
	return fd;
}
