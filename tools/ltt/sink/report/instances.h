/* SPDX-License-Identifier: GPL-2.0 */
/* The list "instances" of the data: as many waterfalls as there is room for. */
#ifndef LTT_REPORT_INSTANCES_H
#define LTT_REPORT_INSTANCES_H

#include "sink/report/report.h"
#include "sink/report/writer.h"

/* For the first @num_kinds of the summary's, after their latency_finish(). */
void instances_write(struct json_writer *writer, struct report *report,
		     const struct summary *summary, size_t num_kinds, size_t room);

#endif
