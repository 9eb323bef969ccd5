/* SPDX-License-Identifier: GPL-2.0 */
/* The machine around the tests. All of these exit if they fail. */
#ifndef ABI_SYSTEM_H
#define ABI_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

#include "pin.h"

#define DEBUGFS "/sys/kernel/debug/ltt"
#define PARAMETERS "/sys/module/ltt/parameters"
#define GONE (-1)
#define ALICE 4001
#define BOB 4002
#define CAROL 4003

uint64_t now_ns(void);
void set_cpu_online(unsigned int cpu, bool online);

/* The text lasts until the next call. */
const char *read_text(const char *path);
void write_text(const char *path, const char *format, ...) __attribute__((format(printf, 2, 3)));
long read_number(const char *path, const char *after);

const char *facility_line(uint32_t id);
int facility_refs(uint32_t id);
bool facility_is_listed(const char *name);

pid_t spawn(void);
void leave(bool failed) __attribute__((noreturn));
int wait_for(pid_t pid);
bool reap_children(void);
char process_state(pid_t pid);
void become(uid_t uid);
const char *copy_self(const char *path, uid_t owner, mode_t mode);
void *shared_memory(size_t size);
void *bad_address(void);

void use_private_tmp(void);
int make_cgroup(const char *name);
void limit_cgroup(const char *name, unsigned int memory_kb);
void move_to_cgroup(const char *name, pid_t pid);
void set_frozen(const char *name, bool frozen);
void remove_cgroup(const char *name);

bool has_freezer(void);
void mount_freezer(void);
bool freeze(const char *name);
void thaw(const char *name);

int unload_module(void);
int load_module(const char *parameters);

#endif
