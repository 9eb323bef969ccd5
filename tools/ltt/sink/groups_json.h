/* SPDX-License-Identifier: GPL-2.0 */
#ifndef LTT_GROUPS_JSON_H
#define LTT_GROUPS_JSON_H

#include "event/groups.h"

/* A line for each group. */
void groups_json_write(struct outbuf *out, const struct groups *groups);

#endif
