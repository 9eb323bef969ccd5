// SPDX-License-Identifier: GPL-2.0
/*
 * A row of CSV for each span, with a column for each field. The heading is known only after the
 * last span, so the rows wait in a spool. Columns are added at the right, and so an early row
 * needs only more commas.
 */
#include "base/spool.h"
#include "sink/csv.h"
#include "sink/sink.h"

#define FIELD_COLUMNS_MAX 500

#define HEADING "name,time,time_ns,duration_ns,self_ns,pid,tid,comm,lossy"
#define STATES_HEADING ",running_ns,runnable_ns,blocked_ns,unknown_ns"

struct sheet {
	struct spool spool;
	struct outbuf row, key;
	struct map columns; /* from a title to its index, plus 1 */
	const char *titles[FIELD_COLUMNS_MAX];
	const struct value *cells[FIELD_COLUMNS_MAX];
	uint32_t num_columns;
	bool has_states, is_full;
};

static bool is_taken(const char *name)
{
	static const char all[] = "," HEADING STATES_HEADING ",";
	const size_t length = strlen(name);

	for (const char *comma = all; comma[1]; comma = strchr(comma + 1, ',')) {
		if (comma[1] == *name && !strncmp(comma + 1, name, length) &&
		    comma[1 + length] == ',')
			return true;
	}
	return false;
}

/* NULL if there is no room for another column. */
static const struct value **find_cell(struct sink *sink, const char *prefix, const char *name)
{
	struct sheet *sheet = sink->state;
	struct outbuf *key = &sheet->key;
	uint32_t *number;

	outbuf_clear(key);
	put_string(key, prefix);
	put_bytes(key, name, strlen(name) + 1);
	number = map_find(&sheet->columns, key->start, outbuf_size(key));
	if (number)
		return &sheet->cells[*number - 1];
	if (sheet->num_columns == FIELD_COLUMNS_MAX) {
		if (!sheet->is_full)
			error_skip(
				sink->error,
				"CSV has columns for %d fields, so '%s' and all that come later are left out. Choose spans with -e, or use --json.",
				FIELD_COLUMNS_MAX, name);
		sheet->is_full = true;
		return NULL;
	}
	number = map_obtain(&sheet->columns, key->start, outbuf_size(key), sizeof(*number));
	sheet->titles[sheet->num_columns] = map_key(number);
	*number = ++sheet->num_columns;
	return &sheet->cells[*number - 1];
}

/* An end's field needs a column of its own only where it differs from the beginning's. */
static void place_fields(struct sink *sink, const struct values *fields)
{
	for (size_t i = 0; i < fields->count; i = value_next(&fields->items[i]) - fields->items) {
		const struct value *value = &fields->items[i];
		const struct value **cell = find_cell(sink, "", value->name);

		if (cell && *cell && !value_equals(*cell, value))
			cell = find_cell(sink, "end.", value->name);
		if (cell)
			*cell = value;
	}
}

static void put_number(struct outbuf *row, bool known, int64_t number)
{
	put_char(row, ',');
	if (known)
		put_signed(row, number);
}

static void put_fixed_cells(struct outbuf *row, const struct span *span)
{
	csv_put_string(row, span->kind->name);
	put_char(row, ',');
	put_wall_time(row, span->begin, true);
	put_number(row, true, span->begin);
	put_number(row, span->state == SPAN_FINISHED, span_duration(span));
	put_number(row, span->state == SPAN_FINISHED, span_self_time(span));
	put_number(row, span->pid != EVENT_UNKNOWN, span->pid);
	put_number(row, span->tid != EVENT_UNKNOWN, span->tid);
	put_char(row, ',');
	csv_put_string(row, span->comm.text);
	put_string(row, span->lossy ? ",true" : ",false");
	for (enum thread_state state = 0; span->account && state < NUM_STATES; state++)
		put_number(row, true, span->account->split.ns[state]);
}

static void take_span(struct sink *sink, const struct span *span)
{
	struct sheet *sheet = sink->state;
	struct outbuf *row = &sheet->row;

	if (span->kind->phantom)
		return;
	sheet->has_states = span->account;
	outbuf_clear(row);
	put_fixed_cells(row, span);
	place_fields(sink, &span->first.fields);
	place_fields(sink, &span->last.fields);
	for (uint32_t i = 0; i < sheet->num_columns; i++) {
		put_char(row, ',');
		if (sheet->cells[i])
			csv_put_value(row, sheet->cells[i]);
		sheet->cells[i] = NULL;
	}
	spool_add(&sheet->spool, sheet->num_columns, row->start, outbuf_size(row));
}

static void write_heading(struct sink *sink)
{
	const struct sheet *sheet = sink->state;

	put_string(sink->out, sheet->has_states ? HEADING STATES_HEADING : HEADING);
	for (uint32_t i = 0; i < sheet->num_columns; i++) {
		char *title = xasprintf("%s%s", is_taken(sheet->titles[i]) ? "field." : "",
					sheet->titles[i]);

		put_char(sink->out, ',');
		csv_put_string(sink->out, title);
		free(title);
	}
	put_char(sink->out, '\n');
}

static void write_row(uint32_t num_columns, const char *row, size_t size, void *context)
{
	struct sink *sink = context;
	const struct sheet *sheet = sink->state;

	put_bytes(sink->out, row, size);
	for (; num_columns < sheet->num_columns; num_columns++)
		put_char(sink->out, ',');
	put_char(sink->out, '\n');
	outbuf_end_record(sink->out);
}

static void end(struct sink *sink)
{
	struct sheet *sheet = sink->state;
	struct error failure = {};

	write_heading(sink);
	if (!spool_drain(&sheet->spool, write_row, sink, &failure))
		error_skip(sink->error, "%s", failure.text);
	map_clear(&sheet->columns);
	outbuf_free(&sheet->key);
	outbuf_free(&sheet->row);
}

const struct sink_format sink_spans_csv = {
	.user = SINK_SPANS,
	.option = "csv",
	.help = "for a spreadsheet, with a column for each field",
	.state_size = sizeof(struct sheet),
	.splits_spans = true,
	.span = take_span,
	.end = end,
};
