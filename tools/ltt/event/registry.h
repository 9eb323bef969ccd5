/* SPDX-License-Identifier: GPL-2.0 */
/* The processes that a trace's events came from. */
#ifndef LTT_PROCESSES_H
#define LTT_PROCESSES_H

#include "event/entry.h"
#include "base/map.h"

/* LTTng's names have one character more than the kernel's. */
#define COMM_SIZE 18

struct process {
	int64_t pid;
	uint64_t pid_ns; /* 0, unless @pid is as a namespace other than the recorder's sees it */
	const char *hostname;
	char name[COMM_SIZE]; /* its main thread's last, or else the first met; empty if unknown */
	uint32_t timeline_id; /* for export */
	struct tally tally;
};

/* Counts @entry, an event, towards its process. The values of @processes are struct process. */
struct process *processes_count(struct map *processes, const struct entry *entry);

/* "server 812", or "server 1 in 4026532200 on alpha". Free it. */
char *process_title(const struct process *process, bool with_host);

/* Copies as much of @comm as fits, unless that is NULL. */
void comm_copy(char name[COMM_SIZE], const char *comm);

#endif
