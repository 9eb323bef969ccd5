/* SPDX-License-Identifier: MIT */
/* Collects the values of a probe's fields, in the form that ltt_emit_values() takes. */
#ifndef LTT_LTTNG_VALUES_H
#define LTT_LTTNG_VALUES_H

/*
 * LTTng copies a field before it evaluates the next, so two fields may come from
 * one static buffer, as inet_ntoa()'s do. In an event with several references,
 * we therefore copy those that fit in this much.
 */
#define LTT_LTTNG_SPARE 256

struct ltt_lttng_values {
	char *next;
	char *spare;
	size_t spare_size;
};

LTT__INLINE void ltt_lttng_put(struct ltt_lttng_values *values, const void *data, size_t size)
{
	__builtin_memcpy(values->next, data, size);
	values->next += size;
}

/* Returns a copy of what @ref refers to if there is room for one, or else the original. */
static __inline__ const void *ltt_lttng_keep(struct ltt_lttng_values *values,
					     const struct ltt_field *field, struct ltt_ref ref)
{
	const char *data = (const char *)ref.data;
	char *copy = values->spare;
	size_t size = 0;

	if (field->type != LTT_FIELD_TEXT) {
		if (ref.count > values->spare_size / field->width)
			return data;
		size = ref.count * field->width;
	} else {
		/* Text ends at its NUL: what follows may be unmapped. */
		while (size < ref.count && (!size || data[size - 1])) {
			if (size++ == values->spare_size)
				return data;
		}
	}
	values->spare += size;
	values->spare_size -= size;
	return __builtin_memcpy(copy, data, size);
}

LTT__INLINE void ltt_lttng_put_ref(struct ltt_lttng_values *values, const struct ltt_field *field,
				   const volatile void *data, size_t count)
{
	struct ltt_ref ref = { (const void *)data, count };

	/* A negative length is an error code: there is nothing to copy. */
	if ((ptrdiff_t)count < 0)
		ref.count = 0;
	if (values->spare && data)
		ref.data = ltt_lttng_keep(values, field, ref);
	ltt_lttng_put(values, &ref, sizeof(ref));
}

#endif /* LTT_LTTNG_VALUES_H */
