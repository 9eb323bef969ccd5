/* SPDX-License-Identifier: GPL-2.0 */
/*
 * An ELF file as it would be in memory, without running it. Only the program
 * headers are used, so stripping changes nothing. The file may be for any machine,
 * and may hold any bytes: a read that fails sets the problem and gives 0 or "".
 */
#ifndef LTT_IMAGE_H
#define LTT_IMAGE_H

#include <gelf.h>
#include <stdbool.h>
#include <stdint.h>

struct relocation {
	uint64_t address, value;
};

struct image {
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

/* @elf stays the caller's. Close the image whether or not it has a problem. */
void image_open(struct image *image, Elf *elf);
void image_close(struct image *image);

void image_fail(struct image *image, const char *problem);
void image_damaged(struct image *image);

uint64_t image_number(struct image *image, uint64_t address, unsigned int size);
/* As the dynamic linker would leave it, if it loaded the file at address 0. */
uint64_t image_pointer(struct image *image, uint64_t address);
/* Shorter than @max. It lasts as long as the Elf. */
const char *image_string(struct image *image, uint64_t address, size_t max);

#endif
