/* SPDX-License-Identifier: GPL-2.0 */
/* Command lines. Bad input dies as a usage error that names @option. */
#ifndef LTT_OPTIONS_H
#define LTT_OPTIONS_H

#include <getopt.h>
#include <linux/ltt.h>
#include <stdint.h>

void options_set_help(const char *help);

/*
 * getopt_long(), which also answers -h and --help and refuses what it does not
 * know, so that neither belongs in @shorts or @longs. A '+' at the start of
 * @shorts stops at the first operand. Returns -1 at the end.
 */
int options_next(int argc, char **argv, const char *shorts, const struct option *longs);

uint64_t options_number(const char *option, const char *text, uint64_t min, uint64_t max);
/* 4096, 64k, 4M, 1GiB, 2mb: powers of 1024, in any letter case. */
uint64_t options_size(const char *option, const char *text);
/* Nanoseconds, from 10, 0.5, 250ms or 2m. The units are ns, us, ms, s, m and h. */
uint64_t options_duration(const char *option, const char *text);
/* A name of syslog's, or a number from 0 to 14. */
enum ltt_level options_level(const char *option, const char *text);

/* "emerg" to "info", then "debug" for every grade of that. */
const char *level_name(enum ltt_level level);

#endif
