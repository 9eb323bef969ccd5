// SPDX-License-Identifier: GPL-2.0
#include "control/libraries.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/alloc.h"

/* The way from our own folder to LIBDIR. This one fits the build tree and most installations. */
#ifndef LTT_LIBDIR
#define LTT_LIBDIR "../lib"
#endif

#define SELF "/proc/self/exe"

const char *const preload_names[NUM_PRELOADS] = { "malloc", "mutex", "functions" };

static void cut_last_name(char *path)
{
	*(strrchr(path, '/') ?: path) = '\0';
}

/* @need is what ltt must be built with to have the file @name, or NULL. */
static char *find(const char *name, const char *need, struct error *error)
{
	char *folder = realpath(SELF, NULL), *path;
	const char *way = LTT_LIBDIR "/";

	if (!folder) {
		error_set_errno(error, "ltt finds its libraries by " SELF ", and cannot read that");
		return NULL;
	}
	cut_last_name(folder);
	for (; !strncmp(way, "../", 3); way += 3)
		cut_last_name(folder);
	path = xasprintf("%s/%sltt/%s", folder, way, name);
	free(folder);
	if (!access(path, R_OK))
		return path;

	folder = xstrdup(path);
	folder[strlen(path) - strlen(name)] = '\0';
	if (errno != ENOENT)
		error_set_errno(error, "cannot read %s", path);
	else if (need && !access(folder, F_OK))
		error_set(
			error,
			"there is no %s, since ltt was built without %s. Install that, and build ltt again.",
			path, need);
	else
		error_set(
			error,
			"there is no %s. 'make install' puts ltt's libraries there, and a copy of the command alone lacks them.",
			path);
	free(folder);
	free(path);
	return NULL;
}

char *libraries_find_preload(enum preload preload, bool lttng, struct error *error)
{
	const bool is_functions = preload == PRELOAD_FUNCTIONS;
	char *name = xasprintf("libltt-%s%s.so", preload_names[preload],
			       lttng && !is_functions ? "-lttng" : "");
	char *path = find(name, is_functions ? "libelf (Debian's libelf-dev)" : NULL, error);

	free(name);
	return path;
}

/* An empty entry would stand for the current folder, so none is made. */
static void prepend(struct environment *environment, const char *variable, const char *entry)
{
	const size_t length = strlen(variable);
	const char *rest = getenv(variable) ?: "";

	for (size_t i = 0; i < environment->count; i++) {
		const char *setting = environment->settings[i];

		if (!strncmp(setting, variable, length) && setting[length] == '=')
			rest = setting + length + 1;
	}
	APPEND(environment->settings, environment->count,
	       xasprintf("%s=%s%s%s", variable, entry, *rest ? ":" : "", rest));
}

static bool add_folder_of(struct environment *environment, const char *path, struct error *error)
{
	const char *separator = strpbrk(path, ":;");
	char *folder;

	if (separator)
		return error_set(
			error,
			"the dynamic linker cannot be given %s, which has a '%c' in it. Install ltt in another folder.",
			path, *separator);
	folder = xstrdup(path);
	cut_last_name(folder);
	prepend(environment, "LD_LIBRARY_PATH", folder);
	free(folder);
	return true;
}

bool libraries_add_preload(struct environment *environment, const char *path, struct error *error)
{
	/* A space ends an entry of LD_PRELOAD, but none of LD_LIBRARY_PATH. */
	if (strpbrk(path, " :")) {
		if (!add_folder_of(environment, path, error))
			return false;
		path = strrchr(path, '/') + 1;
	}
	prepend(environment, "LD_PRELOAD", path);
	return true;
}

char *libraries_find_lttng(struct error *error)
{
	return find("lttng/liblttng-ust.so.1", "LTTng-UST's headers (Debian's liblttng-ust-dev)",
		    error);
}

void libraries_allow_sanitizer(struct environment *environment)
{
	prepend(environment, "ASAN_OPTIONS", "verify_asan_link_order=0");
}

bool libraries_add_lttng(struct environment *environment, struct error *error)
{
	char *path = libraries_find_lttng(error);
	const bool added = path && add_folder_of(environment, path, error);

	free(path);
	return added;
}

/* Of two settings of one variable, the later holds. */
void environment_apply(const struct environment *environment)
{
	for (size_t i = 0; i < environment->count; i++) {
		if (putenv(environment->settings[i]))
			die_out_of_memory();
	}
}

void environment_free(struct environment *environment)
{
	for (size_t i = 0; i < environment->count; i++)
		free(environment->settings[i]);
	free(environment->settings);
	*environment = (struct environment){};
}
