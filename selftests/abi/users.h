/* SPDX-License-Identifier: GPL-2.0 */
/* The fixture "users": Alice and Bob, who start traces when they are told to. */
#ifndef ABI_USERS_H
#define ABI_USERS_H

#include <linux/capability.h>
#include <sys/syscall.h>

#include "harness.h"

/* The settings for act_start(), in memory that the puppets share. */
static struct ltt_start_args *settings;

static const char *const quotas[] = {
	PARAMETERS "/user_facilities", PARAMETERS "/user_facility_kb", PARAMETERS "/user_traces",
	PARAMETERS "/user_buffer_kb",  PARAMETERS "/user_ids",	       PARAMETERS "/reserved_ids",
};

FIXTURE(users)
{
	struct puppet alice, bob;
	long quotas[ARRAY_SIZE(quotas)];
};

FIXTURE_SETUP(users)
{
	use_private_tmp();
	settings = shared_memory(sizeof(*settings));
	self->alice = puppet_start_as(ALICE);
	self->bob = puppet_start_as(BOB);
	for (size_t i = 0; i < ARRAY_SIZE(quotas); i++)
		self->quotas[i] = read_number(quotas[i], "");
}

FIXTURE_TEARDOWN(users)
{
	for (size_t i = 0; i < ARRAY_SIZE(quotas); i++)
		write_text(quotas[i], "%ld", self->quotas[i]);
	puppet_end(self->alice);
	puppet_end(self->bob);
}

static long act_start(long unused)
{
	(void)unused;
	return call_start(settings);
}

/* Returns the descriptor in @recorder, or an error. */
static inline int start_by(struct puppet recorder, enum ltt_scope_type scope, uint32_t target)
{
	*settings = make_start(scope, target);
	return puppet_do(recorder, act_start, 0);
}

static inline long act_drop_capabilities(long unused)
{
	struct __user_cap_header_struct header = { _LINUX_CAPABILITY_VERSION_3, unused };
	struct __user_cap_data_struct none[2] = {};

	return syscall(SYS_capset, &header, none);
}

static long act_keep_capability(long capability)
{
	struct __user_cap_header_struct header = { _LINUX_CAPABILITY_VERSION_3, 0 };
	struct __user_cap_data_struct data[2] = {};

	prctl(PR_SET_KEEPCAPS, 1);
	become(ALICE);
	data[CAP_TO_INDEX(capability)].permitted = CAP_TO_MASK(capability);
	data[CAP_TO_INDEX(capability)].effective = CAP_TO_MASK(capability);
	return syscall(SYS_capset, &header, data);
}

static inline struct puppet start_alice_with(int capability)
{
	struct puppet puppet = puppet_start();

	must_eq(0, puppet_do(puppet, act_keep_capability, capability));
	return puppet;
}

static long act_unshare_users(long unused)
{
	return unshare(CLONE_NEWUSER | unused);
}

/* Root in a namespace of Alice's, as the subordinate uid @uid outside. */
static inline struct puppet start_contained(uid_t uid)
{
	struct puppet puppet = puppet_start_as(ALICE);
	char path[64];

	must_eq(0, puppet_do(puppet, act_unshare_users, 0));
	sprintf(path, "/proc/%d/uid_map", puppet.pid);
	write_text(path, "0 %u 1", uid);
	sprintf(path, "/proc/%d/gid_map", puppet.pid);
	write_text(path, "0 %u 1", uid);
	puppet_do(puppet, act_become, 0);
	return puppet;
}

#endif
