/* SPDX-License-Identifier: MIT */
#ifndef LTT_FIELD_H
#define LTT_FIELD_H

#include <stdbool.h>

#include <ltt/runtime.h>

/* Does the field stand among an event's values as a struct ltt_ref? */
static inline bool ltt_field_is_reference(const struct ltt_field *field)
{
	return field->type == LTT_FIELD_TEXT || field->shape != LTT_SHAPE_SCALAR;
}

#endif /* LTT_FIELD_H */
