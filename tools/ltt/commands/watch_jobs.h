/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What watch does about its incidents. A child saves each snapshot, and another runs --run, so that
 * neither a slow disk nor a slow command keeps the watcher from reading.
 */
#ifndef LTT_WATCH_JOBS_H
#define LTT_WATCH_JOBS_H

#include <sys/types.h>

#include "commands/watch_incident.h"

/* So many incidents may wait for their snapshots, and so many commands may run at once. */
#define JOBS_WAITING_MAX 1000
#define JOBS_RUNNING_MAX 64

STAILQ_HEAD(incident_queue, incident);

struct hook {
	pid_t pid;
	char *snapshot;
};

/**
 * struct jobs - Set the first six members, zero the rest, and call jobs_open().
 * @recorder: the trace to save
 * @folder: in which the snapshots are numbered
 * @when: the expression, as it was typed
 * @command: for the shell, or NULL
 * @after: how long after an incident its snapshot is due
 * @lttng: the snapshots have the layout for LTTng's tools
 * @num_saved: snapshots
 * @num_failed: those that are missing, or not whole
 * @num_waiting: incidents whose snapshots have not been begun
 * @saver: the child that is saving one, or 0
 * @num_hooks: commands that are running
 */
struct jobs {
	int recorder;
	const char *folder, *when, *command;
	uint64_t after;
	bool lttng;

	uint64_t num_saved, num_failed;
	size_t num_waiting;
	pid_t saver;
	size_t num_hooks;

	/* private: */
	struct incident_queue waiting;
	struct incident *saving;
	uint64_t *number; /* shared with @saver, which sets it to that of its snapshot */
	struct hook hooks[JOBS_RUNNING_MAX];
};

/* Makes the folder, or dies. */
void jobs_open(struct jobs *jobs);
/* For when nothing is waiting or being saved. Names the commands that go on. */
void jobs_close(struct jobs *jobs);

/* False if too many are waiting. */
bool jobs_add(struct jobs *jobs, const struct firing *firing);
/* Sees to the children that have ended, and begins the next snapshot if it is due. */
void jobs_advance(struct jobs *jobs);
/* When jobs_advance() has more to do even if no child ends, or UINT64_MAX. */
uint64_t jobs_next_due(const struct jobs *jobs);

#endif
