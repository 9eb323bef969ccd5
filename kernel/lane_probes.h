/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_LANE_PROBES_H
#define _LTT_LANE_PROBES_H

int ltt_lane_probes_init(void);
void ltt_lane_probes_exit(void);

#endif /* _LTT_LANE_PROBES_H */
