/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A decoded event, whether it came from a kernel buffer or from a trace on
 * disk. It borrows its strings from whoever decoded it.
 */
#ifndef LTT_EVENT_H
#define LTT_EVENT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A CPU, pid, tid or count that the trace does not give. */
#define EVENT_UNKNOWN (-1)

enum value_type {
	VALUE_UNSIGNED,
	VALUE_SIGNED,
	VALUE_BOOL,
	VALUE_FLOAT,
	VALUE_DOUBLE,
	VALUE_TEXT,
	/* Each of these three is followed by its members, and then by a VALUE_END. */
	VALUE_BYTES, /* an array of VALUE_UNSIGNED that is best shown as hex and text */
	VALUE_ARRAY,
	VALUE_STRUCT,
	VALUE_END,
};

struct value {
	const char *name; /* NULL for an array's element */
	const char *label; /* of an enum; NULL if its value has none */
	enum value_type type;
	uint8_t hex_bits; /* the width of an integer that is best shown in hex; else 0 */
	bool is_enum;
	union {
		uint64_t u; /* also of a VALUE_BOOL */
		int64_t s;
		double real;
		struct {
			const char *text; /* any bytes; needs no NUL */
			size_t length;
		};
	};
};

/* Zeroed, it is empty. Set @count to 0 to fill it again. */
struct values {
	struct value *items;
	size_t count;
	size_t capacity;
};

struct event {
	int64_t time; /* nanoseconds since 1970 */
	int64_t cpu, pid, tid;
	const char *comm; /* NULL if unknown */
	const char *name; /* "facility:event" */
	struct values fields;
	struct values context; /* what else is known of the writer, such as its container */
};

/* Events or whole packets that one CPU lost between two times. */
struct loss {
	int64_t time, until;
	int64_t cpu;
	int64_t count;
	bool packets;
};

/* Appends a value that is otherwise zero. The next call may move it. */
struct value *values_add(struct values *values, const char *name, enum value_type type);
void values_free(struct values *values);

/* Looks at the outermost level only. Returns NULL if there is none. */
const struct value *values_find(const struct values *values, const char *name);

/* The value after @value and all its members. */
const struct value *value_next(const struct value *value);

#endif /* LTT_EVENT_H */
