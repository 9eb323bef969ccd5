/* SPDX-License-Identifier: GPL-2.0 */
/*
 * How an engine tells a command what went wrong. A function that takes a struct
 * error returns false, NULL or -1 when it fails, and leaves the reason there.
 */
#ifndef LTT_ERROR_H
#define LTT_ERROR_H

#include <stdbool.h>

#include "base/compiler.h"

#define ERROR_MAX 2048
#define ERROR_NO_MEMORY "out of memory. 'ulimit -v' shows whether there is a limit."

/**
 * struct error - a failure, and the way to report what is short of one
 * @text: why the last call failed, with the cure if there is one
 * @incomplete: error_skip() was called
 * @note: gets the text of error_note() and error_skip(); may be NULL
 */
struct error {
	char text[ERROR_MAX];
	bool incomplete;
	void (*note)(const char *text);
};

/* These two return false. The second adds ": " and the words for errno. */
PRINTF_LIKE(2) bool error_set(struct error *error, const char *format, ...);
PRINTF_LIKE(2) bool error_set_errno(struct error *error, const char *format, ...);

/* Something that the user should know, though nothing has failed. */
PRINTF_LIKE(2) void error_note(struct error *error, const char *format, ...);
/* Part of the input is being left out, and the work goes on with the rest. */
PRINTF_LIKE(2) void error_skip(struct error *error, const char *format, ...);

/* Whether an errno value says that we ran out of descriptors or memory, and nothing of a file. */
bool error_is_of_limit(int code);
/* strerror(), but it also names the limit that has been reached, if there is one. */
const char *error_cause(int code);

#endif
