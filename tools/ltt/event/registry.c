// SPDX-License-Identifier: GPL-2.0
#include "event/registry.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/alloc.h"

/* A process's key is all of this before the tid. */
struct key {
	uint64_t host;
	struct thread_key thread;
};

void registry_free(struct registry *registry)
{
	map_clear(&registry->threads);
	map_clear(&registry->processes);
	map_clear(&registry->hosts);
	map_clear(&registry->names);
}

const struct name *registry_add_name(struct registry *registry, struct event_type *type)
{
	struct name *name = map_obtain_string(&registry->names, type->name, sizeof(*name));

	if (!name->text)
		*name = (struct name){ registry->names.count - 1, map_key(name) };
	type->known = name;
	return name;
}

bool registry_has_name(const struct registry *registry, const char *text)
{
	return map_find(&registry->names, text, strlen(text) + 1);
}

static void set_comm(struct comm *comm, const char *text)
{
	if (text)
		strncpy(comm->text, text, sizeof(comm->text) - 1);
}

static struct thread *obtain_thread(struct registry *registry, const struct writer *writer)
{
	const char *hostname = map_key(map_obtain_string(&registry->hosts, writer->hostname, 0));
	const struct key key = { (uintptr_t)hostname, writer->key };
	struct thread *thread = map_obtain(&registry->threads, &key, sizeof(key), sizeof(*thread));
	struct process *process;

	if (thread->process)
		return thread;
	process = map_obtain(&registry->processes, &key, offsetof(struct key, thread.tid),
			     sizeof(*process));
	if (!process->hostname) {
		*process = (struct process){
			.index = registry->processes.count - 1,
			.pid = key.thread.pid,
			.pid_ns = key.thread.pid_ns,
			.hostname = hostname,
		};
		set_comm(&process->name, writer->comm);
		process->latest = process->name;
	}
	*thread = (struct thread){
		.index = registry->threads.count - 1,
		.process = process,
		.tid = key.thread.tid,
	};
	return thread;
}

static void name_process(struct registry *registry, struct process *process,
			 const struct writer *writer)
{
	const char *name = writer->process ?: writer->comm;
	const bool is_news = !process->named_by ||
			     (name && strncmp(name, process->latest.text, sizeof(struct comm) - 1));

	process->named_by = writer;
	if (!is_news)
		return;
	set_comm(&process->latest, name);
	if (registry->renamed)
		registry->renamed(process, registry->context);
	else
		process_rename(process, &process->latest);
}

struct thread *registry_add_thread(struct registry *registry, struct writer *writer)
{
	struct thread *thread = writer->known ?: obtain_thread(registry, writer);

	if (writer->is_copy && writer->known)
		return thread;
	if (!writer->known || thread->named_by != writer)
		set_comm(&thread->name, writer->comm);
	thread->named_by = writer;
	writer->known = thread;
	if (writer_names_process(writer))
		name_process(registry, thread->process, writer);
	return thread;
}

char *process_title(const struct process *process, bool with_host)
{
	char pid[24] = "-", pid_ns[32] = "";

	if (process->pid != EVENT_UNKNOWN)
		snprintf(pid, sizeof(pid), "%" PRId64, process->pid);
	if (process->pid_ns)
		snprintf(pid_ns, sizeof(pid_ns), " in %" PRIu64, process->pid_ns);
	with_host &= *process->hostname != '\0';
	return xasprintf("%s %s%s%s%s", *process->name.text ? process->name.text : "-", pid, pid_ns,
			 with_host ? " on " : "", with_host ? process->hostname : "");
}
