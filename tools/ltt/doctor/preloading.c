// SPDX-License-Identifier: GPL-2.0
#include "doctor/preloading.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "control/program.h"
#include "doctor/binary.h"

/* The dynamic linker prefers the executable's own to any library's. */
static const struct {
	const char *symbol, *missed;
} hooks[NUM_PRELOADS] = {
	[PRELOAD_MALLOC] = { "malloc", "allocations" },
	[PRELOAD_MUTEX] = { "pthread_mutex_lock", "waits" },
	[PRELOAD_FUNCTIONS] = { "__cyg_profile_func_enter", "calls" },
};

/* glibc's is libc.so.6, and musl's is libc.so or libc.musl-ARCH.so.1. */
static const char *c_library(const struct binary *binary)
{
	for (size_t i = 0; i < binary->num_needed; i++) {
		if (!strncmp(binary->needed[i], "libc.", strlen("libc.")))
			return binary->needed[i];
	}
	return NULL;
}

static void examine_hook(const char *name, const char *path, enum preload preload,
			 struct error *error)
{
	const enum program_symbol symbol = program_look_up(path, hooks[preload].symbol);

	if (symbol == SYMBOL_EXPORTED)
		error_note(
			error,
			"%s defines %s itself, where no library can take its place, so --with %s cannot see its %s",
			name, hooks[preload].symbol, preload_names[preload], hooks[preload].missed);
	else if (symbol == SYMBOL_ABSENT && preload == PRELOAD_FUNCTIONS)
		error_note(
			error,
			"%s was not built with -finstrument-functions, so --with functions sees only such libraries and descendants as were",
			name);
}

/* It needs no library either, but loads the program that it is given. */
static bool is_dynamic_linker(const char *path)
{
	return program_look_up(path, "_r_debug") == SYMBOL_EXPORTED;
}

static bool examine_binary(const char *name, const char *path, const struct binary *program,
			   const struct binary *library, unsigned int preloads, struct error *error)
{
	const char *theirs = c_library(program), *ours = c_library(library);

	/* Nothing complains here, and the program may start others. */
	if (!program->num_needed) {
		if (program->machine != library->machine || !is_dynamic_linker(path))
			error_note(
				error,
				"%s is linked statically, so --with sees nothing of it, but only of the programs that it starts. Link it dynamically.",
				name);
		return true;
	}
	if (program->machine != library->machine) {
		error_note(
			error,
			"%s is for another machine or word size than ltt's libraries, so it runs without --with. Use an ltt that was built as it was.",
			name);
		return false;
	}
	if (theirs && ours && strcmp(theirs, ours)) {
		error_note(
			error,
			"%s uses another C library (%s) than ltt's libraries (%s), so it runs without --with. Use an ltt that was built as it was.",
			name, theirs, ours);
		return false;
	}
	for (int preload = 0; preload < NUM_PRELOADS; preload++) {
		if (preloads & 1 << preload)
			examine_hook(name, path, preload, error);
	}
	return true;
}

/* Nothing is known of a script, and exec will tell of a file that is missing. */
bool preloading_examine(const char *name, unsigned int preloads, const char *library,
			struct error *error)
{
	struct binary theirs = {}, ours = {};
	char *path = program_find(name);
	const bool is_binary = path && !binary_open(&theirs, path, false);
	bool fits = true;

	/* Such a file may be one that we can run and not read. A script's mode means nothing. */
	if (path && (is_binary || access(path, R_OK)) && program_gains_privilege(path)) {
		error_note(
			error,
			"%s is setuid or setgid, or has file capabilities, so the dynamic linker preloads nothing, and it runs without --with. Run a plain copy of it, as a user who has the rights that it needs.",
			name);
		fits = false;
	} else if (is_binary && !binary_open(&ours, library, false)) {
		fits = examine_binary(name, path, &theirs, &ours, preloads, error);
	}
	binary_close(&ours);
	binary_close(&theirs);
	free(path);
	return fits;
}
