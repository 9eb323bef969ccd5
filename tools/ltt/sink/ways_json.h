/* SPDX-License-Identifier: GPL-2.0 */
/* A summary's flows as JSON, a line for each way. */
#ifndef LTT_WAYS_JSON_H
#define LTT_WAYS_JSON_H

#include "event/ways.h"

void ways_json_write(struct outbuf *out, const struct ways *ways);

#endif
