/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Messages on stderr, as "ltt COMMAND: text". The whole text is escaped for a
 * terminal, so users' names and paths may be passed as they are. Only commands
 * use this header; engines report through base/error.h.
 */
#ifndef LTT_MESSAGE_H
#define LTT_MESSAGE_H

#include <stdnoreturn.h>

#include "base/error.h"

#define EXIT_USAGE 2
/* ltt's own failure, in a command that otherwise exits as another program did. */
#define EXIT_WRAPPER 125

/* The start of a command's struct error, whose notes become messages. */
#define ERROR_INIT                   \
	{                            \
		.note = message_text \
	}

void message_set_command(const char *name);
/* From now on, every die*() exits with EXIT_WRAPPER. */
void message_act_as_wrapper(void);

PRINTF_LIKE(1) void message(const char *format, ...);
void message_text(const char *text);
/* A line that the next one replaces. Nothing is shown unless stderr is a terminal. */
PRINTF_LIKE(1) void progress(const char *format, ...);
void progress_clear(void);

PRINTF_LIKE(1) noreturn void die(const char *format, ...);
noreturn void die_error(const struct error *error);
/* Adds ": " and errno's text. */
PRINTF_LIKE(1) noreturn void die_errno(const char *format, ...);
/* Output to the file @name, or to standard output if that is NULL, failed with the errno @code. */
void message_unwritten(const char *name, int code);
noreturn void die_unwritten(const char *name, int code);
/* Adds a pointer to --help, and exits with EXIT_USAGE. */
PRINTF_LIKE(1) noreturn void die_usage(const char *format, ...);

/* Says that memory has run out, and exits. A signal handler may call it. */
noreturn void die_out_of_memory_now(void);

#endif
