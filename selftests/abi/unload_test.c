// SPDX-License-Identifier: GPL-2.0
/* Unloading the module: refused while it is in use, and safe at any moment. */
#include <linux/userfaultfd.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>

#include "harness.h"

/* clang-format off */
FIXTURE(module) {};
FIXTURE(stub) {};
FIXTURE_VARIANT(stub) {};
FIXTURE_VARIANT_ADD(stub, syscall) {};
/* clang-format on */

static void reload_module(void)
{
	close_device();
	unload_module();
	must_eq(0, load_module(""));
}

FIXTURE_SETUP(module)
{
}

FIXTURE_TEARDOWN(module)
{
	reload_module();
}

FIXTURE_SETUP(stub)
{
	way_in = BY_SYSCALL;
}

FIXTURE_TEARDOWN(stub)
{
	reload_module();
}

static long act_close_device(long unused)
{
	close_device();
	return unused;
}

TEST_F(module, is_kept_by_a_holder_with_no_descriptor)
{
	struct puppet holder = puppet_start();

	puppet_do(holder, act_hold, 0);
	puppet_do(holder, act_close_device, 0);
	ASSERT_EQ(-EWOULDBLOCK, unload_module());
	puppet_end(holder);
	ASSERT_EQ(0, unload_module());
	ASSERT_EQ(-1, access(LTT_DEVICE_PATH, F_OK));
	ASSERT_EQ(-1, access(DEBUGFS, F_OK));
}

TEST_F(module, is_kept_by_a_named_trace_and_by_a_reader)
{
	struct ltt_start_args args = make_start(LTT_SCOPE_ALL, 0);
	int trace, buffer;

	strcpy(args.name, "flight");
	close(start(args));
	close_device();
	ASSERT_EQ(-EWOULDBLOCK, unload_module());

	trace = call_open("flight", 0, 0);
	buffer = call_buffer(trace, 0, LTT_READ_DRAIN);
	stop(trace);
	close(trace);
	close_device();
	ASSERT_EQ(-EWOULDBLOCK, unload_module());
	close(buffer);
	ASSERT_EQ(0, unload_module());
}

TEST_F(module, boot_trace_records_everything_and_does_not_keep_it)
{
	struct ltt_status status;
	int trace;

	ASSERT_EQ(0, unload_module());
	ASSERT_EQ(-ERANGE, load_module("boot_trace_kb=15"));
	ASSERT_EQ(-ERANGE, load_module("boot_trace_kb=4194320"));
	ASSERT_EQ(0, load_module("boot_trace_kb=64"));
	act_write_from_child(0);

	trace = call_open("boot", 0, 0);
	status = get_status(trace);
	ASSERT_EQ(LTT_MODE_OVERWRITE, status.mode);
	ASSERT_EQ(64 << 10, status.buffer_size);
	ASSERT_EQ(1, status.counts.buffered);
	close(trace);
	close_device();
	ASSERT_EQ(0, unload_module());
}

TEST_F(stub, calls_give_enosys_without_the_module)
{
	struct ltt_facility_info info = make_info("absent");
	uint32_t id;

	ASSERT_EQ(0, unload_module());
	ASSERT_EQ(-ENOSYS, call_register(&info, &id));
	ASSERT_EQ(-ENOSYS, write_number(1, 0));
	ASSERT_EQ(0, load_module(""));
	ASSERT_EQ(-EBADF, write_number(1, 0));
}

static void *write_from(void *payload)
{
	must_eq(-EBADF, call_trace(1, 0, payload, 4));
	return NULL;
}

TEST_F(stub, unloading_waits_for_a_call)
{
	int faults = syscall(SYS_userfaultfd, O_CLOEXEC);
	void *page = mmap(NULL, getpagesize(), PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	struct uffdio_range range = { (uintptr_t)page, getpagesize() };
	struct uffdio_register watch = { .range = range, .mode = UFFDIO_REGISTER_MODE_MISSING };
	struct uffd_msg message;
	pthread_t writer;
	pid_t unloader;

	ASSERT_EQ(0, ioctl(faults, UFFDIO_API, &(struct uffdio_api){ .api = UFFD_API }));
	ASSERT_EQ(0, ioctl(faults, UFFDIO_REGISTER, &watch));
	ASSERT_EQ(0, pthread_create(&writer, NULL, write_from, page));
	ASSERT_EQ(sizeof(message), read(faults, &message, sizeof(message)));

	/* The writer is now asleep inside the module. */
	unloader = spawn();
	if (!unloader)
		leave(unload_module());
	eventually(write_number(1, 0) == -ENOSYS);
	/* Had it not waited, it would have got as far as removing the device. */
	eventually(strchr("DZ", process_state(unloader)));
	ASSERT_EQ(0, access(LTT_DEVICE_PATH, F_OK));
	ASSERT_EQ(0, waitpid(unloader, NULL, WNOHANG));

	ASSERT_EQ(0, ioctl(faults, UFFDIO_ZEROPAGE, &(struct uffdio_zeropage){ .range = range }));
	pthread_join(writer, NULL);
	ASSERT_EQ(0, wait_for(unloader));
}

static __attribute__((noreturn)) void call_until(const atomic_bool *done)
{
	struct ltt_facility_info info = make_info("racing");
	uint32_t id = 0;

	while (!*done) {
		pid_t child = spawn();
		int err;

		if (!child) {
			err = call_register(&info, &id);
			leave(err ? err != -ENOSYS : write_number(id, 0));
		}
		must_eq(0, wait_for(child));
		for (int i = 0; i < 2000; i++) {
			err = write_number(1, 0);
			must(err == -EBADF || err == -ENOSYS);
		}
	}
	_exit(0);
}

TEST_F(stub, unloading_races_with_callers)
{
	atomic_bool *done = shared_memory(sizeof(*done));
	pid_t caller = spawn();

	if (!caller)
		call_until(done);
	for (int i = 0; i < 15; i++) {
		eventually(!unload_module());
		must_eq(0, load_module(""));
	}
	*done = true;
	ASSERT_EQ(0, wait_for(caller));
}
