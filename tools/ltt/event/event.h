/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The stream that every source yields and every sink takes: typed events and
 * losses. An entry belongs to its source, and lasts until the next is asked for.
 */
#ifndef LTT_EVENT_H
#define LTT_EVENT_H

#include <linux/ltt.h>
#include <linux/ltt_format.h>

#include "event/meaning.h"

/* A CPU, pid, tid or count that the trace does not give. */
#define EVENT_UNKNOWN (-1)
/* The time of an event whose trace has no clock. It comes before every real time. */
#define EVENT_NO_TIME INT64_MIN

/**
 * struct event_type - what the events of one definition have in common
 * @name: "facility:event"; a foreign trace may put any bytes there
 * @length: of @name
 * @level: how severe they are
 * @is_sched: they are the kernel's own scheduler events. No name can make them that.
 * @sched_event: which ones, if so. A damaged trace may still give them any fields.
 * @references: while there is one, the names and labels of their values last too
 * @release: frees it, after the last reference
 * @known: set by registry_name()
 * @meanings: for event_field()
 */
struct event_type {
	char *name;
	size_t length;
	enum ltt_level level;
	bool is_sched;
	enum ltt_sched_event sched_event;
	unsigned int references;
	void (*release)(struct event_type *type);
	struct name *known;
	struct meanings meanings;
};

/* Tells threads of one host apart where their ids alone do not. */
struct thread_key {
	uint64_t pid_ns; /* 0 if the ids are the recorder's, or the trace does not say */
	int64_t pid, tid;
};

/**
 * struct writer - who wrote an event. A source keeps one, and changes it as needed.
 * @pid: as the recorder saw it
 * @tid: likewise
 * @comm: the thread's name; NULL if unknown
 * @process: the process's name; NULL unless the trace gives it apart from @comm
 * @hostname: empty if unknown
 * @key: for registry_thread()
 * @context: what else is known, such as its container
 * @beside_recorder: @context says that it was in no container
 * @is_copy: it is from earlier, and so tells the registry nothing new
 * @known: set by registry_thread(); the source clears it at each change
 */
struct writer {
	int64_t pid, tid;
	const char *comm, *process;
	const char *hostname;
	struct thread_key key;
	struct values context;
	bool beside_recorder, is_copy;
	struct thread *known;
};

struct event {
	int64_t time; /* nanoseconds since 1970 */
	int64_t cpu;
	struct event_type *type;
	struct writer *writer;
	struct values fields;
	uint64_t size; /* of the fields' values, in bytes */
};

/* Events or whole packets that one CPU lost between two times. */
struct loss {
	int64_t time, until;
	int64_t cpu;
	int64_t count;
	uint64_t total; /* the events that this CPU has lost so far, with these */
	bool packets;
};

enum entry_kind {
	ENTRY_EVENT,
	ENTRY_LOSS,
	ENTRY_PAUSE, /* nothing: it lets a long search see to its output and its progress */
};

struct entry {
	enum entry_kind kind;
	struct event event;
	struct loss loss;
};

/* NULL if @event has no field with that meaning, or if that is null. */
static inline const struct value *event_field(const struct event *event, enum meaning meaning)
{
	return meanings_find(&event->type->meanings, &event->fields, meaning);
}

static inline struct event_type *event_type_get(struct event_type *type)
{
	type->references++;
	return type;
}

static inline void event_type_put(struct event_type *type)
{
	if (type && !--type->references)
		type->release(type);
}

/* A name's two parts. The facility is not a string of its own, and may be empty. */
struct name_parts {
	size_t facility_length;
	const char *event;
};

/* The one rule for that: the event's part is what follows the last colon. */
struct name_parts event_split_name(const char *name);

/* "emerg" to "info", then "debug" for every grade of that. */
const char *event_level_name(enum ltt_level level);

#endif
