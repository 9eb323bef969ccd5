// SPDX-License-Identifier: GPL-2.0
#include "source/elf.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/alloc.h"

/* Far more than any linker makes, and it bounds the work of each read. */
#define SEGMENTS_MAX 256

#define CUT_SHORT "is cut short. Copy or build it again."

void elf_file_fail(struct elf_file *file, const char *problem)
{
	if (!file->problem)
		file->problem = problem;
}

void elf_file_damaged(struct elf_file *file)
{
	elf_file_fail(
		file,
		"is damaged, or holds only debugging information. List the program itself, or build it again.");
}

/* The bytes from @address to its segment's end. What only .bss holds is not in the file. */
static const uint8_t *find(const struct elf_file *file, uint64_t address, size_t *size)
{
	for (size_t i = 0; i < file->num_segments; i++) {
		const GElf_Phdr *segment = &file->segments[i];
		uint64_t offset = address - segment->p_vaddr;

		if (segment->p_type == PT_LOAD && offset < segment->p_filesz) {
			*size = segment->p_filesz - offset;
			return file->bytes + segment->p_offset + offset;
		}
	}
	*size = 0;
	return NULL;
}

uint64_t elf_file_number(struct elf_file *file, uint64_t address, unsigned int size)
{
	size_t left;
	const uint8_t *bytes = find(file, address, &left);
	uint64_t number = 0;

	if (left < size) {
		elf_file_damaged(file);
		return 0;
	}
	for (unsigned int i = 0; i < size; i++)
		number = number << 8 | bytes[file->big_endian ? i : size - 1 - i];
	return number;
}

const char *elf_file_string(struct elf_file *file, uint64_t address, size_t max)
{
	size_t left;
	const uint8_t *bytes = find(file, address, &left);

	if (bytes && memchr(bytes, '\0', MIN(left, max)))
		return (const char *)bytes;
	elf_file_damaged(file);
	return "";
}

static int compare_relocations(const void *left, const void *right)
{
	const struct relocation *a = left, *b = right;

	return (a->address > b->address) - (a->address < b->address);
}

uint64_t elf_file_pointer(struct elf_file *file, uint64_t address)
{
	const struct relocation key = { .address = address }, *found = NULL;

	if (file->num_relocations)
		found = bsearch(&key, file->relocations, file->num_relocations, sizeof(key),
				compare_relocations);
	return found ? found->value : elf_file_number(file, address, file->pointer_size);
}

/* The value of @tag in the dynamic segment, or 0. */
static uint64_t dynamic_value(struct elf_file *file, uint64_t tag)
{
	const unsigned int word = file->pointer_size;

	for (size_t i = 0; i < file->num_segments; i++) {
		const GElf_Phdr *segment = &file->segments[i];

		if (segment->p_type != PT_DYNAMIC)
			continue;
		for (uint64_t at = 0; at < segment->p_filesz && !file->problem; at += 2 * word) {
			uint64_t found = elf_file_number(file, segment->p_vaddr + at, word);

			if (found == DT_NULL)
				break;
			if (found == tag)
				return elf_file_number(file, segment->p_vaddr + at + word, word);
		}
		break;
	}
	return 0;
}

static uint64_t symbol_value(struct elf_file *file, uint64_t symbols, uint64_t index)
{
	if (file->pointer_size == sizeof(Elf32_Addr))
		return elf_file_number(
			file, symbols + index * sizeof(Elf32_Sym) + offsetof(Elf32_Sym, st_value),
			sizeof(Elf32_Addr));
	return elf_file_number(file,
			       symbols + index * sizeof(Elf64_Sym) + offsetof(Elf64_Sym, st_value),
			       sizeof(Elf64_Addr));
}

/*
 * Any relocation of a pointer is a symbol's value plus an addend, whatever the
 * machine calls it. Without a symbol, REL and RELR leave the answer in place.
 */
static void read_relocations(struct elf_file *file, Elf_Type type, uint64_t address, uint64_t size)
{
	const uint64_t symbols = dynamic_value(file, DT_SYMTAB);
	size_t left, count = size / gelf_fsize(file->elf, type, 1, EV_CURRENT);
	const uint8_t *bytes = find(file, address, &left);
	Elf_Data *data = NULL;

	if (!count)
		return;
	if (size <= left)
		data = elf_getdata_rawchunk(file->elf, bytes - file->bytes, size, type);
	if (!data) {
		elf_file_damaged(file);
		return;
	}

	file->relocations = xreallocarray(file->relocations, file->num_relocations + count,
					  sizeof(*file->relocations));
	for (size_t i = 0; i < count && !file->problem; i++) {
		GElf_Rela rela = {};
		GElf_Rel rel;

		if (type == ELF_T_RELA)
			gelf_getrela(data, i, &rela);
		else if (gelf_getrel(data, i, &rel) && GELF_R_SYM(rel.r_info) &&
			 find(file, rel.r_offset, &left))
			rela = (GElf_Rela){ rel.r_offset, rel.r_info,
					    elf_file_number(file, rel.r_offset,
							    file->pointer_size) };
		if (!rela.r_info)
			continue;
		file->relocations[file->num_relocations++] = (struct relocation){
			.address = rela.r_offset,
			.value = rela.r_addend +
				 (GELF_R_SYM(rela.r_info) ?
					  symbol_value(file, symbols, GELF_R_SYM(rela.r_info)) :
					  0),
		};
	}
	qsort(file->relocations, file->num_relocations, sizeof(*file->relocations),
	      compare_relocations);
}

static bool fits(const struct elf_file *file, uint64_t offset, uint64_t size)
{
	return !size || (offset <= file->size && size <= file->size - offset);
}

static void read_segments(struct elf_file *file, const GElf_Ehdr *header)
{
	if (!fits(file, header->e_phoff, (uint64_t)header->e_phnum * header->e_phentsize) ||
	    !fits(file, header->e_shoff, (uint64_t)header->e_shnum * header->e_shentsize))
		elf_file_fail(file, CUT_SHORT);
	if (!header->e_phnum || header->e_phnum > SEGMENTS_MAX)
		elf_file_damaged(file);

	file->segments = xcalloc(SEGMENTS_MAX, sizeof(*file->segments));
	while (file->num_segments < header->e_phnum && !file->problem) {
		GElf_Phdr *segment = &file->segments[file->num_segments];

		if (!gelf_getphdr(file->elf, file->num_segments, segment))
			elf_file_damaged(file);
		else if (!fits(file, segment->p_offset, segment->p_filesz))
			elf_file_fail(file, CUT_SHORT);
		else
			file->num_segments++;
	}
}

void elf_file_open(struct elf_file *file, Elf *elf)
{
	GElf_Ehdr header;

	*file = (struct elf_file){ .elf = elf };
	file->bytes = (const uint8_t *)elf_rawfile(elf, &file->size);
	if (!elf)
		elf_file_fail(file, "is cut short or damaged. Copy or build it again.");
	else if (elf_kind(elf) == ELF_K_AR)
		elf_file_fail(file, "is an archive. List the program that links it.");
	else if (!file->bytes || file->size < SELFMAG || memcmp(file->bytes, ELFMAG, SELFMAG))
		elf_file_fail(file, "is not an ELF file. Name an executable or a shared library.");
	else if (!gelf_getehdr(elf, &header))
		elf_file_fail(file, "is cut short or damaged. Copy or build it again.");
	else if (header.e_type != ET_EXEC && header.e_type != ET_DYN)
		elf_file_fail(
			file,
			"is neither an executable nor a shared library. If it is an object file, list the program that links it.");
	if (file->problem)
		return;

	file->pointer_size = gelf_fsize(elf, ELF_T_ADDR, 1, EV_CURRENT);
	file->big_endian = header.e_ident[EI_DATA] == ELFDATA2MSB;
	read_segments(file, &header);
	read_relocations(file, ELF_T_RELA, dynamic_value(file, DT_RELA),
			 dynamic_value(file, DT_RELASZ));
	read_relocations(file, ELF_T_REL, dynamic_value(file, DT_REL),
			 dynamic_value(file, DT_RELSZ));
}

void elf_file_close(struct elf_file *file)
{
	free(file->relocations);
	free(file->segments);
}
