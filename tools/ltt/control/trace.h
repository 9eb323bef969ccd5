/* SPDX-License-Identifier: GPL-2.0 */
/* Traces in the kernel, by descriptor. An error names the cause and the cure. */
#ifndef LTT_TRACE_H
#define LTT_TRACE_H

#include <limits.h>

#include "base/error.h"
#include "control/rules.h"

/* What a new trace is to record, and how. */
struct trace_request {
	struct ltt_start_args args; /* but for the rules */
	struct patterns patterns;
	struct rules rules; /* compiled from @patterns */
	char *below; /* for a cgroup that does not exist yet, its path from the target; or NULL */
	const char *unit; /* the systemd unit whose cgroup it is, or NULL */
	char *whose; /* the scope in words; NULL until one is chosen */
};

/* What the kernel tells of a running trace. */
struct trace_info {
	struct ltt_status_ext status;
	struct rules rules; /* only their text */
	bool rules_known; /* an older module does not give them back */
	char cgroup[PATH_MAX]; /* the path of a cgroup scope; empty if that is not known */
};

/* @whose must come from malloc(). */
void trace_request_set_scope(struct trace_request *request, enum ltt_scope_type scope, __u32 target,
			     char *whose);

/* With no scope in @request, it takes the widest that the user may have. */
int trace_start(struct trace_request *request, struct error *error);
/* The user's own trace of that name, or else the visible trace with that id. */
int trace_open(const char *name, struct error *error);
/*
 * Replaces @info with that of the visible trace that has the next higher id, which
 * may start as 0. Returns 1, or 0 if there is none, or -1.
 */
int trace_list_next(struct trace_info *info, struct error *error);

/* Fills in all of @info. */
bool trace_describe(int trace, struct trace_info *info, struct error *error);
/* Gives a running trace the rules and the level of @request, which are compiled. */
bool trace_set_rules(int trace, const struct trace_request *request, struct error *error);

bool trace_status(int trace, struct ltt_status_ext *status, struct error *error);
/* All that the trace wanted, whether they were kept or not. */
uint64_t trace_count_events(const struct ltt_status *status);
/* The share of those that came by lane. It is 0 or 100 only if none or all did. */
unsigned int trace_lane_percent(const struct ltt_status_ext *status);

/* Sets *@time to one before which every event can now be read. */
bool trace_flush(int trace, uint64_t *time, struct error *error);
bool trace_stop(int trace, struct error *error);

#endif
