// SPDX-License-Identifier: GPL-2.0
#include "sink/report/waterfall.h"

/* Tens of thousands of spans may be open. Once they hold this many rows, each gets only a few. */
#define CROWDED_ROWS 100000
#define CROWDED_ROWS_MAX 8

static struct waterfall *waterfall_of(const struct span *span)
{
	return span ? span->sink_state : NULL;
}

static size_t count_rows(const struct waterfall *waterfall)
{
	return waterfall->rows[ROW_STEP].count + waterfall->rows[ROW_MARK].count +
	       waterfall->rows[ROW_STRETCH].count;
}

static size_t rows_max(const struct waterfalls *all)
{
	return all->num_rows > CROWDED_ROWS ? CROWDED_ROWS_MAX : WATERFALL_ROWS_MAX;
}

static void add_row(struct waterfalls *all, struct waterfall *waterfall, const struct row *row)
{
	struct rows *rows = &waterfall->rows[row->type];

	all->num_rows -= rows->count;
	rows_add(rows, row, rows_max(all));
	all->num_rows += rows->count;
}

void waterfalls_open(struct waterfalls *all, struct span *span, const struct span *around)
{
	struct waterfall *waterfall = xmalloc(sizeof(*waterfall));

	*waterfall = (struct waterfall){
		.number = ++all->last_number,
		.begin = span->begin,
		.open = span,
		.references = 1,
		.parent = waterfall_of(around),
	};
	if (waterfall->parent)
		waterfall->parent->num_children++;
	span->sink_state = waterfall;
}

void waterfalls_take_mark(struct waterfalls *all, const char *name, const struct event *event,
			  const struct span *around)
{
	struct waterfall *waterfall = waterfall_of(around);
	struct row row = { .type = ROW_MARK, .begin = event->time, .end = event->time };

	if (!waterfall)
		return;
	row.number = ++all->last_number;
	row.parent = waterfall->number;
	row.mark.name = name;
	row.mark.tag = span_tag_new(NULL, event->type, &event->fields);
	add_row(all, waterfall, &row);
	span_tag_put(row.mark.tag);
}

void waterfalls_take_stretch(struct waterfalls *all, const struct stretch *stretch,
			     const struct span *around)
{
	struct waterfall *waterfall = waterfall_of(around);
	struct row row = { .type = ROW_STRETCH, .begin = stretch->begin, .end = stretch->end };

	if (!waterfall)
		return;
	row.stretch.thread = around->thread;
	row.stretch.state = stretch->state;
	row.stretch.cause = state_is_wait(stretch->state) ? *stretch->cause : (struct cause){};
	add_row(all, waterfall, &row);
}

static void join_parent(struct waterfalls *all, struct waterfall *child)
{
	struct waterfall *parent = child->parent;
	const struct row step = {
		.type = ROW_STEP,
		.begin = child->begin,
		.end = child->end,
		.number = child->number,
		.parent = parent->number,
		.span = child->span,
	};

	add_row(all, parent, &step);
	all->num_rows -= count_rows(parent);
	for (enum row_type type = 0; type < NUM_ROW_TYPES; type++)
		rows_merge(&parent->rows[type], &child->rows[type], rows_max(all));
	all->num_rows += count_rows(parent);
	parent->num_children--;
	child->parent = NULL;
}

static bool is_complete(const struct waterfall *waterfall)
{
	return !waterfall->open && !waterfall->num_children;
}

static void shorten(struct waterfall *waterfall)
{
	for (enum row_type type = 0; type < NUM_ROW_TYPES; type++)
		rows_shorten(&waterfall->rows[type],
			     waterfall->is_brief ? WATERFALL_BRIEF_ROWS_MAX : WATERFALL_ROWS_MAX);
}

/* Completes @waterfall if it can be, and then each ancestor that has waited only for that. */
static void complete(struct waterfalls *all, struct waterfall *waterfall)
{
	while (waterfall && is_complete(waterfall)) {
		struct waterfall *parent = waterfall->parent;

		all->num_rows -= count_rows(waterfall);
		if (parent)
			join_parent(all, waterfall);
		if (waterfall->references > 1)
			shorten(waterfall);
		waterfall_put(waterfall);
		waterfall = parent;
	}
}

struct waterfall *waterfall_end(const struct span *span)
{
	struct waterfall *waterfall = span->sink_state;

	waterfall->end = span->end;
	return waterfall;
}

/*
 * A span may be closed before its steps: if they began with it, are unfinished too, or outlive it.
 * It waits for those, but not for further spans that outlive them in turn. If each task starts the
 * next, the first would otherwise keep all the others in memory.
 */
void waterfalls_close(struct waterfalls *all, struct waterfall *waterfall)
{
	struct waterfall *parent = waterfall->parent;
	struct span *span = waterfall->open;

	if (parent || waterfall->references > 1)
		waterfall->span = span_copy_new(span);
	if (span->account && waterfall->references > 1) {
		waterfall->split = xcalloc(1, sizeof(*waterfall->split));
		split_merge(waterfall->split, &span->account->split);
	}
	span->sink_state = NULL;
	waterfall->open = NULL;
	if (parent && !parent->open && waterfall->end > parent->end) {
		join_parent(all, waterfall);
		complete(all, parent);
	}
	complete(all, waterfall);
}

void waterfall_abridge(struct waterfall *waterfall)
{
	waterfall->is_brief = true;
	if (is_complete(waterfall) && waterfall->references > 1)
		shorten(waterfall);
}

void waterfall_put(struct waterfall *waterfall)
{
	if (--waterfall->references)
		return;
	for (enum row_type type = 0; type < NUM_ROW_TYPES; type++)
		rows_free(&waterfall->rows[type]);
	split_delete(waterfall->split);
	span_copy_put(waterfall->span);
	free(waterfall);
}
