/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_SYSCALL_H
#define _LTT_SYSCALL_H

#include <linux/types.h>

void ltt_syscall_init(void);
void ltt_syscall_exit(void);
bool ltt_syscall_is_usable(void);

#endif /* _LTT_SYSCALL_H */
