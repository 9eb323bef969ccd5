/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The names, processes and threads that a stream of events has had, each once.
 * They are numbered from 0, so that whoever counts by them can use a table.
 *
 * Nothing is entered until somebody asks, so a reader that only prints events,
 * perhaps for weeks, does not grow.
 */
#ifndef LTT_REGISTRY_H
#define LTT_REGISTRY_H

#include "base/map.h"
#include "event/event.h"

/* A thread's or a process's name. Linux's have up to 15 bytes, and LTTng's 16. */
struct comm {
	char text[32];
};

struct name {
	size_t index;
	const char *text;
};

struct process {
	size_t index;
	int64_t pid;
	uint64_t pid_ns; /* 0, unless @pid is as a namespace other than the recorder's sees it */
	const char *hostname; /* equal ones are one pointer */
	/* The last that the trace gives, or else its first thread's; empty if unknown */
	struct comm name;
	bool has_own_name; /* @name is not just its first thread's */
	struct comm latest; /* what @name is, or is about to be */
	const struct writer *named_by;
};

struct thread {
	size_t index;
	struct process *process;
	int64_t tid;
	struct comm name; /* the last; empty if unknown */
	const struct writer *named_by;
};

/* Zeroed, it is empty. */
struct registry {
	struct map names, hosts, processes, threads;
	/* For a reader that lags behind: it hears of a new @latest, and calls process_rename() in time. */
	void (*renamed)(struct process *process, void *context);
	void *context;
};

static inline void process_rename(struct process *process, const struct comm *name)
{
	process->name = *name;
	process->has_own_name = true;
}

void registry_free(struct registry *registry);

const struct name *registry_add_name(struct registry *registry, struct event_type *type);
struct thread *registry_add_thread(struct registry *registry, struct writer *writer);

static inline const struct name *registry_name(struct registry *registry, const struct event *event)
{
	return event->type->known ?: registry_add_name(registry, event->type);
}

static inline bool writer_names_process(const struct writer *writer)
{
	return writer->process || writer->tid == writer->pid;
}

/* Also brings the names of the thread and its process up to date. */
static inline const struct thread *registry_thread(struct registry *registry,
						   const struct event *event)
{
	struct writer *writer = event->writer;
	const struct thread *thread = writer->known;

	if (likely(thread && thread->named_by == writer &&
		   (!writer_names_process(writer) || thread->process->named_by == writer)))
		return thread;
	return registry_add_thread(registry, writer);
}

bool registry_has_name(const struct registry *registry, const char *text);

/* "server 812", or "server 1 in 4026532200 on alpha". Free it. */
char *process_title(const struct process *process, bool with_host);

#endif
