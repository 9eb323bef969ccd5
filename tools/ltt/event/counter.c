// SPDX-License-Identifier: GPL-2.0
#include "event/counter.h"

#include <float.h>
#include <math.h>

#define TWO_TO_64 0x1p64
/* 2^64 numbers below this cannot add up to infinity. */
#define HUGE_REAL 0x1p950

/* Converting the integer to a double instead would round it. */
static int compare_real_with_integer(double real, const struct value *integer)
{
	const double whole = trunc(real);

	if (real >= TWO_TO_64 || real < (double)INT64_MIN)
		return ORDER(real, 0);
	if (value_is_negative_integer(integer))
		return real >= 0 ? 1 : ORDER((int64_t)whole, integer->s) ?: ORDER(real, whole);
	return real < 0 ? -1 : ORDER((uint64_t)whole, integer->u) ?: ORDER(real, whole);
}

static int compare(const struct value *a, const struct value *b)
{
	if (value_is_real(a))
		return value_is_real(b) ? ORDER(a->real, b->real) :
					  compare_real_with_integer(a->real, b);
	if (value_is_real(b))
		return -compare_real_with_integer(b->real, a);
	return ORDER(value_is_negative_integer(b), value_is_negative_integer(a)) ?:
										   ORDER(a->u, b->u);
}

struct value counter_plain(const struct value *sample)
{
	return (struct value){ .type = sample->type == VALUE_BOOL ? VALUE_UNSIGNED : sample->type,
			       .u = sample->u };
}

/* Neumaier's summation, in which small samples are not lost beside large ones. */
static void add_real(struct counter *counter, double real)
{
	const double sum = counter->reals + real;

	counter->has_reals = true;
	if (fabs(real) >= HUGE_REAL) {
		counter->huge_reals += real / TWO_TO_64;
		return;
	}
	counter->error += fabs(counter->reals) >= fabs(real) ? counter->reals - sum + real :
							       real - sum + counter->reals;
	counter->reals = sum;
}

void counter_add(struct counter *counter, const struct value *sample)
{
	struct wide_sum *sum = &counter->integers;

	if (value_is_real(sample) && isnan(sample->real)) {
		counter->num_nan++;
		return;
	}
	if (!counter->count || compare(sample, &counter->min) < 0)
		counter->min = counter_plain(sample);
	if (!counter->count || compare(sample, &counter->max) > 0)
		counter->max = counter_plain(sample);
	counter->count++;
	if (value_is_real(sample)) {
		add_real(counter, sample->real);
		return;
	}
	sum->low += sample->u;
	sum->high += (sum->low < sample->u) - value_is_negative_integer(sample);
}

/* Long division, for a quotient that fits in 64 bits and a divisor that fits in 63. */
static uint64_t divide(struct wide_sum sum, uint64_t divisor, uint64_t *remainder)
{
	uint64_t quotient = 0;

	*remainder = sum.high;
	for (int bit = 63; bit >= 0; bit--) {
		*remainder = *remainder << 1 | (sum.low >> bit & 1);
		if (*remainder >= divisor) {
			*remainder -= divisor;
			quotient |= UINT64_C(1) << bit;
		}
	}
	return quotient;
}

struct value counter_mean(const struct counter *counter)
{
	const bool negative = counter->integers.high >> 63;
	struct value mean = { .type = VALUE_DOUBLE };
	struct wide_sum size = counter->integers;
	const double count = counter->count;
	uint64_t whole, rest;

	if (!compare(&counter->min, &counter->max) && value_is_real(&counter->min))
		return counter->min;
	if (negative)
		size = (struct wide_sum){ ~size.high + !size.low, -size.low };
	whole = divide(size, counter->count, &rest);
	if (!counter->has_reals && whole >> DBL_MANT_DIG) {
		whole += rest >= counter->count - rest;
		return (struct value){ .type = negative ? VALUE_SIGNED : VALUE_UNSIGNED,
				       .u = negative ? -whole : whole };
	}
	mean.real = size.high || size.low >> DBL_MANT_DIG ? whole + rest / count : size.low / count;
	if (negative)
		mean.real = -mean.real;
	if (counter->has_reals)
		mean.real += (counter->reals + counter->error) / count +
			     counter->huge_reals / count * TWO_TO_64;
	return mean;
}
