/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_READER_H
#define _LTT_READER_H

#include <linux/ltt.h>
#include <linux/types.h>

#include "subscription.h"

struct file;
struct inode;
struct ltt_reader;
struct ltt_ring;

struct ltt_reader *ltt_reader_open(struct ltt_ring *ring, enum ltt_read_mode mode,
				   enum ltt_audience audience);
void ltt_reader_close(struct ltt_reader *reader);

/* For a file whose private data is a reader */
ssize_t ltt_reader_read(struct file *file, char __user *to, size_t size, loff_t *pos);
int ltt_reader_release(struct inode *inode, struct file *file);

#endif /* _LTT_READER_H */
