/* SPDX-License-Identifier: GPL-2.0 */
/* The least, mean and greatest of any number of samples, which may be of any types of number. */
#ifndef LTT_COUNTER_H
#define LTT_COUNTER_H

#include "event/event.h"

/* In two's complement. 32-bit targets have no __int128. */
struct wide_sum {
	uint64_t high, low;
};

/**
 * struct counter - Zeroed, it is empty.
 * @count: of the samples that are not NaN. The other figures are of these.
 * @num_nan: the rest
 * @min: a plain number with no name, in the type of its sample
 * @max: likewise
 */
struct counter {
	uint64_t count, num_nan;
	struct value min, max;

	/* private: */
	bool has_reals;
	struct wide_sum integers;
	double reals, error; /* what rounding has taken from the sum */
	double huge_reals; /* scaled down, so that finite ones have a finite sum */
};

/* The number that an event gives as its one field, "counter". NULL if it is no counter. */
static inline const struct value *counter_sample(const struct event *event)
{
	const struct value *value = event_field(event, MEANING_COUNTER);

	return value && value->type <= VALUE_DOUBLE ? value : NULL;
}

/* @sample without its name, label or base. A bool becomes 0 or 1. */
struct value counter_plain(const struct value *sample);

void counter_add(struct counter *counter, const struct value *sample);

/*
 * Of a counter with a @count. It is a double; or, for integers whose mean is too large for one
 * to hold every digit, the nearest integer.
 */
struct value counter_mean(const struct counter *counter);

#endif
