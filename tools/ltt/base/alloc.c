// SPDX-License-Identifier: GPL-2.0
#include "base/alloc.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/message.h"
#include "base/text.h"

void die_out_of_memory(void)
{
	die(ERROR_NO_MEMORY);
}

static void *allocated(void *memory)
{
	if (!memory)
		die_out_of_memory();
	return memory;
}

void *xmalloc(size_t size)
{
	return allocated(malloc(size ?: 1));
}

void *xcalloc(size_t count, size_t size)
{
	return allocated(calloc(count ?: 1, size ?: 1));
}

void *xreallocarray(void *old, size_t count, size_t size)
{
	size_t total;

	if (__builtin_mul_overflow(count, size, &total))
		die_out_of_memory();
	return allocated(realloc(old, total ?: 1));
}

void *xgrow(void *array, size_t count, size_t size)
{
	return count & (count - 1) ? array : xreallocarray(array, count ? 2 * count : 1, size);
}

void *xmemdup(const void *data, size_t size)
{
	return size ? memcpy(xmalloc(size), data, size) : xmalloc(0);
}

char *xstrdup(const char *text)
{
	return allocated(strdup(text));
}

char *xasprintf(const char *format, ...)
{
	va_list args;
	char *text;

	va_start(args, format);
	if (vasprintf(&text, format, args) < 0)
		text = NULL;
	va_end(args);
	return allocated(text);
}

char *xescape(const char *text, size_t size)
{
	char *escaped = xcalloc(1, TEXT_ESCAPED_MAX(size));

	return xreallocarray(escaped, text_escape_terminal(escaped, text, size) - escaped + 1, 1);
}
