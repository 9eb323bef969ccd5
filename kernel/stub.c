// SPDX-License-Identifier: GPL-2.0
/*
 * The two system calls. A module cannot add any, so this file is always built
 * in, and forwards to the rest of ltt while that is there.
 */
#include <linux/errno.h>
#include <linux/export.h>
#include <linux/percpu-rwsem.h>
#include <linux/syscalls.h>

#include "stub.h"

/*
 * Read-held across each call, which keeps the module's text in place. Unlike a
 * module reference it writes no shared cache line, and unlike SRCU it needs no
 * memory barrier. A failed trylock means that the module is coming or going.
 */
DEFINE_STATIC_PERCPU_RWSEM(ltt_stub_sem);
static const struct ltt_stub_ops *ltt_stub_ops __read_mostly;

int ltt_stub_attach(const struct ltt_stub_ops *ops)
{
	int err = 0;

	percpu_down_write(&ltt_stub_sem);
	if (ltt_stub_ops)
		err = -EBUSY;
	else
		ltt_stub_ops = ops;
	percpu_up_write(&ltt_stub_sem);
	return err;
}
EXPORT_SYMBOL_GPL(ltt_stub_attach);

/* Returns once no call is under way. */
void ltt_stub_detach(void)
{
	percpu_down_write(&ltt_stub_sem);
	ltt_stub_ops = NULL;
	percpu_up_write(&ltt_stub_sem);
}
EXPORT_SYMBOL_GPL(ltt_stub_detach);

SYSCALL_DEFINE2(ltt_register_generic, const struct ltt_facility_info __user *, info, u32 __user *,
		fac_id)
{
	long ret = -ENOSYS;

	if (!percpu_down_read_trylock(&ltt_stub_sem))
		return ret;
	if (ltt_stub_ops)
		ret = ltt_stub_ops->register_generic(info, fac_id);
	percpu_up_read(&ltt_stub_sem);
	return ret;
}

SYSCALL_DEFINE4(ltt_trace_generic, u32, fac_id, u32, event_id, const void __user *, data, size_t,
		size)
{
	long ret = -ENOSYS;

	if (unlikely(!percpu_down_read_trylock(&ltt_stub_sem)))
		return ret;
	if (likely(ltt_stub_ops))
		ret = ltt_stub_ops->trace_generic(fac_id, event_id, data, size);
	percpu_up_read(&ltt_stub_sem);
	return ret;
}
