/* SPDX-License-Identifier: GPL-2.0 */
#ifndef LTT_SPLIT_JSON_H
#define LTT_SPLIT_JSON_H

#include "event/split.h"

/* Adds its keys to an object that has others already: ,"running_ns":1,...,"behind":[] */
void split_json_put(struct outbuf *out, const struct split *split);

#endif
