/* SPDX-License-Identifier: GPL-2.0 */
/* Typed values as OTLP's attributes: lists of a bounded size, in which no key comes twice. */
#ifndef LTT_OTLP_ATTRIBUTES_H
#define LTT_OTLP_ATTRIBUTES_H

#include "event/values.h"

#define OTLP_ATTRIBUTES_MAX 256
#define OTLP_ATTRIBUTES_BYTES_MAX (128 << 10)

/* A list that is being written. Its offsets count from the start of @out. */
struct otlp_attributes {
	struct outbuf *out;
	size_t start, count;
	uint64_t num_dropped;
	struct {
		size_t offset, size;
	} keys[OTLP_ATTRIBUTES_MAX];
};

/* Writes the member "attributes". @out must not be flushed before otlp_attributes_end(). */
void otlp_attributes_begin(struct otlp_attributes *list, struct outbuf *out);
/* Returns how many were dropped, for want of room or since their keys were taken. */
uint64_t otlp_attributes_end(struct otlp_attributes *list);

void otlp_add_string(struct otlp_attributes *list, const char *key, const char *text,
		     size_t length);
void otlp_add_integer(struct otlp_attributes *list, const char *key, int64_t number);
void otlp_add_true(struct otlp_attributes *list, const char *key);
void otlp_add_fields(struct otlp_attributes *list, const struct values *fields);
/* Leaves out those that repeat one of @first. One that only shares its name gets a prefix. */
void otlp_add_end_fields(struct otlp_attributes *list, const struct values *fields,
			 const struct values *first);

/* Writes a further member, such as "droppedEventsCount", unless @count is 0. */
void otlp_put_dropped(struct outbuf *out, const char *member, uint64_t count);

#endif
