// SPDX-License-Identifier: GPL-2.0
#include "sink/groups_text.h"

#include "sink/columns.h"

struct layout {
	size_t name_width, widths[GROUP_OPERANDS_MAX];
};

static size_t put_value(struct outbuf *out, const struct value *value)
{
	const size_t start = outbuf_size(out);

	if (value->type == VALUE_NULL)
		put_string(out, "(none)");
	else
		render_value_text(out, value);
	return width_since(out, start);
}

static void widen(size_t *width, size_t wanted)
{
	*width = MAX(*width, MIN(wanted, COLUMN_WIDTH_MAX));
}

static struct layout measure(const struct groups *groups)
{
	struct layout layout = { .name_width = strlen("EVENT") };
	struct outbuf scratch = {};

	for (size_t i = 0; i < groups->num_operands; i++)
		widen(&layout.widths[i], strlen(groups->operands[i].text));
	for (size_t row = 0; row < groups->num_rows; row++) {
		const struct value *value = groups->rows[row]->values.items;

		widen(&layout.name_width, strlen(groups->rows[row]->name));
		for (size_t i = 0; i < groups->num_operands; i++, value = value_next(value)) {
			outbuf_clear(&scratch);
			widen(&layout.widths[i], put_value(&scratch, value));
		}
	}
	outbuf_free(&scratch);
	return layout;
}

static void write_heading(const struct page *page, struct layout *layout, bool of_spans)
{
	const struct groups *groups = &page->summary->groups;

	put_char(page->out, '\n');
	page_paint(page, COLOUR_BOLD);
	end_column(page->out, &layout->name_width,
		   page_write_name(page, of_spans ? "SPAN" : "EVENT"));
	for (size_t i = 0; i < groups->num_operands; i++)
		end_column(page->out, &layout->widths[i],
			   page_write_name(page, groups->operands[i].text));
	put_format(page->out, "%10s%s", "COUNT", of_spans ? PAGE_TIMES_HEADING : "");
	page_paint(page, COLOUR_NONE);
	put_char(page->out, '\n');
}

static void write_row(const struct page *page, struct layout *layout, const struct group *group)
{
	const struct value *value = group->values.items;

	end_column(page->out, &layout->name_width, page_write_name(page, group->name));
	for (size_t i = 0; i < page->summary->groups.num_operands; i++, value = value_next(value))
		end_column(page->out, &layout->widths[i], put_value(page->out, value));
	put_format(page->out, "%10s", text_count(group->count).text);
	if (group->is_span)
		page_write_times(page, &group->times);
	if (group->times.num_unfinished)
		put_format(page->out, "  and %s unfinished",
			   text_count(group->times.num_unfinished).text);
	put_char(page->out, '\n');
	outbuf_end_record(page->out);
}

void groups_text_write(const struct page *page)
{
	const struct groups *groups = &page->summary->groups;
	struct layout layout = measure(groups);

	for (size_t i = 0; i < groups->num_rows; i++) {
		if (!i || groups->rows[i]->is_span != groups->rows[i - 1]->is_span)
			write_heading(page, &layout, groups->rows[i]->is_span);
		write_row(page, &layout, groups->rows[i]);
	}
}
