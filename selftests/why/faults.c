// SPDX-License-Identifier: GPL-2.0
#include "faults.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "work.h"

#define PAGE 4096

static void spin(void)
{
	work_us(40000);
}

/* The file stays open, since its last close would wait for the disk too. */
static void write_through(void)
{
	static const char page[PAGE];
	int fd = open(SLOW_DISK, O_WRONLY);

	MUST(write(fd, page, sizeof(page)) == sizeof(page) && !fsync(fd));
}

static void touch_cold_page(void)
{
	const volatile char *page =
		mmap(NULL, PAGE, PROT_READ, MAP_SHARED, open(SLOW_DISK, O_RDONLY), 4096 * PAGE);

	MUST(page != MAP_FAILED && !madvise((void *)page, PAGE, MADV_RANDOM));
	(void)*page;
}

static void keep_lock(void)
{
	MUST(!close(creat(HELD_FILE, 0644)));
	sleep_us(40000);
}

/* This is slow only because the client runs a hog meanwhile. */
static void work_a_little(void)
{
	work_us(10000);
}

void fault_by_key(const char *key, size_t length)
{
	static const struct {
		const char *key;
		void (*run)(void);
	} faults[] = {
		{ "spin", spin },      { "fsync", write_through },   { "cold", touch_cold_page },
		{ "held", keep_lock }, { "crowded", work_a_little },
	};

	for (size_t i = 0; i < sizeof(faults) / sizeof(*faults); i++) {
		if (length == strlen(faults[i].key) && !memcmp(key, faults[i].key, length))
			faults[i].run();
	}
}
