// SPDX-License-Identifier: GPL-2.0
#include "base/message.h"

#include <errno.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"

static char speaker[32] = "ltt";
static bool wrapper;
static bool progress_shown;

void message_set_command(const char *name)
{
	snprintf(speaker, sizeof(speaker), "ltt %s", name);
}

void message_act_as_wrapper(void)
{
	wrapper = true;
}

void progress_clear(void)
{
	if (progress_shown)
		fputs("\r\033[K", stderr);
	progress_shown = false;
}

/* One write, so that a traced program's output does not land inside the line. */
static void say(const char *format, va_list args, const char *cause, const char *end)
{
	char text[ERROR_MAX], escaped[TEXT_ESCAPED_MAX(ERROR_MAX)];

	vsnprintf(text, sizeof(text), format, args);
	*text_escape_terminal(escaped, text, strlen(text)) = '\0';
	progress_clear();
	fprintf(stderr, "%s: %s%s%s%s", speaker, escaped, *cause ? ": " : "", cause, end);
}

void message(const char *format, ...)
{
	va_list args;

	va_start(args, format);
	say(format, args, "", "\n");
	va_end(args);
}

void message_text(const char *text)
{
	message("%s", text);
}

void progress(const char *format, ...)
{
	va_list args;

	if (!isatty(STDERR_FILENO))
		return;
	va_start(args, format);
	say(format, args, "", "");
	va_end(args);
	progress_shown = true;
}

void die(const char *format, ...)
{
	va_list args;

	va_start(args, format);
	say(format, args, "", "\n");
	va_end(args);
	exit(wrapper ? EXIT_WRAPPER : EXIT_FAILURE);
}

void die_error(const struct error *error)
{
	die("%s", error->text);
}

void die_errno(const char *format, ...)
{
	const char *cause = error_cause(errno);
	va_list args;

	va_start(args, format);
	say(format, args, cause, "\n");
	va_end(args);
	exit(wrapper ? EXIT_WRAPPER : EXIT_FAILURE);
}

void message_unwritten(const char *name, int code)
{
	message("cannot write to %s: %s", name ?: "standard output",
		code == EBADF ? "it is closed, or open only for reading" : error_cause(code));
}

void die_unwritten(const char *name, int code)
{
	message_unwritten(name, code);
	exit(wrapper ? EXIT_WRAPPER : EXIT_FAILURE);
}

void die_usage(const char *format, ...)
{
	va_list args;

	va_start(args, format);
	say(format, args, "", "\n");
	va_end(args);
	fprintf(stderr, "Try '%s --help'.\n", speaker);
	exit(wrapper ? EXIT_WRAPPER : EXIT_USAGE);
}

void die_out_of_memory_now(void)
{
	char line[sizeof(speaker) + sizeof(": " ERROR_NO_MEMORY "\n")];
	const char *end = stpcpy(stpcpy(line, speaker), ": " ERROR_NO_MEMORY "\n");

	while (write(STDERR_FILENO, line, end - line) < 0 && errno == EINTR)
		continue;
	_exit(EXIT_FAILURE);
}
