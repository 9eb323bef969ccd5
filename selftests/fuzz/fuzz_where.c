// SPDX-License-Identifier: GPL-2.0
/* The input is the text of --where, or of --by. What parses is tried on an event and on a span. */
#include "event/expression.h"
#include "event/groups.h"
#include "raw.h"

static struct value fields[] = {
	{ .name = "n", .type = VALUE_SIGNED, .s = INT64_MIN },
	{ .name = "size", .type = VALUE_UNSIGNED, .u = UINT64_MAX },
	{ .name = "flag", .type = VALUE_BOOL },
	{ .name = "ratio", .type = VALUE_DOUBLE, .real = __builtin_nan("") },
	{ .name = "state", .type = VALUE_UNSIGNED, .u = 2, .is_enum = true, .label = "BUSY" },
	{ .name = "text", .type = VALUE_TEXT, .data = (char[]){ 'a', 'b', 'c' }, .length = 3 },
	{ .name = "bytes", .type = VALUE_BYTES, .data = "" },
	{ .name = "none", .type = VALUE_NULL },
	{ .name = "list", .type = VALUE_ARRAY },
	{ .type = VALUE_SIGNED, .s = -1 },
	{ .type = VALUE_FLOAT, .real = 1.5 },
	{ .type = VALUE_END },
	{ .name = "pair", .type = VALUE_STRUCT },
	{ .name = "left", .type = VALUE_TEXT, .data = "23", .length = 2 },
	{ .type = VALUE_END },
};
static struct value context[] = { { .name = "uid", .type = VALUE_UNSIGNED } };
static struct writer writer = { .comm = "abc",
				.context = { .items = context, .count = ARRAY_SIZE(context) } };
static struct event_type type = { .name = "t:s_begin", .references = 1 };
static const struct event event = { .type = &type,
				    .writer = &writer,
				    .fields = { .items = fields, .count = ARRAY_SIZE(fields) } };

static void check_mistake(const char *text, const struct mistake *mistake)
{
	must(mistake->at >= text && mistake->at <= text + strlen(text) && *mistake->what);
}

/* The expression's negation, if that is within the limits too, must give the other answer. */
static void try_expression(const char *text, const struct span *span)
{
	struct expression expression = {}, negation = {};
	char *negated = xasprintf("!(%s)", text);
	struct mistake mistake;

	if (expression_parse(&expression, text, &mistake)) {
		const bool holds = expression_holds_for_event(&expression, &event);

		must(strlen(text) <= EXPRESSION_LENGTH_MAX);
		expression_look_at(&expression, &event);
		expression_holds_for_span(&expression, span, &event);
		if (expression_parse(&negation, negated, &mistake))
			must(expression_holds_for_event(&negation, &event) != holds);
		else
			must(strstr(mistake.what, "at most"));
	} else {
		check_mistake(text, &mistake);
	}
	expression_free(&negation);
	expression_free(&expression);
	free(negated);
}

static void try_groups(const char *text, const struct span *span)
{
	struct groups groups = {};
	struct mistake mistake;

	if (groups_parse(&groups, text, &mistake)) {
		groups_take_event(&groups, &(struct name){ .text = "t:mark" }, &event, false);
		groups_take_span(&groups, span);
		groups_finish(&groups);
	} else {
		check_mistake(text, &mistake);
	}
	groups_free(&groups);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static struct span_kind kind = { .name = "t:s", .base = &kind };
	static const struct thread thread;
	struct span *span = span_begin(&kind, &event, &thread, true);
	char *text = strndup((const char *)data, size);

	span_keep_end(span, &event);
	span_close(span, 1000);
	span->state = SPAN_FINISHED;
	try_expression(text, span);
	try_groups(text, span);
	span_put(span);
	free(text);
	return 0;
}
