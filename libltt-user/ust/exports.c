// SPDX-License-Identifier: MIT
/*
 * The rest of what programs and LTTng's own preloaded libraries call. None starts without it.
 * lttng/nonshared/notify.c has the calls about forks and identity.
 */
#include "exports.h"

#include <stdatomic.h>

#include <lttng/urcu/urcu-ust.h>
#include <lttng/ust-error.h>
#include <lttng/ust-thread.h>

#include "channel.h"
#include "complain.h"

/* With _LGPL_SOURCE a program inlines these, so it has to be LTTng's own RCU that we wait for. */
void lttng_ust_tp_rcu_read_lock(void)
{
	lttng_ust_urcu_read_lock();
}

void lttng_ust_tp_rcu_read_unlock(void)
{
	lttng_ust_urcu_read_unlock();
}

void *lttng_ust_tp_rcu_dereference_sym(void *pointer)
{
	atomic_signal_fence(memory_order_acquire);
	return pointer;
}

void lttng_ust_tp_disable_destructors(void)
{
}

/* Destructors would clear the pointers to the three functions above, under running threads. */
int lttng_ust_tp_get_destructors_state(void)
{
	return 0;
}

void lttng_ust_init_thread(void)
{
	lttng_ust_urcu_register_thread();
	ust_channel_prepare_thread();
}

const char *lttng_ust_strerror(int code)
{
	return code == LTTNG_UST_OK ? "Success" : "Not supported by ltt";
}

#pragma GCC diagnostic ignored "-Wunused-parameter"

int lttng_ust_tracepoint_provider_register(const char *provider, const char *event,
					   void (*function)(void), void *data,
					   const char *signature)
{
	ust_complain("%s:%s will not call the program's own callback, which ltt does not support.",
		     provider, event);
	return -ENOSYS;
}

int lttng_ust_tracepoint_provider_unregister(const char *provider, const char *event,
					     void (*function)(void), void *data)
{
	return -ENOENT;
}

/* Its callers ignore the result, or take NULL for a failure that they can live with. */
static void *do_nothing(void)
{
	return NULL;
}

#define DOES_NOTHING(name) void *lttng_ust_##name(void) __attribute__((alias("do_nothing")))

/* ltt has no state dump, and no contexts of a program's own. */
DOES_NOTHING(dl_update);
DOES_NOTHING(context_provider_register);
DOES_NOTHING(context_provider_unregister);

/* The real liblttng-ust needs these, and a program may load that by its path. */
DOES_NOTHING(tp_init);
DOES_NOTHING(tp_exit);
DOES_NOTHING(tp_probe_prune_release_queue);
DOES_NOTHING(tp_probe_register_queue_release);
DOES_NOTHING(tp_probe_unregister_queue_release);

void lttng_ust_context_procname_reset(void)
{
}
