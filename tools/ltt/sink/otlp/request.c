// SPDX-License-Identifier: GPL-2.0
#include "sink/otlp/request.h"

#include "sink/otlp/attributes.h"

#define LINE_HEAD "{\"resourceSpans\":["
#define LINE_TAIL "]}\n"
#define RESOURCE_TAIL "]}]}"
/* As in the DNS. Only a damaged trace has more. */
#define HOSTNAME_BYTES_MAX 255

/* An exec, or the reuse of a pid, makes another service of what the registry has as one. */
struct resource_key {
	const struct process *process;
	struct comm name; /* empty while the process has only borrowed some thread's */
};

struct otlp_resource {
	struct outbuf text; /* its part of the line, if it has spans there */
	struct otlp_resource *next;
};

struct otlp_resource *otlp_request_resource(struct otlp_request *request,
					    const struct process *process)
{
	struct resource_key key = { .process = process };

	if (process->has_own_name)
		key.name = process->name;
	return map_obtain(&request->resources, &key, sizeof(key), sizeof(struct otlp_resource));
}

static void begin_resource(struct otlp_resource *resource)
{
	const struct resource_key *key = map_key(resource);
	const struct process *process = key->process;
	const char *name = *key->name.text ? key->name.text : process->name.text;
	struct outbuf *out = &resource->text;
	struct otlp_attributes list;

	if (!*name)
		name = "unknown_service";
	put_string(out, "{\"resource\":{");
	otlp_attributes_begin(&list, out);
	otlp_add_string(&list, "service.name", name, strlen(name));
	if (process->pid != EVENT_UNKNOWN)
		otlp_add_integer(&list, "process.pid", process->pid);
	if (process->pid_ns)
		otlp_add_integer(&list, "ltt.pid_ns", process->pid_ns);
	if (*process->hostname)
		otlp_add_string(&list, "host.name", process->hostname,
				strnlen(process->hostname, HOSTNAME_BYTES_MAX));
	otlp_attributes_end(&list);
	put_string(out, "},\"scopeSpans\":[{\"scope\":{\"name\":\"ltt\",");
	put_string(out, "\"version\":\"" LTT_VERSION "\"},\"spans\":[");
}

static void write_line(struct otlp_request *request)
{
	struct outbuf *out = request->out;

	if (!request->first)
		return;
	put_string(out, LINE_HEAD);
	for (struct otlp_resource *resource = request->first; resource; resource = resource->next) {
		put_bytes(out, resource->text.start, outbuf_size(&resource->text));
		put_string(out, resource->next ? RESOURCE_TAIL "," : RESOURCE_TAIL);
		outbuf_free(&resource->text);
	}
	put_string(out, LINE_TAIL);
	outbuf_end_record(out);
	request->first = NULL;
	request->size = 0;
}

static void enter(struct otlp_request *request, struct otlp_resource *resource)
{
	begin_resource(resource);
	request->size += outbuf_size(&resource->text) + strlen(RESOURCE_TAIL);
	resource->next = NULL;
	if (request->first)
		request->last->next = resource;
	else
		request->first = resource;
	request->last = resource;
}

void otlp_request_add(struct otlp_request *request, struct otlp_resource *resource,
		      const struct outbuf *span)
{
	if (request->size + outbuf_size(span) > OTLP_SPAN_BYTES_MAX)
		write_line(request);
	if (outbuf_size(&resource->text))
		put_char(&resource->text, ',');
	else
		enter(request, resource);
	put_bytes(&resource->text, span->start, outbuf_size(span));
	request->size += outbuf_size(span) + strlen(",");
}

void otlp_request_finish(struct otlp_request *request)
{
	write_line(request);
	map_clear(&request->resources);
}
