// SPDX-License-Identifier: GPL-2.0
#include "source/babeltrace/translate.h"

#include <string.h>

#include "source/babeltrace/fields.h"
#include "base/message.h"

struct host {
	uint64_t number; /* from 1 */
	char name[];
};

struct stream {
	const struct host *host;
	int64_t cpu;
	/* With a buffer per process, LTTng names the process once, for the whole trace. */
	int64_t pid;
	const char *comm;
	int64_t recorder_pid_ns;
};

void translator_free(struct translator *translator)
{
	map_clear(&translator->hosts);
	map_clear(&translator->streams);
	map_clear(&translator->classes);
	map_clear(&translator->names);
}

static const char *name_of(struct translator *translator, const bt_event_class *class)
{
	const char **known =
		map_obtain(&translator->classes, &class, sizeof(class), sizeof(*known));

	if (!*known) {
		const char *name = bt_event_class_get_name(class) ?: "";
		size_t size = strlen(name) + 1;

		*known = memcpy(map_obtain(&translator->names, name, size, size), name, size);
	}
	return *known;
}

static struct stream *stream_of(const struct translator *translator, const bt_stream *stream)
{
	return map_find(&translator->streams, &stream, sizeof(stream));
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

static const struct host *host_of(struct translator *translator, const bt_trace *trace)
{
	const char *name = environment_string(trace, "hostname") ?: "";
	size_t size = strlen(name) + 1;
	struct host *host = map_obtain(&translator->hosts, name, size, sizeof(*host) + size);

	if (!host->number) {
		host->number = translator->hosts.count;
		memcpy(host->name, name, size);
	}
	return host;
}

void translate_stream_beginning(struct translator *translator, const bt_message *message)
{
	const bt_stream *handle = bt_message_stream_beginning_borrow_stream_const(message);
	const bt_stream_class *class = bt_stream_borrow_class_const(handle);
	const bt_trace *trace = bt_stream_borrow_trace_const(handle);
	struct stream *stream =
		map_obtain(&translator->streams, &handle, sizeof(handle), sizeof(*stream));

	if (!bt_stream_class_borrow_default_clock_class_const(class))
		die("%s has no clock, so its events have no times", bt_stream_get_name(handle));
	*stream = (struct stream){
		.host = host_of(translator, trace),
		.cpu = EVENT_UNKNOWN,
		.pid = environment_number(trace, "vpid"),
		.comm = environment_string(trace, "procname"),
		.recorder_pid_ns = environment_number(trace, "recorder_pid_ns"),
	};
	for (uint64_t i = 0; i < bt_stream_class_get_event_class_count(class); i++)
		name_of(translator, bt_stream_class_borrow_event_class_by_index_const(class, i));
}

static int64_t integer_or_unknown(const struct value *value)
{
	return value && (value->type == VALUE_SIGNED || value->type == VALUE_UNSIGNED) ?
		       value->s :
		       EVENT_UNKNOWN;
}

void translate_packet_beginning(struct translator *translator, const bt_message *message)
{
	const bt_packet *packet = bt_message_packet_beginning_borrow_packet_const(message);
	struct values context = { 0 };

	fields_add_members(&context, bt_packet_borrow_context_field_const(packet));
	stream_of(translator, bt_packet_borrow_stream_const(packet))->cpu =
		integer_or_unknown(values_find(&context, "cpu_id"));
	values_free(&context);
}

static int64_t time_of(const bt_clock_snapshot *snapshot)
{
	int64_t time;

	if (bt_clock_snapshot_get_ns_from_origin(snapshot, &time))
		die("the trace is damaged: it has a time that does not fit in 64 bits");
	return time;
}

void translate_event_head(struct translator *translator, const bt_message *message,
			  struct entry *entry)
{
	const bt_event *event = bt_message_event_borrow_event_const(message);

	entry->event.name = name_of(translator, bt_event_borrow_class_const(event));
	entry->event.time = time_of(bt_message_event_borrow_default_clock_snapshot_const(message));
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

static const char *take_comm(struct values *context)
{
	const struct value *value = values_find(context, "procname");
	const char *comm;

	if (!value || value->type != VALUE_TEXT)
		return NULL;
	comm = value->text;
	drop(context, value);
	return comm;
}

/* Moves who wrote the event out of its context. */
static void identify(struct entry *entry, const struct stream *stream)
{
	struct event *event = &entry->event;
	struct values *context = &event->context;
	int64_t pid_ns = integer_or_unknown(values_find(context, "pid_ns"));
	bool recorders_ids;

	event->pid = take_id(context, "pid");
	event->tid = take_id(context, "tid");
	event->comm = take_comm(context) ?: stream->comm;
	recorders_ids = event->pid > 0;
	if (event->pid == EVENT_UNKNOWN)
		event->pid = take_id(context, "vpid");
	if (event->pid == EVENT_UNKNOWN)
		event->pid = stream->pid;
	if (event->tid == EVENT_UNKNOWN)
		event->tid = take_id(context, "vtid");

	entry->hostname = stream->host->name;
	entry->writer = (struct writer){ stream->host->number, 0, event->pid, event->tid };
	entry->beside_recorder = pid_ns != EVENT_UNKNOWN && pid_ns == stream->recorder_pid_ns;
	if (!recorders_ids && pid_ns != EVENT_UNKNOWN)
		entry->writer.pid_ns = pid_ns;
	/* A process that the recorder's namespace cannot see. */
	if (!event->pid)
		entry->writer.pid = integer_or_unknown(values_find(context, "vpid"));
}

void translate_event_rest(struct translator *translator, const bt_message *message,
			  struct entry *entry)
{
	const bt_event *handle = bt_message_event_borrow_event_const(message);
	const struct stream *stream = stream_of(translator, bt_event_borrow_stream_const(handle));
	struct event *event = &entry->event;

	event->cpu = stream->cpu;
	event->context.count = 0;
	fields_add_members(&event->context, bt_event_borrow_common_context_field_const(handle));
	fields_add_members(&event->context, bt_event_borrow_specific_context_field_const(handle));
	identify(entry, stream);

	event->fields.count = 0;
	entry->size =
		fields_add_members(&event->fields, bt_event_borrow_payload_field_const(handle));
}

void translate_lost_events(const struct translator *translator, const bt_message *message,
			   struct loss *loss)
{
	const bt_stream *stream = bt_message_discarded_events_borrow_stream_const(message);
	uint64_t count;

	loss->packets = false;
	loss->cpu = stream_of(translator, stream)->cpu;
	loss->count = bt_message_discarded_events_get_count(message, &count) ? (int64_t)count :
									       EVENT_UNKNOWN;
	if (!bt_stream_class_discarded_events_have_default_clock_snapshots(
		    bt_stream_borrow_class_const(stream)))
		return;
	loss->time = time_of(
		bt_message_discarded_events_borrow_beginning_default_clock_snapshot_const(message));
	loss->until = time_of(
		bt_message_discarded_events_borrow_end_default_clock_snapshot_const(message));
}

void translate_lost_packets(const struct translator *translator, const bt_message *message,
			    struct loss *loss)
{
	const bt_stream *stream = bt_message_discarded_packets_borrow_stream_const(message);
	uint64_t count;

	loss->packets = true;
	loss->cpu = stream_of(translator, stream)->cpu;
	loss->count = bt_message_discarded_packets_get_count(message, &count) ? (int64_t)count :
										EVENT_UNKNOWN;
	if (!bt_stream_class_discarded_packets_have_default_clock_snapshots(
		    bt_stream_borrow_class_const(stream)))
		return;
	loss->time =
		time_of(bt_message_discarded_packets_borrow_beginning_default_clock_snapshot_const(
			message));
	loss->until = time_of(
		bt_message_discarded_packets_borrow_end_default_clock_snapshot_const(message));
}
