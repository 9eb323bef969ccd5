// SPDX-License-Identifier: GPL-2.0
#include "source/elf.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/alloc.h"

/* Far more than any linker makes, and it bounds the work of each read. */
#define SEGMENTS_MAX 256

#define CUT_SHORT "is cut short. Copy or build it again."

void image_fail(struct image *image, const char *problem)
{
	if (!image->problem)
		image->problem = problem;
}

void image_damaged(struct image *image)
{
	image_fail(
		image,
		"is damaged, or holds only debugging information. List the program itself, or build it again.");
}

/* The bytes from @address to its segment's end. What only .bss holds is not in the file. */
static const uint8_t *find(const struct image *image, uint64_t address, size_t *size)
{
	for (size_t i = 0; i < image->num_segments; i++) {
		const GElf_Phdr *segment = &image->segments[i];
		uint64_t offset = address - segment->p_vaddr;

		if (segment->p_type == PT_LOAD && offset < segment->p_filesz) {
			*size = segment->p_filesz - offset;
			return image->bytes + segment->p_offset + offset;
		}
	}
	*size = 0;
	return NULL;
}

uint64_t image_number(struct image *image, uint64_t address, unsigned int size)
{
	size_t left;
	const uint8_t *bytes = find(image, address, &left);
	uint64_t number = 0;

	if (left < size) {
		image_damaged(image);
		return 0;
	}
	for (unsigned int i = 0; i < size; i++)
		number = number << 8 | bytes[image->big_endian ? i : size - 1 - i];
	return number;
}

const char *image_string(struct image *image, uint64_t address, size_t max)
{
	size_t left;
	const uint8_t *bytes = find(image, address, &left);

	if (bytes && memchr(bytes, '\0', MIN(left, max)))
		return (const char *)bytes;
	image_damaged(image);
	return "";
}

static int compare_relocations(const void *left, const void *right)
{
	const struct relocation *a = left, *b = right;

	return (a->address > b->address) - (a->address < b->address);
}

uint64_t image_pointer(struct image *image, uint64_t address)
{
	const struct relocation key = { .address = address }, *found = NULL;

	if (image->num_relocations)
		found = bsearch(&key, image->relocations, image->num_relocations, sizeof(key),
				compare_relocations);
	return found ? found->value : image_number(image, address, image->pointer_size);
}

/* The value of @tag in the dynamic segment, or 0. */
static uint64_t dynamic_value(struct image *image, uint64_t tag)
{
	const unsigned int word = image->pointer_size;

	for (size_t i = 0; i < image->num_segments; i++) {
		const GElf_Phdr *segment = &image->segments[i];

		if (segment->p_type != PT_DYNAMIC)
			continue;
		for (uint64_t at = 0; at < segment->p_filesz && !image->problem; at += 2 * word) {
			uint64_t found = image_number(image, segment->p_vaddr + at, word);

			if (found == DT_NULL)
				break;
			if (found == tag)
				return image_number(image, segment->p_vaddr + at + word, word);
		}
		break;
	}
	return 0;
}

static uint64_t symbol_value(struct image *image, uint64_t symbols, uint64_t index)
{
	if (image->pointer_size == sizeof(Elf32_Addr))
		return image_number(
			image, symbols + index * sizeof(Elf32_Sym) + offsetof(Elf32_Sym, st_value),
			sizeof(Elf32_Addr));
	return image_number(image,
			    symbols + index * sizeof(Elf64_Sym) + offsetof(Elf64_Sym, st_value),
			    sizeof(Elf64_Addr));
}

/*
 * Any relocation of a pointer is a symbol's value plus an addend, whatever the
 * machine calls it. Without a symbol, REL and RELR leave the answer in place.
 */
static void read_relocations(struct image *image, Elf_Type type, uint64_t address, uint64_t size)
{
	const uint64_t symbols = dynamic_value(image, DT_SYMTAB);
	size_t left, count = size / gelf_fsize(image->elf, type, 1, EV_CURRENT);
	const uint8_t *bytes = find(image, address, &left);
	Elf_Data *data = NULL;

	if (!count)
		return;
	if (size <= left)
		data = elf_getdata_rawchunk(image->elf, bytes - image->bytes, size, type);
	if (!data) {
		image_damaged(image);
		return;
	}

	image->relocations = xreallocarray(image->relocations, image->num_relocations + count,
					   sizeof(*image->relocations));
	for (size_t i = 0; i < count && !image->problem; i++) {
		GElf_Rela rela = {};
		GElf_Rel rel;

		if (type == ELF_T_RELA)
			gelf_getrela(data, i, &rela);
		else if (gelf_getrel(data, i, &rel) && GELF_R_SYM(rel.r_info) &&
			 find(image, rel.r_offset, &left))
			rela = (GElf_Rela){ rel.r_offset, rel.r_info,
					    image_number(image, rel.r_offset,
							 image->pointer_size) };
		if (!rela.r_info)
			continue;
		image->relocations[image->num_relocations++] = (struct relocation){
			.address = rela.r_offset,
			.value = rela.r_addend +
				 (GELF_R_SYM(rela.r_info) ?
					  symbol_value(image, symbols, GELF_R_SYM(rela.r_info)) :
					  0),
		};
	}
	qsort(image->relocations, image->num_relocations, sizeof(*image->relocations),
	      compare_relocations);
}

static bool fits(const struct image *image, uint64_t offset, uint64_t size)
{
	return !size || (offset <= image->size && size <= image->size - offset);
}

static void read_segments(struct image *image, const GElf_Ehdr *header)
{
	if (!fits(image, header->e_phoff, (uint64_t)header->e_phnum * header->e_phentsize) ||
	    !fits(image, header->e_shoff, (uint64_t)header->e_shnum * header->e_shentsize))
		image_fail(image, CUT_SHORT);
	if (!header->e_phnum || header->e_phnum > SEGMENTS_MAX)
		image_damaged(image);

	image->segments = xcalloc(SEGMENTS_MAX, sizeof(*image->segments));
	while (image->num_segments < header->e_phnum && !image->problem) {
		GElf_Phdr *segment = &image->segments[image->num_segments];

		if (!gelf_getphdr(image->elf, image->num_segments, segment))
			image_damaged(image);
		else if (!fits(image, segment->p_offset, segment->p_filesz))
			image_fail(image, CUT_SHORT);
		else
			image->num_segments++;
	}
}

void image_open(struct image *image, Elf *elf)
{
	GElf_Ehdr header;

	*image = (struct image){ .elf = elf };
	image->bytes = (const uint8_t *)elf_rawfile(elf, &image->size);
	if (!elf)
		image_fail(image, "is cut short or damaged. Copy or build it again.");
	else if (elf_kind(elf) == ELF_K_AR)
		image_fail(image, "is an archive. List the program that links it.");
	else if (!image->bytes || image->size < SELFMAG || memcmp(image->bytes, ELFMAG, SELFMAG))
		image_fail(image, "is not an ELF file. Name an executable or a shared library.");
	else if (!gelf_getehdr(elf, &header))
		image_fail(image, "is cut short or damaged. Copy or build it again.");
	else if (header.e_type != ET_EXEC && header.e_type != ET_DYN)
		image_fail(
			image,
			"is neither an executable nor a shared library. If it is an object file, list the program that links it.");
	if (image->problem)
		return;

	image->pointer_size = gelf_fsize(elf, ELF_T_ADDR, 1, EV_CURRENT);
	image->big_endian = header.e_ident[EI_DATA] == ELFDATA2MSB;
	read_segments(image, &header);
	read_relocations(image, ELF_T_RELA, dynamic_value(image, DT_RELA),
			 dynamic_value(image, DT_RELASZ));
	read_relocations(image, ELF_T_REL, dynamic_value(image, DT_REL),
			 dynamic_value(image, DT_RELSZ));
}

void image_close(struct image *image)
{
	free(image->relocations);
	free(image->segments);
}
