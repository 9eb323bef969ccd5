/* SPDX-License-Identifier: GPL-2.0 */
/* The faults that build-memcached.sh plants in memcached. */
#ifndef WHY_FAULTS_H
#define WHY_FAULTS_H

#include <stddef.h>

/* Every read or write of it takes 40 ms. */
#define SLOW_DISK "/dev/nullb0"
/* This file appears once the request for the key "held" has its lock. */
#define HELD_FILE "held"

/* For a "get", which holds the lock of @key. Some keys make it slow, each in its own way. */
void fault_by_key(const char *key, size_t length);

#endif
