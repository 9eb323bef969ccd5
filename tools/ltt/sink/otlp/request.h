/* SPDX-License-Identifier: GPL-2.0 */
/* Gathers finished spans by their resource, and writes an ExportTraceServiceRequest a line. */
#ifndef LTT_OTLP_REQUEST_H
#define LTT_OTLP_REQUEST_H

#include "event/registry.h"

/* Of a line. A Collector's otlpjsonfile receiver cuts those of more than 1 MiB by default. */
#define OTLP_REQUEST_BYTES_MAX (512 << 10)
/* Of one span, and of what a line holds already. The rest is enough for one more resource. */
#define OTLP_SPAN_BYTES_MAX (OTLP_REQUEST_BYTES_MAX - (8 << 10))

/* A process under one name. */
struct otlp_resource;

/* Set @out, and zero the rest. */
struct otlp_request {
	struct outbuf *out;

	/* private: */
	struct map resources;
	struct otlp_resource *first, *last; /* of those that have spans in this line */
	size_t size; /* no less than that of the line */
};

/* For the name that @process has now. It lasts until otlp_request_finish(). */
struct otlp_resource *otlp_request_resource(struct otlp_request *request,
					    const struct process *process);
/* @span is a whole Span in JSON. */
void otlp_request_add(struct otlp_request *request, struct otlp_resource *resource,
		      const struct outbuf *span);
/* Writes the last line, and frees the resources. */
void otlp_request_finish(struct otlp_request *request);

#endif
