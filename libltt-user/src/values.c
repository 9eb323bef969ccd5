// SPDX-License-Identifier: MIT
/* Turns values that hold references into a payload, with no heap and little stack. */
#include <errno.h>
#include <stdbool.h>
#include <string.h>

#include <ltt/runtime.h>

#include "field.h"
#include "pages.h"
#include "transport.h"

/* Up to this size, copying the payload together is cheaper than a gather list. */
#define FLAT_MAX 256
/* For the caller's values and our buffer together: nine long strings fit. */
#define STACK_MAX 448
/* Enough for four strings with numbers between them */
#define LANE_PIECES 13
#define CUT_MARK_LENGTH (sizeof(LTT_STRING_CUT) - 1)
#define UTF8_TAIL_MAX 3

/* Not const, so that it takes no room in the file. Nothing writes to it. */
static char zeros[LTT_PAYLOAD_MAX];

struct measure {
	size_t values; /* bytes that the caller passed */
	size_t fixed; /* bytes that cannot be cut */
	size_t elastic; /* bytes of strings and sequences */
	unsigned int num_pieces; /* at most */
};

/*
 * Small things collect at @next. With a gather list that is inside the values
 * themselves: a reference is larger than the count or the ending that takes its
 * place, so writing never overtakes reading.
 */
struct writer {
	char *next;
	char *run; /* the start of what is not yet in a piece */
	struct ltt_piece *piece; /* the next free one, or NULL to copy everything */
};

struct copy {
	struct ltt_piece piece;
	char payload[LTT_PAYLOAD_MAX];
};

_Static_assert(sizeof(struct copy) <= LTT_PAGES_SIZE, "a copy fits the borrowed pages");

static bool is_string(const struct ltt_field *field)
{
	return field->type == LTT_FIELD_TEXT && field->shape == LTT_SHAPE_SCALAR;
}

static size_t min_size(size_t a, size_t b)
{
	return a < b ? a : b;
}

/* Counts are capped just above what could fit, so that sums cannot overflow. */
static void resolve(const struct ltt_field *field, struct ltt_ref *ref)
{
	if (is_string(field)) {
		ref->data = ref->data ?: "(null)";
		ref->count = strnlen(ref->data, LTT_PAYLOAD_MAX + 1);
	} else if (field->shape == LTT_SHAPE_ARRAY) {
		ref->data = ref->data ?: zeros;
		ref->count = min_size(field->length, LTT_PAYLOAD_MAX + 1);
	} else {
		/* A negative count, as a failed read() gives, means no elements. */
		if (!ref->data || ref->count > PTRDIFF_MAX)
			ref->count = 0;
		ref->count = min_size(ref->count, LTT_PAYLOAD_MAX + 1);
		ref->data = ref->data ?: zeros;
	}
}

static struct measure resolve_all(const struct ltt_event *event, char *values)
{
	struct measure measure = { .num_pieces = 1 };
	const char *start = values;

	for (unsigned int i = 0; i < event->num_fields; i++) {
		const struct ltt_field *field = &event->fields[i];
		struct ltt_ref *ref = (struct ltt_ref *)values;

		if (!ltt_field_is_reference(field)) {
			measure.fixed += field->width;
			values += field->width;
			continue;
		}
		resolve(field, ref);
		values += sizeof(*ref);
		measure.num_pieces += field->type == LTT_FIELD_TEXT && !is_string(field) ? 3 : 2;
		if (field->shape == LTT_SHAPE_ARRAY) {
			measure.fixed += ref->count * field->width;
		} else {
			measure.fixed += is_string(field) ? 1 : sizeof(uint32_t);
			measure.elastic += ref->count * field->width;
		}
	}
	measure.values = values - start;
	return measure;
}

/* A string may always keep as much as the mark would take in its place. */
static size_t limit_for(const struct ltt_field *field, size_t limit)
{
	return is_string(field) && limit < CUT_MARK_LENGTH ? CUT_MARK_LENGTH : limit;
}

static __attribute__((cold)) size_t elastic_size(const struct ltt_event *event, const char *values,
						 size_t limit)
{
	size_t size = 0;

	for (unsigned int i = 0; i < event->num_fields; i++) {
		const struct ltt_field *field = &event->fields[i];
		const struct ltt_ref *ref = (const struct ltt_ref *)values;

		if (ltt_field_is_reference(field) && field->shape != LTT_SHAPE_ARRAY)
			size += min_size(ref->count * field->width, limit_for(field, limit));
		values += ltt_field_is_reference(field) ? sizeof(*ref) : field->width;
	}
	return size;
}

/* The most bytes that each may keep: short fields stay whole, long ones share the rest. */
static __attribute__((cold)) size_t find_limit(const struct ltt_event *event, const char *values,
					       size_t room)
{
	size_t limit = 0;

	for (size_t step = LTT_PAYLOAD_MAX; step; step /= 2) {
		if (elastic_size(event, values, limit + step) <= room)
			limit += step;
	}
	return limit;
}

static void put_copy(struct writer *writer, const void *data, size_t size)
{
	memmove(writer->next, data, size);
	writer->next += size;
}

static void end_run(struct writer *writer)
{
	if (writer->next != writer->run)
		*writer->piece++ =
			(struct ltt_piece){ (uintptr_t)writer->run, writer->next - writer->run };
	writer->run = writer->next;
}

static void put_data(struct writer *writer, const void *data, size_t size)
{
	if (!writer->piece) {
		put_copy(writer, data, size);
	} else if (size) {
		end_run(writer);
		*writer->piece++ = (struct ltt_piece){ (uintptr_t)data, size };
	}
}

/* Where to cut @text, at or before @length, so as not to split a character. */
static __attribute__((cold)) size_t character_start(const char *text, size_t length)
{
	for (size_t back = 0; back <= min_size(length, UTF8_TAIL_MAX); back++) {
		if ((text[length - back] & 0xc0) != 0x80)
			return length - back;
	}
	return length;
}

/* The NUL is our own, since another thread may be changing the string. */
static void put_string(struct writer *writer, struct ltt_ref ref, size_t limit)
{
	if (ref.count <= limit) {
		put_data(writer, ref.data, ref.count);
	} else {
		put_data(writer, ref.data, character_start(ref.data, limit - CUT_MARK_LENGTH));
		put_copy(writer, LTT_STRING_CUT, CUT_MARK_LENGTH);
	}
	*writer->next++ = '\0';
}

static void put_elements(struct writer *writer, const struct ltt_field *field, struct ltt_ref ref,
			 size_t limit)
{
	size_t size = ref.count * field->width;
	size_t used;

	if (field->shape == LTT_SHAPE_SEQUENCE) {
		uint32_t count = ref.count;

		if (size > limit) {
			count = limit / field->width;
			size = (size_t)count * field->width;
			count |= LTT_SEQUENCE_CUT;
		}
		put_copy(writer, &count, sizeof(count));
	}

	/* What follows the end of a text may be unmapped, or a secret. */
	used = field->type == LTT_FIELD_TEXT ? strnlen(ref.data, size) : size;
	put_data(writer, ref.data, used);
	put_data(writer, zeros, size - used);
}

static void put_all(struct writer *writer, const struct ltt_event *event, const char *values,
		    size_t limit)
{
	for (unsigned int i = 0; i < event->num_fields; i++) {
		const struct ltt_field *field = &event->fields[i];
		const struct ltt_ref *ref = (const struct ltt_ref *)values;

		if (!ltt_field_is_reference(field))
			put_copy(writer, values, field->width);
		else if (is_string(field))
			put_string(writer, *ref, limit_for(field, limit));
		else
			put_elements(writer, field, *ref, limit);
		values += ltt_field_is_reference(field) ? sizeof(*ref) : field->width;
	}
}

/* Functions with a buffer are not inlined, so that only one buffer is on the stack. */
static __attribute__((noinline)) int emit_flat(const struct ltt_site *site, const char *values,
					       size_t size)
{
	char payload[size + 1];
	struct writer writer = { .next = payload };

	put_all(&writer, site->event, values, FLAT_MAX);
	return ltt_emit(site, payload, writer.next - payload);
}

/* Returns the number of pieces. Its frame is gone by the time that the device is called. */
static __attribute__((noinline)) unsigned int gather(const struct ltt_event *event, char *values,
						     struct ltt_piece *pieces, size_t limit)
{
	struct writer writer = { .next = values, .run = values, .piece = pieces };

	put_all(&writer, event, values, limit);
	end_run(&writer);
	return writer.piece - pieces;
}

static __attribute__((noinline)) int emit_gathered(const struct ltt_site *site, char *values,
						   unsigned int num_pieces, size_t limit)
{
	struct ltt_piece pieces[num_pieces];

	return ltt_emit_pieces(site, pieces, gather(site->event, values, pieces, limit));
}

/* Like gather(), it leaves the stack before the device is called. */
static __attribute__((cold, noinline)) void copy_all(const struct ltt_event *event,
						     const char *values, struct copy *copy,
						     size_t limit)
{
	struct writer writer = { .next = copy->payload };

	put_all(&writer, event, values, limit);
	copy->piece = (struct ltt_piece){ (uintptr_t)copy->payload, writer.next - copy->payload };
}

/* For more pieces than the stack has room for, which may be more than the kernel takes. */
static __attribute__((cold, noinline)) int emit_copied(const struct ltt_site *site, char *values,
						       unsigned int num_pieces, size_t limit)
{
	struct copy *copy = ltt_pages_get();
	int err;

	if (!copy)
		return emit_gathered(site, values, num_pieces, limit);
	copy_all(site->event, values, copy, limit);
	err = ltt_emit_pieces(site, &copy->piece, 1);
	ltt_pages_put(copy);
	return err;
}

/* The macros refuse to compile such an event, where they can tell. */
static __attribute__((cold, noinline)) int emit_oversized(const struct ltt_site *site)
{
	return ltt_emit_pieces(site, NULL, 0) ?: -EMSGSIZE;
}

static __attribute__((noinline)) int emit_any(const struct ltt_site *site, void *values)
{
	struct measure measure = resolve_all(site->event, values);
	size_t size = measure.fixed + measure.elastic, limit = LTT_PAYLOAD_MAX;

	if (size <= FLAT_MAX && measure.values + size <= STACK_MAX)
		return emit_flat(site, values, size);
	if (size > LTT_PAYLOAD_MAX) {
		if (measure.fixed + elastic_size(site->event, values, 0) > LTT_PAYLOAD_MAX)
			return emit_oversized(site);
		limit = find_limit(site->event, values, LTT_PAYLOAD_MAX - measure.fixed);
	}
	if (measure.values + measure.num_pieces * sizeof(struct ltt_piece) > STACK_MAX)
		return emit_copied(site, values, measure.num_pieces, limit);
	return emit_gathered(site, values, measure.num_pieces, limit);
}

/*
 * The usual event on its way to a lane, in one pass that copies nothing and changes nothing.
 * It gives up on what needs more thought: a NULL, a counted text, or many references.
 */
LTT__INLINE bool try_lane(const struct ltt_site *site, const char *values)
{
	const struct ltt_field *field = site->event->fields, *end = field + site->event->num_fields;
	struct ltt_piece pieces[LANE_PIECES], *piece = pieces;
	uint32_t counts[LANE_PIECES];
	const char *run = values;
	size_t size = 0;

	for (; field < end; field++) {
		const struct ltt_ref *ref = (const struct ltt_ref *)values;
		size_t count;

		if (!ltt_field_is_reference(field)) {
			values += field->width;
			continue;
		}
		/* This field takes up to three pieces, and numbers may follow it. */
		if (!ref->data || piece > pieces + LANE_PIECES - 4)
			return false;
		if (values != run) {
			*piece++ = (struct ltt_piece){ (uintptr_t)run, values - run };
			size += values - run;
		}
		run = values += sizeof(*ref);

		if (is_string(field)) {
			count = strnlen(ref->data, LTT_LANE_PAYLOAD_MAX);
			*piece++ = (struct ltt_piece){ (uintptr_t)ref->data, count };
			*piece++ = (struct ltt_piece){ (uintptr_t) "", 1 };
			size += count + 1;
			continue;
		}
		count = field->shape == LTT_SHAPE_ARRAY ? field->length : ref->count;
		if (field->type == LTT_FIELD_TEXT || count > LTT_LANE_PAYLOAD_MAX)
			return false;
		if (field->shape == LTT_SHAPE_SEQUENCE) {
			uint32_t *word = &counts[piece - pieces];

			*word = count;
			*piece++ = (struct ltt_piece){ (uintptr_t)word, sizeof(*word) };
			size += sizeof(*word);
		}
		*piece++ = (struct ltt_piece){ (uintptr_t)ref->data, count * field->width };
		size += count * field->width;
	}
	if (values != run || piece == pieces) {
		*piece++ = (struct ltt_piece){ (uintptr_t)run, values - run };
		size += values - run;
	}
	return ltt_try_lane(site, pieces, piece, size);
}

static __attribute__((noinline)) int emit_by_lane(const struct ltt_site *site, void *values)
{
	return try_lane(site, values) ? 0 : emit_any(site, values);
}

int ltt_emit_values(const struct ltt_site *site, void *values)
{
	return ltt_lane_is_offered(site) ? emit_by_lane(site, values) : emit_any(site, values);
}
