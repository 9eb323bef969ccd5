/* SPDX-License-Identifier: GPL-2.0 */
/* A child process that runs functions when it is told to, so that tests need not race. */
#ifndef ABI_PUPPET_H
#define ABI_PUPPET_H

#include <sys/types.h>

struct puppet {
	pid_t pid;
	int socket;
};

typedef long puppet_action(long arg);

struct puppet puppet_start(void);
struct puppet puppet_start_as(uid_t uid);
long puppet_do(struct puppet puppet, puppet_action *action, long arg);
void puppet_exec(struct puppet puppet, const char *program);
void puppet_end(struct puppet puppet);
void puppet_resume_after_exec(int argc, char **argv);

/* Actions. Those that write use the typed facility "puppet", and register it if need be. */
long act_become(long uid);
long act_hold(long unused);
long act_write(long number);
long act_is_enabled(long unused);
long act_set_dumpable(long dumpable);
long act_write_from_child(long number);

#endif
