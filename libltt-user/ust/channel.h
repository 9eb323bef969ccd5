/* SPDX-License-Identifier: MIT */
#ifndef LTT_UST_CHANNEL_H
#define LTT_UST_CHANNEL_H

#include "event.h"

/* Fills in LTTng's side of @event, whose site has been registered. Its probe can then be called. */
void ust_channel_open(struct ust_event *event);

/* Allocates the calling thread's buffer now, which its first event would otherwise do. */
void ust_channel_prepare_thread(void);

#endif /* LTT_UST_CHANNEL_H */
