// SPDX-License-Identifier: GPL-2.0
/* Events whose bytes the program lays out itself, truthfully or not. */
#include <errno.h>
#include <fcntl.h>
#include <linux/ltt_format.h>
#include <ltt/ltt.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "scenario.h"

struct one_field_schema {
	struct ltt_schema_event event;
	char event_name[4];
	struct ltt_schema_field field;
	char field_name[4];
};

static struct ltt_facility_info info = {
	.name = "raw",
	.num_events = 4,
	.int_size = sizeof(int),
	.long_size = sizeof(long),
	.pointer_size = sizeof(void *),
	.size_t_size = sizeof(size_t),
};

static uint32_t register_untyped(void)
{
	uint32_t id;

	if (ltt_register_generic(&info, &id))
		err(EXIT_FAILURE, "ltt_register_generic");
	return id;
}

static void trace(uint32_t id, uint32_t event, const void *data, size_t size)
{
	if (ltt_trace_generic(id, event, data, size))
		err(EXIT_FAILURE, "ltt_trace_generic");
}

/* Prints its pid. */
static void bytes(void)
{
	uint32_t id = register_untyped();

	printf("%d\n", getpid());
	trace(id, 3, "\x01\x00\xff", 3);
	trace(id, 0, NULL, 0);
	trace(id, 3, "abc", 3);
}

/* sizes FROM TO: prints each size that was accepted, or "lost" */
static void sizes(void)
{
	static uint8_t payload[LTT_PAYLOAD_MAX];
	uint32_t id = register_untyped();

	for (size_t size = first; size <= second && size <= sizeof(payload); size++) {
		memset(payload, size % 256, size);
		if (!ltt_trace_generic(id, 0, payload, size))
			printf("%zu\n", size);
		else if (errno == ENOBUFS)
			puts("lost");
		else
			err(EXIT_FAILURE, "%zu bytes", size);
	}
}

static uint32_t register_lie(enum ltt_field_type type, int width, enum ltt_field_shape shape)
{
	struct one_field_schema schema = {
		.event = { .size = sizeof(schema), .num_fields = 1 },
		.event_name = "lie",
		.field = { sizeof(schema.field) + sizeof(schema.field_name), type, width, shape },
		.field_name = "x",
	};
	struct ltt_register_typed_args args = {
		.size = sizeof(args),
		.info = (uintptr_t)&info,
		.schema = (uintptr_t)&schema,
		.schema_size = sizeof(schema),
	};
	int device = open(LTT_DEVICE_PATH, O_RDWR);

	if (device < 0 || ioctl(device, LTT_IOC_REGISTER_TYPED, &args))
		err(EXIT_FAILURE, "cannot register");
	close(device);
	return args.fac_id;
}

/* Six lies, under the name of an honest program's facility, and then the truth */
static void lie(void)
{
	uint32_t number;

	strcpy(info.name, "test");
	info.num_events = 1;
	number = register_lie(LTT_FIELD_UNSIGNED, 2, LTT_SHAPE_SCALAR);
	trace(number, 0, "a", 1);
	trace(number, 0, "abc", 3);
	trace(register_lie(LTT_FIELD_TEXT, 1, LTT_SHAPE_SCALAR), 0, "ab", 2);
	trace(register_lie(LTT_FIELD_SIGNED, 8, LTT_SHAPE_SEQUENCE), 0, "\x7f\x7f\x7f\x7f", 4);
	trace(register_lie(LTT_FIELD_FLOAT, 16, LTT_SHAPE_SCALAR), 0, "a", 1);
	trace(register_lie(99, 1, LTT_SHAPE_SCALAR), 0, "a", 1);
	trace(number, 0, "\1\1", 2);
}

static void register_fifty(uint32_t round)
{
	memset(info.name, 'f', sizeof(info.name) - 1);
	for (info.checksum = 50 * round; info.checksum < 50 * round + 49; info.checksum++)
		register_untyped();
	snprintf(info.name, sizeof(info.name), "round%u", round);
	trace(register_untyped(), 0, NULL, 0);
}

/* churn ROUNDS: in each, a child registers 200 KiB of facilities that die with it */
static void churn(void)
{
	uint32_t lasting = register_untyped();

	for (uint32_t round = 0; round < first; round++) {
		int status;

		if (!fork()) {
			register_fifty(round);
			_exit(EXIT_SUCCESS);
		}
		if (wait(&status) < 0 || status)
			errx(EXIT_FAILURE, "a child failed");
		/* Large, so that the recorder has a packet to wake up for. */
		trace(lasting, 1, &info, sizeof(info));
	}
}

int main(int argc, char **argv)
{
	static const struct scenario scenarios[] = {
		{ "bytes", bytes }, { "sizes", sizes }, { "lie", lie }, { "churn", churn }, {},
	};

	return run_scenario(scenarios, argc, argv);
}
