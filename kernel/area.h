/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_AREA_H
#define _LTT_AREA_H

struct ltt_process;

struct ltt_process *ltt_area_lock(void);
void ltt_area_unlock(void);

#endif /* _LTT_AREA_H */
