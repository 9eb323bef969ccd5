// SPDX-License-Identifier: GPL-2.0
#include "event/registry.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/alloc.h"

/* A writer's process is all of it before the thread. */
#define KEY_SIZE offsetof(struct writer, tid)

void comm_copy(char name[COMM_SIZE], const char *comm)
{
	if (comm)
		strncpy(name, comm, COMM_SIZE - 1);
}

struct process *processes_count(struct map *processes, const struct entry *entry)
{
	struct process *process = map_obtain(processes, &entry->writer, KEY_SIZE, sizeof(*process));

	if (!process->tally.count) {
		process->pid = entry->writer.pid;
		process->pid_ns = entry->writer.pid_ns;
		process->hostname = entry->hostname;
	}
	if (!process->tally.count || entry->event.tid == entry->event.pid)
		comm_copy(process->name, entry->event.comm);
	tally_add(&process->tally, entry);
	return process;
}

char *process_title(const struct process *process, bool with_host)
{
	char pid[24] = "-", pid_ns[32] = "";

	if (process->pid != EVENT_UNKNOWN)
		snprintf(pid, sizeof(pid), "%" PRId64, process->pid);
	if (process->pid_ns)
		snprintf(pid_ns, sizeof(pid_ns), " in %" PRIu64, process->pid_ns);
	with_host &= *process->hostname != '\0';
	return xasprintf("%s %s%s%s%s", *process->name ? process->name : "-", pid, pid_ns,
			 with_host ? " on " : "", with_host ? process->hostname : "");
}
