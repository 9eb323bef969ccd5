// SPDX-License-Identifier: GPL-2.0
/* /dev/ltt. An open file has no state: all depends on who makes the call. */
#include <linux/fs.h>
#include <linux/ltt_format.h>
#include <linux/miscdevice.h>
#include <linux/module.h>

#include "compat.h"
#include "device.h"
#include "emit.h"
#include "lane_map.h"
#include "register.h"
#include "syscall.h"
#include "trace_fd.h"
#include "uaccess.h"

static long register_generic(const struct ltt_register_args __user *from)
{
	struct ltt_register_args args;

	if (copy_from_user(&args, from, sizeof(args)))
		return -EFAULT;
	return ltt_register_generic(ltt_user_pointer(args.info), ltt_user_pointer(args.fac_id));
}

static long register_typed(struct ltt_register_typed_args __user *user_args)
{
	struct ltt_register_typed_args args;
	int err;

	err = ltt_args_read(&args, sizeof(args), user_args);
	if (err)
		return err;
	if (!ltt_user_is_writable(user_args, sizeof(args)))
		return -EFAULT;
	return ltt_register_typed(&args) ?: ltt_args_write(user_args, &args, sizeof(args));
}

static long get_features(struct ltt_features __user *user_features)
{
	struct ltt_features features;
	int err;

	err = ltt_args_read(&features, sizeof(features), user_features);
	if (err)
		return err;

	features.flags = LTT_FEATURE_CGROUP_PATHS | LTT_FEATURE_CGROUP_BELOW |
			 LTT_FEATURE_SET_RULES;
	if (ltt_syscall_is_usable())
		features.flags |= LTT_FEATURE_SYSCALLS;
	if (IS_ENABLED(CONFIG_TRACEPOINTS))
		features.flags |= LTT_FEATURE_FOLLOWS_ORPHANS | LTT_FEATURE_SCHED;
	if (LTT_HAVE_LANES)
		features.flags |= LTT_FEATURE_LANES;
	features.format_version = LTT_FORMAT_VERSION;
	features.num_cpus = nr_cpu_ids;
	return ltt_args_write(user_features, &features, sizeof(features));
}

static long map_lanes(struct ltt_lanes_args __user *user_args)
{
	struct ltt_lanes_args args;
	int err;

	err = ltt_args_read(&args, sizeof(args), user_args);
	if (err)
		return err;
	return ltt_lane_map_create(&args) ?: ltt_args_write(user_args, &args, sizeof(args));
}

static long gather(const struct ltt_gather_args __user *from)
{
	struct ltt_gather_args args;

	return ltt_args_read(&args, sizeof(args), from) ?: ltt_emit_gather(&args);
}

static long start_trace(const struct ltt_start_args_ext __user *from)
{
	struct ltt_start_args_ext args;
	int size = ltt_args_read_grown(&args, sizeof(args.base), sizeof(args), from);

	return size < 0 ? size : ltt_trace_fd_start(&args);
}

static long open_trace(const struct ltt_open_args __user *from)
{
	struct ltt_open_args args;

	return ltt_args_read(&args, sizeof(args), from) ?: ltt_trace_fd_open(&args);
}

static long list_facility(const struct ltt_list_args __user *from)
{
	struct ltt_list_args args;

	return ltt_args_read(&args, sizeof(args), from) ?: ltt_register_list(&args);
}

/* Kept apart, so that an event does not pay for this stack frame. */
static noinline long other_ioctl(unsigned int command, void __user *from)
{
	if (_IOC(_IOC_DIR(command), 0, 0, _IOC_SIZE(command)) == LTT_IOC_HINT)
		command &= ~LTT_IOC_HINT;

	switch (command) {
	case LTT_IOC_REGISTER:
		return register_generic(from);
	case LTT_IOC_FEATURES:
		return get_features(from);
	case LTT_IOC_REGISTER_TYPED:
		return register_typed(from);
	case LTT_IOC_GATHER:
		return gather(from);
	case LTT_IOC_START:
		return start_trace(from);
	case LTT_IOC_OPEN:
		return open_trace(from);
	case LTT_IOC_LIST:
		return list_facility(from);
	case LTT_IOC_LANES:
		return map_lanes(from);
	default:
		return -ENOTTY;
	}
}

static long device_ioctl(struct file *file, unsigned int command, unsigned long arg)
{
	if (likely(command == LTT_IOC_TRACE))
		return ltt_emit_args((const struct ltt_trace_args __user *)arg);
	return other_ioctl(command, (void __user *)arg);
}

static const struct file_operations device_fops = {
	.owner = THIS_MODULE,
	.open = nonseekable_open,
	.unlocked_ioctl = device_ioctl,
	.compat_ioctl = compat_ptr_ioctl,
};

static struct miscdevice device = {
	.minor = MISC_DYNAMIC_MINOR,
	.name = "ltt",
	.fops = &device_fops,
	.mode = 0666,
};

int __init ltt_device_init(void)
{
	return misc_register(&device);
}

void ltt_device_exit(void)
{
	misc_deregister(&device);
}
