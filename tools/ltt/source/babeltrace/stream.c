// SPDX-License-Identifier: GPL-2.0
#include "source/babeltrace/stream.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "raw/ctf_layout.h"
#include "raw/sched_names.h"

struct foreign_type {
	struct event_type base;
	struct far_labels labels;
};

static void release_type(struct event_type *base)
{
	struct foreign_type *type = container_of(base, struct foreign_type, base);

	far_labels_free(&type->labels);
	free(base->name);
	free(type);
}

void foreign_types_free(struct map *types)
{
	struct foreign_type **type;

	map_for_each(type, types)
		event_type_put(&(*type)->base);
	map_clear(types);
}

/*
 * Only a trace of ours can vouch for such a name. In one that does not, it is a program's,
 * from a recorder that did not yet keep the two apart.
 */
static void recognize_sched(const struct foreign_stream *stream, struct event_type *type)
{
	if (!stream->is_ours || !sched_event_find(type->name, &type->sched_event))
		return;
	type->is_sched = stream->base.source->sched_events & 1U << type->sched_event;
	if (type->is_sched)
		return;
	free(type->name);
	type->name = xasprintf(SCHED_NAMESAKE_PREFIX "%s", sched_event_name(type->sched_event));
}

static struct event_type *type_of(struct foreign_stream *stream, const bt_event_class *class)
{
	struct foreign_type **type =
		map_obtain(stream->types, &class, sizeof(class), sizeof(*type));
	bt_event_class_log_level level;

	if (*type)
		return &(*type)->base;
	*type = xcalloc(1, sizeof(**type));
	(*type)->base = (struct event_type){
		.name = xstrdup(bt_event_class_get_name(class) ?: ""),
		/* The numbers are LTTng's there as they are here. */
		.level = bt_event_class_get_log_level(class, &level) ? (enum ltt_level)level :
								       LTT_LEVEL_DEBUG,
		.references = 1,
		.release = release_type,
		.meanings.fields_vary =
			fields_may_vary(bt_event_class_borrow_payload_field_class_const(class)),
	};
	recognize_sched(stream, &(*type)->base);
	(*type)->base.length = strlen((*type)->base.name);
	far_labels_parse(&(*type)->labels, bt_event_class_get_emf_uri(class));
	return &(*type)->base;
}

static const char *environment_string(const bt_trace *trace, const char *name)
{
	const bt_value *value = bt_trace_borrow_environment_entry_value_by_name_const(trace, name);

	return value && bt_value_is_string(value) ? bt_value_string_get(value) : NULL;
}

static int64_t environment_number(const bt_trace *trace, const char *name)
{
	const bt_value *value = bt_trace_borrow_environment_entry_value_by_name_const(trace, name);

	return value && bt_value_is_signed_integer(value) ? bt_value_integer_signed_get(value) :
							    EVENT_UNKNOWN;
}

static bool names_ltt(const bt_trace *trace, const char *entry)
{
	return !strcmp(environment_string(trace, entry) ?: "", "ltt");
}

static void take_stream_beginning(struct foreign_stream *stream, const bt_message *message)
{
	const bt_stream *handle = bt_message_stream_beginning_borrow_stream_const(message);
	const bt_trace *trace = bt_stream_borrow_trace_const(handle);
	struct recording *recording = &stream->base.source->recording;
	const int64_t start = environment_number(trace, CTF_START_ENTRY);
	const int64_t sched_events = environment_number(trace, CTF_SCHED_ENTRY);
	const bt_clock_class *clock;

	stream->class = bt_stream_borrow_class_const(handle);
	clock = bt_stream_class_borrow_default_clock_class_const(stream->class);
	stream->has_clock = clock;
	stream->is_ours = names_ltt(trace, "tracer_name") || names_ltt(trace, CTF_RECORDER_ENTRY);
	stream->pid = environment_number(trace, "vpid");
	stream->comm = environment_string(trace, "procname");
	stream->recorder_pid_ns = environment_number(trace, "recorder_pid_ns");
	if (stream->is_ours && sched_events > 0)
		stream->base.source->sched_events = sched_events & SCHED_ALL_EVENTS;

	if (!recording->hostname)
		recording->hostname = xstrdup(environment_string(trace, "hostname") ?: "");
	stream->writer.hostname = recording->hostname;
	if (stream->is_ours && start > 0 && clock &&
	    !bt_clock_class_cycles_to_ns_from_origin(clock, 0, &recording->clock_offset))
		recording->start = start;
}

static int64_t integer_or_unknown(const struct value *value)
{
	return value && (value->type == VALUE_SIGNED || value->type == VALUE_UNSIGNED) ?
		       value->s :
		       EVENT_UNKNOWN;
}

/* A time that does not fit ends the stream. */
static int64_t time_of(struct foreign_stream *stream, const bt_clock_snapshot *snapshot)
{
	int64_t time;

	if (!bt_clock_snapshot_get_ns_from_origin(snapshot, &time))
		return time;
	bt_current_thread_clear_error();
	if (!stream->broken)
		error_skip(
			stream->base.source->error,
			"cannot read %s: it is damaged, and has a time that does not fit in 64 bits",
			stream->path);
	stream->broken = true;
	return stream->time;
}

static void take_packet_beginning(struct foreign_stream *stream, const bt_message *message)
{
	const bt_packet *packet = bt_message_packet_beginning_borrow_packet_const(message);
	struct values context = {};

	fields_add_members(&context, bt_packet_borrow_context_field_const(packet), &stream->store,
			   NULL);
	stream->cpu = integer_or_unknown(values_find(&context, "cpu_id"));
	values_free(&context);

	if (stream->is_ours && !stream->base.begin &&
	    bt_stream_class_packets_have_beginning_default_clock_snapshot(stream->class)) {
		stream->base.cpu = stream->cpu;
		stream->base.begin = time_of(
			stream,
			bt_message_packet_beginning_borrow_default_clock_snapshot_const(message));
	}
	if (!stream->loss.count)
		return;
	stream->loss_is_due =
		!bt_stream_class_packets_have_beginning_default_clock_snapshot(stream->class) ||
		!ctf_loss_is_after(
			stream->loss.time, stream->loss.until,
			time_of(stream,
				bt_message_packet_beginning_borrow_default_clock_snapshot_const(
					message)));
}

static void drop(struct values *values, const struct value *value)
{
	size_t index = value - values->items;

	values->count--;
	memmove(&values->items[index], value + 1, (values->count - index) * sizeof(*value));
}

static int64_t take_id(struct values *context, const char *name)
{
	const struct value *value = values_find(context, name);
	int64_t id = integer_or_unknown(value);

	if (id != EVENT_UNKNOWN)
		drop(context, value);
	return id;
}

/* libbabeltrace2's strings end with a NUL. */
static const char *take_text(struct values *context, const char *name)
{
	const struct value *value = values_find(context, name);
	const char *text;

	if (!value || value->type != VALUE_TEXT)
		return NULL;
	text = value->data;
	drop(context, value);
	return text;
}

/* Of an identity in the layout for LTTng's tools, leaves what the default layout has. */
static void restore_identity(struct values *context)
{
	struct value vpid;

	if (take_id(context, "vtid") == EVENT_UNKNOWN || context->count < 2)
		return;
	/* There the uid comes first. */
	vpid = context->items[0];
	context->items[0] = context->items[1];
	context->items[1] = vpid;
}

/* Moves who wrote the event out of its context. */
static void identify(struct foreign_stream *stream)
{
	struct writer *writer = &stream->writer;
	struct values *context = &writer->context;
	int64_t pid_ns = integer_or_unknown(values_find(context, "pid_ns"));
	bool recorders_ids;

	writer->pid = take_id(context, "pid");
	writer->tid = take_id(context, "tid");
	writer->comm = take_text(context, "procname") ?: stream->comm;
	writer->process = stream->is_ours ? take_text(context, CTF_PROCESS_FIELD) : stream->comm;
	recorders_ids = writer->pid > 0;
	if (writer->pid == EVENT_UNKNOWN)
		writer->pid = take_id(context, "vpid");
	if (writer->pid == EVENT_UNKNOWN)
		writer->pid = stream->pid;
	if (writer->tid == EVENT_UNKNOWN)
		writer->tid = take_id(context, "vtid");
	else if (stream->is_ours)
		restore_identity(context);

	writer->key = (struct thread_key){ 0, writer->pid, writer->tid };
	writer->beside_recorder = pid_ns != EVENT_UNKNOWN && pid_ns == stream->recorder_pid_ns;
	writer->known = NULL;
	if (!recorders_ids && pid_ns != EVENT_UNKNOWN)
		writer->key.pid_ns = pid_ns;
	/* A process that the recorder's namespace cannot see. */
	if (!writer->pid)
		writer->key.pid = integer_or_unknown(values_find(context, "vpid"));
}

static void complete(struct stream *base)
{
	struct foreign_stream *stream = container_of(base, struct foreign_stream, base);
	struct values *context = &stream->writer.context;
	struct event *event = &base->entry.event;
	const bt_event *handle = stream->event;

	if (!handle)
		return;
	stream->event = NULL;
	field_store_clear(&stream->store);
	context->count = 0;
	fields_add_members(context, bt_event_borrow_common_context_field_const(handle),
			   &stream->store, NULL);
	fields_add_members(context, bt_event_borrow_specific_context_field_const(handle),
			   &stream->store, NULL);
	identify(stream);

	event->fields.count = 0;
	event->size = fields_add_members(
		&event->fields, bt_event_borrow_payload_field_const(handle), &stream->store,
		&container_of(event->type, struct foreign_type, base)->labels);
}

/* Only the type and the time, which are enough to skip most events that are not wanted. */
static bool take_event(struct foreign_stream *stream, const bt_message *message)
{
	struct event *event = &stream->base.entry.event;

	stream->event = bt_message_event_borrow_event_const(message);
	if (stream->has_clock)
		stream->time = time_of(
			stream, bt_message_event_borrow_default_clock_snapshot_const(message));
	stream->base.entry.kind = ENTRY_EVENT;
	event->type = type_of(stream, bt_event_borrow_class_const(stream->event));
	event->time = stream->time;
	event->cpu = stream->cpu;
	stream->loss_is_due = stream->loss.count;

	if (!stream->is_ours || strcmp(event->type->name, CTF_PLACEHOLDER_NAME))
		return true;
	complete(&stream->base);
	return stream->writer.pid || stream->writer.context.count || *(stream->writer.comm ?: "");
}

static void take_lost_events(struct foreign_stream *stream, const bt_message *message)
{
	struct loss *loss = &stream->loss;
	uint64_t count;

	loss->packets = false;
	loss->count = bt_message_discarded_events_get_count(message, &count) ? (int64_t)count :
									       EVENT_UNKNOWN;
	loss->total += loss->count == EVENT_UNKNOWN ? 0 : count;
	loss->time = stream->time;
	loss->until = stream->time;
	/* Where one of ours belongs is seen from its packet, which comes next. */
	stream->loss_is_due = !stream->is_ours;
	if (!bt_stream_class_discarded_events_have_default_clock_snapshots(stream->class))
		return;
	loss->time = time_of(
		stream,
		bt_message_discarded_events_borrow_beginning_default_clock_snapshot_const(message));
	loss->until =
		time_of(stream, bt_message_discarded_events_borrow_end_default_clock_snapshot_const(
					message));
}

static void yield_lost_packets(struct foreign_stream *stream, const bt_message *message)
{
	struct loss *loss = &stream->base.entry.loss;
	uint64_t count;

	stream->base.entry.kind = ENTRY_LOSS;
	*loss = (struct loss){
		.time = stream->time,
		.until = stream->time,
		.cpu = stream->cpu,
		.count = bt_message_discarded_packets_get_count(message, &count) ? (int64_t)count :
										   EVENT_UNKNOWN,
		.packets = true,
	};
	if (!bt_stream_class_discarded_packets_have_default_clock_snapshots(stream->class))
		return;
	loss->time = time_of(
		stream, bt_message_discarded_packets_borrow_beginning_default_clock_snapshot_const(
				message));
	loss->until = time_of(
		stream,
		bt_message_discarded_packets_borrow_end_default_clock_snapshot_const(message));
}

/* Returns whether that has made an entry. */
static bool take_message(struct foreign_stream *stream, const bt_message *message)
{
	switch (bt_message_get_type(message)) {
	case BT_MESSAGE_TYPE_EVENT:
		return take_event(stream, message);
	case BT_MESSAGE_TYPE_DISCARDED_EVENTS:
		take_lost_events(stream, message);
		return false;
	case BT_MESSAGE_TYPE_DISCARDED_PACKETS:
		yield_lost_packets(stream, message);
		return true;
	case BT_MESSAGE_TYPE_STREAM_BEGINNING:
		take_stream_beginning(stream, message);
		return false;
	case BT_MESSAGE_TYPE_PACKET_BEGINNING:
		take_packet_beginning(stream, message);
		return false;
	case BT_MESSAGE_TYPE_PACKET_END:
		stream->loss_is_due = stream->loss.count;
		return false;
	default:
		return false;
	}
}

static bool next(struct stream *base)
{
	struct foreign_stream *stream = container_of(base, struct foreign_stream, base);

	while (!stream->loss_is_due) {
		const bt_message *message = stream->broken ? NULL : stream->fetch(stream);

		if (!message)
			return false;
		if (take_message(stream, message))
			return !stream->broken;
	}
	base->entry.kind = ENTRY_LOSS;
	base->entry.loss = stream->loss;
	base->entry.loss.cpu = stream->cpu;
	stream->loss.count = 0;
	stream->loss_is_due = false;
	return !stream->broken;
}

void foreign_stream_init(struct foreign_stream *stream, struct source *source)
{
	stream->base.next = next;
	stream->base.complete = complete;
	stream->base.source = source;
	stream->base.entry.event.writer = &stream->writer;
	stream->cpu = EVENT_UNKNOWN;
	stream->time = EVENT_NO_TIME;
	APPEND(source->streams, source->num_streams, &stream->base);
}

void foreign_stream_free(struct foreign_stream *stream)
{
	field_store_clear(&stream->store);
	values_free(&stream->writer.context);
	values_free(&stream->base.entry.event.fields);
}
