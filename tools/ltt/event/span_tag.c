// SPDX-License-Identifier: GPL-2.0
#include "event/span_tag.h"

#include <stdlib.h>

#include "base/alloc.h"

struct tag_with_fields {
	struct span_tag tag;
	struct value room[];
};

struct span_tag *span_tag_new(const struct span_kind *kind, struct event_type *type,
			      const struct values *fields)
{
	struct tag_with_fields *whole = xmalloc(sizeof(*whole) + values_copy_size(fields));

	whole->tag = (struct span_tag){
		.kind = kind,
		.fields = values_copy(fields, whole->room),
		.type = event_type_get(type),
		.references = 1,
	};
	return &whole->tag;
}

void span_tag_put(struct span_tag *tag)
{
	if (!tag || --tag->references)
		return;
	event_type_put(tag->type);
	free(tag);
}
