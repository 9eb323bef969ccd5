// SPDX-License-Identifier: GPL-2.0
/*
 * The file's descriptors are copied into this machine's layout, and then encoded
 * by the library's own code, so that they read as the running program's would.
 */
#include "source/sites.h"

#include <ltt/internal/list.h>
#include <ltt/runtime.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "source/elf.h"
#include "raw/schema.h"
#include "src/encode.h"

/* Descriptors may share their parts, so a small file could otherwise take hours. */
#define SCHEMAS_SIZE_MAX (256 << 20)
#define TEXT_MAX (64 << 10)

/* In each struct of <ltt/runtime.h> that we read, pointers follow members of fixed size. */
#define NUMBER(image, address, type, member) \
	image_number(image, (address) + offsetof(type, member), sizeof(((type *)0)->member))
#define OFFSET(image, type, first, offset) \
	(offsetof(type, first) +           \
	 ((offset)-offsetof(type, first)) / sizeof(void *) * (image)->pointer_size)
#define POINTER(image, address, type, first, member) \
	image_pointer(image, (address) + OFFSET(image, type, first, offsetof(type, member)))
#define SIZE(image, type, first) OFFSET(image, type, first, sizeof(type))

struct table {
	uint64_t start, end;
};

static const char *read_text(struct image *image, uint64_t address)
{
	return image_string(image, address, TEXT_MAX);
}

/* A list shows only that a field has labels, so one stands for them all. */
static void read_field(struct image *image, uint64_t address, bool named, struct ltt_field *field)
{
	static const struct ltt_label any = { .name = "any" };

	field->type = NUMBER(image, address, struct ltt_field, type);
	field->width = NUMBER(image, address, struct ltt_field, width);
	field->shape = NUMBER(image, address, struct ltt_field, shape);
	field->flags = NUMBER(image, address, struct ltt_field, flags);
	field->length = NUMBER(image, address, struct ltt_field, length);
	field->num_labels = !!NUMBER(image, address, struct ltt_field, num_labels);
	field->labels = &any;
	if (named)
		field->name =
			read_text(image, POINTER(image, address, struct ltt_field, name, name));
}

/* Returns the size of its schema. */
static size_t add_event(struct catalogue *catalogue, const struct ltt_event *event)
{
	size_t size = ltt_encode_event(event, NULL);
	char *schema = xcalloc(1, size);

	ltt_encode_event(event, schema);
	catalogue_add(catalogue, event->facility, (const uint8_t *)schema, size);
	free(schema);
	return size;
}

/* Returns a measure of the work that it took. */
static size_t read_event(struct catalogue *catalogue, struct image *image, uint64_t address)
{
	const uint64_t arguments = POINTER(image, address, struct ltt_event, facility, arguments);
	const uint64_t first_field = POINTER(image, address, struct ltt_event, facility, fields);
	struct ltt_field fields[SCHEMA_FIELDS_MAX];
	const struct ltt_event event = {
		.level = NUMBER(image, address, struct ltt_event, level),
		.num_fields = NUMBER(image, address, struct ltt_event, num_fields),
		.facility = read_text(image, POINTER(image, address, struct ltt_event, facility,
						     facility)),
		.name = read_text(image, POINTER(image, address, struct ltt_event, facility, name)),
		.fields = fields,
		.arguments = arguments ? read_text(image, arguments) : NULL,
	};

	if (event.num_fields > (arguments ? LTT__LIST_MAX : SCHEMA_FIELDS_MAX))
		image_damaged(image);
	for (unsigned int i = 0; i < event.num_fields && !image->problem; i++)
		read_field(image, first_field + i * SIZE(image, struct ltt_field, name), !arguments,
			   &fields[i]);
	if (image->problem)
		return 0;
	return add_event(catalogue, &event) + strlen(event.facility) +
	       event.num_fields * strlen(event.arguments ?: "");
}

static void read_table(struct catalogue *catalogue, struct image *image, struct table table)
{
	/* A site begins with a pointer and two ids. */
	const size_t event_offset = image->pointer_size + 2 * sizeof(uint32_t);
	uint64_t last = 0;
	size_t work = 0;

	if (table.end < table.start)
		image_damaged(image);
	for (uint64_t entry = table.start; entry < table.end && !image->problem;
	     entry += image->pointer_size) {
		uint64_t site = image_pointer(image, entry);

		if (site && site != last)
			work += read_event(catalogue, image,
					   image_pointer(image, site + event_offset));
		last = site;
		if (work > SCHEMAS_SIZE_MAX)
			image_fail(image,
				   "describes more than 256 MiB of events, so it must be damaged.");
	}
}

static uint64_t read_distance(struct image *image, uint64_t address)
{
	uint64_t target = address + (int32_t)image_number(image, address, sizeof(int32_t));

	return image->pointer_size == sizeof(uint32_t) ? (uint32_t)target : target;
}

/* Returns whether @segment has our note. All of a file's notes are for one table. */
static bool find_table(struct image *image, const GElf_Phdr *segment, struct table *table)
{
	Elf_Data *data = elf_getdata_rawchunk(image->elf, segment->p_offset, segment->p_filesz,
					      segment->p_align == 8 ? ELF_T_NHDR8 : ELF_T_NHDR);
	size_t next = 0, name, contents;
	GElf_Nhdr note;

	while (data && next < data->d_size) {
		next = gelf_getnote(data, next, &note, &name, &contents);
		if (!next)
			break;
		if (note.n_namesz != sizeof(LTT_NOTE_NAME) ||
		    memcmp((const char *)data->d_buf + name, LTT_NOTE_NAME, sizeof(LTT_NOTE_NAME)))
			continue;
		if (note.n_type != LTT_RUNTIME_ABI)
			image_fail(image,
				   "was built with a newer ltt's headers. List it with that ltt.");
		if (note.n_descsz != 2 * sizeof(int32_t))
			image_damaged(image);
		table->start = read_distance(image, segment->p_vaddr + contents);
		table->end = read_distance(image, segment->p_vaddr + contents + sizeof(int32_t));
		return true;
	}
	return false;
}

const char *sites_read(struct catalogue *catalogue, Elf *elf)
{
	struct image image;
	struct table table;

	image_open(&image, elf);
	for (size_t i = 0; i < image.num_segments && !image.problem; i++) {
		if (image.segments[i].p_type == PT_NOTE &&
		    find_table(&image, &image.segments[i], &table)) {
			read_table(catalogue, &image, table);
			break;
		}
	}
	image_close(&image);
	return image.problem;
}
