/* SPDX-License-Identifier: MIT */
/*
 * Finds the modules that have hooks or probes, by their ELF notes: a program whose probes
 * are loaded later exports no symbol. See <lttng/ltt/bind.h> for why this is a header.
 */
#ifndef LTT_LTTNG_MODULES_H
#define LTT_LTTNG_MODULES_H

#include <lttng/ltt/runtime.h>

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

typedef void ltt_lttng_visit(const struct ltt_lttng_module *self,
			     const struct ltt_lttng_module *other);

struct ltt_lttng_visitor {
	const struct ltt_lttng_module *self;
	ltt_lttng_visit *visit;
	int visited_self;
};

typedef int ltt_lttng_callback(struct ltt_lttng_object *, size_t, struct ltt_lttng_visitor *);
extern int ltt_lttng_each_object(ltt_lttng_callback *callback,
				 struct ltt_lttng_visitor *visitor) __asm__("dl_iterate_phdr")
	__attribute__((__visibility__("default")));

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
		visitor->visit(visitor->self, visitor->self);

	for (i = 0; i < object->num_segments && !module; i++) {
		const struct ltt_lttng_segment *segment = &object->segments[i];
		uintptr_t start = object->base + segment->address;

		if (segment->type == LTT_LTTNG_PT_NOTE && segment->alignment <= 4)
			module = ltt_lttng_search_notes(start, start + segment->size);
	}
	if (module && module != visitor->self)
		visitor->visit(visitor->self, module);
	return 0;
}

/* Visits @self, then the other modules, under the dynamic linker's lock. */
static void ltt_lttng_visit_modules(const struct ltt_lttng_module *self, ltt_lttng_visit *visit)
{
	struct ltt_lttng_visitor visitor = { self, visit, 0 };

	ltt_lttng_each_object(ltt_lttng_visit_object, &visitor);
}

#endif /* LTT_LTTNG_MODULES_H */
