/* SPDX-License-Identifier: GPL-2.0 */
/* ltt's private libraries, and the environment in which a program loads them. */
#ifndef LTT_LIBRARIES_H
#define LTT_LIBRARIES_H

#include <stddef.h>

#include "base/error.h"

enum preload {
	PRELOAD_MALLOC,
	PRELOAD_MUTEX,
	PRELOAD_FUNCTIONS,
	NUM_PRELOADS,
};

/* As --with has them. */
extern const char *const preload_names[NUM_PRELOADS];

/* Variables to set for a program, each as NAME=VALUE. Zeroed, it is empty. */
struct environment {
	char **settings;
	size_t count;
};

/* The file of @preload, for the caller to free. With @lttng, its events have LTTng's names. */
char *libraries_find_preload(enum preload preload, bool lttng, struct error *error);
/* Likewise, the file that stands in for liblttng-ust. */
char *libraries_find_lttng(struct error *error);

/* These three go in front of what the user has set, and of what earlier calls have added. */
bool libraries_add_preload(struct environment *environment, const char *path, struct error *error);
/* Call this too, or a program with AddressSanitizer refuses to run behind a preloaded library. */
void libraries_allow_sanitizer(struct environment *environment);
/* The libraries that stand in for LTTng-UST's. */
bool libraries_add_lttng(struct environment *environment, struct error *error);

void environment_apply(const struct environment *environment);
void environment_free(struct environment *environment);

#endif
