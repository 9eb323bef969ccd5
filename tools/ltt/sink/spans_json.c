// SPDX-License-Identifier: GPL-2.0
/* A line of JSON for each span. */
#include "sink/json_keys.h"
#include "sink/sink.h"
#include "sink/span_json.h"

static void write_span(struct sink *sink, const struct span *span)
{
	if (span->kind->phantom)
		return;
	span_json_open(sink->out, span);
	json_end_line(sink->out);
}

const struct sink_format sink_spans_json = {
	.user = SINK_SPANS,
	.option = "json",
	.help = "one object a line, with name, time_ns, duration_ns,\n"
		"\tself_ns, pid, tid, comm, fields, end_fields and steps",
	.splits_spans = true,
	.span = write_span,
};
