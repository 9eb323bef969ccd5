/* SPDX-License-Identifier: MIT */
#ifndef LTT_UST_COMPLAIN_H
#define LTT_UST_COMPLAIN_H

#include <errno.h>
#include <stdio.h>

/* Nothing else would tell why events are missing, so this goes to the program's stderr. */
#define ust_complain(format, ...) \
	fprintf(stderr, "ltt: %s: " format "\n", program_invocation_short_name, ##__VA_ARGS__)

#endif /* LTT_UST_COMPLAIN_H */
