/* SPDX-License-Identifier: GPL-2.0 */
/* --where, --when and --by, whose mistakes are shown in their place. */
#ifndef LTT_WHERE_OPTION_H
#define LTT_WHERE_OPTION_H

#include "commands/options.h"
#include "event/expression.h"
#include "event/groups.h"

/* checkpatch-ignore: COMPLEX_MACRO (a row of a table) */
/* clang-format off */
#define WHERE_OPTION { "where", required_argument, NULL, OPTION_WHERE }
#define WHERE_HELP                                                                           \
	"      --where EXPR     those for which EXPR holds, as in C: 'id == 13', or\n"       \
	"                       'path == \"/api/*\" && size > 4096'. Beside fields it has\n" \
	"                       $event, $pid, $tid, $comm, $cpu, $span and $duration.\n"
/* clang-format on */

/* These die if @text has a mistake. */
void where_option_take(struct expression *expression, const char *text);
void where_option_take_when(struct expression *expression, const char *text);
void where_option_take_groups(struct groups *groups, const char *text);

#endif
