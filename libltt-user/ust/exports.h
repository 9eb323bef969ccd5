/* SPDX-License-Identifier: MIT */
/*
 * LTTng-UST's functions that programs find with dlsym(), or that only <lttng/tracepoint.h>
 * declares. That header cannot be included here, since it adds a constructor to each file.
 */
#ifndef LTT_UST_EXPORTS_H
#define LTT_UST_EXPORTS_H

#include <lttng/tracepoint-types.h>

int lttng_ust_tracepoint_module_register(struct lttng_ust_tracepoint *const *table, int count);
int lttng_ust_tracepoint_module_unregister(struct lttng_ust_tracepoint *const *table);

int lttng_ust_tracepoint_provider_register(const char *provider, const char *event,
					   void (*function)(void), void *data,
					   const char *signature);
int lttng_ust_tracepoint_provider_unregister(const char *provider, const char *event,
					     void (*function)(void), void *data);

void lttng_ust_tp_rcu_read_lock(void);
void lttng_ust_tp_rcu_read_unlock(void);
void *lttng_ust_tp_rcu_dereference_sym(void *pointer);

void lttng_ust_tp_disable_destructors(void);
int lttng_ust_tp_get_destructors_state(void);

#endif /* LTT_UST_EXPORTS_H */
