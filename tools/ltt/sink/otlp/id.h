/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The ids of OTLP's spans and traces. Each is a hash of where and when a span began, so every
 * export gives a span the same one, on any machine.
 */
#ifndef LTT_OTLP_ID_H
#define LTT_OTLP_ID_H

#include "base/table.h"
#include "event/registry.h"

/* @low is never 0, and is a span's id. The two together are that of a trace which it begins. */
struct otlp_id {
	uint64_t high, low;
};

/* Zeroed, it is empty. */
struct otlp_ids {
	struct table threads; /* by their indexes */
};

/* For each span once, in the order in which they begin. */
struct otlp_id otlp_id_next(struct otlp_ids *ids, const struct thread *thread, int64_t time,
			    const char *name);
void otlp_ids_free(struct otlp_ids *ids);

static inline bool otlp_id_equals(struct otlp_id a, struct otlp_id b)
{
	return a.high == b.high && a.low == b.low;
}

/* "traceId":"...","spanId":"..." */
void otlp_put_ids(struct outbuf *out, struct otlp_id trace, uint64_t span);

#endif
