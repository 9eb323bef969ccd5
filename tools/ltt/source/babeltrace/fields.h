/* SPDX-License-Identifier: GPL-2.0 */
/* libbabeltrace2's fields as struct values, which borrow from the message. */
#ifndef LTT_FIELDS_H
#define LTT_FIELDS_H

#include <babeltrace2/babeltrace.h>

#include "event/values.h"

/* A label that CTF_FAR_LABELS describes. */
struct far_label {
	char *field, *name;
	uint64_t low, high;
};

struct far_labels {
	struct far_label *items;
	size_t count;
};

/* @uri is an event class's, or NULL. */
void far_labels_parse(struct far_labels *labels, const char *uri);
void far_labels_free(struct far_labels *labels);

/* Holds what values cannot borrow from a message. Zeroed, it is empty. */
struct field_store {
	char **blocks;
	size_t count;
};

void field_store_clear(struct field_store *store);

/*
 * Appends the members of @structure, and returns the bytes that they hold. @structure
 * and @labels may be NULL.
 */
uint64_t fields_add_members(struct values *values, const bt_field *structure,
			    struct field_store *store, const struct far_labels *labels);

/* Whether some events may lack members of @structure, which may be NULL. */
bool fields_may_vary(const bt_field_class *structure);

#endif
