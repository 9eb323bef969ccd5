// SPDX-License-Identifier: MIT
/* Records the calls of malloc() and its family, and passes each on to the program's allocator. */
#include <errno.h>
#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

#include <ltt/trace.h>

#include "preload.h"

#ifdef LTTNG_NAMES
#define RECORD(event, ...) ltt_mark(lttng_ust_libc, event, ltt_level(usual), __VA_ARGS__)
#else
#define RECORD(event, ...) ltt_mark(libc, event, ltt_level(usual), __VA_ARGS__)
#endif

static struct {
	void *(*malloc)(size_t size);
	void (*free)(void *ptr);
	void *(*calloc)(size_t nmemb, size_t size);
	void *(*realloc)(void *ptr, size_t size);
	void *(*reallocarray)(void *ptr, size_t nmemb, size_t size);
	int (*posix_memalign)(void **out, size_t alignment, size_t size);
	void *(*aligned_alloc)(size_t alignment, size_t size);
	void *(*memalign)(size_t alignment, size_t size);
	void *(*valloc)(size_t size);
	void *(*pvalloc)(size_t size);
} next;

/* An allocator may build one of these functions on another. Only the program's call counts. */
static PER_THREAD unsigned int depth;

/* A dlsym() that fails calls the first two. */
void preload_find_all(void)
{
	FIND_NEXT(malloc);
	FIND_NEXT(free);
	FIND_NEXT(calloc);
	FIND_NEXT(realloc);
	FIND_NEXT(reallocarray);
	FIND_NEXT(posix_memalign);
	FIND_NEXT(aligned_alloc);
	FIND_NEXT(memalign);
	FIND_NEXT(valloc);
	FIND_NEXT(pvalloc);
}

static bool is_of_program(void)
{
	return !depth && !ltt_preload_allocates;
}

/* Before glibc 2.34, dlsym() calls calloc(), and does without if that fails. */
static void *refuse(void)
{
	errno = ENOMEM;
	return NULL;
}

#define PASS_ON(name, refusal, ...)                                    \
	({                                                             \
		__typeof__(refusal) passed;                            \
		preload_prepare();                                     \
		depth++;                                               \
		passed = next.name ? next.name(__VA_ARGS__) : refusal; \
		depth--;                                               \
		passed;                                                \
	})

EXPORT void *malloc(size_t size)
{
	void *ptr = PASS_ON(malloc, refuse(), size);

	if (is_of_program())
		RECORD(malloc, size, ptr);
	return ptr;
}

/* The event comes first, since another thread may get the address as soon as it is free. */
EXPORT void free(void *ptr)
{
	preload_prepare();
	if (is_of_program())
		RECORD(free, ptr);
	depth++;
	if (next.free)
		next.free(ptr);
	depth--;
}

EXPORT void *calloc(size_t nmemb, size_t size)
{
	void *ptr = PASS_ON(calloc, refuse(), nmemb, size);

	if (is_of_program())
		RECORD(calloc, nmemb, size, ptr);
	return ptr;
}

static void *record_realloc(void *in_ptr, size_t size, void *ptr)
{
	if (is_of_program())
		RECORD(realloc, in_ptr, size, ptr);
	return ptr;
}

EXPORT void *realloc(void *ptr, size_t size)
{
	return record_realloc(ptr, size, PASS_ON(realloc, refuse(), ptr, size));
}

EXPORT void *reallocarray(void *ptr, size_t nmemb, size_t size)
{
	size_t total;

	if (__builtin_mul_overflow(nmemb, size, &total))
		total = SIZE_MAX;
	return record_realloc(ptr, total, PASS_ON(reallocarray, refuse(), ptr, nmemb, size));
}

EXPORT int posix_memalign(void **out, size_t alignment, size_t size)
{
	const int result = PASS_ON(posix_memalign, ENOMEM, out, alignment, size);

	if (is_of_program())
		RECORD(posix_memalign, ltt_pointer(out_ptr, result ? NULL : *out), alignment, size,
		       result);
	return result;
}

/* Trace Compass knows only this name, so the four that mean the same share it. */
static void *record_memalign(size_t alignment, size_t size, void *ptr)
{
	if (is_of_program())
		RECORD(memalign, alignment, size, ptr);
	return ptr;
}

EXPORT void *memalign(size_t alignment, size_t size)
{
	return record_memalign(alignment, size, PASS_ON(memalign, refuse(), alignment, size));
}

EXPORT void *aligned_alloc(size_t alignment, size_t size)
{
	return record_memalign(alignment, size, PASS_ON(aligned_alloc, refuse(), alignment, size));
}

EXPORT void *valloc(size_t size)
{
	return record_memalign(getpagesize(), size, PASS_ON(valloc, refuse(), size));
}

#ifdef __GLIBC__
EXPORT void *pvalloc(size_t size)
{
	return record_memalign(getpagesize(), size, PASS_ON(pvalloc, refuse(), size));
}
#endif
