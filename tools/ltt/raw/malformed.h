/* SPDX-License-Identifier: GPL-2.0 */
/* ltt:malformed, which takes the place of an event that has no type or does not fit it. */
#ifndef LTT_MALFORMED_H
#define LTT_MALFORMED_H

#include "raw/definitions.h"

/* The values of that type's fields. They point into this struct, and into the record. */
struct malformed {
	struct schema_value values[4];
	bool undefined; /* the trace lacks its whole facility */
	char ids[2][sizeof("4294967295")];
};

void malformed_describe(struct malformed *malformed, struct definitions *definitions,
			const struct ltt_record *record);

#endif
