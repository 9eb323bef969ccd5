// SPDX-License-Identifier: GPL-2.0
/*
 * The kinds take turns: first each gives its slowest instance, then its oldest unfinished one,
 * then its second slowest, and so on. So what is left out for lack of room matters least.
 */
#include "sink/report/instances.h"

#include <sys/param.h>

/* An instance may take this share of the spare room, however many are to come in its turn. */
#define SHARES_MAX 64
#define FIRST_PEAKS_TURN (2 * LATENCY_SLOWEST_MAX)

struct candidate {
	struct waterfall *waterfall;
	const char *list;
	size_t kind, turn;
	size_t reserved; /* the bytes that are held back for it */
};

struct queue {
	struct candidate *items;
	size_t count;
};

static void put_place(struct json_writer *writer, const struct row *row,
		      const struct waterfall *outer)
{
	writer_key(writer, "at");
	put_signed(&writer->item, (uint64_t)row->begin - outer->begin);
	if (row->type == ROW_STRETCH)
		return;
	writer_number(writer, "id", row->number);
	writer_number(writer, "parent", row->parent);
}

/* Most spans have none of the members that may be missing. */
static void put_span(struct json_writer *writer, const struct span_copy *span, uint64_t ns)
{
	writer_number(writer, "ns", span->kind->phantom ? 0 : ns);
	writer_number(writer, "track", span->thread->index);
	writer_fields(writer, "fields", &span->fields);
	if (span->end_fields.count)
		writer_fields(writer, "end_fields", &span->end_fields);
	if (span->state != SPAN_FINISHED && !span->kind->phantom)
		writer_bool(writer, "unfinished", true);
	if (span->lossy)
		writer_bool(writer, "lossy", true);
	if (span->concurrent)
		writer_bool(writer, "async", true);
}

static void put_step(struct json_writer *writer, const struct row *row,
		     const struct waterfall *outer)
{
	const struct span_copy *step = row->span;

	writer_name(writer, "name",
		    step->kind->phantom ? step->first_type->name : step->kind->name);
	put_span(writer, step, (uint64_t)row->end - row->begin);
	if (step->thread != outer->span->thread)
		writer_thread(writer, step->comm.text, step->pid, step->tid);
}

static void put_row(struct json_writer *writer, const struct row *row,
		    const struct waterfall *outer)
{
	writer_open(writer, NULL, '{');
	put_place(writer, row, outer);
	if (row->type == ROW_STEP) {
		put_step(writer, row, outer);
	} else if (row->type == ROW_MARK) {
		writer_name(writer, "name", row->mark.name);
		writer_fields(writer, "fields", &row->mark.tag->fields);
	} else {
		writer_number(writer, "ns", (uint64_t)row->end - row->begin);
		writer_number(writer, "track", row->stretch.thread->index);
		writer_cause(writer, &(struct part){ .state = row->stretch.state,
						     .cause = row->stretch.cause });
	}
	writer_close(writer, '}');
}

static void put_rows(struct json_writer *writer, struct waterfall *waterfall, enum row_type type,
		     size_t max)
{
	static const char *const keys[] = {
		[ROW_STEP] = "steps",
		[ROW_MARK] = "marks",
		[ROW_STRETCH] = "stretches",
	};
	struct rows *rows = &waterfall->rows[type];
	const size_t count = MIN(rows->count, max);

	rows_sort(rows);
	writer_open(writer, keys[type], '{');
	writer_open(writer, "items", '[');
	for (size_t i = 0; i < count; i++)
		put_row(writer, &rows->items[i], waterfall);
	writer_close(writer, ']');
	writer_number(writer, "omitted", rows->num_omitted + rows->count - count);
	writer_close(writer, '}');
}

static void put_instance(struct json_writer *writer, const struct candidate *candidate,
			 size_t max_rows)
{
	struct waterfall *waterfall = candidate->waterfall;
	const struct span_copy *span = waterfall->span;

	outbuf_clear(&writer->item);
	writer_open(writer, NULL, '{');
	writer_number(writer, "span", candidate->kind);
	writer_name(writer, "list", candidate->list);
	writer_number(writer, "id", waterfall->number);
	writer_time(writer, "time", waterfall->begin);
	writer_wall_time(writer, "wall", waterfall->begin, false);
	writer_thread(writer, span->comm.text, span->pid, span->tid);
	put_span(writer, span, (uint64_t)waterfall->end - waterfall->begin);
	writer_number(writer, "self", span->self);
	writer_parts(writer, waterfall->split);
	for (enum row_type type = 0; type < NUM_ROW_TYPES; type++)
		put_rows(writer, waterfall, type, max_rows);
	writer_close(writer, '}');
}

/* With fewer rows, if it would take more than @share bytes. */
static bool write_instance(struct json_writer *writer, const struct candidate *candidate,
			   size_t share)
{
	size_t max_rows = WATERFALL_ROWS_MAX;

	put_instance(writer, candidate, max_rows);
	while (max_rows && writer_item_size(writer) > share) {
		max_rows /= 2;
		put_instance(writer, candidate, max_rows);
	}
	return writer_commit(writer);
}

static void enqueue(struct queue *queue, const struct instances *list, const char *name,
		    size_t kind, size_t turn, size_t stride)
{
	for (size_t i = 0; i < list->count; i++) {
		const struct candidate candidate = { list->items[i], name, kind, turn + i * stride,
						     0 };

		APPEND(queue->items, queue->count, candidate);
	}
}

static int compare_turns(const void *left, const void *right)
{
	const struct candidate *a = left, *b = right;

	return ORDER(a->turn, b->turn) ?: ORDER(a->kind, b->kind);
}

static struct queue make_queue(struct report *report, const struct summary *summary,
			       size_t num_kinds)
{
	struct queue queue = {};

	for (size_t i = 0; i < num_kinds; i++) {
		const struct latency *latency = report_latency(report, summary->spans[i]->kind);

		enqueue(&queue, &latency->slowest, "slowest", i, 0, 2);
		enqueue(&queue, &latency->unfinished, "unfinished", i, 1, 2);
		enqueue(&queue, &latency->peaks, "peaks", i, FIRST_PEAKS_TURN, 1);
	}
	if (queue.count)
		qsort(queue.items, queue.count, sizeof(*queue.items), compare_turns);
	return queue;
}

/*
 * Holds back what instances need with no rows, so that the rows of earlier ones cannot crowd them
 * out: for each kind's slowest, and for further ones up to half of the room. Returns the sum.
 */
static size_t reserve(struct json_writer *writer, struct queue *queue)
{
	size_t sum = 0;

	for (size_t i = 0; i < queue->count; i++) {
		struct candidate *candidate = &queue->items[i];

		if (candidate->turn && sum > writer->room / 2)
			break;
		put_instance(writer, candidate, 0);
		candidate->reserved = writer_item_size(writer);
		sum += candidate->reserved;
	}
	return sum;
}

void instances_write(struct json_writer *writer, struct report *report,
		     const struct summary *summary, size_t num_kinds, size_t room)
{
	struct queue queue = make_queue(report, summary, num_kinds);
	size_t turn_end = 0, reserved;

	writer_begin_list(writer, "instances", room);
	reserved = reserve(writer, &queue);
	for (size_t i = 0; i < queue.count; i++) {
		const struct candidate *candidate = &queue.items[i];
		const size_t spare = writer->room - MIN(writer->room, reserved);

		while (turn_end < queue.count && queue.items[turn_end].turn <= candidate->turn)
			turn_end++;
		if (!write_instance(writer, candidate,
				    candidate->reserved +
					    spare / MIN(turn_end - i + 1, SHARES_MAX)))
			break;
		reserved -= candidate->reserved;
	}
	writer_end_list(writer, queue.count);
	free(queue.items);
}
