// SPDX-License-Identifier: GPL-2.0
/* ltt: userspace tracing done by the kernel. See Documentation/architecture.rst. */
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/module.h>

#include "account.h"
#include "control.h"
#include "debugfs.h"
#include "descendants.h"
#include "device.h"
#include "facility.h"
#include "lane.h"
#include "lane_probes.h"
#include "lock.h"
#include "probe.h"
#include "sched_events.h"
#include "syscall.h"
#include "trace.h"

/* 32-bit and 64-bit programs must agree on these, now and in every later release. */
static_assert(sizeof(struct ltt_facility_info) == 4124);
static_assert(sizeof(struct ltt_register_args) == 16);
static_assert(sizeof(struct ltt_trace_args) == 24);
static_assert(sizeof(struct ltt_features) == 16);
static_assert(sizeof(struct ltt_register_typed_args) == 40);
static_assert(sizeof(struct ltt_piece) == 16);
static_assert(sizeof(struct ltt_gather_args) == 24);
static_assert(sizeof(struct ltt_lane) == 16);
static_assert(sizeof(struct ltt_lanes_args) == 24);
static_assert(sizeof(struct ltt_start_args) == 112);
static_assert(sizeof(struct ltt_start_args_ext) == 120);
static_assert(sizeof(struct ltt_open_args) == 80);
static_assert(sizeof(struct ltt_list_args) == 24);
static_assert(sizeof(struct ltt_status) == 152);
static_assert(sizeof(struct ltt_status_ext) == 160);
static_assert(sizeof(struct ltt_buffer_args) == 16);
static_assert(sizeof(struct ltt_flush_args) == 16);
static_assert(sizeof(struct ltt_rules_args) == 16);
static_assert(sizeof(struct ltt_set_rules_args) == 24);
static_assert(sizeof(struct ltt_cgroup_args) == 16);
static_assert(sizeof(struct ltt_clock_args) == 40);
static_assert(sizeof(struct ltt_packet) == 64);
static_assert(sizeof(struct ltt_record) == 12);
static_assert(sizeof(struct ltt_thread) == 48);
static_assert(sizeof(struct ltt_process_name) == 16);
static_assert(sizeof(struct ltt_trace_header) == 216);
static_assert(sizeof(struct ltt_definition) == 48);
static_assert(sizeof(struct ltt_sched_task) == 28);
static_assert(sizeof(struct ltt_sched_off_cpu) == 48);
static_assert(sizeof(struct ltt_sched_fork) == 8);
static_assert(sizeof(struct ltt_sched_exec) == 256);
static_assert(sizeof(struct ltt_sched_exit) == 8);
static_assert(LTT_PAYLOAD_MAX < 1U << LTT_RECORD_SIZE_BITS);
static_assert(LTT_EVENTS_MAX <= 1U << (32 - LTT_RECORD_SIZE_BITS));

DEFINE_MUTEX(ltt_lock);
DEFINE_MUTEX(ltt_turnstile);

static unsigned int boot_trace_kb;
module_param(boot_trace_kb, uint, 0444);
MODULE_PARM_DESC(boot_trace_kb,
		 "Start a flight recorder named \"boot\", with this many KiB per CPU");

/* Returns NULL if none is wanted. Unlike other named traces, it does not prevent rmmod. */
static struct ltt_trace *__init start_boot_trace(void)
{
	const struct ltt_start_args args = {
		.flags = LTT_START_LANES,
		.mode = LTT_MODE_OVERWRITE,
		.buffer_size = min_t(u64, (u64)boot_trace_kb * SZ_1K, U32_MAX),
		.name = "boot",
	};
	const struct ltt_scope_request scope = { .type = LTT_SCOPE_ALL, .privileged = true };
	struct ltt_trace *trace;

	if (!boot_trace_kb)
		return NULL;

	trace = ltt_control_start(&args, &scope);
	if (trace == ERR_PTR(-ERANGE))
		pr_err("boot_trace_kb must be from %d to %d\n", LTT_BUFFER_MIN / SZ_1K,
		       LTT_BUFFER_MAX / SZ_1K);
	else if (IS_ERR(trace))
		pr_err("cannot start the boot trace: %pe\n", trace);
	return trace;
}

/* Nothing has a descriptor, so all that can still be running is the boot trace. */
static void stop_boot_trace(void)
{
	struct ltt_trace *trace = list_first_entry_or_null(&ltt_traces, struct ltt_trace, node);

	if (!trace)
		return;
	ltt_trace_get(trace);
	mutex_lock(&trace->stop_lock);
	ltt_debugfs_remove_trace(trace);
	ltt_control_stop(trace);
	mutex_unlock(&trace->stop_lock);
	ltt_trace_put(trace);
}

static int __init ltt_init(void)
{
	struct ltt_trace *boot;
	int err;

	ltt_account_init();
	ltt_facility_init();
	ltt_ring_init();
	err = ltt_lane_init();
	if (err)
		return err;
	err = ltt_descendants_probes_init();
	if (err)
		goto err_lane;
	err = ltt_lane_probes_init();
	if (err)
		goto err_descendants;
	err = ltt_sched_events_init();
	if (err)
		goto err_lane_probes;
	ltt_debugfs_init();
	boot = start_boot_trace();
	err = PTR_ERR_OR_ZERO(boot);
	if (err)
		goto err_debugfs;

	/* Programs can come in from here on, so nothing after this may fail. */
	err = ltt_device_init();
	if (boot) {
		if (!err)
			ltt_debugfs_add_trace(boot);
		mutex_unlock(&boot->stop_lock);
		ltt_trace_put(boot);
	}
	if (err)
		goto err_boot;
	ltt_debugfs_add_files();
	ltt_syscall_init();
	return 0;

err_boot:
	stop_boot_trace();
err_debugfs:
	ltt_debugfs_exit();
	ltt_sched_events_exit();
err_lane_probes:
	ltt_lane_probes_exit();
err_descendants:
	ltt_descendants_probes_exit();
err_lane:
	ltt_probes_synchronize();
	ltt_lane_exit();
	ltt_account_exit();
	return err;
}

static void __exit ltt_exit(void)
{
	ltt_syscall_exit();
	ltt_device_exit();
	stop_boot_trace();
	ltt_debugfs_exit();
	ltt_sched_events_exit();
	ltt_lane_probes_exit();
	ltt_descendants_probes_exit();
	ltt_probes_synchronize();
	ltt_lane_exit();
	ltt_account_exit();
}

module_init(ltt_init);
module_exit(ltt_exit);

MODULE_DESCRIPTION("Userspace tracing done by the kernel");
MODULE_LICENSE("GPL");
