// SPDX-License-Identifier: GPL-2.0
#include "doctor/binary.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/ltt.h>
#include <ltt/runtime.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/error.h"

/* Far more than any linker makes, and they bound the work. */
#define SEGMENTS_MAX 256
#define NEEDED_MAX 4096

/* Those of <lttng/ltt/runtime.h> and <ltt/internal/usdt.h>. */
#define LTTNG_NOTE_NAME "ltt-lttng"
#define USDT_SECTION ".ltt_probes"
/* Those of LTTng-UST from release 2.13 on, and before it. */
#define LTTNG_SECTION "lttng_ust_tracepoints_ptrs"
#define OLD_LTTNG_SECTION "__tracepoints_ptrs"

#define SIZE(binary, type) ((binary)->is_64 ? sizeof(Elf64_##type) : sizeof(Elf32_##type))
#define MEMBER(binary, at, type, member) \
	number(binary, (at) + offsetof(type, member), sizeof(((type *)0)->member))
#define FIELD(binary, at, type, member)                               \
	((binary)->is_64 ? MEMBER(binary, at, Elf64_##type, member) : \
			   MEMBER(binary, at, Elf32_##type, member))

struct segment {
	uint64_t type, flags, offset, address, size;
};

struct segments {
	struct segment items[SEGMENTS_MAX];
	size_t count;
};

static bool holds(struct binary *binary, uint64_t offset, uint64_t size)
{
	if (offset > binary->size || size > binary->size - offset)
		binary->damaged = true;
	return !binary->damaged;
}

static uint64_t number(struct binary *binary, uint64_t offset, size_t size)
{
	uint64_t value = 0;

	for (size_t i = 0; i < size && holds(binary, offset, size); i++)
		value = value << 8 |
			binary->bytes[offset + (binary->big_endian ? i : size - 1 - i)];
	return value;
}

static const char *string(struct binary *binary, uint64_t offset)
{
	if (holds(binary, offset, 1) && memchr(binary->bytes + offset, '\0', binary->size - offset))
		return (const char *)binary->bytes + offset;
	binary->damaged = true;
	return "";
}

static void read_segments(struct binary *binary, struct segments *segments)
{
	uint64_t at = FIELD(binary, 0, Ehdr, e_phoff), count = FIELD(binary, 0, Ehdr, e_phnum);

	binary->damaged |= !count || count > SEGMENTS_MAX;
	for (; segments->count < count && !binary->damaged; at += SIZE(binary, Phdr)) {
		const struct segment segment = {
			.type = FIELD(binary, at, Phdr, p_type),
			.flags = FIELD(binary, at, Phdr, p_flags),
			.offset = FIELD(binary, at, Phdr, p_offset),
			.address = FIELD(binary, at, Phdr, p_vaddr),
			.size = FIELD(binary, at, Phdr, p_filesz),
		};

		if (!segment.size || holds(binary, segment.offset, segment.size))
			segments->items[segments->count++] = segment;
	}
}

static bool is_note(struct binary *binary, uint64_t at, uint64_t end, const char *name)
{
	size_t size = strlen(name) + 1;

	return at + sizeof(Elf32_Nhdr) + size <= end && FIELD(binary, at, Nhdr, n_namesz) == size &&
	       !memcmp(binary->bytes + at + sizeof(Elf32_Nhdr), name, size);
}

/* A table that has no sites still has one empty entry. */
static bool has_sites(struct binary *binary, uint64_t note)
{
	uint64_t at = note + sizeof(Elf32_Nhdr) + sizeof(LTT_NOTE_NAME);
	uint32_t start = number(binary, at, sizeof(start));
	uint32_t end = number(binary, at + sizeof(start), sizeof(end)) + sizeof(start);

	return end - start > SIZE(binary, Addr);
}

/* As in source/sites.c, a note is looked for wherever one could begin. */
static void read_notes(struct binary *binary, const struct segment *segment)
{
	const uint64_t end = segment->offset + segment->size;

	for (uint64_t at = segment->offset; at < end; at += sizeof(uint32_t)) {
		if (is_note(binary, at, end, LTTNG_NOTE_NAME))
			binary->traits |= BUILT_LIBRARY;
		else if (is_note(binary, at, end, LTT_NOTE_NAME) && has_sites(binary, at))
			binary->traits |= BUILT_SITES;
	}
}

static uint64_t offset_of(const struct segments *segments, uint64_t address)
{
	for (size_t i = 0; i < segments->count; i++) {
		const struct segment *segment = &segments->items[i];

		if (segment->type == PT_LOAD && address - segment->address < segment->size)
			return segment->offset + address - segment->address;
	}
	return UINT64_MAX / 2;
}

static void take_needed(struct binary *binary, const char *name)
{
	if (!strncmp(name, LTTNG_LIBRARY_STEM, strlen(LTTNG_LIBRARY_STEM)))
		binary->traits |= strcmp(name, LTTNG_LIBRARY) ? BUILT_OTHER_LTTNG : BUILT_LTTNG;
	APPEND(binary->needed, binary->num_needed, name);
	binary->damaged |= binary->num_needed > NEEDED_MAX;
}

static void read_dynamic(struct binary *binary, const struct segments *segments,
			 const struct segment *dynamic)
{
	const uint64_t step = SIZE(binary, Dyn);
	uint64_t strings = 0, end = dynamic->offset;

	for (; end < dynamic->offset + dynamic->size && FIELD(binary, end, Dyn, d_tag);
	     end += step) {
		if (FIELD(binary, end, Dyn, d_tag) == DT_STRTAB)
			strings = offset_of(segments, FIELD(binary, end, Dyn, d_un));
	}
	for (uint64_t at = dynamic->offset; at < end && !binary->damaged; at += step) {
		uint64_t tag = FIELD(binary, at, Dyn, d_tag), value = FIELD(binary, at, Dyn, d_un);

		if (tag == DT_NEEDED)
			take_needed(binary, string(binary, strings + value));
		else if (tag == DT_RPATH)
			binary->rpath = string(binary, strings + value);
		else if (tag == DT_RUNPATH)
			binary->runpath = string(binary, strings + value);
	}
}

/* Every copy of libltt-user has the device's path, even one that was linked in and stripped. */
static void find_library(struct binary *binary, const struct segment *segment)
{
	if (!(segment->flags & PF_W) && memmem(binary->bytes + segment->offset, segment->size,
					       LTT_DEVICE_PATH, sizeof(LTT_DEVICE_PATH)))
		binary->traits |= BUILT_LIBRARY;
}

static void read_sections(struct binary *binary)
{
	const uint64_t first = FIELD(binary, 0, Ehdr, e_shoff), step = SIZE(binary, Shdr);
	const uint64_t count = FIELD(binary, 0, Ehdr, e_shnum);
	const uint64_t index = FIELD(binary, 0, Ehdr, e_shstrndx);
	uint64_t names;

	if (index >= count)
		return;
	names = FIELD(binary, first + index * step, Shdr, sh_offset);
	for (uint64_t i = 0; i < count && !binary->damaged; i++) {
		const char *name =
			string(binary, names + FIELD(binary, first + i * step, Shdr, sh_name));

		if (!strcmp(name, USDT_SECTION))
			binary->traits |= BUILT_USDT;
		else if (!strcmp(name, LTTNG_SECTION))
			binary->traits |= BUILT_LTTNG;
		else if (!strcmp(name, OLD_LTTNG_SECTION))
			binary->traits |= BUILT_OTHER_LTTNG;
	}
}

static const char *read_contents(struct binary *binary, bool thorough)
{
	struct segments segments = {};
	uint64_t type;

	if (!memcmp(binary->bytes, "#!", 2))
		return "it is a script";
	if (binary->size < EI_NIDENT || memcmp(binary->bytes, ELFMAG, SELFMAG))
		return "it is not an ELF file";
	binary->is_64 = binary->bytes[EI_CLASS] == ELFCLASS64;
	binary->big_endian = binary->bytes[EI_DATA] == ELFDATA2MSB;
	binary->machine = FIELD(binary, 0, Ehdr, e_machine) << 1 | binary->is_64;
	type = FIELD(binary, 0, Ehdr, e_type);
	if (type != ET_EXEC && type != ET_DYN && !binary->damaged)
		return "it is neither an executable nor a shared library";

	read_segments(binary, &segments);
	for (size_t i = 0; i < segments.count && !binary->damaged; i++) {
		const struct segment *segment = &segments.items[i];

		if (!segment->size)
			continue;
		if (segment->type == PT_NOTE)
			read_notes(binary, segment);
		else if (segment->type == PT_DYNAMIC)
			read_dynamic(binary, &segments, segment);
		else if (segment->type == PT_LOAD && thorough)
			find_library(binary, segment);
	}
	read_sections(binary);
	return binary->damaged ? "it is cut short or damaged" : NULL;
}

static const char *map_file(struct binary *binary, int fd)
{
	struct stat status;
	void *bytes;

	if (fstat(fd, &status))
		return error_cause(errno);
	if (!S_ISREG(status.st_mode) || status.st_size < SELFMAG)
		return "it is not an ELF file";
	if ((uint64_t)status.st_size > SIZE_MAX)
		return error_cause(EFBIG);
	bytes = mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, fd, 0);
	if (bytes == MAP_FAILED)
		return error_cause(errno);
	binary->bytes = bytes;
	binary->size = status.st_size;
	return NULL;
}

const char *binary_open(struct binary *binary, const char *path, bool thorough)
{
	const char *problem;
	struct stat status;
	int fd;

	*binary = (struct binary){};
	/* The path may come from the program, and to open a device can have effects. */
	if (!stat(path, &status) && !S_ISREG(status.st_mode))
		return "it is not a regular file";
	fd = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
	if (fd < 0)
		return error_cause(errno);
	problem = map_file(binary, fd);
	close(fd);
	return problem ?: read_contents(binary, thorough);
}

void binary_close(struct binary *binary)
{
	if (binary->bytes)
		munmap((void *)binary->bytes, binary->size);
	free(binary->needed);
}
