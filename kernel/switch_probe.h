/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_SWITCH_PROBE_H
#define _LTT_SWITCH_PROBE_H

struct ltt_trace;

/* Turn on what a trace needs of the scheduler, and off again. The caller has no ltt_lock. */
int ltt_switch_probe_get(const struct ltt_trace *trace);
void ltt_switch_probe_put(const struct ltt_trace *trace);

#endif /* _LTT_SWITCH_PROBE_H */
