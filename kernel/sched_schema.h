/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_SCHED_SCHEMA_H
#define _LTT_SCHED_SCHEMA_H

struct ltt_facility;

struct ltt_facility *ltt_sched_facility_create(void);

#endif /* _LTT_SCHED_SCHEMA_H */
