// SPDX-License-Identifier: GPL-2.0
#include "sink/comparison_json.h"

#include <math.h>

#include "sink/causes.h"
#include "sink/json_keys.h"
#include "sink/span_json.h"

/* To a thousandth, or null if it is infinite. */
static void json_real(struct outbuf *out, const char *name, double value)
{
	json_key(out, name);
	if (isfinite(value))
		put_real(out, round(value * 1000) / 1000 + 0.0, false);
	else
		put_string(out, "null");
}

static void write_run(struct outbuf *out, const char *name, const struct span_profile *spans)
{
	const uint64_t count = spans->times.durations.count;

	json_key(out, name);
	put_string(out, "{\"count\":");
	put_unsigned(out, count);
	span_json_put_times(out, &spans->times);
	json_real(out, "mean_ns", count ? spans->sum / count : NAN);
	put_char(out, '}');
}

static void write_measure(struct outbuf *out, const struct change *change, enum measure measure)
{
	json_key(out, measure_name(measure));
	put_format(out, "{\"beyond_noise\":%s", change->beyond_noise[measure] ? "true" : "false");
	json_real(out, "percent", change->is_measured ? change->percent[measure] : NAN);
	put_char(out, '}');
}

/* Begins an object for a part of the span's time. */
static void open_share(struct outbuf *out, const char *name, const double ns[NUM_RUNS])
{
	put_string(out, "{\"name\":");
	render_string_json(out, name);
	json_real(out, "before_ns", ns[RUN_BEFORE]);
	json_real(out, "after_ns", ns[RUN_AFTER]);
}

static void write_causes(struct outbuf *out, const struct change *change)
{
	json_key(out, "step");
	if (change->is_measured) {
		open_share(out, change->step.name, change->step.ns);
		json_real(out, "before_calls", change->step.count[RUN_BEFORE]);
		json_real(out, "after_calls", change->step.count[RUN_AFTER]);
	}
	put_string(out, change->is_measured ? "}" : "null");
	json_key(out, "state");
	if (change->has_state)
		open_share(out, cause_state_key(change->state), change->in_state);
	put_string(out, change->has_state ? "}" : "null");
}

void comparison_json_write(struct outbuf *out, const struct comparison *comparison)
{
	static const char *const outcomes[] = {
		[OUTCOME_SLOWER] = "slower",   [OUTCOME_MIXED] = "mixed",
		[OUTCOME_FASTER] = "faster",   [OUTCOME_SAME] = "same",
		[OUTCOME_TOO_FEW] = "too_few", [OUTCOME_NEW] = "new",
		[OUTCOME_GONE] = "gone",
	};

	for (size_t i = 0; i < comparison->count; i++) {
		const struct change *change = &comparison->changes[i];

		put_string(out, "{\"name\":");
		render_string_json(out, change->name);
		json_string(out, "verdict", outcomes[change->outcome]);
		json_bool(out, "beyond_noise", change_is_beyond_noise(change));
		write_run(out, "before", change->runs[RUN_BEFORE]);
		write_run(out, "after", change->runs[RUN_AFTER]);
		for (enum measure measure = 0; measure < NUM_MEASURES; measure++)
			write_measure(out, change, measure);
		write_causes(out, change);
		json_end_line(out);
	}
}
