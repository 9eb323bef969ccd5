// SPDX-License-Identifier: MIT
/* A preloaded library's constructor runs after all others', so it starts at its first call. */
#include <errno.h>
#include <unistd.h>

#include "preload.h"

/* This keeps the constructor of <ltt/trace.h> from registering the events a second way. */
char ltt__module_registered = 1;

bool preload_is_started;
PER_THREAD bool ltt_preload_allocates;

void *preload_next(const char *name)
{
	void *function = dlsym(RTLD_NEXT, name);

	/* The program must not find our error there. */
	if (!function)
		dlerror();
	return function;
}

static void start(bool has_libc)
{
	static PER_THREAD bool is_starting;
	static bool has_found, has_registered;
	const bool allocated = ltt_preload_allocates;
	const int saved = errno;

	if (is_starting)
		return;
	is_starting = true;
	ltt_preload_allocates = true;
	/* All at once, since a later dlsym() might wait for a dlopen() that waits for this thread. */
	if (!__atomic_load_n(&has_found, __ATOMIC_ACQUIRE)) {
		preload_find_all();
		__atomic_store_n(&has_found, true, __ATOMIC_RELEASE);
	}
	if (has_libc) {
		if (!__atomic_exchange_n(&has_registered, true, __ATOMIC_RELAXED))
			ltt_register_sites(LTT_RUNTIME_ABI, __start_ltt_sites, __stop_ltt_sites);
		__atomic_store_n(&preload_is_started, true, __ATOMIC_RELEASE);
	}
	ltt_preload_allocates = allocated;
	is_starting = false;
	errno = saved;
}

/*
 * The C library sets environ as it starts. A sanitizer allocates earlier than that, while it
 * cannot yet take the calls that registering makes.
 */
void preload_start(void)
{
	start(environ);
}

static __attribute__((constructor)) void start_at_the_latest(void)
{
	start(true);
}
