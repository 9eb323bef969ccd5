/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_CGROUP_PATH_H
#define _LTT_CGROUP_PATH_H

#include <linux/types.h>

struct cgroup;
struct task_struct;

/**
 * struct ltt_cgroup_path - a place in the cgroup tree, where there may be none yet; constant
 * @base: a reference, which keeps its name and its ancestors after it is removed
 * @below: the way on from there, as in struct ltt_start_args_ext; or NULL
 * @length: of @below
 * @by_name: a later cgroup at the path of @base stands for it
 * @level: how far the place is from the root
 */
struct ltt_cgroup_path {
	struct cgroup *base;
	char *below;
	u16 length;
	bool by_name;
	int level;
};

int ltt_cgroup_path_init(struct ltt_cgroup_path *path, int fd, const char __user *below);
int ltt_cgroup_path_copy(struct ltt_cgroup_path *path, const struct ltt_cgroup_path *from);
void ltt_cgroup_path_destroy(struct ltt_cgroup_path *path);
int ltt_cgroup_path_to_user(const struct ltt_cgroup_path *path, char __user *to, size_t size);

/* The caller is in an RCU read section. */
bool ltt_cgroup_path_has(const struct ltt_cgroup_path *path, struct task_struct *task);

/* Users know a cgroup by its inode number. Where that has 32 bits, @id has a generation above. */
static inline u64 ltt_cgroup_ino(u64 id)
{
	return (ino_t)id;
}

#endif /* _LTT_CGROUP_PATH_H */
