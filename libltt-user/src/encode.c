// SPDX-License-Identifier: MIT
/* Descriptors as the bytes of a schema. */
#include <string.h>

#include <ltt/internal/names.h>

#include "encode.h"

struct output {
	char *bytes; /* NULL while measuring */
	size_t size;
};

LTT__INLINE void put_at(const struct output *out, size_t offset, const void *data, size_t size)
{
	if (out->bytes)
		memcpy(out->bytes + offset, data, size);
}

/* Skips a header, which is written once its children are. Returns where it goes. */
LTT__INLINE size_t begin(struct output *out, size_t header_size, const char *name)
{
	size_t length = strnlen(name, LTT_SCHEMA_NAME_MAX - 1);
	size_t start = out->size;

	put_at(out, start + header_size, name, length);
	out->size += header_size + (length / LTT_ALIGNMENT + 1) * LTT_ALIGNMENT;
	return start;
}

static void put_labels(struct output *out, const struct ltt_field *field)
{
	struct ltt_schema_label header = { .high = UINT64_MAX };

	for (uint32_t i = 0; i < field->num_labels; i++) {
		const struct ltt_label *label = &field->labels[i];
		size_t start = begin(out, sizeof(header), label->name);

		header.low = label->flags & LTT_LABEL_NEXT ? header.high + 1 : label->low;
		header.high = label->flags & LTT_LABEL_NEXT ? header.low : label->high;
		header.size = out->size - start;
		put_at(out, start, &header, sizeof(header));
	}
}

static void put_field(struct output *out, const struct ltt_field *field, const char *name)
{
	struct ltt_schema_field header = {
		.type = field->type,
		.width = field->width,
		.shape = field->shape,
		.flags = field->flags,
		.length = field->length,
		.num_labels = field->num_labels,
	};
	size_t start = begin(out, sizeof(header), name);

	put_labels(out, field);
	header.size = out->size - start;
	put_at(out, start, &header, sizeof(header));
}

size_t ltt_encode_event(const struct ltt_event *event, char *bytes)
{
	struct ltt_schema_event header = { .level = event->level, .num_fields = event->num_fields };
	struct output out = { .bytes = bytes };
	char name[LTT_SCHEMA_NAME_MAX];

	begin(&out, sizeof(header), event->name);
	for (unsigned int i = 0; i < event->num_fields; i++) {
		if (event->arguments)
			ltt__field_name(event, i, name);
		put_field(&out, &event->fields[i], event->arguments ? name : event->fields[i].name);
	}
	header.size = out.size;
	put_at(&out, 0, &header, sizeof(header));
	return out.size;
}
