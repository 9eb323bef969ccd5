/* SPDX-License-Identifier: GPL-2.0 */
/* ltt:malformed, which takes the place of an event whose payload does not fit its schema. */
#ifndef LTT_MALFORMED_H
#define LTT_MALFORMED_H

#include "raw/definitions.h"

/* The caller frees its @classes, if it adds any. */
struct event_type malformed_type(void);

/*
 * Fills in the values of that type's fields, for a @record of @type that has
 * @problem. They last until the next call.
 */
void malformed_values(const struct event_type *type, const struct ltt_record *record,
		      const char *problem, struct schema_value *values);

#endif
