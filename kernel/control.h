/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_CONTROL_H
#define _LTT_CONTROL_H

#include <linux/ltt.h>

struct ltt_scope_request;
struct ltt_trace;

struct ltt_trace *ltt_control_start(const struct ltt_start_args *args,
				    const struct ltt_scope_request *scope);
int ltt_control_set_rules(struct ltt_trace *trace, const struct ltt_set_rules_args *args);
void ltt_control_stop(struct ltt_trace *trace);
struct ltt_trace *ltt_control_find(const struct ltt_open_args *args);

#endif /* _LTT_CONTROL_H */
