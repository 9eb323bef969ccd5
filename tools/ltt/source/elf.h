/* SPDX-License-Identifier: GPL-2.0 */
/*
 * An ELF file as it would be in memory, without running it. Only the program
 * headers are used, so stripping changes nothing. The file may be for any machine,
 * and may hold any bytes: a read that fails sets the problem and gives 0 or "".
 */
#ifndef LTT_ELF_H
#define LTT_ELF_H

#include <gelf.h>
#include <stdbool.h>
#include <stdint.h>

struct relocation {
	uint64_t address, value;
};

struct elf_file {
	const char *problem; /* the first one, in words that follow the file's name */
	unsigned int pointer_size;

	Elf *elf;
	const uint8_t *bytes;
	size_t size;
	bool big_endian;
	GElf_Phdr *segments;
	size_t num_segments;
	struct relocation *relocations; /* sorted by address */
	size_t num_relocations;
};

/* @elf stays the caller's. Close the file whether or not it has a problem. */
void elf_file_open(struct elf_file *file, Elf *elf);
void elf_file_close(struct elf_file *file);

void elf_file_fail(struct elf_file *file, const char *problem);
void elf_file_damaged(struct elf_file *file);

uint64_t elf_file_number(struct elf_file *file, uint64_t address, unsigned int size);
/* As the dynamic linker would leave it, if it loaded the file at address 0. */
uint64_t elf_file_pointer(struct elf_file *file, uint64_t address);
/* Shorter than @max. It lasts as long as the Elf. */
const char *elf_file_string(struct elf_file *file, uint64_t address, size_t max);

#endif
