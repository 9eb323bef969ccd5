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
#include "src/encode.h"

/* Descriptors may share their parts, so a small file could otherwise take hours. */
#define SCHEMAS_SIZE_MAX (256 << 20)
#define TEXT_MAX (64 << 10)

/* In each struct of <ltt/runtime.h> that we read, pointers follow members of fixed size. */
#define NUMBER(file, address, type, member) \
	elf_file_number(file, (address) + offsetof(type, member), sizeof(((type *)0)->member))
#define OFFSET(file, type, first, offset) \
	(offsetof(type, first) +          \
	 ((offset)-offsetof(type, first)) / sizeof(void *) * (file)->pointer_size)
#define POINTER(file, address, type, first, member) \
	elf_file_pointer(file, (address) + OFFSET(file, type, first, offsetof(type, member)))
#define SIZE(file, type, first) OFFSET(file, type, first, sizeof(type))

struct listener {
	facility_handler *handler;
	void *context;
};

struct table {
	uint64_t start, end;
};

static const char *read_text(struct elf_file *file, uint64_t address)
{
	return elf_file_string(file, address, TEXT_MAX);
}

static bool has_only_null_label(struct elf_file *file, uint64_t field)
{
	uint64_t label, name;

	if (NUMBER(file, field, struct ltt_field, width) != 1 ||
	    NUMBER(file, field, struct ltt_field, num_labels) != 1)
		return false;
	label = POINTER(file, field, struct ltt_field, name, labels);
	name = POINTER(file, label, struct ltt_label, name, name);
	return name && !NUMBER(file, label, struct ltt_label, high) &&
	       !strcmp(read_text(file, name), LTT_NULL_LABEL);
}

/* A list shows only that a field has labels, or has no value, so one stands for them all. */
static void read_field(struct elf_file *file, uint64_t address, bool named, struct ltt_field *field)
{
	static const struct ltt_label any = { .name = "any" }, null = { .name = LTT_NULL_LABEL };

	field->type = NUMBER(file, address, struct ltt_field, type);
	field->width = NUMBER(file, address, struct ltt_field, width);
	field->shape = NUMBER(file, address, struct ltt_field, shape);
	field->flags = NUMBER(file, address, struct ltt_field, flags);
	field->length = NUMBER(file, address, struct ltt_field, length);
	field->num_labels = !!NUMBER(file, address, struct ltt_field, num_labels);
	field->labels = has_only_null_label(file, address) ? &null : &any;
	if (named)
		field->name = read_text(file, POINTER(file, address, struct ltt_field, name, name));
}

/* Returns the size of its schema. */
static size_t add_event(const struct listener *listener, const struct ltt_event *event)
{
	size_t size = ltt_encode_event(event, NULL);
	char *schema = xcalloc(1, size);

	ltt_encode_event(event, schema);
	listener->handler(&(struct schema_facility){ event->facility, 1, (const uint8_t *)schema,
						     size },
			  listener->context);
	free(schema);
	return size;
}

/* Returns a measure of the work that it took. */
static size_t read_event(const struct listener *listener, struct elf_file *file, uint64_t address)
{
	const uint64_t arguments = POINTER(file, address, struct ltt_event, facility, arguments);
	const uint64_t first_field = POINTER(file, address, struct ltt_event, facility, fields);
	struct ltt_field fields[SCHEMA_FIELDS_MAX];
	const struct ltt_event event = {
		.level = NUMBER(file, address, struct ltt_event, level),
		.num_fields = NUMBER(file, address, struct ltt_event, num_fields),
		.facility = read_text(file,
				      POINTER(file, address, struct ltt_event, facility, facility)),
		.name = read_text(file, POINTER(file, address, struct ltt_event, facility, name)),
		.fields = fields,
		.arguments = arguments ? read_text(file, arguments) : NULL,
	};

	if (event.num_fields > (arguments ? LTT__LIST_MAX : SCHEMA_FIELDS_MAX))
		elf_file_damaged(file);
	for (unsigned int i = 0; i < event.num_fields && !file->problem; i++)
		read_field(file, first_field + i * SIZE(file, struct ltt_field, name), !arguments,
			   &fields[i]);
	if (file->problem)
		return 0;
	return add_event(listener, &event) + strlen(event.facility) +
	       event.num_fields * strlen(event.arguments ?: "");
}

static void read_table(const struct listener *listener, struct elf_file *file, struct table table)
{
	/* A site begins with a pointer and two ids. */
	const size_t event_offset = file->pointer_size + 2 * sizeof(uint32_t);
	uint64_t last = 0;
	size_t work = 0;

	if (table.end < table.start)
		elf_file_damaged(file);
	for (uint64_t entry = table.start; entry < table.end && !file->problem;
	     entry += file->pointer_size) {
		uint64_t site = elf_file_pointer(file, entry);

		if (site && site != last)
			work += read_event(listener, file,
					   elf_file_pointer(file, site + event_offset));
		last = site;
		if (work > SCHEMAS_SIZE_MAX)
			elf_file_fail(
				file,
				"describes more than 256 MiB of events, so it must be damaged.");
	}
}

static uint64_t read_distance(struct elf_file *file, uint64_t address)
{
	uint64_t target = address + (int32_t)elf_file_number(file, address, sizeof(int32_t));

	return file->pointer_size == sizeof(uint32_t) ? (uint32_t)target : target;
}

/*
 * Returns whether @segment has our note. All of a file's notes are for one table.
 *
 * mold puts notes that are aligned to 4 and to 8 bytes into one segment, so they cannot
 * be walked by either rule. Ours is looked for at every place where one could begin.
 */
static bool find_table(struct elf_file *file, const GElf_Phdr *segment, struct table *table)
{
	const size_t name = sizeof(GElf_Nhdr), contents = name + sizeof(LTT_NOTE_NAME);
	const uint8_t *bytes = file->bytes + segment->p_offset;

	for (uint64_t at = 0; at + contents <= segment->p_filesz && !file->problem;
	     at += sizeof(uint32_t)) {
		const uint64_t note = segment->p_vaddr + at;

		if (memcmp(bytes + at + name, LTT_NOTE_NAME, sizeof(LTT_NOTE_NAME)) ||
		    NUMBER(file, note, GElf_Nhdr, n_namesz) != sizeof(LTT_NOTE_NAME))
			continue;
		if (NUMBER(file, note, GElf_Nhdr, n_type) != LTT_RUNTIME_ABI)
			elf_file_fail(
				file,
				"was built with a newer ltt's headers. List it with that ltt.");
		if (NUMBER(file, note, GElf_Nhdr, n_descsz) != 2 * sizeof(int32_t))
			elf_file_damaged(file);
		table->start = read_distance(file, note + contents);
		table->end = read_distance(file, note + contents + sizeof(int32_t));
		return true;
	}
	return false;
}

const char *sites_read(Elf *elf, facility_handler *handler, void *context)
{
	const struct listener listener = { handler, context };
	struct elf_file file;
	struct table table;

	elf_file_open(&file, elf);
	for (size_t i = 0; i < file.num_segments && !file.problem; i++) {
		if (file.segments[i].p_type == PT_NOTE &&
		    find_table(&file, &file.segments[i], &table)) {
			read_table(&listener, &file, table);
			break;
		}
	}
	elf_file_close(&file);
	return file.problem;
}
