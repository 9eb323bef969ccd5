/* SPDX-License-Identifier: MIT */
/*
 * Each field macro gives a tuple, and a list of them is walked once for each use:
 *
 *   (NUMBER or REF, name, type, family, shape, flags, length, (num_labels, labels), count, value)
 */
#ifndef LTT_LTTNG_FIELDS_H
#define LTT_LTTNG_FIELDS_H

#define LTTNG_UST_TP_FIELDS(...) __VA_ARGS__
#define LTTNG_UST_TP_ENUM_VALUES(...) __VA_ARGS__

/*
 * Applies LTT_LTTNG_<step> to each tuple. A macro cannot name itself, so two take
 * turns, and the one that is left over is pasted into a name that means nothing.
 */
#define LTT_LTTNG_EACH(step, ...) LTT_LTTNG_END(LTT_LTTNG_##step##_A __VA_ARGS__)
#define LTT_LTTNG_END(...) LTT_LTTNG_END_(__VA_ARGS__)
#define LTT_LTTNG_END_(...) __VA_ARGS__##_END

#define LTT_LTTNG_COUNT_A(...) LTT_LTTNG_COUNT(__VA_ARGS__) LTT_LTTNG_COUNT_B
#define LTT_LTTNG_COUNT_B(...) LTT_LTTNG_COUNT(__VA_ARGS__) LTT_LTTNG_COUNT_A
#define LTT_LTTNG_COUNT_A_END
#define LTT_LTTNG_COUNT_B_END

#define LTT_LTTNG_DESCRIBE_A(...) LTT_LTTNG_DESCRIBE(__VA_ARGS__) LTT_LTTNG_DESCRIBE_B
#define LTT_LTTNG_DESCRIBE_B(...) LTT_LTTNG_DESCRIBE(__VA_ARGS__) LTT_LTTNG_DESCRIBE_A
#define LTT_LTTNG_DESCRIBE_A_END
#define LTT_LTTNG_DESCRIBE_B_END

#define LTT_LTTNG_CHECK_A(...) LTT_LTTNG_CHECK(__VA_ARGS__) LTT_LTTNG_CHECK_B
#define LTT_LTTNG_CHECK_B(...) LTT_LTTNG_CHECK(__VA_ARGS__) LTT_LTTNG_CHECK_A
#define LTT_LTTNG_CHECK_A_END
#define LTT_LTTNG_CHECK_B_END

#define LTT_LTTNG_LEAST_A(...) LTT_LTTNG_LEAST(__VA_ARGS__) LTT_LTTNG_LEAST_B
#define LTT_LTTNG_LEAST_B(...) LTT_LTTNG_LEAST(__VA_ARGS__) LTT_LTTNG_LEAST_A
#define LTT_LTTNG_LEAST_A_END
#define LTT_LTTNG_LEAST_B_END

#define LTT_LTTNG_SIZE_A(...) LTT_LTTNG_SIZE(__VA_ARGS__) LTT_LTTNG_SIZE_B
#define LTT_LTTNG_SIZE_B(...) LTT_LTTNG_SIZE(__VA_ARGS__) LTT_LTTNG_SIZE_A
#define LTT_LTTNG_SIZE_A_END
#define LTT_LTTNG_SIZE_B_END

#define LTT_LTTNG_REFS_A(...) LTT_LTTNG_REFS(__VA_ARGS__) LTT_LTTNG_REFS_B
#define LTT_LTTNG_REFS_B(...) LTT_LTTNG_REFS(__VA_ARGS__) LTT_LTTNG_REFS_A
#define LTT_LTTNG_REFS_A_END
#define LTT_LTTNG_REFS_B_END

#define LTT_LTTNG_PUT_A(...) LTT_LTTNG_PUT(__VA_ARGS__) LTT_LTTNG_PUT_B
#define LTT_LTTNG_PUT_B(...) LTT_LTTNG_PUT(__VA_ARGS__) LTT_LTTNG_PUT_A
#define LTT_LTTNG_PUT_A_END
#define LTT_LTTNG_PUT_B_END

#define LTT_LTTNG_COUNT(...) +1

/* @yes if the list is all tuples. It is not if it has a macro that only the probes' file knows. */
#define LTT_LTTNG_IF_FIELDS(yes, no, ...) \
	LTT__SECOND(LTT_LTTNG_SKIP_A __VA_ARGS__(LAST, ~), LTT__BRANCH_2, ~)(yes, no, ~)
#define LTT_LTTNG_SKIP_A(kind, ...) LTT_LTTNG_SKIP_##kind LTT_LTTNG_SKIP_B
#define LTT_LTTNG_SKIP_B(kind, ...) LTT_LTTNG_SKIP_##kind LTT_LTTNG_SKIP_A
#define LTT_LTTNG_SKIP_NUMBER
#define LTT_LTTNG_SKIP_REF
#define LTT_LTTNG_SKIP_LAST ~, LTT__BRANCH_1,

#define LTT_LTTNG_COUNT_FIELDS(provider, name, ...)                                            \
	enum {                                                                                 \
		LTT_LTTNG_SYMBOL(count, provider, name) = 0 LTT_LTTNG_EACH(COUNT, __VA_ARGS__) \
	};

#define LTT_LTTNG_NO_LABELS (0, LTT__NULL)
#define LTT_LTTNG_LABELS_OF(table) (sizeof(table) / sizeof(table[0]) - 1, table)
#define LTT_LTTNG_NETWORK_HEX (LTT_FIELD_BIG_ENDIAN | LTT_FIELD_HEX)

#define LTT_LTTNG_NUMBER(family, flags, labels, type, name, ...) \
	(NUMBER, #name, type, family, SCALAR, flags, 0, labels, 1, __VA_ARGS__)
#define LTT_LTTNG_INTEGER(flags, ...) \
	LTT_LTTNG_NUMBER(INTEGER, flags, LTT_LTTNG_NO_LABELS, __VA_ARGS__)
#define LTT_LTTNG_STRING(name, ...) \
	(REF, #name, char, TEXT, SCALAR, 0, 0, LTT_LTTNG_NO_LABELS, __PTRDIFF_MAX__, __VA_ARGS__)
#define LTT_LTTNG_ARRAY(family, flags, type, name, data, length) \
	(REF, #name, type, family, ARRAY, flags, length, LTT_LTTNG_NO_LABELS, length, data)
#define LTT_LTTNG_SEQUENCE(family, flags, type, name, data, count_type, count)                   \
	(REF, #name, type, family, SEQUENCE, flags, 0, LTT_LTTNG_NO_LABELS, (count_type)(count), \
	 data)

#define lttng_ust_field_integer(...) LTT_LTTNG_INTEGER(0, __VA_ARGS__)
#define lttng_ust_field_integer_hex(...) LTT_LTTNG_INTEGER(LTT_FIELD_HEX, __VA_ARGS__)
#define lttng_ust_field_integer_network(...) LTT_LTTNG_INTEGER(LTT_FIELD_BIG_ENDIAN, __VA_ARGS__)
#define lttng_ust_field_integer_network_hex(...) \
	LTT_LTTNG_INTEGER(LTT_LTTNG_NETWORK_HEX, __VA_ARGS__)
#define lttng_ust_field_float(type, ...) \
	LTT_LTTNG_NUMBER(FLOAT, 0, LTT_LTTNG_NO_LABELS, LTT_LTTNG_REAL(type), __VA_ARGS__)
#define lttng_ust_field_string(...) LTT_LTTNG_STRING(__VA_ARGS__)

#define lttng_ust_field_array(...) LTT_LTTNG_ARRAY(INTEGER, 0, __VA_ARGS__)
#define lttng_ust_field_array_hex(...) LTT_LTTNG_ARRAY(INTEGER, LTT_FIELD_HEX, __VA_ARGS__)
#define lttng_ust_field_array_network(...) \
	LTT_LTTNG_ARRAY(INTEGER, LTT_FIELD_BIG_ENDIAN, __VA_ARGS__)
#define lttng_ust_field_array_network_hex(...) \
	LTT_LTTNG_ARRAY(INTEGER, LTT_LTTNG_NETWORK_HEX, __VA_ARGS__)
#define lttng_ust_field_array_text(...) LTT_LTTNG_ARRAY(TEXT, 0, __VA_ARGS__)

#define lttng_ust_field_sequence(...) LTT_LTTNG_SEQUENCE(INTEGER, 0, __VA_ARGS__)
#define lttng_ust_field_sequence_hex(...) LTT_LTTNG_SEQUENCE(INTEGER, LTT_FIELD_HEX, __VA_ARGS__)
#define lttng_ust_field_sequence_network(...) \
	LTT_LTTNG_SEQUENCE(INTEGER, LTT_FIELD_BIG_ENDIAN, __VA_ARGS__)
#define lttng_ust_field_sequence_network_hex(...) \
	LTT_LTTNG_SEQUENCE(INTEGER, LTT_LTTNG_NETWORK_HEX, __VA_ARGS__)
#define lttng_ust_field_sequence_text(...) LTT_LTTNG_SEQUENCE(TEXT, 0, __VA_ARGS__)

/* These are LTTng-UST 2.16's. CTF 1.8 has no place for the media type. */
#define lttng_ust_field_fixed_length_blob(name, data, size, media_type) \
	lttng_ust_field_array_hex(uint8_t, name, data, size)
#define lttng_ust_field_variable_length_blob(name, data, size_type, size, media_type) \
	lttng_ust_field_sequence_hex(uint8_t, name, data, size_type, size)

#define lttng_ust_field_enum(provider, name, ...)                                       \
	LTT_LTTNG_NUMBER(INTEGER, 0,                                                    \
			 LTT_LTTNG_LABELS_OF(LTT_LTTNG_SYMBOL(labels, provider, name)), \
			 __VA_ARGS__)
#define lttng_ust_field_enum_range(label, low, high) \
	{ (uint64_t)(low), (uint64_t)(high), label, 0 },
#define lttng_ust_field_enum_value(label, value) lttng_ust_field_enum_range(label, value, value)
#define lttng_ust_field_enum_auto(label) { 0, 0, label, LTT_LABEL_NEXT },

/* These are for LTTng's filters, which ltt lacks, and are never recorded. */
#define lttng_ust_field_unused(...)
#define lttng_ust_field_unused_nowrite(...)
#define lttng_ust_field_integer_nowrite(...)
#define lttng_ust_field_float_nowrite(...)
#define lttng_ust_field_string_nowrite(...)
#define lttng_ust_field_enum_nowrite(...)
#define lttng_ust_field_array_nowrite(...)
#define lttng_ust_field_array_nowrite_hex(...)
#define lttng_ust_field_array_network_nowrite(...)
#define lttng_ust_field_array_network_nowrite_hex(...)
#define lttng_ust_field_array_text_nowrite(...)
#define lttng_ust_field_sequence_nowrite(...)
#define lttng_ust_field_sequence_nowrite_hex(...)
#define lttng_ust_field_sequence_network_nowrite(...)
#define lttng_ust_field_sequence_network_nowrite_hex(...)
#define lttng_ust_field_sequence_text_nowrite(...)
#define lttng_ust_field_fixed_length_blob_nowrite(...)
#define lttng_ust_field_variable_length_blob_nowrite(...)

#endif /* LTT_LTTNG_FIELDS_H */
