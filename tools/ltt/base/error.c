// SPDX-License-Identifier: GPL-2.0
#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool error_is_of_limit(int code)
{
	return code == EMFILE || code == ENFILE || code == ENOMEM;
}

const char *error_cause(int code)
{
	if (code == EMFILE)
		return "too many open files. Raise the limit with 'ulimit -n'.";
	return code == ENOMEM ? ERROR_NO_MEMORY : strerror(code);
}

bool error_set(struct error *error, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	vsnprintf(error->text, sizeof(error->text), format, args);
	va_end(args);
	return false;
}

bool error_set_errno(struct error *error, const char *format, ...)
{
	const char *cause = error_cause(errno);
	size_t length;
	va_list args;

	va_start(args, format);
	vsnprintf(error->text, sizeof(error->text), format, args);
	va_end(args);
	length = strlen(error->text);
	snprintf(error->text + length, sizeof(error->text) - length, ": %s", cause);
	return false;
}

static void pass_on(const struct error *error, const char *format, va_list args)
{
	char text[ERROR_MAX];

	vsnprintf(text, sizeof(text), format, args);
	if (error->note)
		error->note(text);
}

void error_note(struct error *error, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	pass_on(error, format, args);
	va_end(args);
}

void error_skip(struct error *error, const char *format, ...)
{
	va_list args;

	error->incomplete = true;
	va_start(args, format);
	pass_on(error, format, args);
	va_end(args);
}
