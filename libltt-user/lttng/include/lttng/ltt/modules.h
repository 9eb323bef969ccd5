/* SPDX-License-Identifier: MIT */
/*
 * How modules with hooks or probes find each other. A program whose probes are
 * loaded later links no library of ours, and exports no symbol, so each module
 * has an ELF note that points to its tables.
 */
#ifndef LTT_LTTNG_MODULES_H
#define LTT_LTTNG_MODULES_H

/* Zero until its constructors have run: before that a module may not be relocated. */
struct ltt_lttng_module {
	struct ltt_lttng_hook *const *hooks, *const *hooks_end;
	const struct ltt_lttng_probe **probes, **probes_end; /* sorted by key */
};

#define LTT_LTTNG_EXPORT __attribute__((__visibility__("default")))
#define LTT_LTTNG_IN_TABLE(table) __attribute__((__section__(table))) LTT__RETAIN

/* "used", since link-time optimisation cannot see the note's reference. */
struct ltt_lttng_module ltt_lttng_module __asm__("ltt_lttng_module") LTT__PER_MODULE
	__attribute__((__used__));

#define LTT_LTTNG_NOTE_NAME "ltt-lttng"

/* clang-format off */
#define LTT_LTTNG_NOTE                                      \
	".pushsection .note.ltt_lttng, \"a\", %note\n"      \
	".balign 4\n"                                       \
	".4byte 10, 4, " LTT__TEXT(LTT_LTTNG_ABI) "\n"      \
	".asciz \"" LTT_LTTNG_NOTE_NAME "\"\n"              \
	".balign 4\n"                                       \
	".4byte ltt_lttng_module - .\n"                     \
	".popsection\n"
/* clang-format on */

struct ltt_lttng_note {
	uint32_t name_size, size, type;
	char name[12];
	int32_t distance; /* from here to the module's struct */
};

/*
 * The parts of <link.h> that we need. Including it would take _GNU_SOURCE, and
 * bring in <elf.h>, for which programs have their own.
 */
#define LTT_LTTNG_PT_NOTE 4

struct ltt_lttng_segment {
	uint32_t type; /* ELF64 has its flags in the padding */
	uintptr_t offset, address, physical, file_size, size;
#if __SIZEOF_POINTER__ == 4
	uint32_t flags;
#endif
	uintptr_t alignment;
};

struct ltt_lttng_object {
	uintptr_t base;
	const char *path;
	const struct ltt_lttng_segment *segments;
	uint16_t num_segments;
};

struct ltt_lttng_visitor {
	void (*visit)(const struct ltt_lttng_module *module);
	int visited_self;
};

typedef int ltt_lttng_callback(struct ltt_lttng_object *, size_t, struct ltt_lttng_visitor *);
LTT_LTTNG_EXTERN LTT_LTTNG_EXPORT int ltt_lttng_each_object(
	ltt_lttng_callback *callback, struct ltt_lttng_visitor *visitor) __asm__("dl_iterate_phdr");

static const struct ltt_lttng_module *ltt_lttng_search_notes(uintptr_t at, uintptr_t end)
{
	while (at + sizeof(struct ltt_lttng_note) <= end) {
		const struct ltt_lttng_note *note = (const struct ltt_lttng_note *)at;

		if (note->type == LTT_LTTNG_ABI && note->name_size == sizeof(LTT_LTTNG_NOTE_NAME) &&
		    !__builtin_memcmp(note->name, LTT_LTTNG_NOTE_NAME, sizeof(LTT_LTTNG_NOTE_NAME)))
			return (const struct ltt_lttng_module *)((uintptr_t)&note->distance +
								 note->distance);
		at = (uintptr_t)note->name + ((note->name_size + 3) & ~3U) +
		     ((note->size + 3) & ~3U);
	}
	return LTT__NULL;
}

static int ltt_lttng_visit_object(struct ltt_lttng_object *object,
				  size_t size __attribute__((__unused__)),
				  struct ltt_lttng_visitor *visitor)
{
	const struct ltt_lttng_module *module = LTT__NULL;
	unsigned int i;

	if (!visitor->visited_self++)
		visitor->visit(&ltt_lttng_module);

	for (i = 0; i < object->num_segments && !module; i++) {
		const struct ltt_lttng_segment *segment = &object->segments[i];
		uintptr_t start = object->base + segment->address;

		if (segment->type == LTT_LTTNG_PT_NOTE && segment->alignment <= 4)
			module = ltt_lttng_search_notes(start, start + segment->size);
	}
	if (module && module != &ltt_lttng_module)
		visitor->visit(module);
	return 0;
}

/* Visits this module, then the others, under the dynamic linker's lock. */
static void ltt_lttng_visit_modules(void (*visit)(const struct ltt_lttng_module *module))
{
	struct ltt_lttng_visitor visitor = { visit, 0 };

	ltt_lttng_each_object(ltt_lttng_visit_object, &visitor);
}

#endif /* LTT_LTTNG_MODULES_H */
