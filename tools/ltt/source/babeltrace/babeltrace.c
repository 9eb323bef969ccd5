// SPDX-License-Identifier: GPL-2.0
/*
 * A CTF trace as a source, through libbabeltrace2. Each trace has a graph of two
 * components: the reader, and a sink of ours with a port for every stream. There is
 * no muxer, which would refuse traces with different clocks or with none.
 */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/alloc.h"
#include "base/limits.h"
#include "source/babeltrace/resident.h"
#include "source/babeltrace/stream.h"
#include "source/foreign.h"

#define BATCHES_PER_RELEASE 4

/* What all traces share. */
struct library {
	const bt_plugin *plugin;
	const bt_component_class_source *reader;
	bt_component_class_sink *sink;
	struct resident resident;
	unsigned int num_batches;
	size_t users;
};

struct port {
	struct foreign_stream base;
	const bt_port_output *output;
	bt_self_component_port_input *input;
	bt_message_iterator *iterator;
	bt_message_array_const batch;
	uint64_t batch_size, batch_used;
	bool ended;
};

/* LTTng's may be in several folders, after rotation or from snapshots. */
struct trace {
	struct source base;
	struct library *library;
	char *path; /* the first */
	bt_value *params;
	bt_graph *graph;
	struct port *ports;
	size_t num_ports;
	struct port *hungry; /* for consume() */
	struct map types;
};

static struct trace *trace_of(struct source *source)
{
	return container_of(source, struct trace, base);
}

/* For the calls that fail only when memory runs out. */
static void must(bool succeeded)
{
	if (!succeeded)
		die_out_of_memory();
}

/* The library has no codes for its errors, and only at times quotes the C library's words. */
static int limit_behind(const bt_error *failure, int last_errno)
{
	static const int limits[] = { EMFILE, ENFILE, ENOMEM };

	for (uint64_t i = 0; failure && i < bt_error_get_cause_count(failure); i++) {
		const char *text =
			bt_error_cause_get_message(bt_error_borrow_cause_by_index(failure, i));

		for (size_t j = 0; j < ARRAY_SIZE(limits); j++) {
			if (strstr(text, strerror(limits[j])))
				return limits[j];
		}
	}
	return error_is_of_limit(last_errno) ? last_errno : limits_nearly_reached();
}

/*
 * Takes the library's error, and sets ours. errno must have been 0 before the call that
 * failed. Returns whether the cause was a limit of ours, and not the trace.
 */
static bool explain_failure(const char *path, const char *what, struct error *error)
{
	const int last_errno = errno;
	const bt_error *failure = bt_current_thread_take_error();
	const int limit = limit_behind(failure, last_errno);
	const char *reason = "nothing";

	/* The first cause is the deepest. Those after it only say who passed it on. */
	if (failure && bt_error_get_cause_count(failure))
		reason = bt_error_cause_get_message(bt_error_borrow_cause_by_index(failure, 0));
	if (limit)
		error_set(error, "cannot read %s: %s", path, error_cause(limit));
	else
		error_set(error, "cannot read %s: %s. libbabeltrace2 says: %s", path, what, reason);
	if (failure)
		bt_error_release(failure);
	return limit;
}

static bool refuse(const char *path, const char *what, struct error *error)
{
	if (!explain_failure(path, what, error))
		foreign_blame_file(path, error);
	return false;
}

static bt_component_class_initialize_method_status add_ports(
	bt_self_component_sink *self, bt_self_component_sink_configuration *configuration,
	const bt_value *params, void *data)
{
	struct trace *trace = data;

	(void)configuration;
	(void)params;
	bt_self_component_set_data(bt_self_component_sink_as_self_component(self), trace);
	for (size_t i = 0; i < trace->num_ports; i++) {
		char *name = xasprintf("%zu", i);

		must(!bt_self_component_sink_add_input_port(self, name, NULL,
							    &trace->ports[i].input));
		free(name);
	}
	return BT_COMPONENT_CLASS_INITIALIZE_METHOD_STATUS_OK;
}

static struct trace *trace_of_sink(bt_self_component_sink *self)
{
	return bt_self_component_get_data(bt_self_component_sink_as_self_component(self));
}

static bt_component_class_sink_graph_is_configured_method_status make_iterators(
	bt_self_component_sink *self)
{
	struct trace *trace = trace_of_sink(self);

	for (struct port *port = trace->ports; port != trace->ports + trace->num_ports; port++) {
		if (bt_message_iterator_create_from_sink_component(self, port->input,
								   &port->iterator))
			return BT_COMPONENT_CLASS_SINK_GRAPH_IS_CONFIGURED_METHOD_STATUS_ERROR;
	}
	return BT_COMPONENT_CLASS_SINK_GRAPH_IS_CONFIGURED_METHOD_STATUS_OK;
}

/* It never fails, since that would end the trace's other streams too. */
static bt_component_class_sink_consume_method_status consume(bt_self_component_sink *self)
{
	struct trace *trace = trace_of_sink(self);
	struct port *port = trace->hungry;
	struct error failure;
	int status;

	if (!port)
		return BT_COMPONENT_CLASS_SINK_CONSUME_METHOD_STATUS_OK;
	errno = 0;
	status = bt_message_iterator_next(port->iterator, &port->batch, &port->batch_size);
	port->ended = status < 0 || status == BT_MESSAGE_ITERATOR_NEXT_STATUS_END;
	if (status != BT_MESSAGE_ITERATOR_NEXT_STATUS_OK)
		port->batch_size = 0;
	if (status < 0 && explain_failure(trace->path, "it is damaged", &failure)) {
		error_set(trace->base.error, "%s", failure.text);
		trace->base.failed = true;
	} else if (status < 0) {
		error_skip(trace->base.error, "%s", failure.text);
	}
	return BT_COMPONENT_CLASS_SINK_CONSUME_METHOD_STATUS_OK;
}

static void drop_batch(struct port *port)
{
	while (port->batch_size)
		bt_message_put_ref(port->batch[--port->batch_size]);
	port->batch_used = 0;
}

static const bt_message *fetch(struct foreign_stream *stream)
{
	struct port *port = container_of(stream, struct port, base);
	struct trace *trace = trace_of(stream->base.source);

	while (port->batch_used == port->batch_size) {
		drop_batch(port);
		if (port->ended || trace->base.failed)
			return NULL;
		trace->hungry = port;
		must(!bt_graph_run_once(trace->graph));
		if (++trace->library->num_batches % BATCHES_PER_RELEASE == 0)
			resident_release(&trace->library->resident);
	}
	return port->batch[port->batch_used++];
}

/* Returns NULL on failure. */
static const bt_value *query(const struct library *library, const char *object,
			     const bt_value *params)
{
	bt_query_executor *executor = bt_query_executor_create(
		bt_component_class_source_as_component_class_const(library->reader), object,
		params);
	const bt_value *result;

	must(executor);
	errno = 0;
	if (bt_query_executor_query(executor, &result) != BT_QUERY_EXECUTOR_QUERY_STATUS_OK)
		result = NULL;
	bt_query_executor_put_ref(executor);
	return result;
}

static int64_t end_of_streams(const bt_value *streams)
{
	int64_t end = INT64_MIN;

	for (uint64_t i = 0; i < bt_value_array_get_length(streams); i++) {
		const bt_value *range = bt_value_map_borrow_entry_value_const(
			bt_value_array_borrow_element_by_index_const(streams, i), "range-ns");

		if (range)
			end = MAX(end,
				  bt_value_integer_signed_get(
					  bt_value_map_borrow_entry_value_const(range, "end")));
	}
	return end;
}

static int64_t end_time(struct source *source)
{
	const struct trace *trace = trace_of(source);
	const bt_value *traces = query(trace->library, "babeltrace.trace-infos", trace->params);
	int64_t end;

	/* As for a trace with no streams. */
	if (!traces) {
		bt_current_thread_clear_error();
		return INT64_MIN;
	}
	end = end_of_streams(bt_value_map_borrow_entry_value_const(
		bt_value_array_borrow_element_by_index_const(traces, 0), "stream-infos"));
	bt_value_put_ref(traces);
	return end;
}

static void visit_names(struct source *source, name_visitor *visit, void *context)
{
	const struct trace *trace = trace_of(source);
	struct map visited = {};

	for (size_t i = 0; i < trace->num_ports; i++) {
		const bt_stream_class *class = trace->ports[i].base.class;

		if (!class || map_find(&visited, &class, sizeof(class)))
			continue;
		map_obtain(&visited, &class, sizeof(class), 0);
		for (uint64_t j = 0; j < bt_stream_class_get_event_class_count(class); j++) {
			const bt_event_class *event =
				bt_stream_class_borrow_event_class_by_index_const(class, j);

			visit(bt_event_class_get_name(event) ?: "", context);
		}
	}
	map_clear(&visited);
}

static void library_put(struct library *library)
{
	if (--library->users)
		return;
	resident_free(&library->resident);
	bt_component_class_sink_put_ref(library->sink);
	bt_plugin_put_ref(library->plugin);
	free(library);
}

static struct library *library_open(const char *path, struct error *error)
{
	struct library *library = xcalloc(1, sizeof(*library));

	library->users = 1;
	bt_logging_set_global_level(BT_LOGGING_LEVEL_NONE);
	if (bt_plugin_find("ctf", BT_TRUE, BT_FALSE, BT_TRUE, BT_TRUE, BT_FALSE,
			   &library->plugin) != BT_PLUGIN_FIND_STATUS_OK) {
		/* A plugin that fails to load just seems to be absent. */
		bt_current_thread_clear_error();
		errno = limits_nearly_reached();
		if (errno)
			error_set_errno(error, "cannot read %s", path);
		else
			error_set(
				error,
				"libbabeltrace2's plugin 'ctf' is missing. Install babeltrace2, or set BABELTRACE_PLUGIN_PATH.");
		free(library);
		return NULL;
	}
	library->reader =
		bt_plugin_borrow_source_component_class_by_name_const(library->plugin, "fs");
	library->sink = bt_component_class_sink_create("ltt", consume);
	must(library->sink &&
	     !bt_component_class_sink_set_initialize_method(library->sink, add_ports) &&
	     !bt_component_class_sink_set_graph_is_configured_method(library->sink,
								     make_iterators));
	return library;
}

static void close_source(struct source *source)
{
	struct trace *trace = trace_of(source);

	for (size_t i = 0; i < trace->num_ports; i++) {
		drop_batch(&trace->ports[i]);
		bt_message_iterator_put_ref(trace->ports[i].iterator);
		foreign_stream_free(&trace->ports[i].base);
	}
	foreign_types_free(&trace->types);
	bt_graph_put_ref(trace->graph);
	bt_value_put_ref(trace->params);
	library_put(trace->library);
	source_free(source);
	free(trace->ports);
	free(trace->path);
	free(trace);
}

static struct trace *new_trace(struct library *library, const char *path, struct error *error)
{
	static const struct source_ops ops = { end_time, visit_names, close_source };
	struct trace *trace = xcalloc(1, sizeof(*trace));

	trace->base = SOURCE_INIT(&ops, error);
	trace->library = library;
	library->users++;
	trace->path = xstrdup(path);
	trace->params = bt_value_map_create();
	must(trace->params &&
	     !bt_value_map_insert_empty_array_entry(trace->params, "inputs", NULL));
	return trace;
}

/* Adds the folder to a new trace, or to the one in @groups that has its UUID. */
static bool add_folder(struct library *library, const struct foreign_folder *folder,
		       struct map *groups, struct error *error)
{
	const bt_value *result, *group;
	struct trace *alone = NULL, **trace = &alone;
	bt_value *params;

#ifndef HAVE_CTF2
	if (foreign_is_ctf2(folder->path))
		return error_set(
			error,
			"cannot read %s: it is CTF 2, which needs an ltt that was built with libbabeltrace2 2.1 or later",
			folder->path);
#endif
	params = bt_value_map_create();
	must(params && !bt_value_map_insert_string_entry(params, "type", "directory") &&
	     !bt_value_map_insert_string_entry(params, "input", folder->path));
	result = query(library, "babeltrace.support-info", params);
	bt_value_put_ref(params);
	if (!result)
		return refuse(folder->path, "its file 'metadata' is damaged, or is not CTF", error);

	group = bt_value_map_borrow_entry_value_const(result, "group");
	if (group)
		trace = map_obtain_string(groups, bt_value_string_get(group), sizeof(*trace));
	bt_value_put_ref(result);
	if (!*trace) {
		*trace = new_trace(library, folder->path, error);
		*folder->source = &(*trace)->base;
	}
	must(!bt_value_array_append_string_element(
		bt_value_map_borrow_entry_value((*trace)->params, "inputs"), folder->path));
	resident_add_folder(&library->resident, folder->path);
	return true;
}

/* A port's name ends with its stream's ids, so this gives the order of babeltrace2's muxer. */
static int compare_ports(const void *left, const void *right)
{
	const struct port *a = left, *b = right;

	return strverscmp(bt_port_get_name(bt_port_output_as_port_const(a->output)),
			  bt_port_get_name(bt_port_output_as_port_const(b->output)));
}

static void make_ports(struct trace *trace, const bt_component_source *reader)
{
	trace->num_ports = bt_component_source_get_output_port_count(reader);
	trace->ports = xcalloc(trace->num_ports, sizeof(*trace->ports));
	for (size_t i = 0; i < trace->num_ports; i++)
		trace->ports[i] = (struct port){
			.base = { .fetch = fetch, .path = trace->path, .types = &trace->types },
			.output = bt_component_source_borrow_output_port_by_index_const(reader, i),
		};
	qsort(trace->ports, trace->num_ports, sizeof(*trace->ports), compare_ports);
	for (size_t i = 0; i < trace->num_ports; i++)
		foreign_stream_init(&trace->ports[i].base, &trace->base);
}

static bool build_graph(struct trace *trace, struct error *error)
{
	const bt_component_source *reader;
	const bt_component_sink *sink;

	/* Version 0 of the library's protocol has no way to say a blob. */
	trace->graph = bt_graph_create(foreign_is_ctf2(trace->path) ? 1 : 0);
	must(trace->graph);
	errno = 0;
	if (bt_graph_add_source_component(trace->graph, trace->library->reader, "reader",
					  trace->params, BT_LOGGING_LEVEL_NONE, &reader))
		return refuse(trace->path, "it is damaged", error);
	make_ports(trace, reader);
	must(!bt_graph_add_sink_component_with_initialize_method_data(
		trace->graph, trace->library->sink, "ltt", NULL, trace, BT_LOGGING_LEVEL_NONE,
		&sink));
	for (size_t i = 0; i < trace->num_ports; i++)
		must(!bt_graph_connect_ports(
			trace->graph, trace->ports[i].output,
			bt_component_sink_borrow_input_port_by_index_const(sink, i), NULL));
	errno = 0;
	return !bt_graph_run_once(trace->graph) || refuse(trace->path, "it is damaged", error);
}

bool foreign_open(const struct foreign_folder *folders, size_t count, struct error *error)
{
	struct library *library = library_open(folders->path, error);
	struct map groups = {};
	bool opened = library;

	for (size_t i = 0; opened && i < count; i++)
		opened = add_folder(library, &folders[i], &groups, error);
	for (size_t i = 0; opened && i < count; i++)
		opened = !*folders[i].source || build_graph(trace_of(*folders[i].source), error);
	map_clear(&groups);
	if (library)
		library_put(library);
	return opened;
}
