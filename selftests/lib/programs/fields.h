/* SPDX-License-Identifier: GPL-2.0 */
/* Every kind of field. */
#ifndef FIELDS_H
#define FIELDS_H

#include <errno.h>
#include <stddef.h>
#include <stdint.h>

#include <ltt/trace.h>

enum state {
	IDLE,
	BUSY = 7,
	BROKEN = -1
};

/* clang-format off */
LTT_ENUM(state, enum state, ltt_label(IDLE), ltt_label(BUSY), ltt_label(BROKEN))
LTT_ENUM(status, uint16_t, ltt_label_as("not found", 404), ltt_label_range("fine", 200, 299))

LTT_EVENT(all, signs, LTT_ARGS(int high),
	ltt_s8(s8, high ? INT8_MAX : INT8_MIN),
	ltt_s16(s16, high ? INT16_MAX : INT16_MIN),
	ltt_s32(s32, high ? INT32_MAX : INT32_MIN),
	ltt_s64(s64, high ? INT64_MAX : INT64_MIN),
	ltt_int(i, high ? INT32_MAX : INT32_MIN),
	ltt_long(l, high ? 1 : -1))

LTT_EVENT(all, widths, LTT_ARGS(uint64_t n),
	ltt_u8(u8, n), ltt_u16(u16, n), ltt_u32(u32, n), ltt_u64(u64, n),
	ltt_uint(u, n), ltt_ulong(ul, (uint32_t)n), ltt_size(z, (uint32_t)n), ltt_bool(b, n << 8))

LTT_EVENT(all, hex, LTT_ARGS(uint64_t n, const void *p),
	ltt_hex8(h8, n), ltt_hex16(h16, n), ltt_hex32(h32, n), ltt_hex64(h64, n), ltt_hex(h, n),
	ltt_pointer(p, p))

LTT_EVENT(all, reals, LTT_ARGS(double x),
	ltt_float(f, x), ltt_double(d, x))

LTT_EVENT(all, texts, LTT_ARGS(const char *s, int length),
	ltt_level(warning),
	ltt_u8(before, 1), ltt_string(s, s), ltt_text(t, s, length), ltt_bytes(b, s, length),
	ltt_u8(after, 2))

LTT_EVENT(all, lists, LTT_ARGS(const int16_t *shorts, const double *reals, size_t count),
	ltt_array(a, int16_t, shorts, 2), ltt_sequence(q, int16_t, shorts, count),
	ltt_sequence(r, double, reals, count))

LTT_EVENT(all, enums, LTT_ARGS(enum state state, int status),
	ltt_enum(state, state, state), ltt_enum(status, status, status),
	ltt_level(err))

LTT_EVENT(all, keywords, LTT_ARGS(void),
	ltt_int(event, 1), ltt_int(string, 2), ltt_int(size, 3), ltt_int(align, 4),
	ltt_int(struct, 5), ltt_int(errno, 6))

LTT_EVENT(all, empty, LTT_ARGS())

/* Both names are macros in GNU C. */
LTT_EVENT(linux, unix, LTT_ARGS(int ignored), ltt_level(info))
/* clang-format on */

void trace_elsewhere(void);

#endif
