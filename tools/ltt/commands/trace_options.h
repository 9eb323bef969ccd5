/* SPDX-License-Identifier: GPL-2.0 */
/* The options that say what a new trace records, and how. */
#ifndef LTT_SELECTION_H
#define LTT_SELECTION_H

#include <getopt.h>
#include <linux/ltt.h>
#include <stdbool.h>

enum {
	SELECTION_CGROUP = 0x100,
	SELECTION_BUFFER,
	SELECTION_MODE,
	SELECTION_WAIT,
};

#define SELECTION_SHORTS "e:x:l:p:au:"
/* checkpatch-ignore: COMPLEX_MACRO (rows of a table) */
/* clang-format off */
#define SELECTION_OPTIONS                                        \
	{ "event", required_argument, NULL, 'e' },               \
	{ "exclude", required_argument, NULL, 'x' },             \
	{ "level", required_argument, NULL, 'l' },               \
	{ "pid", required_argument, NULL, 'p' },                 \
	{ "all", no_argument, NULL, 'a' },                       \
	{ "user", required_argument, NULL, 'u' },                \
	{ "cgroup", required_argument, NULL, SELECTION_CGROUP }, \
	{ "buffer", required_argument, NULL, SELECTION_BUFFER }
#define SELECTION_MODE_OPTIONS                               \
	{ "mode", required_argument, NULL, SELECTION_MODE }, \
	{ "wait", required_argument, NULL, SELECTION_WAIT }
/* clang-format on */

#define SELECTION_WAIT_HELP \
	"      --wait TIME      how long block waits for a stalled reader, up to 10s (2s)\n"
#define SELECTION_BUFFER_HELP "      --buffer SIZE    each CPU's buffer, from 16k to 1G (2M)\n"
#define SELECTION_HELP                                                                       \
	"Which events (all by default; -e and -x may be repeated):\n"                        \
	"  -e, --event GLOB     only those whose FACILITY:EVENT matches, such as 'http:*'\n" \
	"  -x, --exclude GLOB   none that match\n"                                           \
	"  -l, --level LEVEL    only those at least this severe: emerg, alert, crit, err,\n" \
	"                       warning, notice, info or debug\n\n"                          \
	"Whose:\n"                                                                           \
	"  -p, --pid PID        a running process's, and its descendants'\n"                 \
	"  -a, --all            every process's; needs root or CAP_PERFMON\n"                \
	"      --cgroup PATH    those of the processes in a cgroup (v2), or below it\n"      \
	"  -u, --user USER      those of a user's processes\n"

struct selection {
	struct ltt_start_args args; /* but for the address of @rules */
	char rules[LTT_RULES_SIZE_MAX];
	unsigned int num_rules;
	char *whose; /* the scope in words; NULL until one is chosen */
};

void selection_init(struct selection *selection, enum ltt_mode mode);
/* Takes @option, with optarg, if it is one of those above. */
bool selection_option(struct selection *selection, int option);
/* Chooses a scope. @whose must come from malloc(). */
void selection_set_scope(struct selection *selection, enum ltt_scope_type scope, __u32 target,
			 char *whose);
/* Warns of each pattern that matched no event. */
void selection_report_unmatched(const struct selection *selection, const struct ltt_status *status);

const char *mode_name(enum ltt_mode mode);

#endif
