// SPDX-License-Identifier: GPL-2.0
/*
 * Field macros and levels in marks and spans. Valid as C and as C++. inline.expected is what
 * babeltrace2 must print, and inline.list what `ltt list` must.
 */
/* checkpatch-ignore: COMPLEX_MACRO,MACRO_ARG_UNUSED (awkward macros are the test) */
#include <errno.h>
#include <math.h>
#include <stdint.h>

#include <ltt/probes.h>

enum state {
	IDLE,
	BROKEN = -1
};

struct request {
	unsigned int id : 7;
	int fd, larger;
};

/* clang-format off */
LTT_ENUM(state, enum state, ltt_label(IDLE), ltt_label(BROKEN))

LTT_EVENT(declared, step, LTT_ARGS(const void *job, const char *method),
	ltt_flow(job), ltt_name(method))
LTT_EVENT(declared, request_begin, LTT_ARGS(const struct request *r),
	ltt_level(notice), ltt_u32(id, r->id))
LTT_EVENT(declared, request_end, LTT_ARGS(),
	ltt_level(notice), ltt_int(status, 200))
LTT_EVENT(declared, alone_begin, LTT_ARGS(int n), ltt_int(unused, n))
/* clang-format on */

static int larger(int a, int b)
{
	return a > b ? a : b;
}

#define larger(a, b) never_expanded
#define COMMON(r) ltt_u32(id, (r)->id), ltt_int(fd, (r)->fd)
#define TWO 1, 2

static void mark_limits(void)
{
	const int16_t shorts[] = { INT16_MIN, INT16_MAX };

	ltt_mark(limits, signs, ltt_s8(a, INT8_MIN), ltt_s16(b, INT16_MIN), ltt_s32(c, INT32_MIN),
		 ltt_s64(d, INT64_MIN), ltt_s64(e, INT64_MAX), ltt_int(f, -1), ltt_long(g, -1));
	ltt_mark(limits, widths, ltt_u8(a, -1), ltt_u16(b, -1), ltt_u32(c, -1), ltt_u64(d, -1),
		 ltt_uint(e, -1), ltt_ulong(f, 1), ltt_size(g, 2), ltt_bool(h, 256));
	ltt_mark(limits, hex, ltt_hex8(a, -1), ltt_hex16(b, -1), ltt_hex32(c, -1), ltt_hex64(d, -1),
		 ltt_hex(e, 0), ltt_pointer(f, NULL));
	ltt_mark(limits, reals, ltt_double(a, NAN), ltt_float(b, -INFINITY), ltt_double(c, 1e300));
	ltt_mark(limits, texts, ltt_string(a, "né 日本"), ltt_text(b, "né 日本", 3),
		 ltt_bytes(c, "\0\xff", 2));
	ltt_mark(limits, nulls, ltt_string(a, NULL), ltt_text(b, NULL, 5), ltt_bytes(c, NULL, 5),
		 ltt_array(d, int, NULL, 1), ltt_name(NULL));
	ltt_mark(limits, lists, ltt_array(a, int16_t, shorts, 2),
		 ltt_sequence(b, int16_t, shorts + 1, 1), ltt_enum(c, state, BROKEN));
}

static void mark_mixtures(const struct request *r)
{
	const char *key = "colour";

	errno = EDOM;
	ltt_mark(mixed, names, key, ltt_int(errno, 1), ltt_level(info), r->fd, 42, ltt_int(fd, 2));
	ltt_mark(mixed, macros, errno, COMMON(r), key);
	ltt_mark(mixed, level, ltt_level(emerg));
	ltt_mark(mixed, odd, (short)r->fd, (r->fd), (larger)(1, 2), r->larger, -r->fd, "a, b",
		 ((void)0, r->fd + 1), ltt_level(err));
	ltt_mark(plain, odd, (short)r->fd, (r->fd), (larger)(1, 2), r->larger, -r->fd, "a, b",
		 ((void)0, r->fd + 1));
	ltt_mark(plain, several, TWO, key);
}

static void mark_spans(const struct request *r)
{
	const float load = 0.5;
	const int8_t depth = -3;

	ltt_span(span, named, ltt_name("get"), ltt_flow(r->id), ltt_level(warning));
	ltt_span(declared, request, r);
	ltt_span(declared, alone, depth);

	ltt_trace(declared, step, (void *)0x80000000, "put");
	ltt_begin(span, query, UINT64_MAX, r->fd, ltt_level(info));
	ltt_end(span, query, -1, ltt_level(info), ltt_u8(rows, 2));
	ltt_begin(span, pointer, (const struct request *)0x80000000);
	ltt_end(span, pointer, 0x80000000);
	ltt_begin(span, several, TWO);
	ltt_counter(counter, depth, depth);
	ltt_counter(counter, load, load, ltt_level(info));
	ltt_counter(counter, most, UINT64_MAX);
}

int main(void)
{
	const struct request request = { 100, 4, 5 };

	mark_limits();
	mark_mixtures(&request);
	mark_spans(&request);
	return errno != EDOM;
}
