/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_DEFINITIONS_H
#define _LTT_DEFINITIONS_H

#include <linux/types.h>

#include "subscription.h"

struct file;
struct inode;
struct ltt_definitions;
struct ltt_trace;

struct ltt_definitions *ltt_definitions_open(struct ltt_trace *trace, enum ltt_audience audience);
void ltt_definitions_close(struct ltt_definitions *defs);

/* For a file whose private data is a struct ltt_definitions */
ssize_t ltt_definitions_read(struct file *file, char __user *to, size_t size, loff_t *pos);
int ltt_definitions_release(struct inode *inode, struct file *file);

#endif /* _LTT_DEFINITIONS_H */
