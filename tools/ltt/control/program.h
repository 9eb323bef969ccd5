/* SPDX-License-Identifier: GPL-2.0 */
/* The file that a command's name stands for. */
#ifndef LTT_PROGRAM_H
#define LTT_PROGRAM_H

#include <stdbool.h>

enum program_symbol {
	SYMBOL_UNKNOWN, /* the file has no table that can be read */
	SYMBOL_ABSENT,
	SYMBOL_IMPORTED,
	SYMBOL_EXPORTED,
};

/* The file that execvp() would run, for the caller to free, or NULL. */
char *program_find(const char *name);
/* Whether it would run with more privilege than we have: set-ID, or by file capabilities. */
bool program_gains_privilege(const char *path);
/* What the dynamic symbols say of @name. The file must be of our own class and byte order. */
enum program_symbol program_look_up(const char *path, const char *name);

#endif
