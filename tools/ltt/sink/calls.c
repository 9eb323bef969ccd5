// SPDX-License-Identifier: GPL-2.0
#include "sink/calls.h"

#include <stddef.h>

#ifdef HAVE_LIBSECCOMP
#include <seccomp.h>
#include <stdlib.h>

/* The kernel gives x32's calls the ABI of x86-64, and this bit. */
#define X32_CALL_BIT 0x40000000
#define CACHE_SIZE 509

const char *call_name(uint32_t abi, int32_t number)
{
	/* libseccomp searches its whole table each time. */
	static struct known_call {
		uint32_t abi;
		int32_t number;
		char *name;
	} cache[CACHE_SIZE];
	struct known_call *known;

	/* To libseccomp, these would mean this machine, and calls that it has made up. */
	if (!abi || number < 0)
		return NULL;
	if (abi == SCMP_ARCH_X86_64 && (number & X32_CALL_BIT))
		abi = SCMP_ARCH_X32;
	known = &cache[(abi + number) % CACHE_SIZE];
	if (known->abi != abi || known->number != number) {
		free(known->name);
		*known = (struct known_call){ abi, number,
					      seccomp_syscall_resolve_num_arch(abi, number) };
	}
	return known->name;
}
#else
const char *call_name(uint32_t abi, int32_t number)
{
	(void)abi;
	(void)number;
	return NULL;
}
#endif
