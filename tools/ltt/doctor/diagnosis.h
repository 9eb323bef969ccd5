/* SPDX-License-Identifier: GPL-2.0 */
/* What an examination has found, as lines for the user. They may hold any bytes. */
#ifndef LTT_DIAGNOSIS_H
#define LTT_DIAGNOSIS_H

#include <stdbool.h>
#include <stddef.h>

#include "base/compiler.h"

enum finding_kind {
	FINDING_GOOD,
	FINDING_NOTE, /* something that may matter, but need not be a cause */
	FINDING_UNKNOWN, /* something that could not be checked, and why */
	FINDING_CAUSE, /* something that was seen to keep events away */
	FINDING_CURE, /* for the causes before it */
	FINDING_VERBATIM, /* a line of that cure, to be copied as it is */
};

struct finding {
	enum finding_kind kind;
	char *text;
};

/* Zeroed, it is empty. */
struct diagnosis {
	struct finding *findings;
	size_t count;
	size_t causes;
	bool met_events; /* some program that was examined can write events */
	bool gave_lttng; /* set by a caller that ran the target with the libraries of --lttng */
};

/* All but causes and cures are kept only once, however often they are found. */
PRINTF_LIKE(3)
void diagnosis_add(struct diagnosis *diagnosis, enum finding_kind kind, const char *format, ...);
void diagnosis_free(struct diagnosis *diagnosis);

#endif
