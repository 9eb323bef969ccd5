// SPDX-License-Identifier: GPL-2.0
#include "source/babeltrace/babeltrace.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/alloc.h"
#include "base/message.h"

/* One trace. LTTng's may be in several folders, after rotation or from snapshots. */
struct source {
	const struct folder *folder; /* the first */
	char *uuid; /* NULL if it has none */
	bt_value *params;
};

struct graph {
	const bt_plugin *ctf_plugin, *utils_plugin;
	const bt_component_class_source *ctf_reader;
	struct source *sources;
	size_t num_sources;

	bt_graph *graph;
	const bt_component_filter *muxer;
	uint64_t num_streams;

	bt_message_array_const batch;
	uint64_t batch_size, batch_used;
	bool ended, failed;
};

/* The first cause is the deepest. Those after it only say who passed it on. */
static void explain_failure(const char *name)
{
	const bt_error *error = bt_current_thread_take_error();
	const char *reason = "it gave no reason";

	if (error && bt_error_get_cause_count(error))
		reason = bt_error_cause_get_message(bt_error_borrow_cause_by_index(error, 0));
	message("cannot read %s: it is damaged, or is not CTF 1.8. libbabeltrace2 says: %s", name,
		reason);
	if (error)
		bt_error_release(error);
}

/* For the calls that fail only when memory runs out. */
static void must(bool succeeded)
{
	if (!succeeded)
		die_out_of_memory();
}

static const bt_plugin *find_plugin(const char *name)
{
	const bt_plugin *plugin;

	if (bt_plugin_find(name, BT_TRUE, BT_FALSE, BT_TRUE, BT_TRUE, BT_FALSE, &plugin) !=
	    BT_PLUGIN_FIND_STATUS_OK)
		die("libbabeltrace2's plugin '%s' is missing. Install babeltrace2, or set BABELTRACE_PLUGIN_PATH.",
		    name);
	return plugin;
}

/* Returns NULL on failure. */
static const bt_value *query(const struct graph *graph, const char *object, const bt_value *params)
{
	bt_query_executor *executor = bt_query_executor_create(
		bt_component_class_source_as_component_class_const(graph->ctf_reader), object,
		params);
	const bt_value *result;

	must(executor);
	if (bt_query_executor_query(executor, &result) != BT_QUERY_EXECUTOR_QUERY_STATUS_OK)
		result = NULL;
	bt_query_executor_put_ref(executor);
	return result;
}

static char *query_uuid(const struct graph *graph, const struct folder *folder)
{
	bt_value *params = bt_value_map_create();
	const bt_value *result, *group;
	char *uuid;

	must(params && !bt_value_map_insert_string_entry(params, "type", "directory") &&
	     !bt_value_map_insert_string_entry(params, "input", folder->ctf));
	result = query(graph, "babeltrace.support-info", params);
	if (!result)
		die("cannot read %s: its file 'metadata' is damaged, or is not CTF 1.8",
		    folder->name);
	group = bt_value_map_borrow_entry_value_const(result, "group");
	uuid = group ? xstrdup(bt_value_string_get(group)) : NULL;
	bt_value_put_ref(result);
	bt_value_put_ref(params);
	return uuid;
}

static struct source *source_of(struct graph *graph, const struct folder *folder)
{
	char *uuid = query_uuid(graph, folder);
	struct source *source;

	for (source = graph->sources; source != graph->sources + graph->num_sources; source++) {
		if (uuid && source->uuid && !strcmp(uuid, source->uuid)) {
			free(uuid);
			return source;
		}
	}
	graph->num_sources++;
	*source = (struct source){ folder, uuid, bt_value_map_create() };
	must(source->params &&
	     !bt_value_map_insert_empty_array_entry(source->params, "inputs", NULL));
	return source;
}

static void add_source(struct graph *graph, const struct source *source)
{
	char *name = xasprintf("trace%td", source - graph->sources);
	const bt_component_source *reader;

	if (bt_graph_add_source_component(graph->graph, graph->ctf_reader, name, source->params,
					  BT_LOGGING_LEVEL_NONE, &reader)) {
		folder_refuse_stray_file(source->folder);
		explain_failure(source->folder->name);
		exit(EXIT_FAILURE);
	}
	free(name);

	/* The muxer grows a new port whenever one is taken. */
	for (uint64_t i = 0; i < bt_component_source_get_output_port_count(reader); i++)
		must(!bt_graph_connect_ports(
			graph->graph,
			bt_component_source_borrow_output_port_by_index_const(reader, i),
			bt_component_filter_borrow_input_port_by_index_const(graph->muxer,
									     graph->num_streams++),
			NULL));
}

static bt_graph_simple_sink_component_consume_func_status take_batch(bt_message_iterator *iterator,
								     void *data)
{
	struct graph *graph = data;

	switch (bt_message_iterator_next(iterator, &graph->batch, &graph->batch_size)) {
	case BT_MESSAGE_ITERATOR_NEXT_STATUS_OK:
		return BT_GRAPH_SIMPLE_SINK_COMPONENT_CONSUME_FUNC_STATUS_OK;
	case BT_MESSAGE_ITERATOR_NEXT_STATUS_END:
		return BT_GRAPH_SIMPLE_SINK_COMPONENT_CONSUME_FUNC_STATUS_END;
	default:
		return BT_GRAPH_SIMPLE_SINK_COMPONENT_CONSUME_FUNC_STATUS_ERROR;
	}
}

static void add_muxer_and_sink(struct graph *graph)
{
	const bt_component_class_filter *muxer =
		bt_plugin_borrow_filter_component_class_by_name_const(graph->utils_plugin, "muxer");
	const bt_component_sink *sink;

	must(!bt_graph_add_filter_component(graph->graph, muxer, "muxer", NULL,
					    BT_LOGGING_LEVEL_NONE, &graph->muxer));
	must(!bt_graph_add_simple_sink_component(graph->graph, "ltt", NULL, take_batch, NULL, graph,
						 &sink));
	must(!bt_graph_connect_ports(
		graph->graph,
		bt_component_filter_borrow_output_port_by_index_const(graph->muxer, 0),
		bt_component_sink_borrow_input_port_by_index_const(sink, 0), NULL));
}

struct graph *graph_open(const struct folders *folders)
{
	struct graph *graph = xcalloc(1, sizeof(*graph));

	bt_logging_set_global_level(BT_LOGGING_LEVEL_NONE);
	graph->ctf_plugin = find_plugin("ctf");
	graph->utils_plugin = find_plugin("utils");
	graph->ctf_reader =
		bt_plugin_borrow_source_component_class_by_name_const(graph->ctf_plugin, "fs");

	graph->sources = xcalloc(folders->count, sizeof(*graph->sources));
	for (size_t i = 0; i < folders->count; i++) {
		bt_value *params = source_of(graph, &folders->items[i])->params;

		must(!bt_value_array_append_string_element(
			bt_value_map_borrow_entry_value(params, "inputs"), folders->items[i].ctf));
	}

	graph->graph = bt_graph_create(0);
	must(graph->graph);
	add_muxer_and_sink(graph);
	for (size_t i = 0; i < graph->num_sources; i++)
		add_source(graph, &graph->sources[i]);
	graph->ended = !graph->num_streams;
	return graph;
}

static void drop_batch(struct graph *graph)
{
	for (uint64_t i = 0; i < graph->batch_size; i++)
		bt_message_put_ref(graph->batch[i]);
	graph->batch_size = 0;
	graph->batch_used = 0;
}

bool graph_close(struct graph *graph)
{
	bool whole = !graph->failed;

	drop_batch(graph);
	bt_graph_put_ref(graph->graph);
	for (size_t i = 0; i < graph->num_sources; i++) {
		bt_value_put_ref(graph->sources[i].params);
		free(graph->sources[i].uuid);
	}
	free(graph->sources);
	bt_plugin_put_ref(graph->utils_plugin);
	bt_plugin_put_ref(graph->ctf_plugin);
	free(graph);
	return whole;
}

const bt_message *graph_next(struct graph *graph)
{
	while (graph->batch_used == graph->batch_size) {
		bt_graph_run_once_status status;

		drop_batch(graph);
		if (graph->ended)
			return NULL;
		status = bt_graph_run_once(graph->graph);
		graph->failed = status < 0;
		graph->ended = graph->failed || status == BT_GRAPH_RUN_ONCE_STATUS_END;
		if (graph->failed)
			explain_failure(graph->num_sources == 1 ? graph->sources[0].folder->name :
								  "one of the traces");
	}
	return graph->batch[graph->batch_used++];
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

int64_t graph_end_time(const struct graph *graph)
{
	int64_t end = INT64_MIN;

	for (size_t i = 0; i < graph->num_sources; i++) {
		const bt_value *traces =
			query(graph, "babeltrace.trace-infos", graph->sources[i].params);

		/* As for a trace with no streams. */
		if (!traces) {
			bt_current_thread_clear_error();
			continue;
		}
		end = MAX(end, end_of_streams(bt_value_map_borrow_entry_value_const(
				       bt_value_array_borrow_element_by_index_const(traces, 0),
				       "stream-infos")));
		bt_value_put_ref(traces);
	}
	return end;
}
