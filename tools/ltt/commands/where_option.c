// SPDX-License-Identifier: GPL-2.0
#include "commands/where_option.h"

#include <sys/param.h>

#include "base/message.h"
#include "base/text.h"

/* How much is shown on either side of a mistake */
#define MARGIN 28

static noreturn void show_mistake(const char *option, const char *text,
				  const struct mistake *mistake)
{
	const char *from = mistake->at - MIN(mistake->at - text, MARGIN);
	const char *to = mistake->at + strnlen(mistake->at, MARGIN);
	const char *cut;
	char *before;

	while (from < mistake->at && text_is_continuation(*from))
		from++;
	while (to > mistake->at && text_is_continuation(*to))
		to--;
	cut = from == text ? "" : "...";
	before = xescape(from, mistake->at - from);
	message("%s %s%.*s%s", option, cut, (int)(to - from), from, *to ? "..." : "");
	message("%*s^",
		(int)(strlen(option) + 1 + strlen(cut) + text_width(before, strlen(before))), "");
	free(before);
	die_usage("at column %zu: %s", text_width(text, mistake->at - text) + 1, mistake->what);
}

void where_option_take(struct expression *expression, const char *text)
{
	struct mistake mistake;

	if (!expression_parse(expression, text, &mistake))
		show_mistake("--where", text, &mistake);
}

void where_option_take_when(struct expression *expression, const char *text)
{
	struct mistake mistake;

	if (!expression_parse(expression, text, &mistake))
		show_mistake("--when", text, &mistake);
}

void where_option_take_groups(struct groups *groups, const char *text)
{
	struct mistake mistake;

	if (!groups_parse(groups, text, &mistake))
		show_mistake("--by", text, &mistake);
}
