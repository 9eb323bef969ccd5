/* SPDX-License-Identifier: MIT */
/*
 * What may follow LTT_ARGS() in an LTT_EVENT(), or stand among the arguments of a
 * mark or a span. <ltt/trace.h> includes this.
 */
#ifndef LTT_FIELDS_H
#define LTT_FIELDS_H

/* ltt_KIND(name, value): the value is converted, as by a cast. */
/* clang-format off */
#define ltt_u8(name, ...)	LTT__UNSIGNED(#name, ltt__field_##name, uint8_t, __VA_ARGS__)
#define ltt_u16(name, ...)	LTT__UNSIGNED(#name, ltt__field_##name, uint16_t, __VA_ARGS__)
#define ltt_u32(name, ...)	LTT__UNSIGNED(#name, ltt__field_##name, uint32_t, __VA_ARGS__)
#define ltt_u64(name, ...)	LTT__UNSIGNED(#name, ltt__field_##name, uint64_t, __VA_ARGS__)
#define ltt_uint(name, ...)	LTT__UNSIGNED(#name, ltt__field_##name, unsigned int, __VA_ARGS__)
#define ltt_ulong(name, ...)	LTT__UNSIGNED(#name, ltt__field_##name, unsigned long, __VA_ARGS__)
#define ltt_size(name, ...)	LTT__UNSIGNED(#name, ltt__field_##name, size_t, __VA_ARGS__)

#define ltt_s8(name, ...)	LTT__SIGNED(#name, ltt__field_##name, int8_t, __VA_ARGS__)
#define ltt_s16(name, ...)	LTT__SIGNED(#name, ltt__field_##name, int16_t, __VA_ARGS__)
#define ltt_s32(name, ...)	LTT__SIGNED(#name, ltt__field_##name, int32_t, __VA_ARGS__)
#define ltt_s64(name, ...)	LTT__SIGNED(#name, ltt__field_##name, int64_t, __VA_ARGS__)
#define ltt_int(name, ...)	LTT__SIGNED(#name, ltt__field_##name, int, __VA_ARGS__)
#define ltt_long(name, ...)	LTT__SIGNED(#name, ltt__field_##name, long, __VA_ARGS__)

#define ltt_hex8(name, ...)	LTT__HEX(#name, ltt__field_##name, uint8_t, __VA_ARGS__)
#define ltt_hex16(name, ...)	LTT__HEX(#name, ltt__field_##name, uint16_t, __VA_ARGS__)
#define ltt_hex32(name, ...)	LTT__HEX(#name, ltt__field_##name, uint32_t, __VA_ARGS__)
#define ltt_hex64(name, ...)	LTT__HEX(#name, ltt__field_##name, uint64_t, __VA_ARGS__)
#define ltt_hex(name, ...)	LTT__HEX(#name, ltt__field_##name, uint64_t, __VA_ARGS__)
#define ltt_pointer(name, ...)	LTT__HEX(#name, ltt__field_##name, uintptr_t, __VA_ARGS__)

#define ltt_float(name, ...)	LTT__REAL(#name, ltt__field_##name, float, __VA_ARGS__)
#define ltt_double(name, ...)	LTT__REAL(#name, ltt__field_##name, double, __VA_ARGS__)
#define ltt_bool(name, ...)	LTT__BOOL(#name, ltt__field_##name, __VA_ARGS__)

/* A string that ends with a NUL, or anything with c_str(). NULL is recorded as "(null)". */
#define ltt_string(name, ...)	LTT__STRING(#name, ltt__field_##name, __VA_ARGS__)
/* clang-format on */

/* At most @length characters, which need no NUL. */
#define ltt_text(name, text, length) LTT__COUNTED_TEXT(#name, ltt__field_##name, text, length)

/* @size bytes of anything, shown in hex. */
#define ltt_bytes(name, data, size) LTT__BYTES(#name, ltt__field_##name, data, size)

/* Numbers, bools or pointers of @type. An array's @length is a constant. */
#define ltt_array(name, type, elements, length) \
	LTT__ARRAY(#name, ltt__field_##name, type, elements, length)
#define ltt_sequence(name, type, elements, count) \
	LTT__SEQUENCE(#name, ltt__field_##name, type, elements, count)

/* A value of the LTT_ENUM() that is called @labels. */
#define ltt_enum(name, labels, ...)                                                      \
	LTT__LABELLED(#name, ltt__field_##name, LTT_ENUM_##labels, ltt__labels_##labels, \
		      __VA_ARGS__)

/* The field "flow", from an integer or a pointer: equal values are steps of one piece of work. */
#define ltt_flow(...) LTT__IDENTITY("flow", ltt__field_flow, "a flow", __VA_ARGS__)

/* The field "span_name", from what ltt_string() takes: a name to show after the event's. */
#define ltt_name(...) LTT__STRING("span_name", ltt__field_span_name, __VA_ARGS__)

/* Not a field: emerg, alert, crit, err, warning, notice, info, or debug, the default. */
#define ltt_level(name) LTT__LEVEL(#name, ltt_level_##name)

/* The entries of an LTT_ENUM(). */
#define ltt_label(constant) ltt_label_range(#constant, constant, constant)
#define ltt_label_as(text, value) ltt_label_range(text, value, value)
#define ltt_label_range(text, low, high)                   \
	{                                                  \
		(uint64_t)(low), (uint64_t)(high), text, 0 \
	}

#endif /* LTT_FIELDS_H */
