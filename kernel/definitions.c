// SPDX-License-Identifier: GPL-2.0
/* A trace's header and definitions as a stream of bytes: its file "facilities". */
#include <linux/fs.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "definitions.h"
#include "facility.h"
#include "lock.h"
#include "subscription.h"
#include "trace.h"

/**
 * struct ltt_definitions - an open "facilities"
 * @cursor: under ltt_lock; a reference on its trace is held
 * @lock: serialises reads, and protects the rest. It is held over faults.
 * @header: comes first
 * @sched: the scheduler's facility, which comes next; NULL once it has, or if there is none
 * @facility: a reference to the one that is being read, if any
 * @rest: what is still to be read of the header or the definition
 * @rest_size: in bytes
 */
struct ltt_definitions {
	struct ltt_cursor cursor;
	struct mutex lock;
	struct ltt_trace_header header;
	struct ltt_facility *sched;
	struct ltt_facility *facility;
	const u8 *rest;
	size_t rest_size;
};

struct ltt_definitions *ltt_definitions_open(struct ltt_trace *trace, enum ltt_audience audience)
{
	struct ltt_definitions *defs = kzalloc(sizeof(*defs), GFP_KERNEL_ACCOUNT);
	int err;

	if (!defs)
		return ERR_PTR(-ENOMEM);

	mutex_init(&defs->lock);
	defs->header = trace->header;
	defs->header.clock_offset = ktime_to_ns(ktime_mono_to_real(0));
	defs->sched = trace->sched.facility;
	defs->rest = (const u8 *)&defs->header;
	defs->rest_size = sizeof(defs->header);

	mutex_lock(&ltt_lock);
	err = ltt_cursor_open(&defs->cursor, &trace->subscriber, audience);
	mutex_unlock(&ltt_lock);
	if (err) {
		kfree(defs);
		return ERR_PTR(err);
	}
	ltt_trace_get(trace);
	return defs;
}

void ltt_definitions_close(struct ltt_definitions *defs)
{
	mutex_lock(&ltt_lock);
	ltt_cursor_close(&defs->cursor);
	mutex_unlock(&ltt_lock);

	ltt_trace_put(ltt_trace_of(defs->cursor.subscriber));
	if (defs->facility)
		ltt_facility_put(defs->facility);
	mutex_destroy(&defs->lock);
	kfree(defs);
}

static bool next_definition(struct ltt_definitions *defs)
{
	if (defs->facility)
		ltt_facility_put(defs->facility);

	mutex_lock(&ltt_lock);
	defs->facility = defs->sched ? ltt_facility_get(defs->sched) :
				       ltt_cursor_next(&defs->cursor);
	mutex_unlock(&ltt_lock);
	defs->sched = NULL;
	if (!defs->facility)
		return false;

	defs->rest = (const u8 *)defs->facility->def;
	defs->rest_size = defs->facility->def->size;
	return true;
}

static ssize_t read_definitions(struct ltt_definitions *defs, char __user *to, size_t size)
{
	size_t done = 0;

	while (done < size && (defs->rest_size || next_definition(defs))) {
		size_t part = min(defs->rest_size, size - done);

		if (copy_to_user(to + done, defs->rest, part))
			return done ?: -EFAULT;
		done += part;
		defs->rest += part;
		defs->rest_size -= part;
	}
	return done;
}

ssize_t ltt_definitions_read(struct file *file, char __user *to, size_t size, loff_t *pos)
{
	struct ltt_definitions *defs = file->private_data;
	ssize_t ret;

	if (mutex_lock_killable(&defs->lock))
		return -EINTR;
	ret = read_definitions(defs, to, size);
	mutex_unlock(&defs->lock);
	return ret;
}

int ltt_definitions_release(struct inode *inode, struct file *file)
{
	ltt_definitions_close(file->private_data);
	return 0;
}
