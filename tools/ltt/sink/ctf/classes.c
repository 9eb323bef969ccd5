// SPDX-License-Identifier: GPL-2.0
#include "sink/ctf/classes.h"

#include <errno.h>
#include <stdlib.h>

#include "base/alloc.h"
#include "sink/ctf/metadata.h"

/* A type with more variants than this no longer tells its empty texts apart. */
#define VARIANTS_MAX 256
/*
 * What a type may spend on classes with fixed lengths. Each costs about the bytes that declare it,
 * and one for each element, since babeltrace2 keeps an object for that.
 */
#define FIXED_COST_MAX (1 << 20)
#define CLASS_COST 256
/*
 * Trace Compass offers its analysis of memory only if the metadata has all six events of this
 * facility, whether they occurred or not. Both layouts declare them, so that they read alike.
 */
#define MEMORY_FACILITY "lttng_ust_libc"

struct variant {
	uint64_t variant;
	uint32_t id;
};

struct declared {
	struct raw_type *type; /* with a reference, so that its address stays its own */
	struct variant *variants;
	size_t count;
	struct map fixed; /* from a variant and lengths to an id */
	size_t fixed_cost;
};

/* babeltrace2 looks for traces in hidden folders too, and refuses all if one's metadata is empty. */
int classes_create(struct classes *classes, int folder, struct definitions *definitions,
		   const struct ctf_label *label)
{
	const bool drafts = label->numbering.rotation || label->numbering.snapshot;
	struct outbuf text = {};
	int err;

	*classes = (struct classes){
		.index.file.fd = -1,
		.definitions = definitions,
		.layout = label->layout,
	};
	metadata_put_preamble(&text, definitions, label);
	err = file_create(&classes->metadata, folder, drafts ? CTF_DRAFT_FILE : CTF_METADATA_FILE);
	err = err ?: metadata_append(&classes->metadata, &text);
	err = err ?: index_create(&classes->index, folder, definitions, label, &text);
	if (!err && drafts && renameat(folder, CTF_DRAFT_FILE, folder, CTF_METADATA_FILE))
		err = errno;
	outbuf_free(&text);
	return err;
}

static void forget(struct classes *classes, bool all)
{
	struct declared *declared = map_next(&classes->by_type, NULL), *next;

	for (; declared; declared = next) {
		next = map_next(&classes->by_type, declared);
		if (!all && !declared->type->retired)
			continue;
		event_type_put(&declared->type->base);
		free(declared->variants);
		map_clear(&declared->fixed);
		map_remove(&classes->by_type, declared);
	}
}

void classes_forget_retired(struct classes *classes)
{
	forget(classes, false);
}

int classes_close(struct classes *classes)
{
	int err = file_close(&classes->index.file);

	forget(classes, true);
	map_clear(&classes->by_type);
	return file_close(&classes->metadata) ?: err;
}

/* The index comes first, so that whenever we are killed it knows all that the metadata does. */
static uint32_t declare(struct classes *classes, const struct raw_type *type, uint64_t variant,
			const uint32_t *lengths, int *err)
{
	const struct class_form form = { classes->layout, variant & CTF_EXTRAS, lengths };
	struct outbuf text = {};

	metadata_put_class(&text, classes->count, type, &form);
	*err = *err ?: index_add_class(&classes->index, type, form.extras, &text);
	*err = *err ?: metadata_append(&classes->metadata, &text);
	outbuf_free(&text);
	return classes->count++;
}

static struct declared *declared_of(struct classes *classes, struct raw_type *type)
{
	struct declared *declared =
		map_obtain(&classes->by_type, &type, sizeof(type), sizeof(*declared));

	if (!declared->type) {
		declared->type = type;
		event_type_get(&type->base);
	}
	return declared;
}

static uint32_t obtain(struct classes *classes, struct raw_type *type, uint64_t variant, int *err)
{
	struct declared *declared = declared_of(classes, type);
	const uint64_t vague = variant | ~(uint64_t)CTF_EXTRAS;

	for (size_t i = 0; i < declared->count; i++) {
		if (declared->variants[i].variant == variant)
			return declared->variants[i].id;
	}
	if (declared->count >= VARIANTS_MAX && variant != vague)
		return obtain(classes, type, vague, err);

	APPEND(declared->variants, declared->count, ((struct variant){ variant, classes->count }));
	return declare(classes, type, variant, NULL, err);
}

uint32_t classes_obtain(struct classes *classes, struct raw_type *type, uint64_t variant, int *err)
{
	const uint32_t count_before = classes->count, id = obtain(classes, type, variant, err);
	struct raw_type **types;
	size_t count;

	if (classes->count == count_before || strcmp(type->definition.facility, MEMORY_FACILITY))
		return id;
	types = definitions_list_types(classes->definitions, MEMORY_FACILITY, &count);
	for (size_t i = 0; i < count; i++) {
		if (!map_find(&classes->by_type, &types[i], sizeof(types[i])))
			obtain(classes, types[i], 0, err);
	}
	free(types);
	return id;
}

uint32_t classes_obtain_fixed(struct classes *classes, struct raw_type *type, uint64_t variant,
			      const uint32_t *lengths, int *err)
{
	const size_t size = type->schema->num_fields * sizeof(*lengths);
	struct declared *declared = declared_of(classes, type);
	uint8_t key[sizeof(variant) + SCHEMA_FIELDS_MAX * sizeof(*lengths)];
	uint32_t *id;

	memcpy(mempcpy(key, &variant, sizeof(variant)), lengths, size);
	id = map_find(&declared->fixed, key, sizeof(variant) + size);
	if (id)
		return *id;
	if (declared->fixed_cost >= FIXED_COST_MAX)
		return classes_obtain(classes, type, variant, err);

	declared->fixed_cost += CLASS_COST + type->base.length + type->definition.schema_size;
	for (uint32_t i = 0; i < type->schema->num_fields; i++)
		declared->fixed_cost += lengths[i];
	id = map_obtain(&declared->fixed, key, sizeof(variant) + size, sizeof(*id));
	*id = declare(classes, type, variant, lengths, err);
	return *id;
}
