// SPDX-License-Identifier: GPL-2.0
/* Starting and naming traces, their debugfs folders, and how long they keep a facility. */
#include <dirent.h>
#include <sys/stat.h>
#include <sys/timex.h>
#include <time.h>

#include "harness.h"

static int start_named(const char *name)
{
	struct ltt_start_args args = make_start_self(LTT_MODE_OVERWRITE, LTT_BUFFER_MIN);

	memcpy(args.name, name, strnlen(name, sizeof(args.name)));
	return call_start(&args);
}

TEST(bad_settings_are_refused)
{
	static const struct {
		size_t offset;
		uint32_t value;
		int err;
	} faults[] = {
#define FAULT(member, value, err) { offsetof(struct ltt_start_args, member), value, -(err) }
		FAULT(size, 8, EINVAL),
		FAULT(flags, 2, EINVAL),
		FAULT(level, LTT_LEVEL_INFO, EINVAL),
		FAULT(reserved, 1, EINVAL),
		FAULT(scope, LTT_SCOPE_TRACE + 1, EINVAL),
		FAULT(scope, LTT_SCOPE_ALL, EINVAL),
		FAULT(mode, LTT_MODE_BLOCK + 1, EINVAL),
		FAULT(target, INT32_MAX, ESRCH),
		FAULT(target, 0, ESRCH),
		FAULT(buffer_size, LTT_BUFFER_MIN - 1, ERANGE),
		FAULT(buffer_size, LTT_BUFFER_MAX + 1, ERANGE),
		FAULT(block_ms, LTT_BLOCK_MS_MAX + 1, ERANGE),
	};
	struct ltt_start_args args;
	char name[LTT_TRACE_NAME_MAX];

	for (size_t i = 0; i < ARRAY_SIZE(faults); i++) {
		args = make_start_self(LTT_MODE_DISCARD, 0);
		memcpy((char *)&args + faults[i].offset, &faults[i].value, sizeof(uint32_t));
		EXPECT_EQ(faults[i].err, call_start(&args)) TH_LOG("fault %zu", i);
	}
	args = make_start(LTT_SCOPE_CGROUP, open("/", O_RDONLY));
	ASSERT_EQ(-EBADF, call_start(&args));
	args = make_start(LTT_SCOPE_USER, -1);
	ASSERT_EQ(-EINVAL, call_start(&args));

	ASSERT_EQ(-EINVAL, start_named(".."));
	ASSERT_EQ(-EINVAL, start_named("a/b"));
	ASSERT_EQ(-EINVAL, start_named("a@1"));
	ASSERT_EQ(-EINVAL, start_named("\xe9"));
	ASSERT_EQ(-EINVAL, start_named(memset(name, 'n', sizeof(name))));
}

TEST(status_and_header_give_the_settings)
{
	uint64_t before = now_ns();
	int trace = start(make_start_self(LTT_MODE_BLOCK, (1 << 20) + 5000));
	struct ltt_status status = get_status(trace);
	struct ltt_trace_header header;
	char hostname[sizeof(header.hostname)];
	struct timespec wall;
	uint64_t wall_ns;

	ASSERT_EQ(LTT_SCOPE_PROCESS, status.scope);
	ASSERT_EQ(getpid(), status.target);
	ASSERT_EQ(LTT_MODE_BLOCK, status.mode);
	ASSERT_EQ(1 << 20, status.buffer_size);
	ASSERT_EQ(LTT_PACKET_MAX, status.packet_size);
	ASSERT_EQ(0, status.flags);
	ASSERT_EQ(LTT_BUFFER_DEFAULT, get_status(start(make_start_self(0, 0))).buffer_size);

	ASSERT_EQ(sizeof(header),
		  read(call_ioctl(trace, LTT_IOC_FACILITIES, NULL), &header, sizeof(header)));
	ASSERT_EQ(LTT_TRACE_MAGIC, header.magic);
	ASSERT_EQ(LTT_MODE_BLOCK, header.mode);
	ASSERT_EQ(getpid(), header.recorder.pid);
	ASSERT_GE(header.time_start, before);
	ASSERT_LE(header.time_start, now_ns());
	before = now_ns();
	ASSERT_EQ(0, clock_gettime(CLOCK_REALTIME, &wall));
	wall_ns = wall.tv_sec * 1000000000ULL + wall.tv_nsec;
	ASSERT_LE(before + header.clock_offset, wall_ns);
	ASSERT_GE(now_ns() + header.clock_offset, wall_ns);
	gethostname(hostname, sizeof(hostname));
	ASSERT_STREQ(hostname, header.hostname);
}

TEST(rules_come_back_as_they_were_given)
{
	struct ltt_start_args start_args = make_start_self(LTT_MODE_DISCARD, 0);
	char rules[LTT_RULES_SIZE_MAX];
	struct ltt_rules_args args = { sizeof(args), 77, (uintptr_t)rules };
	int trace;

	ASSERT_EQ(0, call_ioctl(start(start_args), LTT_IOC_RULES, &args));
	ASSERT_EQ(0, args.rules_size);

	set_rules(&start_args, "+a:* -a:[xy]");
	trace = start(start_args);
	ASSERT_EQ(0, call_ioctl(trace, LTT_IOC_RULES, &args));
	ASSERT_EQ(start_args.rules_size, args.rules_size);
	ASSERT_EQ(0, memcmp(rules, "+a:*\0-a:[xy]", args.rules_size));

	args.rules = (uintptr_t)bad_address() - 1;
	ASSERT_EQ(-EFAULT, call_ioctl(trace, LTT_IOC_RULES, &args));
}

static int step_wall_clock(long seconds)
{
	return adjtimex(&(struct timex){ .modes = ADJ_SETOFFSET, .time.tv_sec = seconds });
}

TEST(a_jump_of_the_wall_clock_is_told)
{
	int trace = start(make_start_self(LTT_MODE_DISCARD, 0));
	struct ltt_clock_args args = { .size = sizeof(args) }, again = args;
	uint64_t before = now_ns(), after;

	ASSERT_EQ(0, call_ioctl(trace, LTT_IOC_CLOCK, &args));
	ASSERT_EQ(0, args.until);

	ASSERT_LE(0, step_wall_clock(5));
	after = now_ns();
	EXPECT_EQ(0, call_ioctl(trace, LTT_IOC_CLOCK, &args));
	EXPECT_EQ(0, call_ioctl(trace, LTT_IOC_CLOCK, &again));
	ASSERT_LE(0, step_wall_clock(-5));
	ASSERT_EQ(5000000000LL, args.after - args.before);
	ASSERT_LE(before, args.since);
	ASSERT_LT(args.since, after);
	ASSERT_LE(after, args.until);
	ASSERT_EQ(0, memcmp(&args, &again, sizeof(args)));

	args.flags = 1;
	ASSERT_EQ(-EINVAL, call_ioctl(trace, LTT_IOC_CLOCK, &args));
}

TEST(unnamed_trace_ends_with_the_recorders_descriptor)
{
	int trace = start(make_start_self(LTT_MODE_DISCARD, LTT_BUFFER_MIN));
	uint64_t trace_id = get_status(trace).id;
	int other = call_open("", trace_id - 1, LTT_OPEN_NEXT);

	ASSERT_EQ(trace_id, get_status(other).id);
	ASSERT_EQ(-ENOENT, call_open("", trace_id, LTT_OPEN_NEXT));
	close(call_open("", trace_id, 0));
	ASSERT_EQ(0, act_write(1));

	close(trace);
	ASSERT_EQ(0, act_write(2));
	ASSERT_EQ(-ENOENT, call_open("", trace_id, 0));
	ASSERT_EQ(LTT_STATUS_STOPPED, get_status(other).flags);
	ASSERT_EQ(1, drain(other)->count);
}

TEST(named_trace_stays_until_stopped)
{
	int trace;

	close(start_named("Kept_1.a-b"));
	ASSERT_EQ(0, act_write(1));
	EXPECT_EQ(-EEXIST, start_named("Kept_1.a-b"));

	trace = call_open("Kept_1.a-b", 0, 0);
	stop(trace);
	stop(trace);
	ASSERT_STREQ("Kept_1.a-b", get_status(trace).name);
	ASSERT_EQ(1, drain(trace)->count);
	ASSERT_EQ(-ENOENT, call_open("Kept_1.a-b", 0, 0));
	ASSERT_EQ(-1, access(DEBUGFS "/traces/Kept_1.a-b", F_OK));
	stop(start_named("Kept_1.a-b"));
}

TEST(folder_is_a_raw_trace)
{
	int trace = start_named("folder");
	struct puppet writer = puppet_start();
	uint32_t id = puppet_do(writer, act_hold, 0);
	DIR *folder = opendir(DEBUGFS "/traces/folder");
	const struct dirent *entry;
	bool described = false;
	struct log log = {};
	int late;

	for (int i = 0; i < 10; i++)
		puppet_do(writer, act_write, i);
	puppet_end(writer);
	EXPECT_EQ(10, read_number(DEBUGFS "/traces/folder/stats", "buffered="));

	/* As busybox copies it: the definitions come last. */
	while ((entry = readdir(folder))) {
		int fd = openat(dirfd(folder), entry->d_name, O_RDONLY);

		if (!strncmp(entry->d_name, "cpu", 3)) {
			EXPECT_FALSE(described);
			log_read(&log, fd);
		} else if (!strcmp(entry->d_name, "facilities")) {
			EXPECT_EQ(0, facility_refs(id));
			described = catalog_has(fd, id);
		}
		close(fd);
	}
	EXPECT_EQ(10, log.count);
	EXPECT_TRUE(described);
	EXPECT_EQ(10, read_number(DEBUGFS "/traces/folder/stats", "read="));
	EXPECT_EQ(GONE, facility_refs(id));

	act_write(0);
	late = open(DEBUGFS "/traces/folder/facilities", O_RDONLY);
	stop(trace);
	close(trace);
	ASSERT_EQ(-1, read(late, &id, sizeof(id)));
}

/* Returns the id of a facility that a child has used on CPU 0 and left. */
static uint32_t leave_facility(bool written)
{
	struct puppet writer;
	uint32_t id;

	pin_to_cpu(0);
	writer = puppet_start();
	id = puppet_do(writer, act_hold, 0);
	if (written)
		puppet_do(writer, act_write, 0);
	puppet_end(writer);
	return id;
}

TEST(facility_that_wrote_nothing_goes_at_once)
{
	int trace = start(make_start_self(LTT_MODE_DISCARD, LTT_BUFFER_MIN));
	int catalog = call_ioctl(trace, LTT_IOC_FACILITIES, NULL);
	uint32_t id = leave_facility(false);

	ASSERT_EQ(GONE, facility_refs(id));
	ASSERT_FALSE(catalog_has(catalog, id));
}

TEST(facility_stays_until_every_reader_has_it)
{
	int trace = start(make_start_self(LTT_MODE_DISCARD, LTT_BUFFER_MIN));
	int catalog = call_ioctl(trace, LTT_IOC_FACILITIES, NULL);
	uint32_t id;

	ASSERT_FALSE(catalog_has(catalog, 0));
	id = leave_facility(true);
	ASSERT_TRUE(trace_describes(trace, id));
	ASSERT_EQ(0, facility_refs(id));
	ASSERT_EQ(id, leave_facility(true));
	ASSERT_EQ(2, drain(trace)->count);
	ASSERT_EQ(0, facility_refs(id));
	ASSERT_TRUE(trace_describes(trace, id));
	ASSERT_TRUE(catalog_has(catalog, id));
	ASSERT_EQ(GONE, facility_refs(id));
}

TEST(reader_by_descriptor_does_not_spoil_a_copy_from_debugfs)
{
	int trace = start_named("copied");
	uint32_t id = leave_facility(true);
	struct log log = {};

	log_read(&log, open(DEBUGFS "/traces/copied/cpu0", O_RDONLY));
	EXPECT_EQ(1, log.count);
	EXPECT_TRUE(trace_describes(trace, id));
	EXPECT_TRUE(catalog_has(open(DEBUGFS "/traces/copied/facilities", O_RDONLY), id));
	stop(trace);
}

TEST(trace_has_16_readers_of_definitions_at_most)
{
	int trace = start(make_start_self(LTT_MODE_DISCARD, LTT_BUFFER_MIN));
	int catalog = -1;

	for (int i = 0; i < 16; i++)
		catalog = call_ioctl(trace, LTT_IOC_FACILITIES, NULL);
	ASSERT_EQ(-EBUSY, call_ioctl(trace, LTT_IOC_FACILITIES, NULL));
	ASSERT_EQ(0, close(catalog));
	ASSERT_GE(call_ioctl(trace, LTT_IOC_FACILITIES, NULL), 0);
}

TEST(facility_goes_with_its_trace)
{
	int trace = start(make_start_self(LTT_MODE_DISCARD, LTT_BUFFER_MIN));
	uint32_t id = leave_facility(true);

	stop(trace);
	ASSERT_TRUE(trace_describes(trace, id));
	close(trace);
	ASSERT_EQ(GONE, facility_refs(id));
}

TEST(overwritten_facility_goes_unless_a_snapshot_has_it)
{
	int trace = start(make_start_self(LTT_MODE_OVERWRITE, LTT_BUFFER_MIN));
	uint32_t id = leave_facility(true), flood = hold("flood");
	int snapshot = call_buffer(trace, 0, LTT_READ_SNAPSHOT);

	for (int i = 0; i < 2000; i++)
		write_number(flood, i);
	ASSERT_EQ(0, facility_refs(id));
	ASSERT_TRUE(trace_describes(trace, id));
	close(snapshot);
	ASSERT_EQ(GONE, facility_refs(id));
}

TEST(the_schedulers_events_need_tracepoints)
{
	struct ltt_start_args args = make_start(LTT_SCOPE_ALL, 0);
	uint32_t features = get_features().flags;
	int trace;

	args.flags = LTT_START_SCHED;
	trace = call_start(&args);
	ASSERT_EQ(!(features & LTT_FEATURE_FOLLOWS_ORPHANS), !(features & LTT_FEATURE_SCHED));
	ASSERT_EQ(features & LTT_FEATURE_SCHED ? 0 : -EOPNOTSUPP, trace < 0 ? trace : 0);
}
