/* SPDX-License-Identifier: MIT */
/* This module's tables of hooks and probes, and the ELF note by which others find them. */
#ifndef LTT_LTTNG_TABLES_H
#define LTT_LTTNG_TABLES_H

#define LTT_LTTNG_IN_TABLE(table) __attribute__((__section__(table))) LTT__RETAIN

/* Weak, since a module may lack either table. Its bounds are then equal, and usually NULL. */
extern struct ltt_lttng_hook *const __start_ltt_lttng_hooks[] LTT__PER_MODULE;
extern struct ltt_lttng_hook *const __stop_ltt_lttng_hooks[] LTT__PER_MODULE;
extern const struct ltt_lttng_probe *__start_ltt_lttng_probes[] LTT__PER_MODULE;
extern const struct ltt_lttng_probe *__stop_ltt_lttng_probes[] LTT__PER_MODULE;

/* "used", since link-time optimisation cannot see the note's reference. */
struct ltt_lttng_module ltt_lttng_module __asm__("ltt_lttng_module") LTT__PER_MODULE
	__attribute__((__used__));

/* A struct ltt_lttng_note. */
/* clang-format off */
#define LTT_LTTNG_NOTE                                      \
	".pushsection .note.ltt_lttng, \"a\", %note\n"      \
	".balign 4\n"                                       \
	".4byte 10, 4, " LTT__TEXT(LTT_LTTNG_ABI) "\n"      \
	".asciz \"" LTT_LTTNG_NOTE_NAME "\"\n"              \
	".balign 4\n"                                       \
	".4byte ltt_lttng_module - .\n"                     \
	".popsection\n"
/* clang-format on */

#endif /* LTT_LTTNG_TABLES_H */
