/* SPDX-License-Identifier: MIT */
/*
 * What ltt-lttng's macros compile against, beside <ltt/runtime.h>: the layouts that
 * modules share with each other and with the library, and the library's calls. Built
 * programs embed these layouts, so a change needs a new LTT_LTTNG_ABI.
 */
#ifndef LTT_LTTNG_RUNTIME_H
#define LTT_LTTNG_RUNTIME_H

#include <ltt/runtime.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LTT_LTTNG_ABI 1

struct ltt_lttng_probe {
	const char *key;
	const struct ltt_site *site;
	void (*function)(void);
};

/* All but @key change only at binding, under the dynamic linker's lock. */
struct ltt_lttng_hook {
	const volatile char *enable;
	const struct ltt_lttng_probe *probe; /* NULL while unbound */
	const struct ltt_lttng_module *provider; /* where @probe is */
	const char *key;
};

/* Zero until its constructors have run: before that a module may not be relocated. */
struct ltt_lttng_module {
	struct ltt_lttng_hook *const *hooks, *const *hooks_end;
	const struct ltt_lttng_probe **probes, **probes_end; /* sorted by key */
};

/* The ELF note of a module with hooks or probes. Its type is LTT_LTTNG_ABI. */
#define LTT_LTTNG_NOTE_NAME "ltt-lttng"

struct ltt_lttng_note {
	uint32_t name_size, size, type;
	char name[12];
	int32_t distance; /* from here to the module's struct */
};

/*
 * Publishes @tables in @module, which its note points to, and binds its hooks and
 * probes to those of every module. Its sites must have been registered. A second call
 * does nothing. Returns 0 or a negative error number. All these calls leave errno alone.
 */
LTT__CALL_ATTRIBUTES int ltt_lttng_add_module(unsigned int abi, struct ltt_lttng_module *module,
					      const struct ltt_lttng_module *tables);

/* Unbinds other modules' hooks from @module's probes, before it is unloaded. */
LTT__CALL_ATTRIBUTES void ltt_lttng_remove_module(struct ltt_lttng_module *module);

/*
 * Copies up to @count elements of @field to @copy, if they fit in @room bytes.
 * Returns the size of the copy, or 0 if there is none.
 */
LTT__CALL_ATTRIBUTES size_t ltt_lttng_copy_field(void *copy, size_t room,
						 const struct ltt_field *field, const void *data,
						 size_t count);

/* Writes an event with the fields of <lttng/tracelog.h>. Returns as ltt_emit() does. */
LTT__CALL_ATTRIBUTES int ltt_lttng_emit_vlog(const struct ltt_site *site, int line,
					     const char *file, const char *func, const char *format,
					     va_list args)
	__attribute__((__format__(__printf__, 5, 0)));

#ifdef __cplusplus
}
#endif

#endif /* LTT_LTTNG_RUNTIME_H */
