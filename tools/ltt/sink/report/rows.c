// SPDX-License-Identifier: GPL-2.0
#include "sink/report/rows.h"

#include <sys/param.h>

static uint64_t length_of(const struct row *row)
{
	return (uint64_t)row->end - row->begin;
}

static void row_get(const struct row *row)
{
	if (row->type == ROW_STEP)
		span_copy_get(row->span);
	else
		span_tag_get(row->type == ROW_MARK ? row->mark.tag : row->stretch.cause.span);
}

static void row_put(const struct row *row)
{
	if (row->type == ROW_STEP)
		span_copy_put(row->span);
	else
		span_tag_put(row->type == ROW_MARK ? row->mark.tag : row->stretch.cause.span);
}

/* Each of a thread's events ends a stretch, so one that is no wait may go on in the next. */
static bool continues(const struct row *row, const struct row *last)
{
	return row->type == ROW_STRETCH && !state_is_wait(row->stretch.state) &&
	       row->stretch.state == last->stretch.state &&
	       row->stretch.thread == last->stretch.thread && row->begin == last->end;
}

static void resize(struct rows *rows, size_t capacity)
{
	rows->capacity = capacity;
	rows->items = xreallocarray(rows->items, capacity, sizeof(*rows->items));
}

void rows_add(struct rows *rows, const struct row *row, size_t max)
{
	if (rows->count && continues(row, &rows->items[rows->count - 1])) {
		rows->items[rows->count - 1].end = row->end;
		return;
	}
	if (rows->count >= 2 * max)
		rows_shorten(rows, max);
	/* A short stretch may yet grow. */
	if (rows->num_omitted && length_of(row) < rows->floor && row->type != ROW_STRETCH) {
		rows->num_omitted++;
		return;
	}
	if (rows->count == rows->capacity)
		resize(rows, 2 * rows->count + 2);
	rows->items[rows->count++] = *row;
	row_get(row);
}

void rows_merge(struct rows *rows, const struct rows *more, size_t max)
{
	if (rows->capacity < more->count)
		resize(rows, rows->count + more->count);
	for (size_t i = 0; i < more->count; i++)
		rows_add(rows, &more->items[i], max);
	rows->num_omitted += more->num_omitted;
}

static int longest_first(const void *left, const void *right)
{
	const struct row *a = left, *b = right;
	const int order = ORDER(length_of(b), length_of(a)) ?: ORDER(a->number, b->number);

	return order ?: ORDER(a->begin, b->begin);
}

void rows_sort(struct rows *rows)
{
	if (rows->count)
		qsort(rows->items, rows->count, sizeof(*rows->items), longest_first);
}

void rows_shorten(struct rows *rows, size_t max)
{
	if (rows->count <= max)
		return;
	rows_sort(rows);
	rows->floor = MAX(rows->floor, length_of(&rows->items[max]));
	rows->num_omitted += rows->count - max;
	while (rows->count > max)
		row_put(&rows->items[--rows->count]);
	resize(rows, max);
}

void rows_free(struct rows *rows)
{
	for (size_t i = 0; i < rows->count; i++)
		row_put(&rows->items[i]);
	free(rows->items);
}
