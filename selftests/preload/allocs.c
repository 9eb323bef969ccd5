// SPDX-License-Identifier: GPL-2.0
/*
 * Calls each of the malloc family, and prints the event that each call should give. With an
 * argument, it keeps to those that LTTng's wrapper knows. It makes no other allocation.
 */
#include <assert.h>
#include <dlfcn.h>
#include <errno.h>
#include <malloc.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* From a constructor that runs before the preloaded library's. */
extern void *early_memory;

static void *ptr;

static void show_aligned(size_t alignment, size_t size, void *memory)
{
	assert(memory && !((uintptr_t)memory % alignment));
	printf("memalign alignment=%zu size=%zu ptr=%p\n", alignment, size, memory);
}

static void call_the_rest(void)
{
	volatile size_t huge = SIZE_MAX / 2;

	show_aligned(128, 1280, aligned_alloc(128, 1280));
	show_aligned(getpagesize(), 1007, valloc(1007));
	show_aligned(getpagesize(), 1008, pvalloc(1008));
	ptr = reallocarray(NULL, 3, 1009);
	printf("realloc in_ptr=0x0 size=3027 ptr=%p\n", ptr);
	assert(errno == EDOM);

	ptr = malloc(huge);
	assert(!ptr && errno == ENOMEM);
	printf("malloc size=%zu ptr=0x0\n", huge);
	errno = 0;
	ptr = reallocarray(NULL, huge, 4);
	assert(!ptr && errno == ENOMEM);
	printf("realloc in_ptr=0x0 size=%zu ptr=0x0\n", SIZE_MAX);
	assert(posix_memalign(&early_memory, 3, 1010) == EINVAL);
	printf("posix_memalign out_ptr=0x0 alignment=3 size=1010 result=%d\n", EINVAL);
}

int main(int argc, char **argv)
{
	static char buffer[BUFSIZ];

	(void)argv;
	/* LTTng's wrapper does leave these changed. */
	assert(argc > 1 || (!errno && !dlerror()));
	setvbuf(stdout, buffer, _IOFBF, sizeof(buffer));
	printf("malloc size=1000 ptr=%p\n", early_memory);

	errno = EDOM;
	ptr = malloc(1001);
	printf("malloc size=1001 ptr=%p\nrealloc in_ptr=%p", ptr, ptr);
	/* cppcheck-suppress memleakOnRealloc */
	ptr = realloc(ptr, 1002);
	printf(" size=1002 ptr=%p\nfree ptr=%p\n", ptr, ptr);
	free(ptr);
	ptr = calloc(2, 1003);
	printf("calloc nmemb=2 size=1003 ptr=%p\n", ptr);
	assert(!posix_memalign(&ptr, 64, 1004));
	printf("posix_memalign out_ptr=%p alignment=64 size=1004 result=0\n", ptr);
	show_aligned(32, 1005, memalign(32, 1005));
	if (argc == 1)
		call_the_rest();
	return 0;
}
