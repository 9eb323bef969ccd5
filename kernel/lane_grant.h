/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_LANE_GRANT_H
#define _LTT_LANE_GRANT_H

struct ltt_process;
struct page;

/* All of these need ltt_lock. */
void ltt_lane_grant(struct ltt_process *process, struct page **pages);
void ltt_lane_revoke(struct ltt_process *process);
void ltt_lane_release(struct ltt_process *process);

#endif /* _LTT_LANE_GRANT_H */
