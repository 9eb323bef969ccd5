/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_LANE_CALL_H
#define _LTT_LANE_CALL_H

#include <linux/types.h>

void ltt_lane_after_call(bool counts);

#endif /* _LTT_LANE_CALL_H */
