// SPDX-License-Identifier: MIT
#include <fcntl.h>
#include <gelf.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "preload.h"
#include "symbols.h"

/* A program in C++ has brought this with it. */
char *__cxa_demangle(const char *name, char *buffer, size_t *size, int *status)
	__attribute__((weak, visibility("default")));
/* The program's free(), since the linker sends the plain name to heap_put(). */
void __real_free(void *ptr);

struct symbol {
	uintptr_t address;
	const char *name;
};

/* By address. The names follow them. */
struct symbols {
	size_t count;
	struct symbol items[];
};

typedef void visitor(const GElf_Sym *symbol, const char *name, void *context);

static bool was_loaded(Elf *elf, const struct object_file *file)
{
	const size_t size = file->num_segments * sizeof(*file->segments);
	size_t file_size;
	const char *bytes = elf_rawfile(elf, &file_size);
	GElf_Ehdr header;

	return bytes && gelf_getehdr(elf, &header) && header.e_phoff <= file_size &&
	       size <= file_size - header.e_phoff &&
	       !memcmp(bytes + header.e_phoff, file->segments, size);
}

/* The descriptor is closed at once, so that no other thread's fork() is likely to copy it. */
static Elf *open_file(const struct object_file *file)
{
	const int fd = open(file->path, O_RDONLY | O_CLOEXEC);
	Elf *elf;

	if (fd < 0)
		return NULL;
	elf_version(EV_CURRENT);
	elf = elf_begin(fd, ELF_C_READ_MMAP, NULL);
	if (elf && (elf_cntl(elf, ELF_C_FDREAD) || !was_loaded(elf, file))) {
		elf_end(elf);
		elf = NULL;
	}
	close(fd);
	return elf;
}

static void visit_table(Elf *elf, unsigned int type, visitor *visit, void *context)
{
	Elf_Scn *section = NULL;

	while ((section = elf_nextscn(elf, section))) {
		GElf_Shdr header;
		GElf_Sym symbol;
		Elf_Data *data;

		if (!gelf_getshdr(section, &header) || header.sh_type != type)
			continue;
		data = elf_getdata(section, NULL);
		for (int i = 0; gelf_getsym(data, i, &symbol); i++) {
			const char *name = elf_strptr(elf, header.sh_link, symbol.st_name);

			if (name && *name)
				visit(&symbol, name, context);
		}
	}
}

/* @context points to the wanted name, and that becomes NULL. */
static void match_import(const GElf_Sym *symbol, const char *name, void *context)
{
	const char **wanted = context;

	if (*wanted && symbol->st_shndx == SHN_UNDEF && !strcmp(name, *wanted))
		*wanted = NULL;
}

bool symbols_import(const struct object_file *file, const char *name)
{
	Elf *elf = open_file(file);

	visit_table(elf, SHT_DYNSYM, match_import, &name);
	elf_end(elf);
	return !name;
}

/* With no @items yet, it only counts. An import has a value if a stub here stands for it. */
struct gathering {
	struct symbol *items;
	size_t count, room;
};

static void gather(const GElf_Sym *symbol, const char *name, void *context)
{
	struct gathering *found = context;

	if (GELF_ST_TYPE(symbol->st_info) != STT_FUNC || !symbol->st_value)
		return;
	if (!found->items)
		found->room++;
	else if (found->count < found->room)
		found->items[found->count++] = (struct symbol){ symbol->st_value, name };
}

static void gather_all(Elf *elf, struct gathering *found)
{
	visit_table(elf, SHT_SYMTAB, gather, found);
	visit_table(elf, SHT_DYNSYM, gather, found);
}

static int compare_addresses(const void *left, const void *right)
{
	const struct symbol *a = left, *b = right;

	return (a->address > b->address) - (a->address < b->address);
}

/* Of a function's aliases the shortest comes first: "read", and not "__libc_read". */
static int compare_symbols(const void *left, const void *right)
{
	const struct symbol *a = left, *b = right;

	return compare_addresses(a, b)				?:
		       (int)(strlen(a->name) - strlen(b->name)) ?:
								  strcmp(a->name, b->name);
}

/* Returns the bytes that it wrote, of which there are SYMBOL_NAME_SIZE at most. */
static size_t put_name(char *out, const char *name)
{
	/* It would take a C function "f" for the type float. */
	char *plain = __cxa_demangle && !strncmp(name, "_Z", 2) ?
			      __cxa_demangle(name, NULL, NULL, &(int){ 0 }) :
			      NULL;
	const size_t length = strnlen(plain ?: name, SYMBOL_NAME_SIZE - 1);

	memcpy(out, plain ?: name, length);
	out[length] = '\0';
	if (plain)
		__real_free(plain);
	return length + 1;
}

/* Room for the longest names costs only addresses, since pages that are left over stay untouched. */
static struct symbols *keep(struct gathering *found)
{
	struct symbols *symbols;
	size_t count = 0;
	char *names;

	qsort(found->items, found->count, sizeof(*found->items), compare_symbols);
	for (size_t i = 0; i < found->count; i++) {
		if (!count || found->items[i].address != found->items[count - 1].address)
			found->items[count++] = found->items[i];
	}
	symbols = heap_get(count + 1, sizeof(struct symbol) + SYMBOL_NAME_SIZE);
	if (!symbols)
		return NULL;
	symbols->count = count;
	names = (char *)(symbols->items + count);
	for (size_t i = 0; i < count; i++) {
		symbols->items[i] = (struct symbol){ found->items[i].address, names };
		names += put_name(names, found->items[i].name);
	}
	return symbols;
}

struct symbols *symbols_read(const struct object_file *file)
{
	struct symbols *symbols = NULL;
	struct gathering found = {};
	Elf *elf = open_file(file);

	gather_all(elf, &found);
	found.items = found.room ? heap_get(found.room, sizeof(*found.items)) : NULL;
	if (found.items) {
		gather_all(elf, &found);
		symbols = keep(&found);
	}
	heap_put(found.items);
	elf_end(elf);
	return symbols;
}

const char *symbols_find(const struct symbols *symbols, uintptr_t address)
{
	const struct symbol *symbol = bsearch(&(struct symbol){ .address = address },
					      symbols->items, symbols->count, sizeof(*symbol),
					      compare_addresses);

	return symbol ? symbol->name : NULL;
}
