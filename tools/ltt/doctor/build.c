// SPDX-License-Identifier: GPL-2.0
#include "doctor/build.h"

#include <errno.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/alloc.h"
#include "base/error.h"
#include "control/libraries.h"
#include "doctor/file.h"

#define LINKER_CACHE "/etc/ld.so.cache"
#define DEFAULT_FOLDERS "/lib64:/usr/lib64:/lib:/usr/local/lib:/usr/lib"
#define DEPTH_MAX 64

struct search {
	struct build *build;
	const struct linker_variables *variables;
	uint32_t machine;
	struct map names; /* those that have been looked for */
	char *cache;
	size_t cache_size;
};

/* A file whose libraries are being looked for, and the one that needed it. */
struct loader {
	const struct binary *binary;
	const char *origin;
	const struct loader *parent;
	unsigned int depth;
};

/* The lower a trait's bit, the more it says. */
static void add_traits(struct build *build, unsigned int traits, const char *path)
{
	if (traits && (!build->traits || ffs(traits) < ffs(build->traits))) {
		free(build->telling);
		build->telling = xstrdup(path);
	}
	build->traits |= traits;
}

static void add_unread(struct build *build, const char *path, const char *problem)
{
	if (!build->unread)
		build->unread = xasprintf("%s: %s", path, problem);
}

static void take_file(struct search *search, const struct binary *binary, const char *path,
		      const struct loader *parent);

static bool try_path(struct search *search, const struct loader *loader, const char *path)
{
	struct binary binary;
	bool fits = !binary_open(&binary, path, true) && binary.machine == search->machine;

	if (fits)
		take_file(search, &binary, path, loader);
	binary_close(&binary);
	return fits;
}

static char *path_in(const char *folder, const char *origin, const char *name)
{
	static const char *const spellings[] = { "$ORIGIN", "${ORIGIN}" };

	for (size_t i = 0; i < ARRAY_SIZE(spellings); i++) {
		if (!strncmp(folder, spellings[i], strlen(spellings[i])))
			return xasprintf("%s%s/%s", origin, folder + strlen(spellings[i]), name);
	}
	return xasprintf("%s/%s", *folder ? folder : ".", name);
}

static bool try_folders(struct search *search, const struct loader *loader, const char *folders,
			const char *origin, const char *name)
{
	char *list = folders && *folders ? xstrdup(folders) : NULL, *rest = list;
	bool found = false;

	while (rest && !found) {
		char *path = path_in(strsep(&rest, ":"), origin, name);

		found = try_path(search, loader, path);
		free(path);
	}
	free(list);
	return found;
}

/* In each of its formats, the cache ends with the libraries' paths as strings. */
static bool try_cache(struct search *search, const struct loader *loader, const char *name)
{
	for (size_t at = 0; at < search->cache_size; at += strlen(search->cache + at) + 1) {
		const char *path = search->cache + at;

		if (*path == '/' && !strcmp(strrchr(path, '/') + 1, name) &&
		    try_path(search, loader, path))
			return true;
	}
	return false;
}

/* The order is that of ld.so(8). */
static bool find_library(struct search *search, const struct loader *loader, const char *name)
{
	const char *runpath = loader->binary->runpath, *folders = search->variables->library_path;

	if (strchr(name, '/'))
		return try_path(search, loader, name);
	for (const struct loader *each = loader; each && !runpath; each = each->parent) {
		if (try_folders(search, loader, each->binary->rpath, each->origin, name)) {
			search->build->pins_lttng |= !strcmp(name, LTTNG_LIBRARY);
			return true;
		}
	}
	return try_folders(search, loader, folders, loader->origin, name) ||
	       try_folders(search, loader, runpath, loader->origin, name) ||
	       try_cache(search, loader, name) ||
	       try_folders(search, loader, DEFAULT_FOLDERS, loader->origin, name);
}

/* Returns false if it is looked for in vain. That happens only once for each name. */
static bool take_library(struct search *search, const struct loader *loader, const char *name)
{
	bool *seen = map_obtain_string(&search->names, name, sizeof(*seen));

	if (*seen)
		return true;
	*seen = true;
	return loader->depth < DEPTH_MAX && find_library(search, loader, name);
}

/* A program runs without those that are not found. */
static void take_preloads(struct search *search, const struct loader *program)
{
	char *list = xstrdup(search->variables->preload ?: ""), *rest = list;

	while (rest) {
		const char *name = strsep(&rest, ": ");

		if (*name)
			take_library(search, program, name);
	}
	free(list);
}

static void take_file(struct search *search, const struct binary *binary, const char *path,
		      const struct loader *parent)
{
	char *origin = realpath(path, NULL) ?: xstrdup("./");
	const struct loader loader = { binary, origin, parent, parent ? parent->depth + 1 : 0 };

	*strrchr(origin, '/') = '\0';
	add_traits(search->build, binary->traits, path);
	if (!parent)
		take_preloads(search, &loader);
	for (size_t i = 0; i < binary->num_needed; i++) {
		if (!take_library(search, &loader, binary->needed[i]))
			add_unread(search->build, binary->needed[i], "no such library was found");
	}
	/* LTTng's tracepoints open it, and it may be ltt's. */
	if (binary->traits & BUILT_LTTNG)
		take_library(search, &loader, LTTNG_COMPANION);
	free(origin);
}

const char *build_of_file(struct build *build, const char *path,
			  const struct linker_variables *variables)
{
	const struct linker_variables own = { getenv("LD_LIBRARY_PATH"), getenv("LD_PRELOAD") };
	struct search search = { .build = build, .variables = variables ?: &own };
	struct binary binary;
	const char *problem = binary_open(&binary, path, true);

	if (!problem) {
		search.machine = binary.machine;
		search.cache = file_read(&search.cache_size, LINKER_CACHE);
		take_file(&search, &binary, path, NULL);
		map_clear(&search.names);
		free(search.cache);
	}
	binary_close(&binary);
	return problem;
}

/* One line of /proc/PID/maps. */
struct mapping {
	uint64_t start, end, inode;
	const char *path;
};

/*
 * The file may have been replaced since, or be in another mount namespace. Returns NULL if
 * no path leads to it. The first way needs privilege.
 */
static char *reach(pid_t pid, const struct mapping *mapping, struct stat *status)
{
	/* checkpatch-ignore: STATIC_CONST_CHAR_ARRAY (made at run time) */
	char *ways[] = {
		xasprintf("/proc/%d/map_files/%" PRIx64 "-%" PRIx64, pid, mapping->start,
			  mapping->end),
		xasprintf("/proc/%d/exe", pid),
		xasprintf("/proc/%d/root%s", pid, mapping->path),
		xstrdup(mapping->path),
	};
	char *found = NULL;

	for (size_t i = 0; i < ARRAY_SIZE(ways); i++) {
		if (!found && !stat(ways[i], status) && (!i || status->st_ino == mapping->inode))
			found = ways[i];
		else
			free(ways[i]);
	}
	return found;
}

static void take_mapping(struct build *build, pid_t pid, const struct mapping *mapping,
			 bool thorough, struct map *cache)
{
	struct stat status;
	char *way = reach(pid, mapping, &status);
	struct {
		bool known;
		unsigned int traits;
	} * file;

	if (!way) {
		add_unread(build, mapping->path, "only root can reach the file that was loaded");
		return;
	}
	file = map_obtain(cache, (uint64_t[]){ status.st_dev, status.st_ino }, 2 * sizeof(uint64_t),
			  sizeof(*file));
	if (!file->known) {
		struct binary binary;
		const char *problem = binary_open(&binary, way, thorough);

		if (problem)
			add_unread(build, mapping->path, problem);
		file->known = !problem;
		file->traits = binary.traits;
		binary_close(&binary);
	}
	add_traits(build, file->traits, mapping->path);
	free(way);
}

void build_of_process(struct build *build, pid_t pid, bool thorough, struct map *cache)
{
	char *maps = file_read(NULL, "/proc/%d/maps", pid), *rest = maps;

	if (!maps)
		add_unread(build, "its list of mappings", error_cause(errno));
	while (rest) {
		const char *line = strsep(&rest, "\n");
		struct mapping mapping = { .path = strchr(line, '/') };
		char modes[5];

		/* Shared code is what a compiler made while the program ran, and not a library. */
		if (mapping.path &&
		    sscanf(line, "%" SCNx64 "-%" SCNx64 " %4s %*s %*s %" SCNu64, &mapping.start,
			   &mapping.end, modes, &mapping.inode) == 4 &&
		    !strcmp(modes + 2, "xp"))
			take_mapping(build, pid, &mapping, thorough, cache);
	}
	free(maps);
}

static void explain_no_events(struct diagnosis *diagnosis, const struct build *build,
			      const char *name, bool alone)
{
	const bool is_cause = alone && !build->unread;

	diagnosis_add(diagnosis, is_cause ? FINDING_CAUSE : FINDING_NOTE,
		      "%s has no ltt events, and neither have %s%s", name,
		      build->unread ? "the libraries that were read" : "its libraries",
		      is_cause ? "" : ". Tracepoints need a build with -DLTT_USE_KERNEL.");
	if (is_cause)
		diagnosis_add(
			diagnosis, FINDING_CURE,
			"Build its tracepoints with -DLTT_USE_KERNEL. If it has none, 'ltt record --sched' still shows what its threads wait for.");
}

static void explain_lttng(struct diagnosis *diagnosis, const struct build *build)
{
	struct error error = {};
	char *library = libraries_find_lttng(&error);

	if (library && diagnosis->gave_lttng && !build->pins_lttng) {
		diagnosis->met_events = true;
		diagnosis_add(diagnosis, FINDING_GOOD,
			      "%s was built against LTTng-UST, and was given ltt's libraries",
			      build->telling);
		free(library);
		return;
	}
	diagnosis_add(diagnosis, FINDING_CAUSE,
		      "%s is linked to liblttng-ust%s, so its events go to LTTng", build->telling,
		      build->pins_lttng ? " by an RPATH" : " or opens it");
	if (!library)
		diagnosis_add(diagnosis, FINDING_CURE,
			      "'ltt record --lttng' would take them, but %s", error.text);
	else if (build->pins_lttng)
		diagnosis_add(diagnosis, FINDING_CURE,
			      "Run it with 'ltt record --lttng -- env LD_PRELOAD=%s PROGRAM'.",
			      library);
	else
		diagnosis_add(
			diagnosis, FINDING_CURE,
			"Run it with 'ltt record --lttng -- PROGRAM'. A service needs LD_LIBRARY_PATH=%s and a restart.",
			dirname(library));
	free(library);
}

void build_explain(struct diagnosis *diagnosis, const struct build *build, const char *name,
		   bool alone)
{
	diagnosis->met_events |= build_can_write(build);
	if (build->traits & BUILT_SITES) {
		diagnosis_add(diagnosis, FINDING_GOOD, "%s was built with the kernel back end",
			      build->telling);
	} else if (build->traits & BUILT_LIBRARY) {
		diagnosis_add(diagnosis, FINDING_GOOD,
			      "%s has ltt's library, with which it can define events as it runs",
			      build->telling);
	} else if (build->traits == BUILT_USDT) {
		diagnosis_add(diagnosis, FINDING_CAUSE,
			      "%s was built with the USDT back end, and not the kernel's",
			      build->telling);
		diagnosis_add(diagnosis, FINDING_CURE,
			      "Build it with -DLTT_USE_KERNEL too, and link it with -lltt-user.");
	} else if (build->traits & BUILT_LTTNG) {
		explain_lttng(diagnosis, build);
	} else if (build->traits) {
		diagnosis_add(diagnosis, FINDING_CAUSE,
			      "%s was built against another LTTng-UST than " LTTNG_LIBRARY
			      " (release 2.13 and later), and ltt does not know its ABI",
			      build->telling);
		diagnosis_add(diagnosis, FINDING_CURE,
			      "Build it with the flags of 'pkg-config --cflags --libs ltt-lttng'.");
	} else {
		explain_no_events(diagnosis, build, name, alone);
	}
	if (build->unread && !build_can_write(build))
		diagnosis_add(diagnosis, FINDING_UNKNOWN, "%s", build->unread);
}

void build_free(struct build *build)
{
	free(build->telling);
	free(build->unread);
	*build = (struct build){};
}
