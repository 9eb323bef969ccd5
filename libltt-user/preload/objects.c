// SPDX-License-Identifier: MIT
/* checkpatch-ignore: LINE_SPACING (ElfW() is a type) */
#include <errno.h>
#include <limits.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "objects.h"
#include "preload.h"
#include "symbols.h"

#define SELF "/proc/self/exe"
#define LABEL_SIZE (OBJECT_PLACE_SIZE - sizeof("+0x") - 2 * sizeof(uintptr_t))

/*
 * Other threads walk the list with no lock, so an object stays in it for good, and is used again
 * if its file comes back at the same address. Its symbols can go when it is unloaded, since no
 * thread then runs its code.
 */
struct object {
	struct object *_Atomic next;
	atomic_bool is_loaded;
	struct symbols *_Atomic symbols;

	/* These never change. */
	uint64_t identity;
	uintptr_t base, start, end;
	char label[LABEL_SIZE];

	/* These are for the holder of is_updating. */
	bool is_listed, was_examined, was_read;
	struct object_file file;
	ElfW(Phdr) segments[];
};

static struct object *_Atomic objects;
static atomic_flag is_updating = ATOMIC_FLAG_INIT;

/* FNV-1a */
static uint64_t hash(uint64_t sum, const void *data, size_t size)
{
	for (const uint8_t *byte = data; size--; byte++)
		sum = (sum ^ *byte) * 0x100000001b3;
	return sum;
}

/* The notes hold the build id, which tells a plugin from the one that it has replaced. */
static uint64_t identify(const struct dl_phdr_info *info)
{
	uint64_t sum = hash(0xcbf29ce484222325, &info->dlpi_addr, sizeof(info->dlpi_addr));

	sum = hash(sum, info->dlpi_name, strlen(info->dlpi_name));
	for (size_t i = 0; i < info->dlpi_phnum; i++) {
		const ElfW(Phdr) *segment = &info->dlpi_phdr[i];

		sum = hash(sum, segment, sizeof(*segment));
		if (segment->p_type == PT_NOTE && segment->p_vaddr)
			sum = hash(sum, (const void *)(info->dlpi_addr + segment->p_vaddr),
				   segment->p_memsz);
	}
	return sum;
}

static void set_label(struct object *object, const char *path)
{
	char target[PATH_MAX] = "";

	if (!*path)
		path = readlink(SELF, target, sizeof(target) - 1) > 0 ? target :
									program_invocation_name;
	path = basename(path);
	memcpy(object->label, path, strnlen(path, sizeof(object->label) - 1));
}

/* The executable has no name in @info. */
static struct object *make_object(const struct dl_phdr_info *info, uint64_t identity)
{
	const size_t size = info->dlpi_phnum * sizeof(*info->dlpi_phdr);
	const char *path = *info->dlpi_name ? info->dlpi_name : SELF;
	struct object *object = heap_get(1, sizeof(*object) + size + strlen(path) + 1);

	if (!object)
		return NULL;
	object->identity = identity;
	object->base = info->dlpi_addr;
	object->start = UINTPTR_MAX;
	for (size_t i = 0; i < info->dlpi_phnum; i++) {
		const ElfW(Phdr) *segment = &info->dlpi_phdr[i];
		const uintptr_t start = info->dlpi_addr + segment->p_vaddr;

		if (segment->p_type == PT_LOAD) {
			object->start = MIN(object->start, start);
			object->end = MAX(object->end, start + segment->p_memsz);
		}
	}
	object->file = (struct object_file){
		.path = memcpy((char *)object->segments + size, path, strlen(path) + 1),
		.segments = memcpy(object->segments, info->dlpi_phdr, size),
		.num_segments = info->dlpi_phnum,
	};
	set_label(object, info->dlpi_name);
	return object;
}

/*
 * The dynamic linker's lock is held here, so the files are read later. Every object that starts
 * leads to an update, and as a rule the first has found them all: @changed stays false then.
 */
static int list_object(struct dl_phdr_info *info, size_t size, void *changed)
{
	static unsigned long long last_changes;
	const unsigned long long changes = info->dlpi_adds + info->dlpi_subs;
	struct object *_Atomic *link = &objects;
	uint64_t identity;

	(void)size;
	if (!*(bool *)changed && changes == last_changes)
		return 1;
	*(bool *)changed = true;
	last_changes = changes;

	identity = identify(info);
	while (*link && (*link)->identity != identity)
		link = &(*link)->next;
	if (!*link)
		*link = make_object(info, identity);
	if (*link)
		(*link)->is_listed = true;
	return 0;
}

/*
 * Programs that are not instrumented are spared the reading of symbols. If any object is, all are
 * read, since a function that was inlined there has the address of its copy in another.
 */
static void read_objects(void)
{
	static bool any_is_instrumented;

	for (struct object *object = objects; object; object = object->next) {
		object->is_loaded = object->is_listed;
		object->is_listed = false;
		if (!object->is_loaded) {
			heap_put(atomic_exchange(&object->symbols, NULL));
			object->was_read = false;
		} else if (!any_is_instrumented && !object->was_examined) {
			any_is_instrumented =
				symbols_import(&object->file, "__cyg_profile_func_enter");
			object->was_examined = true;
		}
	}
	for (struct object *object = objects; any_is_instrumented && object;
	     object = object->next) {
		if (object->is_loaded && !object->was_read) {
			object->symbols = symbols_read(&object->file);
			object->was_read = true;
		}
	}
}

/* dlopen() keeps other threads out already, but the start of the program does not. */
void objects_update(void)
{
	const int saved = errno;
	bool changed = false;

	if (atomic_flag_test_and_set(&is_updating))
		return;
	ltt_preload_allocates = true;
	dl_iterate_phdr(list_object, &changed);
	if (changed)
		read_objects();
	ltt_preload_allocates = false;
	atomic_flag_clear(&is_updating);
	errno = saved;
}

void objects_inherit(void)
{
	atomic_flag_clear(&is_updating);
}

/* snprintf() needs more stack than a signal handler may have. */
static void put_hex(char *out, uintptr_t number)
{
	int shift = 0;

	while (number >> shift > 0xf)
		shift += 4;
	for (out = stpcpy(out, "0x"); shift >= 0; shift -= 4)
		*out++ = "0123456789abcdef"[number >> shift & 0xf];
	*out = '\0';
}

const char *objects_name(uintptr_t address, char place[OBJECT_PLACE_SIZE])
{
	for (const struct object *object = objects; object; object = object->next) {
		const struct symbols *symbols;
		const char *name;

		if (address < object->start || address >= object->end || !object->is_loaded)
			continue;
		symbols = object->symbols;
		name = symbols ? symbols_find(symbols, address - object->base) : NULL;
		if (name)
			return name;
		put_hex(stpcpy(stpcpy(place, object->label), "+"), address - object->base);
		return place;
	}
	put_hex(place, address);
	return place;
}
