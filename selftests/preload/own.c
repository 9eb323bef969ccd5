// SPDX-License-Identifier: GPL-2.0
/*
 * A program that has its own malloc() and strnlen(), both instrumented. The allocator stops
 * it if it is entered twice, as it would be if naming a function allocated.
 */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ALIGNMENT 16

static _Alignas(ALIGNMENT) char arena[16 << 20];
static size_t used;

static void *take(size_t size)
{
	size_t *block = (size_t *)(arena + used);

	used += ALIGNMENT + (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
	assert(used <= sizeof(arena));
	*block = size;
	return (char *)block + ALIGNMENT;
}

void *malloc(size_t size)
{
	static volatile int is_inside;
	void *ptr;

	if (is_inside++)
		abort();
	ptr = take(size);
	is_inside--;
	return ptr;
}

void free(void *ptr)
{
	assert(!ptr || ((char *)ptr > arena && (char *)ptr <= arena + used));
}

void *calloc(size_t count, size_t size)
{
	return malloc(count * size);
}

void *realloc(void *old, size_t size)
{
	const size_t had = old ? *(size_t *)((char *)old - ALIGNMENT) : 0;
	void *ptr = malloc(size);

	if (had)
		memcpy(ptr, old, had < size ? had : size);
	return ptr;
}

static int is_end(char letter)
{
	return !letter;
}

size_t strnlen(const char *text, size_t max)
{
	size_t length = 0;

	while (length < max && !is_end(text[length]))
		length++;
	return length;
}

int main(void)
{
	char *text = strdup("own allocator");

	puts(text);
	free(text);
	return 3;
}
