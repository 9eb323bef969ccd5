/* SPDX-License-Identifier: GPL-2.0 */
/* The kernel's interface, without the library. Failures come back as -errno. */
#ifndef ABI_CALLS_H
#define ABI_CALLS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <linux/ltt_format.h>

#define NUM_EVENTS 4 /* in the facilities of make_info() */

enum way_in {
	BY_DEVICE,
	BY_SYSCALL
};

/* Which way the two calls take. */
extern enum way_in way_in;

struct typed {
	uint32_t id;
	const volatile uint8_t *enable;
};

struct schema {
	uint32_t num_events;
	uint32_t size;
	uint8_t bytes[LTT_SCHEMA_MAX + 4096];
};

int call_ioctl(int fd, unsigned int request, const void *args);
int call_device(unsigned int request, const void *args);
void close_device(void);
struct ltt_features get_features(void);
bool has_syscalls(void);

struct ltt_facility_info make_info(const char *name);
int call_register(const struct ltt_facility_info *info, uint32_t *id);
int call_trace(uint32_t id, uint32_t event, const void *data, size_t size);
int error_not_held(void);
uint32_t hold(const char *name);
int write_number(uint32_t id, uint32_t number);

void schema_add(struct schema *schema, const char *name, enum ltt_level level);
int call_register_flags(const char *name, const struct schema *schema, uint32_t flags,
			struct typed *typed);
int call_add(unsigned int number, struct typed *typed);
int call_register_typed(const char *name, const struct schema *schema, struct typed *typed);
struct typed hold_typed(const char *name, const char *events);

struct ltt_start_args make_start(enum ltt_scope_type scope, uint32_t target);
struct ltt_start_args make_start_self(enum ltt_mode mode, uint32_t buffer_size);
void set_rules(struct ltt_start_args *args, const char *words);
int call_set_rules(int trace, const char *words);
int call_start(const struct ltt_start_args *args);
int start(struct ltt_start_args args);
int call_open(const char *name, uint64_t id, uint32_t flags);
void stop(int trace);
struct ltt_status get_status(int trace);
uint64_t count_all(int trace);
uint64_t flush(int trace);
int call_buffer(int trace, uint32_t cpu, enum ltt_read_mode mode);

#endif
