/* SPDX-License-Identifier: MIT */
#ifndef LTT_REGISTER_H
#define LTT_REGISTER_H

#include <ltt/runtime.h>

/* As ltt_register_sites(), with LTT_REGISTER_* flags. It may change errno. */
int ltt_register_table(struct ltt_site *const *table, size_t length, uint32_t flags);

#endif /* LTT_REGISTER_H */
