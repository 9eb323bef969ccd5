// SPDX-License-Identifier: GPL-2.0
/* OpenTelemetry's OTLP/JSON: what ltt's spans and marks become there. */
#include <assert.h>
#include <sys/param.h>

#include "base/clock.h"
#include "sink/causes.h"
#include "sink/otlp/attributes.h"
#include "sink/otlp/tree.h"
#include "sink/render.h"
#include "sink/sink.h"

#define NAME_BYTES_MAX (8 << 10)
/* The marks that one span keeps, and those of all the open spans together. */
#define MARKS_MAX 1000
#define MARKS_BYTES_MAX (256 << 10)
#define ALL_MARKS_BYTES_MAX (16 << 20)
/* A span's times and counts, and the names of its members. */
#define FIXED_BYTES_MAX 1024

static_assert(OTLP_IDS_BYTES_MAX + FIXED_BYTES_MAX + TEXT_ESCAPED_MAX(NAME_BYTES_MAX) +
			      OTLP_ATTRIBUTES_BYTES_MAX + MARKS_BYTES_MAX <=
		      OTLP_SPAN_BYTES_MAX,
	      "any span fits in a line");

/* A span's sink_state. */
struct open_span {
	struct otlp_node *node;
	struct outbuf marks; /* in JSON */
	uint64_t num_marks, num_dropped;
};

/* What the user hears of at the end. */
struct omissions {
	uint64_t outside, excess, switches; /* events that were left out */
	uint64_t attributes, losses, undated;
};

struct otlp {
	struct otlp_tree tree;
	struct outbuf text; /* the span or the mark that is being put together */
	size_t marks_bytes;
	struct omissions omitted;
};

static void put_name(struct outbuf *out, const char *name)
{
	put_string(out, "\"name\":");
	put_json(out, name, strnlen(name, NAME_BYTES_MAX));
	put_char(out, ',');
}

/* OTLP has no time before 1970. */
static void put_time(struct outbuf *out, const char *member, int64_t time)
{
	put_char(out, '"');
	put_string(out, member);
	put_string(out, "\":\"");
	put_unsigned(out, MAX(time, 0));
	put_string(out, "\",");
}

/* Every span is of SPAN_KIND_INTERNAL, since nothing says which are calls or serve them. */
static void begin_span(struct otlp *otlp, struct otlp_attributes *list, const char *name,
		       int64_t begin, int64_t end)
{
	struct outbuf *out = &otlp->text;

	outbuf_clear(out);
	put_name(out, name);
	put_string(out, "\"kind\":1,");
	put_time(out, "startTimeUnixNano", begin);
	put_time(out, "endTimeUnixNano", end);
	otlp_attributes_begin(list, out);
	otlp->omitted.undated += begin < LONGEST_UPTIME;
}

static void add_thread(struct otlp_attributes *list, const struct thread *thread, const char *name)
{
	if (thread->tid != EVENT_UNKNOWN)
		otlp_add_integer(list, "thread.id", thread->tid);
	if (name && *name)
		otlp_add_string(list, "thread.name", name, strlen(name));
}

static void add_main_wait(struct otlp_attributes *list, const struct split *split)
{
	struct parts parts;

	split_parts(split, &parts);
	for (const struct part *part = parts.items; part < parts.items + parts.count; part++) {
		struct outbuf words = {};

		if (!state_is_wait(part->state) || part->detail == PART_REST)
			continue;
		cause_put_state(&words, part->state, &part->cause.site);
		otlp_add_string(list, "ltt.main_wait", words.start, outbuf_size(&words));
		outbuf_free(&words);
		return;
	}
}

static void add_split(struct otlp_attributes *list, const struct split *split)
{
	static const char *const keys[NUM_STATES] = {
		[STATE_RUNNING] = "ltt.running_ns",
		[STATE_RUNNABLE] = "ltt.runnable_ns",
		[STATE_BLOCKED] = "ltt.blocked_ns",
		[STATE_UNKNOWN] = "ltt.unknown_ns",
	};

	for (int state = 0; state < NUM_STATES; state++)
		otlp_add_integer(list, keys[state], split->ns[state]);
	add_main_wait(list, split);
}

/* Lists and structs name no flow. */
static void join_flow(struct otlp *otlp, struct otlp_node *node, const struct span_half *half)
{
	const struct value *flow =
		meanings_find(&half->type->meanings, &half->fields, MEANING_FLOW);

	if (flow && flow->type < VALUE_NULL)
		otlp_tree_join(&otlp->tree, node, flow);
}

static struct open_span *span_around(const struct sink *sink)
{
	return sink->around ? sink->around->sink_state : NULL;
}

static void open_span(struct sink *sink, struct span *span)
{
	const struct open_span *around = span_around(sink);
	struct open_span *open = xcalloc(1, sizeof(*open));
	struct otlp *otlp = sink->state;

	open->node = otlp_tree_open(&otlp->tree, around ? around->node : NULL, span->thread,
				    span->begin, span->kind->name);
	join_flow(otlp, open->node, &span->first);
	span->sink_state = open;
}

static void put_marks(struct outbuf *out, const struct open_span *open)
{
	if (open->num_marks) {
		put_string(out, ",\"events\":[");
		put_bytes(out, open->marks.start, outbuf_size(&open->marks));
		put_char(out, ']');
	}
	otlp_put_dropped(out, "droppedEventsCount", open->num_dropped);
}

/* An event that only looked like a beginning is a span all the same, as others lie inside it. */
static void close_span(struct sink *sink, const struct span *span)
{
	const bool is_mark = span->kind->phantom, has_length = !is_mark && render_has_length(span);
	struct open_span *open = span->sink_state;
	struct otlp *otlp = sink->state;
	struct otlp_attributes list;

	if (span->last.type)
		join_flow(otlp, open->node, &span->last);
	begin_span(otlp, &list, is_mark ? span->first.type->name : span->kind->name, span->begin,
		   has_length ? span->end : span->begin);
	add_thread(&list, span->thread, span->comm.text);
	if (is_mark)
		otlp_add_true(&list, "ltt.mark");
	if (!is_mark && span->state != SPAN_FINISHED)
		otlp_add_true(&list, "ltt.unfinished");
	if (!is_mark && span->lossy)
		otlp_add_true(&list, "ltt.lossy");
	if (has_length && span->account)
		add_split(&list, &span->account->split);
	otlp_add_fields(&list, &span->first.fields);
	otlp_add_end_fields(&list, &span->last.fields, &span->first.fields);
	otlp->omitted.attributes += otlp_attributes_end(&list);
	put_marks(&otlp->text, open);
	otlp_tree_close(&otlp->tree, open->node, &otlp->text);

	otlp->marks_bytes -= outbuf_size(&open->marks);
	outbuf_free(&open->marks);
	free(open);
}

static bool try_to_keep_mark(struct otlp *otlp, struct open_span *open, const struct event *event)
{
	struct outbuf *out = &otlp->text;
	struct otlp_attributes list;
	uint64_t num_dropped;

	if (open->num_marks == MARKS_MAX)
		return false;
	outbuf_clear(out);
	put_string(out, open->num_marks ? ",{" : "{");
	put_time(out, "timeUnixNano", event->time);
	put_name(out, event->type->name);
	otlp_attributes_begin(&list, out);
	otlp_add_fields(&list, &event->fields);
	num_dropped = otlp_attributes_end(&list);
	put_char(out, '}');
	if (outbuf_size(&open->marks) + outbuf_size(out) > MARKS_BYTES_MAX ||
	    otlp->marks_bytes + outbuf_size(out) > ALL_MARKS_BYTES_MAX)
		return false;

	put_bytes(&open->marks, out->start, outbuf_size(out));
	open->num_marks++;
	otlp->marks_bytes += outbuf_size(out);
	otlp->omitted.attributes += num_dropped;
	return true;
}

/* A step that no span in its flow's trace can hold is a span of no length there. */
static bool add_step(struct sink *sink, const struct event *event, struct otlp_node *around)
{
	const struct value *flow = event_field(event, MEANING_FLOW);
	const struct thread *thread = registry_thread(sink->registry, event);
	struct otlp *otlp = sink->state;
	struct otlp_attributes list;
	struct otlp_node *node;

	if (around && otlp_tree_take_mark(&otlp->tree, around, flow))
		return false;
	node = otlp_tree_open(&otlp->tree, around, thread, event->time, event->type->name);
	otlp_tree_join(&otlp->tree, node, flow);
	begin_span(otlp, &list, event->type->name, event->time, event->time);
	add_thread(&list, thread, event->writer->comm);
	otlp_add_true(&list, "ltt.mark");
	otlp_add_fields(&list, &event->fields);
	otlp->omitted.attributes += otlp_attributes_end(&list);
	otlp_tree_close(&otlp->tree, node, &otlp->text);
	return true;
}

static void add_event(struct sink *sink, const struct event *event, bool paired)
{
	struct open_span *around = span_around(sink);
	struct otlp *otlp = sink->state;
	const bool is_span = sink->flow.number &&
			     add_step(sink, event, around ? around->node : NULL);

	if (paired) {
		otlp->omitted.switches += event->type->is_sched;
	} else if (!around) {
		otlp->omitted.outside += !is_span;
	} else if (!try_to_keep_mark(otlp, around, event)) {
		around->num_dropped++;
		otlp->omitted.excess += !is_span;
	}
}

static void add_loss(struct sink *sink, const struct loss *loss)
{
	struct otlp *otlp = sink->state;

	(void)loss;
	otlp->omitted.losses++;
}

static void begin(struct sink *sink)
{
	struct otlp *otlp = sink->state;

	otlp_tree_init(&otlp->tree, sink->out);
}

static void note(struct sink *sink, const char *before, uint64_t count, const char *noun,
		 const char *after)
{
	if (count)
		put_format(&sink->notes, "%s %s %s%s%s\n", before, text_count(count).text, noun,
			   text_plural(count), after);
}

static void end(struct sink *sink)
{
	struct otlp *otlp = sink->state;
	const struct omissions *omitted = &otlp->omitted;

	sink->num_left_out = omitted->outside + omitted->excess + omitted->switches;
	note(sink, "left out", omitted->outside, "event",
	     " outside any span or flow, where OTLP's traces have no place. --span makes spans of other events.");
	note(sink, "left out", omitted->excess, "event",
	     " from spans that had too many. -x leaves room for the others.");
	note(sink, "left out", omitted->switches, "event",
	     " of threads' switches and wake-ups; each span has its time in each state instead");
	note(sink, "left out", omitted->attributes, "field",
	     " that had no room, or whose name was taken");
	note(sink, "the recording lost events at", omitted->losses, "point",
	     ", which 'ltt print' shows. Spans that were open then have the attribute ltt.lossy.");
	note(sink, "the trace lacks the time of day, so it dates", omitted->undated, "span",
	     " from 1970, and a backend may refuse those");
	note(sink, "there were too many flows to keep, so the traces of",
	     otlp->tree.flows.num_forgotten, "idle flow",
	     " were ended. A later step of one begins a new trace; --since and --until choose fewer.");
	note(sink, "the flow came too late to choose the trace of", otlp->tree.num_strays, "span",
	     ". Give the flow at a span's beginning.");
	otlp_tree_finish(&otlp->tree);
	outbuf_free(&otlp->text);
}

const struct sink_format sink_otlp = {
	.user = SINK_EXPORT,
	.option = "otlp",
	.help = "spans with their marks, and each flow as one trace,\n"
		"\tas lines of OTLP/JSON, for OpenTelemetry",
	.afterwards = "each line is a request for an OpenTelemetry Collector",
	.state_size = sizeof(struct otlp),
	.splits_spans = true,
	.begin = begin,
	.event = add_event,
	.loss = add_loss,
	.opened = open_span,
	.span = close_span,
	.end = end,
};
