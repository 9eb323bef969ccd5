// SPDX-License-Identifier: GPL-2.0
#include "event/event_copy.h"

#include <stdlib.h>

#include "base/alloc.h"

static size_t string_size(const char *string)
{
	return string ? strlen(string) + 1 : 0;
}

struct event_copy *event_copy_new(const struct event *event)
{
	const struct writer *writer = event->writer;
	const size_t fields = values_aligned_size(&event->fields),
		     context = values_aligned_size(&writer->context);
	const size_t comm = string_size(writer->comm), process = string_size(writer->process);
	const size_t hostname = string_size(writer->hostname);
	const size_t size =
		sizeof(struct event_copy) + fields + context + comm + process + hostname;
	struct event_copy *copy = xmalloc(size);
	char *room = (char *)(copy + 1);

	*copy = (struct event_copy){ *event, *writer, size };
	copy->event.type = event_type_get(event->type);
	copy->event.writer = &copy->writer;
	copy->event.fields = values_copy(&event->fields, room);
	copy->writer.context = values_copy(&writer->context, room + fields);
	copy->writer.is_copy = true;

	room += fields + context;
	copy->writer.hostname = memcpy(room, writer->hostname, hostname);
	if (comm)
		copy->writer.comm = memcpy(room + hostname, writer->comm, comm);
	if (process)
		copy->writer.process = memcpy(room + hostname + comm, writer->process, process);
	return copy;
}

void event_copy_free(struct event_copy *copy)
{
	if (copy)
		event_type_put(copy->event.type);
	free(copy);
}
