/* SPDX-License-Identifier: GPL-2.0 */
/* The page's data, as one JSON object. web/data.js describes its members. */
#ifndef LTT_REPORT_DATA_H
#define LTT_REPORT_DATA_H

#include "sink/sink.h"

/* The sink's state is a struct report, whose series this widens. */
void data_write(struct sink *sink, const struct summary *summary);

#endif
