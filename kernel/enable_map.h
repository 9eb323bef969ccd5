/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_ENABLE_MAP_H
#define _LTT_ENABLE_MAP_H

struct ltt_process;

struct ltt_process *ltt_enable_map_lock(void);
void ltt_enable_map_unlock(void);

#endif /* _LTT_ENABLE_MAP_H */
