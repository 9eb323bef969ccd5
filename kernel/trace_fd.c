// SPDX-License-Identifier: GPL-2.0
/* A trace's descriptor, and those of its buffers. To have one is to be allowed to read and stop. */
#include <linux/anon_inodes.h>
#include <linux/file.h>
#include <linux/module.h>
#include <linux/nospec.h>
#include <linux/poll.h>
#include <linux/slab.h>

#include "control.h"
#include "debugfs.h"
#include "definitions.h"
#include "lane.h"
#include "lock.h"
#include "reader.h"
#include "rules.h"
#include "trace.h"
#include "trace_fd.h"
#include "uaccess.h"

#define OPEN_FLAGS (O_RDONLY | O_CLOEXEC)

static const struct file_operations buffer_fops = {
	.owner = THIS_MODULE,
	.read = ltt_reader_read,
	.release = ltt_reader_release,
};

static const struct file_operations definitions_fops = {
	.owner = THIS_MODULE,
	.read = ltt_definitions_read,
	.release = ltt_definitions_release,
};

static int open_buffer(struct ltt_trace *trace, const struct ltt_buffer_args __user *from)
{
	struct ltt_buffer_args args;
	struct ltt_reader *reader;
	int ret;

	ret = ltt_args_read(&args, sizeof(args), from);
	if (ret)
		return ret;
	if (args.flags || args.read_mode > LTT_READ_SNAPSHOT)
		return -EINVAL;
	if (args.cpu >= nr_cpu_ids || !cpu_possible(args.cpu))
		return -ENODEV;

	args.cpu = array_index_nospec(args.cpu, nr_cpu_ids);
	reader = ltt_reader_open(ltt_channel_ring(&trace->channel, args.cpu), args.read_mode,
				 LTT_BY_DESCRIPTOR);
	if (IS_ERR(reader))
		return PTR_ERR(reader);
	ret = anon_inode_getfd("[ltt-buffer]", &buffer_fops, reader, OPEN_FLAGS);
	if (ret < 0)
		ltt_reader_close(reader);
	return ret;
}

static int open_definitions(struct ltt_trace *trace)
{
	struct ltt_definitions *defs = ltt_definitions_open(trace, LTT_BY_DESCRIPTOR);
	int fd;

	if (IS_ERR(defs))
		return PTR_ERR(defs);
	fd = anon_inode_getfd("[ltt-facilities]", &definitions_fops, defs, OPEN_FLAGS);
	if (fd < 0)
		ltt_definitions_close(defs);
	return fd;
}

static int get_status(struct ltt_trace *trace, struct ltt_status_ext __user *user_status)
{
	struct ltt_status_ext status;
	int size;

	size = ltt_args_read_grown(&status, sizeof(status.base), sizeof(status), user_status);
	if (size < 0)
		return size;
	ltt_lane_collect_channel(&trace->channel, false);
	ltt_trace_status(trace, &status);
	return ltt_args_write(user_status, &status, size);
}

static int get_rules(struct ltt_trace *trace, struct ltt_rules_args __user *user_args)
{
	struct ltt_rules_args args;
	const char *text;
	char *copy;
	int err;

	err = ltt_args_read(&args, sizeof(args), user_args);
	if (err)
		return err;
	copy = kmalloc(LTT_RULES_SIZE_MAX, GFP_KERNEL);
	if (!copy)
		return -ENOMEM;

	mutex_lock(&ltt_lock);
	text = ltt_rules_text(trace->subscriber.rules, &args.rules_size);
	memcpy(copy, text, args.rules_size);
	mutex_unlock(&ltt_lock);

	if (copy_to_user(ltt_user_pointer(args.rules), copy, args.rules_size))
		err = -EFAULT;
	kfree(copy);
	return err ?: ltt_args_write(user_args, &args, sizeof(args));
}

static int set_rules(struct ltt_trace *trace, const struct ltt_set_rules_args __user *from)
{
	struct ltt_set_rules_args args;

	return ltt_args_read(&args, sizeof(args), from) ?: ltt_control_set_rules(trace, &args);
}

static int get_cgroup(struct ltt_trace *trace, const struct ltt_cgroup_args __user *from)
{
	struct ltt_cgroup_args args;
	int err;

	err = ltt_args_read(&args, sizeof(args), from);
	if (err)
		return err;
	if (trace->scope.type != LTT_SCOPE_CGROUP)
		return -EINVAL;
	return ltt_cgroup_path_to_user(&trace->scope.cgroup, ltt_user_pointer(args.path),
				       args.path_size);
}

static int get_clock(struct ltt_trace *trace, struct ltt_clock_args __user *user_args)
{
	struct ltt_clock_args args;
	int err;

	err = ltt_args_read(&args, sizeof(args), user_args);
	if (err)
		return err;
	if (args.flags)
		return -EINVAL;
	ltt_trace_check_clock(trace, &args);
	return ltt_args_write(user_args, &args, sizeof(args));
}

static int flush(struct ltt_trace *trace, struct ltt_flush_args __user *user_args)
{
	struct ltt_flush_args args;
	int err;

	err = ltt_args_read(&args, sizeof(args), user_args);
	if (err)
		return err;
	if (args.flags)
		return -EINVAL;
	args.time = ktime_get_ns();
	ltt_lane_collect_channel(&trace->channel, true);
	return ltt_args_write(user_args, &args, sizeof(args));
}

static void stop(struct ltt_trace *trace)
{
	mutex_lock(&trace->stop_lock);
	if (trace->running) {
		/* The folder goes before the name is free for another. */
		ltt_debugfs_remove_trace(trace);
		ltt_control_stop(trace);
		/* The caller's file has a reference too, so our code stays. */
		if (trace->pins_module)
			module_put(THIS_MODULE);
	}
	mutex_unlock(&trace->stop_lock);
}

static long trace_ioctl(struct file *file, unsigned int command, unsigned long arg)
{
	struct ltt_trace *trace = file->private_data;
	void __user *args = (void __user *)arg;

	switch (command) {
	case LTT_IOC_STATUS:
		return get_status(trace, args);
	case LTT_IOC_RULES:
		return get_rules(trace, args);
	case LTT_IOC_SET_RULES:
		return set_rules(trace, args);
	case LTT_IOC_CGROUP:
		return get_cgroup(trace, args);
	case LTT_IOC_CLOCK:
		return get_clock(trace, args);
	case LTT_IOC_FLUSH:
		return flush(trace, args);
	case LTT_IOC_BUFFER:
		return open_buffer(trace, args);
	case LTT_IOC_FACILITIES:
		return open_definitions(trace);
	case LTT_IOC_STOP:
		stop(trace);
		return 0;
	default:
		return -ENOTTY;
	}
}

static __poll_t trace_poll(struct file *file, poll_table *table)
{
	struct ltt_trace *trace = file->private_data;
	__poll_t events = 0;

	poll_wait(file, &trace->channel.readers, table);
	/* Pairs with wq_has_sleeper() in close_packet(). */
	smp_mb();
	if (ltt_channel_is_closed(&trace->channel))
		events |= EPOLLHUP;
	if (ltt_channel_is_readable(&trace->channel))
		events |= EPOLLIN | EPOLLRDNORM;
	return events;
}

static int trace_release(struct inode *inode, struct file *file)
{
	ltt_trace_put(file->private_data);
	return 0;
}

static int recorder_release(struct inode *inode, struct file *file)
{
	stop(file->private_data);
	return trace_release(inode, file);
}

static const struct file_operations trace_fops = {
	.owner = THIS_MODULE,
	.unlocked_ioctl = trace_ioctl,
	.compat_ioctl = compat_ptr_ioctl,
	.poll = trace_poll,
	.release = trace_release,
};

/* The descriptor with which a trace that has no name ends. */
static const struct file_operations recorder_fops = {
	.owner = THIS_MODULE,
	.unlocked_ioctl = trace_ioctl,
	.compat_ioctl = compat_ptr_ioctl,
	.poll = trace_poll,
	.release = recorder_release,
};

/* Returns a reference to the trace that @fd stands for. */
static struct ltt_trace *get_from_fd(unsigned int fd)
{
	struct ltt_trace *trace = ERR_PTR(-EBADF);
	struct file *file = fget(fd);

	if (!file)
		return trace;
	if (file->f_op == &trace_fops || file->f_op == &recorder_fops)
		trace = ltt_trace_get(file->private_data);
	fput(file);
	return trace;
}

static struct ltt_trace *start(const struct ltt_start_args_ext *args)
{
	struct ltt_scope_request scope = {
		.type = args->base.scope,
		.target = args->base.target,
		.below = ltt_user_pointer(args->below),
		.privileged = ltt_caller_is_privileged(),
	};
	struct ltt_trace *model, *trace;

	if (scope.type != LTT_SCOPE_TRACE)
		return ltt_control_start(&args->base, &scope);

	model = get_from_fd(scope.target);
	if (IS_ERR(model))
		return model;
	scope.model = &model->scope;
	trace = ltt_control_start(&args->base, &scope);
	ltt_trace_put(model);
	return trace;
}

int ltt_trace_fd_start(const struct ltt_start_args_ext *args)
{
	struct ltt_trace *trace = start(args);
	const struct file_operations *fops = &recorder_fops;
	int fd;

	if (IS_ERR(trace))
		return PTR_ERR(trace);

	if (ltt_trace_is_named(trace)) {
		/* Or rmmod would throw away what a flight recorder has kept. */
		__module_get(THIS_MODULE);
		trace->pins_module = true;
		ltt_debugfs_add_trace(trace);
		fops = &trace_fops;
	}
	mutex_unlock(&trace->stop_lock);

	fd = anon_inode_getfd("[ltt-trace]", fops, trace, OPEN_FLAGS);
	if (fd < 0) {
		stop(trace);
		ltt_trace_put(trace);
	}
	return fd;
}

int ltt_trace_fd_open(const struct ltt_open_args *args)
{
	struct ltt_trace *trace = ltt_control_find(args);
	int fd;

	if (IS_ERR(trace))
		return PTR_ERR(trace);
	fd = anon_inode_getfd("[ltt-trace]", &trace_fops, trace, OPEN_FLAGS);
	if (fd < 0)
		ltt_trace_put(trace);
	return fd;
}
