// SPDX-License-Identifier: GPL-2.0
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>

#include "calls.h"
#include "must.h"

enum way_in way_in;
static int device = -1;

int call_ioctl(int fd, unsigned int request, const void *args)
{
	int ret = ioctl(fd, request, args);

	return ret < 0 ? -errno : ret;
}

int call_device(unsigned int request, const void *args)
{
	if (device < 0)
		device = open(LTT_DEVICE_PATH, O_RDWR | O_CLOEXEC);
	must(device >= 0);
	return call_ioctl(device, request, args);
}

void close_device(void)
{
	close(device);
	device = -1;
}

struct ltt_features get_features(void)
{
	struct ltt_features features = { .size = sizeof(features) };

	must_eq(0, call_device(LTT_IOC_FEATURES, &features));
	return features;
}

bool has_syscalls(void)
{
	return get_features().flags & LTT_FEATURE_SYSCALLS;
}

struct ltt_facility_info make_info(const char *name)
{
	/* The same sizes in every build, so that the tests can change each of them. */
	struct ltt_facility_info info = {
		.num_events = NUM_EVENTS,
		.int_size = 4,
		.long_size = 4,
		.pointer_size = 4,
		.size_t_size = 4,
	};

	strcpy(info.name, name);
	return info;
}

int call_register(const struct ltt_facility_info *info, uint32_t *id)
{
	struct ltt_register_args args = { (uintptr_t)info, (uintptr_t)id };

	if (way_in == BY_SYSCALL)
		return syscall(LTT_NR_REGISTER_GENERIC, info, id) ? -errno : 0;
	return call_device(LTT_IOC_REGISTER, &args);
}

int call_trace(uint32_t id, uint32_t event, const void *data, size_t size)
{
	struct ltt_trace_args args = { id, event, (uintptr_t)data, size };

	if (way_in == BY_SYSCALL)
		return syscall(LTT_NR_TRACE_GENERIC, id, event, data, size) ? -errno : 0;
	return call_device(LTT_IOC_TRACE, &args);
}

int error_not_held(void)
{
	return way_in == BY_SYSCALL ? -EBADF : -ENOKEY;
}

uint32_t hold(const char *name)
{
	struct ltt_facility_info info = make_info(name);
	uint32_t id = 0;

	must_eq(0, call_register(&info, &id));
	must(id);
	return id;
}

int write_number(uint32_t id, uint32_t number)
{
	return call_trace(id, 0, &number, sizeof(number));
}

/* Adds an event with no fields. */
void schema_add(struct schema *schema, const char *name, enum ltt_level level)
{
	struct ltt_schema_event event = {
		.size = sizeof(event) +
			(strlen(name) + LTT_ALIGNMENT) / LTT_ALIGNMENT * LTT_ALIGNMENT,
		.level = level,
	};
	uint8_t *at = schema->bytes + schema->size;

	memset(at, 0, event.size);
	memcpy(at, &event, sizeof(event));
	strcpy((char *)at + sizeof(event), name);
	schema->size += event.size;
	schema->num_events++;
}

int call_register_flags(const char *name, const struct schema *schema, uint32_t flags,
			struct typed *typed)
{
	struct ltt_facility_info info = make_info(name);
	struct ltt_register_typed_args args = {
		.size = sizeof(args),
		.flags = flags,
		.info = (uintptr_t)&info,
		.schema = (uintptr_t)schema->bytes,
		.schema_size = schema->size,
	};
	int ret;

	info.num_events = schema->num_events;
	ret = call_device(LTT_IOC_REGISTER_TYPED, &args);
	*typed = (struct typed){ args.fac_id, (const uint8_t *)(uintptr_t)args.enable };
	return ret;
}

int call_register_typed(const char *name, const struct schema *schema, struct typed *typed)
{
	return call_register_flags(name, schema, 0, typed);
}

/* Registers the addition "added", whose one event is called by @number. */
int call_add(unsigned int number, struct typed *typed)
{
	static struct schema schema;
	char name[16];

	schema.num_events = schema.size = 0;
	sprintf(name, "e%06u", number);
	schema_add(&schema, name, LTT_LEVEL_DEBUG);
	return call_register_flags("added", &schema, LTT_REGISTER_ADDITION, typed);
}

/* @events are names with spaces between. Each one's level is its id. */
struct typed hold_typed(const char *name, const char *events)
{
	static struct schema schema;
	char *copy = strdup(events);
	struct typed typed;

	schema.num_events = 0;
	schema.size = 0;
	for (char *rest = copy; rest;)
		schema_add(&schema, strsep(&rest, " "), schema.num_events);
	free(copy);
	must_eq(0, call_register_typed(name, &schema, &typed));
	return typed;
}

/* With small buffers, which an emulator clears sooner. */
struct ltt_start_args make_start(enum ltt_scope_type scope, uint32_t target)
{
	return (struct ltt_start_args){
		.size = sizeof(struct ltt_start_args),
		.scope = scope,
		.target = target,
		.buffer_size = 64 << 10,
	};
}

struct ltt_start_args make_start_self(enum ltt_mode mode, uint32_t buffer_size)
{
	struct ltt_start_args args = make_start(LTT_SCOPE_PROCESS, getpid());

	args.mode = mode;
	args.buffer_size = buffer_size;
	return args;
}

/* @words are rules with spaces between. They last until the next call. */
void set_rules(struct ltt_start_args *args, const char *words)
{
	static char rules[2 * LTT_RULES_SIZE_MAX];

	strcpy(rules, words);
	for (char *space = rules; (space = strchr(space, ' '));)
		*space++ = '\0';
	args->rules = (uintptr_t)rules;
	args->rules_size = *words ? strlen(words) + 1 : 0;
}

int call_set_rules(int trace, const char *words)
{
	struct ltt_set_rules_args args = { .size = sizeof(args) };
	struct ltt_start_args parsed;

	set_rules(&parsed, words);
	args.rules = parsed.rules;
	args.rules_size = parsed.rules_size;
	return call_ioctl(trace, LTT_IOC_SET_RULES, &args);
}

int call_start(const struct ltt_start_args *args)
{
	return call_device(LTT_IOC_START, args);
}

int start(struct ltt_start_args args)
{
	int trace = call_start(&args);

	must(trace >= 0);
	return trace;
}

int call_open(const char *name, uint64_t id, uint32_t flags)
{
	struct ltt_open_args args = { .size = sizeof(args), .flags = flags, .id = id };

	strcpy(args.name, name);
	return call_device(LTT_IOC_OPEN, &args);
}

void stop(int trace)
{
	must_eq(0, call_ioctl(trace, LTT_IOC_STOP, NULL));
}

struct ltt_status get_status(int trace)
{
	struct ltt_status status = { .size = sizeof(status) };

	must_eq(0, call_ioctl(trace, LTT_IOC_STATUS, &status));
	return status;
}

/* The calls that the trace has matched. */
uint64_t count_all(int trace)
{
	struct ltt_counts counts = get_status(trace).counts;

	return counts.read + counts.buffered + counts.overwritten + counts.discarded;
}

uint64_t flush(int trace)
{
	struct ltt_flush_args args = { .size = sizeof(args) };

	must_eq(0, call_ioctl(trace, LTT_IOC_FLUSH, &args));
	return args.time;
}

int call_buffer(int trace, uint32_t cpu, enum ltt_read_mode mode)
{
	struct ltt_buffer_args args = { .size = sizeof(args), .cpu = cpu, .read_mode = mode };

	return call_ioctl(trace, LTT_IOC_BUFFER, &args);
}
