/* SPDX-License-Identifier: MIT */
/*
 * A name at a level, and its definitions: one for each combination of keys and types that it has
 * been given. Both live until exit, as they do in the kernel. The GIL protects them.
 */
#ifndef LTT_PYTHON_EVENT_H
#define LTT_PYTHON_EVENT_H

#include "record.h"

/* In bytes, of a facility, an event or a field */
#define NAME_LENGTH_MAX 255

struct event {
	/*
	 * Traces select by name and level, so any definition's byte serves for all. Until there
	 * is one this reads as enabled, which leads the first use to the code that defines.
	 */
	const volatile char *enable;
	struct event *end; /* if this is a span's beginning */
	struct definition *definitions; /* the one that was used last comes first */
	unsigned int num_definitions;
	int level;
	bool has_warned;
	const char *name;
	char facility[]; /* and then the name */
};

/* It stands for every name that came too late, or found no ltt. It is its own end. */
extern struct event event_never;

/* Can no more events be defined? */
bool events_are_closed(void);

/* Defines no more, and says why unless the kernel has no ltt. -1 after a KeyboardInterrupt. */
int events_close(int err);

/* NULL with an exception */
struct event *event_new(const char *full_name, const char *colon, const char *suffix, int level);

/* Gives a new event its first definition. Several can then share one events_register(). */
void event_announce(struct event *event, const struct fields *given, const struct fields *ids);

/* This and the next return -1 after a KeyboardInterrupt, and can run any code. */
int events_register(void);

/* Returns 1 if a trace wants the event, but it is too late to define these fields. */
int event_write(struct event *event, const struct fields *given, const struct fields *ids);

#endif /* LTT_PYTHON_EVENT_H */
