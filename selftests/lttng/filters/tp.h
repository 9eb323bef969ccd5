/* SPDX-License-Identifier: GPL-2.0 */
/* An event with the fields that the filters in lttng-event-rule(7) name. */
/* clang-format off */
#undef TRACEPOINT_PROVIDER
#define TRACEPOINT_PROVIDER filters

#undef TRACEPOINT_INCLUDE
#define TRACEPOINT_INCLUDE "filters/tp.h"

#if !defined(FILTERS_TP_H) || defined(TRACEPOINT_HEADER_MULTI_READ)
#define FILTERS_TP_H

#include <lttng/tracepoint.h>

TRACEPOINT_ENUM(filters, grade,
	TP_ENUM_VALUES(
		ctf_enum_range("LOW", 0, 13)
		ctf_enum_range("HIGH", 14, 20)))

TRACEPOINT_EVENT(filters, sample,
	TP_ARGS(int, seq, int, cpu, const char *, text, const char *, other, const uint32_t *, x),
	TP_FIELDS(
		ctf_integer(int, seq, seq)
		ctf_integer(int, cpu, cpu)
		ctf_integer(short, msg_id, 21 + seq % 4)
		ctf_integer(uint64_t, size, 512 * (seq % 7))
		ctf_integer(char, flag, seq % 3)
		ctf_integer(long, poel, 50 - seq)
		ctf_float(double, ratio, seq / 100.0)
		ctf_integer_hex(uint32_t, eax_reg, 0x1240 + 4 * (seq % 5))
		ctf_enum(filters, grade, int, some_enum, seq % 17)
		ctf_string(filename, text)
		ctf_string(my_field, text)
		ctf_string(my_other_field, other)
		ctf_sequence(uint32_t, x, x, unsigned int, 5 + seq % 2)))

#endif

#include <lttng/tracepoint-event.h>
