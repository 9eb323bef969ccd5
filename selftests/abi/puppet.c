// SPDX-License-Identifier: GPL-2.0
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>

#include "calls.h"
#include "must.h"
#include "puppet.h"
#include "system.h"

#define RESUME_FLAG "--puppet"

/* An exec moves the code, so @action is a distance from serve(). 0 means exec. */
struct order {
	intptr_t action;
	long arg;
	char program[64];
};

static struct typed facility;

static __attribute__((noreturn)) void serve(int socket)
{
	struct order order;
	long result = 0;

	while (write(socket, &result, sizeof(result)) > 0 &&
	       read(socket, &order, sizeof(order)) > 0) {
		char number[16];

		if (order.action) {
			result = ((puppet_action *)((intptr_t)serve + order.action))(order.arg);
			continue;
		}
		sprintf(number, "%d", dup(socket));
		execl(order.program, "puppet", RESUME_FLAG, number, NULL);
		must_fail(__FILE__, __LINE__, order.program);
	}
	_exit(0);
}

static long await(struct puppet puppet)
{
	long result;

	must_eq(sizeof(result), read(puppet.socket, &result, sizeof(result)));
	return result;
}

/* The child keeps none of the caller's descriptors, so it keeps no trace running. */
struct puppet puppet_start(void)
{
	struct puppet puppet;
	int ends[2];

	must(!socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends));
	puppet = (struct puppet){ spawn(), ends[0] };
	if (!puppet.pid) {
		close_device();
		must(dup2(ends[1], STDIN_FILENO) == STDIN_FILENO);
		closefrom(STDERR_FILENO + 1);
		serve(STDIN_FILENO);
	}
	close(ends[1]);
	await(puppet);
	return puppet;
}

struct puppet puppet_start_as(uid_t uid)
{
	struct puppet puppet = puppet_start();

	puppet_do(puppet, act_become, uid);
	return puppet;
}

static long give(struct puppet puppet, const struct order *order)
{
	must_eq(sizeof(*order), write(puppet.socket, order, sizeof(*order)));
	return await(puppet);
}

long puppet_do(struct puppet puppet, puppet_action *action, long arg)
{
	return give(puppet, &(struct order){ (intptr_t)action - (intptr_t)serve, arg, "" });
}

/* @program is this one, or a copy of it. */
void puppet_exec(struct puppet puppet, const char *program)
{
	struct order order = {};

	strcpy(order.program, program);
	give(puppet, &order);
}

void puppet_end(struct puppet puppet)
{
	must(!shutdown(puppet.socket, SHUT_RDWR) && !close(puppet.socket));
	must_eq(0, wait_for(puppet.pid));
}

void puppet_resume_after_exec(int argc, char **argv)
{
	if (argc == 3 && !strcmp(argv[1], RESUME_FLAG))
		serve(atoi(argv[2]));
}

long act_become(long uid)
{
	become(uid);
	return 0;
}

/* Returns the id. */
long act_hold(long unused)
{
	(void)unused;
	if (!facility.id)
		facility = hold_typed("puppet", "event");
	return facility.id;
}

long act_write(long number)
{
	return write_number(act_hold(0), number);
}

long act_is_enabled(long unused)
{
	act_hold(unused);
	return !!facility.enable[0];
}

long act_set_dumpable(long dumpable)
{
	return prctl(PR_SET_DUMPABLE, dumpable);
}

/* Returns the child's pid. */
long act_write_from_child(long number)
{
	pid_t child = spawn();

	if (!child)
		leave(act_write(number));
	must_eq(0, wait_for(child));
	return child;
}
