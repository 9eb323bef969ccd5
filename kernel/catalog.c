// SPDX-License-Identifier: GPL-2.0
/* A trace's header and definitions as a stream of bytes: its file "facilities". */
#include <linux/fs.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "catalog.h"
#include "facility.h"
#include "lock.h"
#include "selection.h"
#include "trace.h"

/**
 * struct ltt_catalog - an open "facilities"
 * @cursor: under ltt_lock; a reference on its trace is held
 * @lock: serialises reads, and protects the rest. It is held over faults.
 * @header: comes first
 * @facility: a reference to the one that is being read, if any
 * @rest: what is still to be read of the header or the definition
 * @rest_size: in bytes
 */
struct ltt_catalog {
	struct ltt_cursor cursor;
	struct mutex lock;
	struct ltt_trace_header header;
	struct ltt_facility *facility;
	const u8 *rest;
	size_t rest_size;
};

struct ltt_catalog *ltt_catalog_open(struct ltt_trace *trace, enum ltt_audience audience)
{
	struct ltt_catalog *catalog = kzalloc(sizeof(*catalog), GFP_KERNEL_ACCOUNT);
	int err;

	if (!catalog)
		return ERR_PTR(-ENOMEM);

	mutex_init(&catalog->lock);
	catalog->header = trace->header;
	catalog->header.clock_offset = ktime_to_ns(ktime_mono_to_real(0));
	catalog->rest = (const u8 *)&catalog->header;
	catalog->rest_size = sizeof(catalog->header);

	mutex_lock(&ltt_lock);
	err = ltt_cursor_open(&catalog->cursor, trace, audience);
	mutex_unlock(&ltt_lock);
	if (err) {
		kfree(catalog);
		return ERR_PTR(err);
	}
	ltt_trace_get(trace);
	return catalog;
}

void ltt_catalog_close(struct ltt_catalog *catalog)
{
	mutex_lock(&ltt_lock);
	ltt_cursor_close(&catalog->cursor);
	mutex_unlock(&ltt_lock);

	ltt_trace_put(catalog->cursor.trace);
	if (catalog->facility)
		ltt_facility_put(catalog->facility);
	mutex_destroy(&catalog->lock);
	kfree(catalog);
}

static bool next_definition(struct ltt_catalog *catalog)
{
	if (catalog->facility)
		ltt_facility_put(catalog->facility);

	mutex_lock(&ltt_lock);
	catalog->facility = ltt_cursor_next(&catalog->cursor);
	mutex_unlock(&ltt_lock);
	if (!catalog->facility)
		return false;

	catalog->rest = (const u8 *)catalog->facility->def;
	catalog->rest_size = catalog->facility->def->size;
	return true;
}

static ssize_t read_definitions(struct ltt_catalog *catalog, char __user *to, size_t size)
{
	size_t done = 0;

	while (done < size && (catalog->rest_size || next_definition(catalog))) {
		size_t part = min(catalog->rest_size, size - done);

		if (copy_to_user(to + done, catalog->rest, part))
			return done ?: -EFAULT;
		done += part;
		catalog->rest += part;
		catalog->rest_size -= part;
	}
	return done;
}

ssize_t ltt_catalog_read(struct file *file, char __user *to, size_t size, loff_t *pos)
{
	struct ltt_catalog *catalog = file->private_data;
	ssize_t ret;

	if (mutex_lock_killable(&catalog->lock))
		return -EINTR;
	ret = read_definitions(catalog, to, size);
	mutex_unlock(&catalog->lock);
	return ret;
}

int ltt_catalog_release(struct inode *inode, struct file *file)
{
	ltt_catalog_close(file->private_data);
	return 0;
}
