// SPDX-License-Identifier: MIT
/* The checksum of one file, as POSIX defines it for cksum(1). */
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "file.h"
#include "trace_probes_file.h"

#define POLYNOMIAL 0x04c11db7U

static uint32_t table[256];

void file_init(void)
{
	for (uint32_t byte = 0; byte < 256; byte++) {
		uint32_t crc = byte << 24;

		for (int bit = 0; bit < 8; bit++)
			crc = crc << 1 ^ (crc >> 31 ? POLYNOMIAL : 0);
		table[byte] = crc;
	}
}

static uint32_t add_byte(uint32_t crc, uint8_t byte)
{
	return crc << 8 ^ table[crc >> 24 ^ byte];
}

/* Returns 0 or an errno. */
static int add_contents(struct file *file, int fd)
{
	uint8_t block[64 << 10];
	ssize_t size;

	while ((size = read(fd, block, sizeof(block))) > 0) {
		ltt_span(file, block, size);

		for (ssize_t i = 0; i < size; i++)
			file->crc = add_byte(file->crc, block[i]);
		file->bytes += size;
	}
	return size < 0 ? errno : 0;
}

void file_sum(struct file *file)
{
	const char *path = file->path;
	int fd;

	ltt_span(file, checksum, path);

	fd = open(path, O_RDONLY);
	file->error = fd < 0 ? errno : add_contents(file, fd);
	if (fd >= 0)
		close(fd);
	if (file->error) {
		ltt_trace(file, failed, file);
		return;
	}

	for (uint64_t length = file->bytes; length; length >>= 8)
		file->crc = add_byte(file->crc, length);
	file->crc = ~file->crc;
	ltt_trace(file, summed, file);
}
