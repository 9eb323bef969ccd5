/* SPDX-License-Identifier: GPL-2.0 */
/* Text that traced programs chose, made safe to show. It may hold any bytes. */
#ifndef LTT_TEXT_H
#define LTT_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Room for @size bytes once escaped, and a NUL. */
#define TEXT_ESCAPED_MAX(size) (6 * (size) + 1)

/*
 * These three return the end of what they wrote to @out, and add neither quotes
 * nor a NUL. Printable UTF-8 passes as it is.
 */

/* Controls, changes of direction and bytes that are not UTF-8 become \n, \t, \r or \xNN. */
char *text_escape_terminal(char *out, const char *text, size_t size);
/* The same for use between double quotes: \ and " get a backslash. */
char *text_escape_quoted(char *out, const char *text, size_t size);
/* For the inside of a JSON string. A byte that is not UTF-8 becomes U+FFFD. */
char *text_escape_json(char *out, const char *text, size_t size);

/* Whether @byte is in a character of UTF-8, and not its first. */
static inline bool text_is_continuation(char byte)
{
	return (byte & 0xc0) == 0x80;
}

/* The number of characters in escaped text. */
size_t text_width(const char *text, size_t size);

/* The length of @text without @suffix, or 0 if it does not end so or has no more than that. */
size_t text_stem(const char *text, const char *suffix);

/* The index of the choice that @word is, in any letter case, or -1. */
int text_choose(const char *word, const char *const *choices, size_t count);

struct short_text {
	char text[32];
};

/* "812 B", "1.5 MiB" */
struct short_text text_size(uint64_t bytes);
/* "1,000,000" */
struct short_text text_count(uint64_t count);

static inline const char *text_plural(uint64_t count)
{
	return count == 1 ? "" : "s";
}

#endif
