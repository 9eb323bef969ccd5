/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Messages on stderr, as "ltt COMMAND: text". The whole text is escaped for a
 * terminal, so users' names and paths may be passed as they are.
 */
#ifndef LTT_MESSAGE_H
#define LTT_MESSAGE_H

#include <stdnoreturn.h>

#define EXIT_USAGE 2
/* ltt's own failure, in a command that otherwise exits as another program did. */
#define EXIT_WRAPPER 125

#define PRINTF_LIKE(index) __attribute__((__format__(__printf__, index, (index) + 1)))

void message_set_command(const char *name);
/* From now on, every die*() exits with EXIT_WRAPPER. */
void message_act_as_wrapper(void);

PRINTF_LIKE(1) void message(const char *format, ...);
/* A line that the next one replaces. Nothing is shown unless stderr is a terminal. */
PRINTF_LIKE(1) void progress(const char *format, ...);
void progress_clear(void);

PRINTF_LIKE(1) noreturn void die(const char *format, ...);
/* Adds ": " and errno's text. */
PRINTF_LIKE(1) noreturn void die_errno(const char *format, ...);
/* Adds a pointer to --help, and exits with EXIT_USAGE. */
PRINTF_LIKE(1) noreturn void die_usage(const char *format, ...);

#endif
