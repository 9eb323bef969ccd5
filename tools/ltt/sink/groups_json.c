// SPDX-License-Identifier: GPL-2.0
#include "sink/groups_json.h"

#include "sink/json_keys.h"
#include "sink/span_json.h"

static void write_values(struct outbuf *out, const struct groups *groups, const struct group *group)
{
	const struct value *value = group->values.items;

	json_key(out, "by");
	for (size_t i = 0; i < groups->num_operands; i++, value = value_next(value)) {
		put_char(out, i ? ',' : '{');
		render_string_json(out, groups->operands[i].text);
		put_char(out, ':');
		render_value_json(out, value);
	}
	put_char(out, '}');
}

void groups_json_write(struct outbuf *out, const struct groups *groups)
{
	for (size_t i = 0; i < groups->num_rows; i++) {
		const struct group *group = groups->rows[i];

		put_string(out, "{\"type\":\"group\"");
		json_string(out, "of", group->is_span ? "span" : "event");
		json_string(out, "name", group->name);
		write_values(out, groups, group);
		json_number(out, "count", group->count);
		if (group->is_span)
			span_json_put_times(out, &group->times);
		json_end_line(out);
	}
}
