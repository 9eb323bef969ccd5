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

LTT__INLINE void ltt_lttng_put_ref(struct ltt_lttng_values *values, const struct ltt_field *field,
				   const volatile void *data, size_t count)
{
	struct ltt_ref ref = { (const void *)data, count };

	/* A negative length is an error code: there is nothing to copy. */
	if ((ptrdiff_t)count < 0)
		ref.count = 0;
	if (values->spare && data) {
		size_t size = LTT_CALL(ltt_lttng_copy_field)(values->spare, values->spare_size,
							     field, ref.data, ref.count);

		if (size)
			ref.data = values->spare;
		values->spare += size;
		values->spare_size -= size;
	}
	ltt_lttng_put(values, &ref, sizeof(ref));
}

#endif /* LTT_LTTNG_VALUES_H */
