// SPDX-License-Identifier: GPL-2.0
#include "control/unit.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/outbuf.h"
#include "base/text.h"

/* As sd_booted(3) has it. */
#define SYSTEMD_RUNS "/run/systemd/system"
#define ROOT_SLICE "-.slice"

static bool has_suffix(const char *name, const char *const *suffixes)
{
	while (*suffixes && !text_stem(name, *suffixes))
		suffixes++;
	return *suffixes;
}

static bool runs_processes(const char *name)
{
	return has_suffix(name, (const char *const[]){ ".service", ".scope", ".slice", ".socket",
						       ".mount", ".swap", NULL });
}

static bool runs_nothing(const char *name)
{
	return has_suffix(name, (const char *const[]){ ".timer", ".path", ".target", ".device",
						       ".automount", NULL });
}

/* Returns 0 or an errno value. Both of systemctl's outputs go to @out. */
static int spawn_show(pid_t *child, const char *name, int out)
{
	const char *const argv[] = { "systemctl", "--no-pager", "show", "--", name, NULL };
	posix_spawn_file_actions_t actions;
	int err;

	if (posix_spawn_file_actions_init(&actions) ||
	    posix_spawn_file_actions_adddup2(&actions, out, STDOUT_FILENO) ||
	    posix_spawn_file_actions_adddup2(&actions, out, STDERR_FILENO))
		die_out_of_memory();
	err = posix_spawnp(child, *argv, &actions, NULL, (char *const *)argv, environ);
	posix_spawn_file_actions_destroy(&actions);
	return err;
}

static void read_lines(struct unit *unit, int fd)
{
	struct outbuf text = {};

	put_file(&text, fd);
	unit->size = outbuf_size(&text);
	unit->lines = outbuf_take(&text);
	for (size_t i = 0; i < unit->size; i++) {
		if (unit->lines[i] == '\n')
			unit->lines[i] = '\0';
	}
}

/* With no @name, the properties are systemd's own. */
static bool ask_systemctl(struct unit *unit, const char *name, struct error *error)
{
	int ends[2], err;
	pid_t child;

	*unit = (struct unit){};
	if (pipe2(ends, O_CLOEXEC))
		return error_set_errno(error, "cannot make a pipe");
	err = spawn_show(&child, name, ends[1]);
	close(ends[1]);
	read_lines(unit, ends[0]);
	close(ends[0]);
	/* The status is lost if we were started with SIGCHLD ignored, so the output decides. */
	if (!err)
		TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
	if (*unit_get(unit, name ? "Id" : "Version"))
		return true;

	if (err)
		error_set(error, "cannot run systemctl: %s", error_cause(err));
	else
		error_set(error, "'systemctl show%s%s' failed: %s", name ? " " : "", name ?: "",
			  *unit->lines ? unit->lines : "it printed nothing");
	unit_close(unit);
	return false;
}

static bool check_name(const char *name, struct error *error)
{
	const char *at = strchr(name, '@');

	if (!*name || strpbrk(name, "*?[/"))
		return error_set(
			error,
			"'%s' is not the name of one unit, such as web.service. 'systemctl list-units --all' shows the names.",
			name);
	if (at && (!at[1] || at + 1 == strrchr(name, '.')) &&
	    (!at[1] || runs_processes(name) || runs_nothing(name)))
		return error_set(
			error,
			"%s is a template. Name an instance, as in %.*sNAME, or the slice that holds them all, which 'systemctl show -p Slice %.*sNAME' gives.",
			name, (int)(at + 1 - name), name, (int)(at + 1 - name), name);
	if (access(SYSTEMD_RUNS, F_OK))
		return error_set(
			error,
			"there is no unit %s, since systemd does not run here (there is no " SYSTEMD_RUNS
			"). Name a process or a cgroup instead.",
			name);
	return true;
}

static bool check_unit(const struct unit *unit, struct error *error)
{
	const char *id = unit_get(unit, "Id"), *state = unit_get(unit, "LoadState");
	const char *triggers = unit_get(unit, "Triggers");

	/* A unit goes on running when its file is removed or masked. */
	if (*unit_get(unit, "ControlGroup"))
		return true;
	if (!strcmp(state, "not-found"))
		return error_set(
			error,
			"the system's systemd has no unit %s. 'systemctl list-unit-files' shows the names. For a user's own unit, name its process or its cgroup.",
			id);
	if (strcmp(state, "loaded"))
		return error_set(error,
				 "%s cannot run: its state is '%s'. 'systemctl status' says why.",
				 id, state);
	if (!runs_processes(id))
		return error_set(error, "%s has no processes of its own. Name %s.", id,
				 *triggers ? triggers : "a service, a scope or a slice");
	return true;
}

bool unit_open(struct unit *unit, const char *name, struct error *error)
{
	char *full;
	bool shown;

	if (!check_name(name, error))
		return false;
	/* systemctl would add the suffix too, but it takes a bare number for a job. */
	full = xasprintf("%s%s", name,
			 runs_processes(name) || runs_nothing(name) ? "" : ".service");
	shown = ask_systemctl(unit, full, error);
	free(full);
	if (shown && check_unit(unit, error))
		return true;
	unit_close(unit);
	return false;
}

void unit_close(struct unit *unit)
{
	free(unit->lines);
	*unit = (struct unit){};
}

const char *unit_next(const struct unit *unit, const char *key, const char *previous)
{
	const char *line = previous ? previous + strlen(previous) + 1 : unit->lines;
	size_t length = strlen(key);

	for (; line && line < unit->lines + unit->size; line += strlen(line) + 1) {
		if (!strncmp(line, key, length) && line[length] == '=')
			return line + length + 1;
	}
	return NULL;
}

const char *unit_get(const struct unit *unit, const char *key)
{
	return unit_next(unit, key, NULL) ?: "";
}

/*
 * systemd puts an underscore before a name that could be one of a cgroup's own files. It
 * compares the controllers with all before the last dot, and from version 254 the first.
 */
static bool needs_escape(const char *name, int version)
{
	static const char *const controllers[] = {
		"cpu",
		"cpuacct",
		"cpuset",
		"io",
		"blkio",
		"memory",
		"devices",
		"pids",
		"bpf-firewall",
		"bpf-devices",
		"bpf-foreign",
		"bpf-socket-bind",
		"bpf-restrict-network-interfaces",
	};
	const char *dot = version < 254 ? strrchr(name, '.') : strchr(name, '.');

	if (*name == '_' || *name == '.' || !strncmp(name, "cgroup.", strlen("cgroup.")))
		return true;
	for (size_t i = 0; i < ARRAY_SIZE(controllers); i++) {
		size_t length = strlen(controllers[i]);

		if (!strncmp(name, controllers[i], length) && name + length == dot)
			return true;
	}
	return false;
}

static void put_cgroup(struct outbuf *path, const char *name, int version)
{
	put_format(path, "/%s%s", needs_escape(name, version) ? "_" : "", name);
}

/* The slice a-b.slice is inside a.slice. */
static void put_slices(struct outbuf *path, const char *slice, int version)
{
	if (!*slice || !strcmp(slice, ROOT_SLICE))
		return;
	for (const char *dash = slice; (dash = strchr(dash, '-')); dash++) {
		char *outer = xasprintf("%.*s.slice", (int)(dash - slice), slice);

		put_cgroup(path, outer, version);
		free(outer);
	}
	put_cgroup(path, slice, version);
}

static char *future_cgroup(const struct unit *unit, struct error *error)
{
	struct outbuf path = {};
	struct unit manager;
	const char *text;
	int version;

	if (!ask_systemctl(&manager, NULL, error))
		return NULL;
	text = unit_get(&manager, "Version");
	version = atoi(text + strcspn(text, "0123456789"));
	/* In a container, systemd's tree may begin below the root. */
	text = unit_get(&manager, "ControlGroup");
	put_string(&path, strcmp(text, "/") ? text : "");
	put_slices(&path, unit_get(unit, "Slice"), version);
	put_cgroup(&path, unit_get(unit, "Id"), version);
	unit_close(&manager);
	return outbuf_take(&path);
}

char *unit_cgroup(const char *name, struct error *error)
{
	struct unit unit;
	const char *present;
	char *path;

	if (!unit_open(&unit, name, error))
		return NULL;
	present = unit_get(&unit, "ControlGroup");
	path = *present ? xstrdup(present) : future_cgroup(&unit, error);
	unit_close(&unit);
	return path;
}
