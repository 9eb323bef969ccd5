/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_CATALOG_H
#define _LTT_CATALOG_H

#include <linux/types.h>

#include "selection.h"

struct file;
struct inode;
struct ltt_catalog;
struct ltt_trace;

struct ltt_catalog *ltt_catalog_open(struct ltt_trace *trace, enum ltt_audience audience);
void ltt_catalog_close(struct ltt_catalog *catalog);

/* For a file whose private data is a catalog */
ssize_t ltt_catalog_read(struct file *file, char __user *to, size_t size, loff_t *pos);
int ltt_catalog_release(struct inode *inode, struct file *file);

#endif /* _LTT_CATALOG_H */
