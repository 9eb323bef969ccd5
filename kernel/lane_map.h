/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_LANE_MAP_H
#define _LTT_LANE_MAP_H

#include <linux/ltt.h>

struct page;

int ltt_lane_map_create(struct ltt_lanes_args *args);
struct page **ltt_lane_map_pages(void);

#endif /* _LTT_LANE_MAP_H */
