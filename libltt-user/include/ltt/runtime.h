/* SPDX-License-Identifier: MIT */
/*
 * What tracepoint macros compile against: descriptors, and the library's calls
 * that take them. Built programs embed these layouts, so a change needs a new
 * LTT_RUNTIME_ABI. Members named "reserved" are zero.
 *
 * A module is an executable or a shared object. Each has a table of its sites,
 * which a constructor registers and an ELF note points to.
 */
#ifndef LTT_RUNTIME_H
#define LTT_RUNTIME_H

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <linux/ltt_format.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LTT_RUNTIME_ABI 1

/* The label names the one value after the previous label's @high, or else 0. */
#define LTT_LABEL_NEXT 1U

/* Names the values from @low to @high, which are sign-extended if negative. */
struct ltt_label {
	uint64_t low;
	uint64_t high;
	const char *name;
	uintptr_t flags;
};

/* The first six members are those of struct ltt_schema_field. */
struct ltt_field {
	uint8_t type;
	uint8_t width;
	uint8_t shape;
	uint8_t flags;
	uint32_t length;
	uint32_t num_labels;
	uint32_t reserved;
	const char *name; /* unused if the event has @arguments */
	const struct ltt_label *labels;
};

struct ltt_event {
	uint8_t level; /* enum ltt_level, or anything between its values */
	uint8_t reserved;
	uint16_t num_fields;
	uint32_t reserved2;
	const char *facility;
	const char *name;
	const struct ltt_field *fields;
	/* NULL, or source text like "key, c->size", from which the fields get their names. */
	const char *arguments;
};

struct ltt_bridge;

/* An event's state in one module. Registration fills in the first three members. */
struct ltt_site {
	const volatile char *enable; /* once registered, valid until exit or exec */
	uint32_t fac_id;
	uint32_t event_id;
	const struct ltt_event *event;
	const struct ltt_bridge *bridge; /* to another tracer; the library ignores it */
	uintptr_t reserved;
};

/* An unregistered site is enabled by the NUL of an empty string: never. */
#define LTT_SITE_INIT(event)                  \
	{                                     \
		"", 0, 0, event, LTT__NULL, 0 \
	}

/*
 * An event's values are its fields in order, with no padding. A number is there
 * itself. A string, an array or a sequence is there as a reference.
 */
struct ltt_ref {
	const void *data; /* NULL reads as "(null)", as zeros, or as no elements */
	size_t count; /* of a sequence's elements; otherwise ignored */
} __attribute__((__packed__));

/* The bytes that a reference's field takes in a payload, however much of it is cut. */
#define LTT__LEAST_SIZE(width, shape, length)                           \
	((shape) == LTT_SHAPE_ARRAY    ? (uint64_t)(width) * (length) : \
	 (shape) == LTT_SHAPE_SEQUENCE ? sizeof(uint32_t) :             \
					 sizeof(LTT_STRING_CUT))

#ifdef __cplusplus
#define LTT__NULL __null
#else
#define LTT__NULL ((void *)0)
#endif

/* A program may trace from its hooks for -finstrument-functions, which must not recurse. */
#define LTT__UNHOOKED __attribute__((__no_instrument_function__))
#define LTT__INLINE static __inline__ __attribute__((__always_inline__, __unused__)) LTT__UNHOOKED
#define LTT__HIDDEN __attribute__((__visibility__("hidden")))
/* One copy per module, however many files define it. */
#define LTT__PER_MODULE __attribute__((__weak__)) LTT__HIDDEN

/* Lazy binding would run on the tracepoint's stack, and needs kilobytes of it. */
#if __has_attribute(__noplt__)
#define LTT__NO_PLT __attribute__((__noplt__))
#define LTT_CALL(function) function
#else
#define LTT__NO_PLT
#define LTT_CALL(function)                                      \
	__extension__({                                         \
		__typeof__(function) *ltt__function = function; \
		__asm__("" : "+r"(ltt__function));              \
		ltt__function;                                  \
	})
#endif

#define LTT__CALL_ATTRIBUTES __attribute__((__nothrow__, __visibility__("default"))) LTT__NO_PLT

/*
 * These return 0 or a negative error number, and leave errno alone. Call them
 * as LTT_CALL(ltt_emit)(...).
 */

/*
 * Registers a facility for each facility name in the table, whose entries may
 * be NULL or repeat, and may come in any order. The library keeps no pointer to
 * a site, so there is nothing to undo before dlclose().
 */
LTT__CALL_ATTRIBUTES int ltt_register_sites(unsigned int abi, struct ltt_site *const *begin,
					    struct ltt_site *const *end);

/* Writes a finished payload, such as values with no reference among them. */
LTT__CALL_ATTRIBUTES int ltt_emit(const struct ltt_site *site, const void *payload, size_t size);

/*
 * Writes any values, and overwrites them as it goes. The longest strings and
 * sequences are cut if the payload would not fit. Text is read up to its first
 * NUL only. If the kernel refuses the payload, an empty one takes its place, which
 * a reader shows as malformed.
 */
LTT__CALL_ATTRIBUTES int ltt_emit_values(const struct ltt_site *site, void *values);

/* Writes an event whose only field is a string or a text sequence. */
LTT__CALL_ATTRIBUTES int ltt_emit_vprintf(const struct ltt_site *site, const char *format,
					  va_list args)
	__attribute__((__format__(__printf__, 2, 0)));

/* Is the byte at a site's @enable set? */
LTT__INLINE long ltt_enable_test(const volatile char *enable)
{
#if defined(__GCC_ASM_FLAG_OUTPUTS__) && !defined(__clang__) && \
	(defined(__x86_64__) || defined(__i386__))
	/* gcc would not fold a volatile load into the comparison. */
	unsigned char set;

	__asm__ __volatile__("cmp{b $0, %1| %1, 0}" : "=@ccne"(set) : "m"(*enable));
	return __builtin_expect(set, 0);
#else
	return __builtin_expect(*enable != 0, 0);
#endif
}

/* Without "retain", the linker's -z start-stop-gc drops the table in silence. */
#if __has_attribute(__retain__)
#define LTT__RETAIN __attribute__((__used__, __retain__))
#else
#define LTT__RETAIN __attribute__((__used__))
#endif

/* Defines the variable @entry, which puts @site in this module's table. */
#define LTT_SITE_ENTRY(entry, site) \
	static struct ltt_site *entry __attribute__((__section__("ltt_sites"))) LTT__RETAIN = site

extern struct ltt_site *const __start_ltt_sites[] LTT__HIDDEN;
extern struct ltt_site *const __stop_ltt_sites[] LTT__HIDDEN;

/*
 * The note has this name, and LTT_RUNTIME_ABI as its type. It holds two signed
 * 32-bit words: the distance from each to the table's start and to its end. A
 * module may have several such notes, all for the same table.
 */
#define LTT_NOTE_NAME "ltt"

#define LTT__TEXT_OF(...) #__VA_ARGS__
#define LTT__TEXT(...) LTT__TEXT_OF(__VA_ARGS__)

/* clang-format off */
#define LTT__NOTE                                                 \
	".pushsection .note.ltt, \"a\", %note\n"                  \
	".balign 4\n"                                             \
	".4byte 4, 8, " LTT__TEXT(LTT_RUNTIME_ABI) "\n"           \
	".asciz \"" LTT_NOTE_NAME "\"\n"                          \
	".hidden __start_ltt_sites, __stop_ltt_sites\n"           \
	".4byte __start_ltt_sites - ., __stop_ltt_sites - .\n"    \
	".popsection\n"
/* clang-format on */

/* The first priority open to programs, so that their constructors can trace. */
#define LTT__CONSTRUCTOR __attribute__((__constructor__(101)))

extern char ltt__module_registered LTT__HIDDEN;

/*
 * Use this once, at file scope, in at least one file of a module with sites. The
 * empty entry makes sure that the linker defines the table's bounds.
 */
#define LTT_MODULE_REGISTRATION                                                           \
	char ltt__module_registered LTT__PER_MODULE;                                      \
	static LTT__CONSTRUCTOR void ltt__module_register(void)                           \
	{                                                                                 \
		__asm__(LTT__NOTE);                                                       \
		if (ltt__module_registered)                                               \
			return;                                                           \
		ltt__module_registered = 1;                                               \
		ltt_register_sites(LTT_RUNTIME_ABI, __start_ltt_sites, __stop_ltt_sites); \
	}                                                                                 \
	LTT_SITE_ENTRY(ltt__empty_entry, LTT__NULL)

#ifdef __cplusplus
}
#endif

#endif /* LTT_RUNTIME_H */
