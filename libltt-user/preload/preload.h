/* SPDX-License-Identifier: MIT */
/*
 * What the preloaded libraries share. Their functions are called at any time: before their
 * constructors, from signal handlers, and from inside the program's allocator.
 */
#ifndef LTT_PRELOAD_H
#define LTT_PRELOAD_H

#include <dlfcn.h>
#include <stdbool.h>
#include <stddef.h>

#include <ltt/runtime.h>

#define EXPORT __attribute__((visibility("default")))
#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))
/* With any other model, a thread's first use may call malloc(). */
#define PER_THREAD __thread __attribute__((tls_model("initial-exec")))

/* Compiled with LTTNG_NAMES, a library has the events of LTTng-UST's wrapper, at its level. */
#ifdef LTTNG_NAMES
#define ltt_level_usual ((int)LTT_LEVEL_DEBUG - 1)
#else
#define ltt_level_usual ltt_level_debug
#endif

/* The function that the program would have called without us goes into next.@name. */
#define FIND_NEXT(name) (next.name = (__typeof__(next.name))preload_next(#name))
void *preload_next(const char *name);

/* Each library has its own, with a FIND_NEXT() for each function. */
void preload_find_all(void);

extern bool preload_is_started;
void preload_start(void);

/* Fills in "next" and registers the events. Members may be NULL if that has led to this call. */
static inline void preload_prepare(void)
{
	if (__builtin_expect(!__atomic_load_n(&preload_is_started, __ATOMIC_ACQUIRE), 0))
		preload_start();
}

/*
 * Set while allocations are ours and not the program's. Every library defines it, and the
 * dynamic linker makes them all use the first.
 */
extern EXPORT PER_THREAD bool ltt_preload_allocates;

/* Zeroed memory that is not from the program's allocator, or NULL. */
void *heap_get(size_t count, size_t size);
void heap_put(void *memory);

#endif
