/* SPDX-License-Identifier: GPL-2.0 */
/* libbabeltrace2's fields as struct values, which borrow from the message. */
#ifndef LTT_FIELDS_H
#define LTT_FIELDS_H

#include <babeltrace2/babeltrace.h>

#include "event/event.h"

/* Appends the members of @structure, which may be NULL. Returns the bytes that they hold. */
uint64_t fields_add_members(struct values *values, const bt_field *structure);

#endif
