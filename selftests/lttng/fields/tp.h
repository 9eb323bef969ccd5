/* SPDX-License-Identifier: GPL-2.0 */
/* Every field macro and log level, in both spellings, and values at their limits. */
/* checkpatch-ignore: COMPLEX_MACRO (lists) */
/* clang-format off */
#define FIELDS_LEVELS(f) f(EMERG) f(ALERT) f(CRIT) f(ERR) f(WARNING) f(NOTICE) f(INFO) \
	f(DEBUG_SYSTEM) f(DEBUG_PROGRAM) f(DEBUG_PROCESS) f(DEBUG_MODULE) f(DEBUG_UNIT) \
	f(DEBUG_FUNCTION) f(DEBUG_LINE) f(DEBUG)

#undef LTTNG_UST_TRACEPOINT_PROVIDER
#define LTTNG_UST_TRACEPOINT_PROVIDER fields

#undef LTTNG_UST_TRACEPOINT_INCLUDE
#define LTTNG_UST_TRACEPOINT_INCLUDE "fields/tp.h"

#if !defined(FIELDS_TP_H) || defined(LTTNG_UST_TRACEPOINT_HEADER_MULTI_READ)
#define FIELDS_TP_H

#include <lttng/tracepoint.h>

LTTNG_UST_TRACEPOINT_ENUM(fields, weather,
	LTTNG_UST_TP_ENUM_VALUES(
		lttng_ust_field_enum_auto("FIRST")
		lttng_ust_field_enum_value("BELOW ZERO", -1)
		lttng_ust_field_enum_range("A RANGE", 1, 2)
		lttng_ust_field_enum_auto("AFTER THE RANGE")
		lttng_ust_field_enum_range("<OVERLAP>", 2, 3)))

LTTNG_UST_TRACEPOINT_EVENT(fields, new_spelling,
	LTTNG_UST_TP_ARGS(int, n, const char *, s, const int16_t *, numbers),
	LTTNG_UST_TP_FIELDS(
		lttng_ust_field_integer(uint32_t, integer, 0x01020380u + (uint32_t)n)
		lttng_ust_field_integer_hex(uint32_t, integer_hex, 0x01020380u + (uint32_t)n)
		lttng_ust_field_integer_network(uint32_t, integer_network, 0x01020380u + (uint32_t)n)
		lttng_ust_field_integer_network_hex(uint32_t, integer_network_hex, 0x01020380u + (uint32_t)n)
		lttng_ust_field_float(float, single, 0.1f * (float)n)
		lttng_ust_field_float(double, twice, -1e100 * n)
		lttng_ust_field_string(text, s)
		lttng_ust_field_array(int16_t, array, numbers, 3)
		lttng_ust_field_array_hex(int16_t, array_hex, numbers, 3)
		lttng_ust_field_array_network(int16_t, array_network, numbers, 3)
		lttng_ust_field_array_network_hex(int16_t, array_network_hex, numbers, 3)
		lttng_ust_field_array_text(char, array_text, s, 4)
		lttng_ust_field_sequence(int16_t, sequence, numbers, uint8_t, n)
		lttng_ust_field_sequence_hex(int16_t, sequence_hex, numbers, uint16_t, n)
		lttng_ust_field_sequence_network(int16_t, sequence_network, numbers, unsigned int, n)
		lttng_ust_field_sequence_network_hex(int16_t, sequence_network_hex, numbers, size_t, n)
		lttng_ust_field_sequence_text(char, sequence_text, s, size_t, n)
		lttng_ust_field_enum(fields, weather, int, choice, n - 1)
		lttng_ust_field_unused(n)
		lttng_ust_field_integer_nowrite(int, no1, n)
		lttng_ust_field_float_nowrite(double, no2, n)
		lttng_ust_field_string_nowrite(no3, s)
		lttng_ust_field_enum_nowrite(fields, weather, int, no4, n)
		lttng_ust_field_array_nowrite(int16_t, no5, numbers, 2)
		lttng_ust_field_array_nowrite_hex(int16_t, no6, numbers, 2)
		lttng_ust_field_array_network_nowrite(int16_t, no7, numbers, 2)
		lttng_ust_field_array_network_nowrite_hex(int16_t, no8, numbers, 2)
		lttng_ust_field_array_text_nowrite(char, no9, s, 2)
		lttng_ust_field_sequence_nowrite(int16_t, no10, numbers, size_t, 2)
		lttng_ust_field_sequence_nowrite_hex(int16_t, no11, numbers, size_t, 2)
		lttng_ust_field_sequence_network_nowrite(int16_t, no12, numbers, size_t, 2)
		lttng_ust_field_sequence_network_nowrite_hex(int16_t, no13, numbers, size_t, 2)
		lttng_ust_field_sequence_text_nowrite(char, no14, s, size_t, 2)))
LTTNG_UST_TRACEPOINT_LOGLEVEL(fields, new_spelling, LTTNG_UST_TRACEPOINT_LOGLEVEL_WARNING)
LTTNG_UST_TRACEPOINT_MODEL_EMF_URI(fields, new_spelling, "model")

TRACEPOINT_ENUM(fields, colour,
	TP_ENUM_VALUES(
		ctf_enum_value("RED", -1)
		ctf_enum_auto("GREEN")
		ctf_enum_range("BLUE", 1, 2)
		ctf_enum_value("RED", 3)))

TRACEPOINT_EVENT(fields, old_spelling,
	TP_ARGS(int, n, const char *, s, const int16_t *, numbers),
	TP_FIELDS(
		ctf_integer(uint32_t, integer, 0x01020380u + (uint32_t)n)
		ctf_integer_hex(uint32_t, integer_hex, 0x01020380u + (uint32_t)n)
		ctf_integer_network(uint32_t, integer_network, 0x01020380u + (uint32_t)n)
		ctf_integer_network_hex(uint32_t, integer_network_hex, 0x01020380u + (uint32_t)n)
		ctf_float(float, single, 0.1f * (float)n)
		ctf_float(double, twice, -1e100 * n)
		ctf_string(text, s)
		ctf_array(int16_t, array, numbers, 3)
		ctf_array_hex(int16_t, array_hex, numbers, 3)
		ctf_array_network(int16_t, array_network, numbers, 3)
		ctf_array_network_hex(int16_t, array_network_hex, numbers, 3)
		ctf_array_text(char, array_text, s, 4)
		ctf_sequence(int16_t, sequence, numbers, uint8_t, n)
		ctf_sequence_hex(int16_t, sequence_hex, numbers, uint16_t, n)
		ctf_sequence_network(int16_t, sequence_network, numbers, unsigned int, n)
		ctf_sequence_network_hex(int16_t, sequence_network_hex, numbers, size_t, n)
		ctf_sequence_text(char, sequence_text, s, size_t, n)
		ctf_enum(fields, colour, int, choice, n - 1)
		ctf_unused(n)
		ctf_integer_nowrite(int, no1, n)
		ctf_float_nowrite(double, no2, n)
		ctf_string_nowrite(no3, s)
		ctf_enum_nowrite(fields, weather, int, no4, n)
		ctf_array_nowrite(int16_t, no5, numbers, 2)
		ctf_array_nowrite_hex(int16_t, no6, numbers, 2)
		ctf_array_network_nowrite(int16_t, no7, numbers, 2)
		ctf_array_network_nowrite_hex(int16_t, no8, numbers, 2)
		ctf_array_text_nowrite(char, no9, s, 2)
		ctf_sequence_nowrite(int16_t, no10, numbers, size_t, 2)
		ctf_sequence_nowrite_hex(int16_t, no11, numbers, size_t, 2)
		ctf_sequence_network_nowrite(int16_t, no12, numbers, size_t, 2)
		ctf_sequence_network_nowrite_hex(int16_t, no13, numbers, size_t, 2)
		ctf_sequence_text_nowrite(char, no14, s, size_t, 2)))

TRACEPOINT_EVENT(fields, widths, TP_ARGS(uint64_t, bits, int, top),
	TP_FIELDS(
		ctf_integer(int8_t, s8, (int8_t)(top ? INT8_MAX : INT8_MIN))
		ctf_integer(int16_t, s16, (int16_t)(top ? INT16_MAX : INT16_MIN))
		ctf_integer(int32_t, s32, top ? INT32_MAX : INT32_MIN)
		ctf_integer(int64_t, s64, top ? INT64_MAX : INT64_MIN)
		ctf_integer(uint8_t, u8, (uint8_t)bits)
		ctf_integer(uint16_t, u16, (uint16_t)bits)
		ctf_integer(uint32_t, u32, (uint32_t)bits)
		ctf_integer(uint64_t, u64, bits)
		ctf_integer_hex(int8_t, hex8, (int8_t)bits)
		ctf_integer_hex(int64_t, hex64, (int64_t)bits)
		ctf_integer_network(int16_t, net16, (int16_t)(bits >> 8 << 8))
		ctf_integer_network(uint64_t, net64, bits >> 8)
		ctf_integer(bool, flag, bits)
		ctf_integer(char, letter, 'a')))

TRACEPOINT_EVENT(fields, real, TP_ARGS(double, x),
	TP_FIELDS(ctf_float(float, narrow, (float)x) ctf_float(double, wide, x)))

TRACEPOINT_EVENT(fields, text, TP_ARGS(const char *, s), TP_FIELDS(ctf_string(s, s)))

TRACEPOINT_EVENT(fields, keywords, TP_ARGS(int, n),
	TP_FIELDS(
		ctf_integer(int, event, n)
		ctf_string(string, "s")
		ctf_integer(int, size, n + 1)
		ctf_integer(int, align, n + 2)
		ctf_integer(int, _under, n + 3)))

/* Both strings are in one buffer, which the second call overwrites. */
TRACEPOINT_EVENT(fields, one_buffer, TP_ARGS(int, a, int, b),
	TP_FIELDS(
		ctf_string(first, in_words(a))
		ctf_sequence(char, second, in_words(b), size_t, 8)
		ctf_string(third, in_words(a + b))))

TRACEPOINT_EVENT_CLASS(fields, plain, TP_ARGS(), TP_FIELDS())

#define FIELDS_LEVEL(level) \
	TRACEPOINT_EVENT_INSTANCE(fields, plain, at_##level, TP_ARGS()) \
	TRACEPOINT_LOGLEVEL(fields, at_##level, TRACE_##level)
FIELDS_LEVELS(FIELDS_LEVEL)

#endif

#include <lttng/tracepoint-event.h>
