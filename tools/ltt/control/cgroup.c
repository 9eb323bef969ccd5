// SPDX-License-Identifier: GPL-2.0
#include "control/cgroup.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/compiler.h"
#include "base/outbuf.h"

#define MOUNT_POINT "/sys/fs/cgroup/"
#define OPEN_FLAGS (O_RDONLY | O_DIRECTORY | O_CLOEXEC)

/* Where one way to read a path leads. */
struct place {
	int fd; /* the last folder that exists, or -1 */
	char *below; /* the names after it, or NULL */
	const char *cause; /* why it is of no use, or NULL */
};

static void descend(struct place *place, const char *name, struct outbuf *below)
{
	int fd;

	if (!outbuf_size(below)) {
		fd = openat(place->fd, name, OPEN_FLAGS);
		if (fd >= 0) {
			close(place->fd);
			place->fd = fd;
			return;
		}
		if (errno != ENOENT)
			place->cause = errno == EACCES ? "you may not open it" : strerror(errno);
	}
	if (!strcmp(name, ".."))
		place->cause = "there is no such folder";
	else if (strcmp(name, "."))
		put_format(below, "%s%s", outbuf_size(below) ? "/" : "", name);
}

static struct place follow(const char *from, const char *path)
{
	struct place place = { .fd = open(from, OPEN_FLAGS) };
	char *names = xstrdup(path), *rest = names, *name;
	struct outbuf below = {};
	struct statfs fs;

	while (place.fd >= 0 && !place.cause && (name = strtok_r(rest, "/", &rest)))
		descend(&place, name, &below);
	if (!place.cause && (fstatfs(place.fd, &fs) || fs.f_type != CGROUP2_SUPER_MAGIC))
		place.cause = "it is not in a cgroup v2 file system";
	if (outbuf_size(&below))
		place.below = outbuf_take(&below);
	free(names);
	return place;
}

/* Is @place a likelier meaning than @other? What exists is, and then what can be used. */
static bool is_likelier(const struct place *place, const struct place *other)
{
	if (place->fd < 0 || other->fd < 0)
		return place->fd >= 0;
	if (!place->below != !other->below)
		return !place->below;
	return !place->cause && other->cause;
}

static void forget(struct place *place)
{
	if (place->fd >= 0)
		close(place->fd);
	free(place->below);
}

int cgroup_open(const char *path, char **below, struct error *error)
{
	const char *const roots[] = { *path == '/' ? "/" : ".", MOUNT_POINT,
				      MOUNT_POINT "unified" };
	const bool is_folder = !strncmp(path, MOUNT_POINT, strlen(MOUNT_POINT));
	struct place best = { .fd = -1, .cause = "there is no such folder" };

	for (size_t i = 0; *path && i < (is_folder ? 1 : ARRAY_SIZE(roots)); i++) {
		struct place place = follow(roots[i], path);

		if (is_likelier(&place, &best)) {
			forget(&best);
			best = place;
		} else {
			forget(&place);
		}
	}
	if (best.cause) {
		error_set(
			error,
			"cannot trace the cgroup '%s': %s. Name a folder under /sys/fs/cgroup, or the path in /proc/PID/cgroup.",
			path, best.cause);
		forget(&best);
		return -1;
	}
	*below = best.below;
	return best.fd;
}
