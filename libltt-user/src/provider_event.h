/* SPDX-License-Identifier: MIT */
#ifndef LTT_PROVIDER_EVENT_H
#define LTT_PROVIDER_EVENT_H

#include "field.h"

/* One allocation. The names follow the fields. */
struct ltt_provider_event {
	struct ltt_site site; /* first, so that a write passes the handle on as it is */
	uint32_t values_size;
	bool has_references;
	struct ltt_provider_event *older;
	struct ltt_event event;
	struct ltt_field fields[];
};

#endif /* LTT_PROVIDER_EVENT_H */
