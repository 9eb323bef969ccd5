/* SPDX-License-Identifier: MIT */
/* One event's values, through LTTng-UST's filters and into its buffers or triggers. */
#ifndef LTT_INTERNAL_UST_WRITE_H
#define LTT_INTERNAL_UST_WRITE_H

#include <lttng/ust-ringbuffer-context.h>

#include <ltt/internal/list.h>
#include <ltt/internal/ust_types.h>

struct ltt__ust_values {
	const struct ltt_field *fields;
	unsigned int count;
	/* Each field's elements. A string's count has its NUL; NULL data is zeros. */
	struct ltt_ref items[LTT__LIST_MAX];
};

static void ltt__ust_resolve(struct ltt__ust_values *out, const struct ltt_event *event,
			     const char *values)
{
	out->fields = event->fields;
	out->count = event->num_fields;
	for (unsigned int i = 0; i < out->count; i++) {
		const struct ltt_field *field = &out->fields[i];
		struct ltt_ref *item = &out->items[i];

		if (field->shape == LTT_SHAPE_SCALAR && field->type != LTT_FIELD_TEXT) {
			item->data = values;
			item->count = 1;
			values += field->width;
			continue;
		}
		memcpy(item, values, sizeof(*item));
		values += sizeof(*item);
		if (field->shape == LTT_SHAPE_SCALAR) {
			item->data = item->data ? item->data : "(null)";
			item->count = strlen((const char *)item->data) + 1;
		} else if (field->shape == LTT_SHAPE_ARRAY) {
			item->count = field->length;
		} else if (!item->data || item->count > (size_t)INT32_MAX / field->width) {
			item->count = 0;
		}
	}
}

/* A number as LTTng's filters take it: a double, or 64 bits. */
static void ltt__ust_widen(char *out, const struct ltt_field *field, const void *data)
{
	const bool little = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;
	uint64_t bits = 0, sign = (uint64_t)1 << (field->width * CHAR_BIT - 1);

	memcpy((char *)&bits + (little ? 0 : sizeof(bits) - field->width), data, field->width);
	if (field->type == LTT_FIELD_SIGNED)
		bits = (bits ^ sign) - sign;
	if (field->type == LTT_FIELD_FLOAT && field->width == sizeof(float)) {
		double wide;
		float narrow;

		memcpy(&narrow, data, sizeof(narrow));
		wide = narrow;
		memcpy(&bits, &wide, sizeof(bits));
	}
	memcpy(out, &bits, sizeof(bits));
}

static void ltt__ust_fill_filter_stack(char *stack, const struct ltt__ust_values *values)
{
	for (unsigned int i = 0; i < values->count; i++) {
		const struct ltt_field *field = &values->fields[i];
		const void *data = values->items[i].data;
		unsigned long count = data ? values->items[i].count : 0;

		if (field->shape != LTT_SHAPE_SCALAR) {
			memcpy(stack, &count, sizeof(count));
			stack += sizeof(count);
		} else if (field->type != LTT_FIELD_TEXT) {
			ltt__ust_widen(stack, field, data);
			stack += sizeof(uint64_t);
			continue;
		}
		memcpy(stack, &data, sizeof(data));
		stack += sizeof(data);
	}
}

static void ltt__ust_measure(struct lttng_ust_ring_buffer_ctx *record, size_t width, size_t count)
{
	size_t alignment = ltt__ust_alignment(width);

	record->data_size +=
		lttng_ust_ring_buffer_align(record->data_size, alignment) + width * count;
	if ((int)alignment > record->largest_align)
		record->largest_align = (int)alignment;
}

static void ltt__ust_put(const struct lttng_ust_channel_buffer_ops *ops,
			 struct lttng_ust_ring_buffer_ctx *record, const struct ltt_field *field,
			 struct ltt_ref item)
{
	const size_t alignment = ltt__ust_alignment(field->width);
	const uint32_t count = (uint32_t)item.count;
	const uint64_t zero = 0;

	if (field->shape == LTT_SHAPE_SEQUENCE)
		ops->event_write(record, &count, sizeof(count), ltt__ust_alignment(sizeof(count)));

	if (!item.data) {
		ops->event_write(record, &zero, 0, alignment);
		for (uint32_t i = 0; i < count; i++)
			ops->event_write(record, &zero, field->width, alignment);
	} else if (field->type != LTT_FIELD_TEXT) {
		ops->event_write(record, item.data, item.count * field->width, alignment);
	} else if (field->shape == LTT_SHAPE_SCALAR) {
		ops->event_strcpy(record, (const char *)item.data, item.count);
	} else {
		ops->event_pstrcpy_pad(record, (const char *)item.data, item.count);
	}
}

static void ltt__ust_record(struct lttng_ust_event_recorder *recorder,
			    const struct ltt__ust_values *values,
			    struct lttng_ust_probe_ctx *context)
{
	const struct lttng_ust_channel_common *channel = recorder->chan->parent;
	const struct lttng_ust_channel_buffer_ops *ops = recorder->chan->ops;
	struct lttng_ust_ring_buffer_ctx record;

	if (!CMM_LOAD_SHARED(channel->session->active) || !CMM_LOAD_SHARED(channel->enabled))
		return;

	lttng_ust_ring_buffer_ctx_init(&record, recorder, 0, 1, context);
	for (unsigned int i = 0; i < values->count; i++) {
		if (values->fields[i].shape == LTT_SHAPE_SEQUENCE)
			ltt__ust_measure(&record, sizeof(uint32_t), 1);
		ltt__ust_measure(&record, values->fields[i].width, values->items[i].count);
	}
	if (ops->event_reserve(&record) < 0)
		return;
	for (unsigned int i = 0; i < values->count; i++)
		ltt__ust_put(ops, &record, &values->fields[i], values->items[i]);
	ops->event_commit(&record);
}

/* The probe of every event in this module. */
static void ltt__ust_probe(struct lttng_ust_event_common *event,
			   const struct ltt__ust_values *values, void *caller)
{
	struct lttng_ust_probe_ctx context = { sizeof(context), caller };
	const bool filtered = CMM_LOAD_SHARED(event->eval_filter);
	uint64_t storage[2 * LTT__LIST_MAX];
	char *stack = (char *)storage;

	if (!CMM_LOAD_SHARED(event->enabled))
		return;
	if (filtered || event->type == LTTNG_UST_EVENT_TYPE_NOTIFIER)
		ltt__ust_fill_filter_stack(stack, values);
	if (filtered &&
	    event->run_filter(event, stack, &context, NULL) != LTTNG_UST_EVENT_FILTER_ACCEPT)
		return;

	if (event->type == LTTNG_UST_EVENT_TYPE_RECORDER) {
		ltt__ust_record((struct lttng_ust_event_recorder *)event->child, values, &context);
	} else if (event->type == LTTNG_UST_EVENT_TYPE_NOTIFIER) {
		struct lttng_ust_event_notifier *notifier =
			(struct lttng_ust_event_notifier *)event->child;
		struct lttng_ust_notification_ctx notification = {
			sizeof(notification), CMM_LOAD_SHARED(notifier->eval_capture)
		};

		notifier->notification_send(notifier, stack, &context, &notification);
	}
}

#endif /* LTT_INTERNAL_UST_WRITE_H */
