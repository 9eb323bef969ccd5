// SPDX-License-Identifier: MIT
/*
 * What a probe takes for LTTng's ring buffer. The probe reserves room, writes each field and
 * commits. We gather the fields in a draft, and the commit makes an event of that.
 */
#include "channel.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>

#include <lttng/ust-ringbuffer-context.h>

#include "payload.h"
#include "src/pages.h"
#include "src/valgrind.h"

/* Twice what a lane takes, so that an event can interrupt another. */
#define STACK_SIZE (2 * LTT_LANE_PAYLOAD_MAX)
/* No more is read of an event. Such a size is usually a negative length, with nothing behind it. */
#define DRAFT_MAX (16 << 20)

/* It lies before its bytes, where the probe's context points. @next is NULL after an overflow. */
struct draft {
	char *next, *end;
	struct stack *stack; /* that it is on, or NULL */
	char bytes[];
};

/*
 * A thread's drafts. A signal handler or a field's expression may write an event in the middle
 * of another, but has committed it when the other goes on.
 */
struct stack {
	size_t used;
	char bytes[STACK_SIZE]; /* aligned as a draft must be, since it follows a word */
};

static __thread struct stack thread_stack;

void ust_channel_prepare_thread(void)
{
	__asm__ volatile("" : : "m"(thread_stack));
}

static size_t draft_size(size_t data_size)
{
	return (sizeof(struct draft) + data_size + _Alignof(struct draft) - 1) &
	       -_Alignof(struct draft);
}

static int begin_draft(struct lttng_ust_ring_buffer_ctx *ctx, struct draft *draft,
		       struct stack *stack)
{
	*draft = (struct draft){ draft->bytes, draft->bytes + ctx->data_size, stack };
	ctx->priv = (void *)draft;
	return 0;
}

static __attribute__((cold, noinline)) int reserve_pages(struct lttng_ust_ring_buffer_ctx *ctx)
{
	const size_t size = draft_size(ctx->data_size);
	const int saved = errno;
	void *pages;

	if (ctx->data_size > DRAFT_MAX)
		pages = NULL;
	else if (size <= LTT_PAGES_SIZE)
		pages = ltt_pages_get();
	else
		pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1,
			     0);
	errno = saved;
	if (pages && pages != MAP_FAILED)
		return begin_draft(ctx, pages, NULL);
	ust_emit_malformed(ctx->client_priv);
	return -ENOBUFS;
}

static void free_pages(struct draft *draft)
{
	const size_t size = draft_size(draft->end - draft->bytes);

	if (size <= LTT_PAGES_SIZE)
		ltt_pages_put(draft);
	else
		munmap(draft, size);
}

static int reserve(struct lttng_ust_ring_buffer_ctx *ctx)
{
	const struct ust_event *event = ctx->client_priv;
	struct stack *stack;
	size_t used, size;

	if (!*event->site.enable)
		return -EAGAIN;
	stack = &thread_stack;
	/* Or gcc would look the thread's storage up again at each use. */
	__asm__("" : "+r"(stack));
	used = stack->used;
	size = draft_size(ctx->data_size);
	if (ctx->data_size > STACK_SIZE || used + size > STACK_SIZE)
		return reserve_pages(ctx);
	stack->used = used + size;
	atomic_signal_fence(memory_order_seq_cst);
	return begin_draft(ctx, (struct draft *)(stack->bytes + used), stack);
}

static void commit(struct lttng_ust_ring_buffer_ctx *ctx)
{
	const struct ust_event *event = ctx->client_priv;
	struct draft *draft = (void *)ctx->priv;

	if (draft->next)
		ust_emit(event, draft->bytes, draft->next - draft->bytes);
	else
		ust_emit_malformed(event);
	if (draft->stack)
		draft->stack->used = (char *)draft - draft->stack->bytes;
	else
		free_pages(draft);
}

/* A negative length may have wrapped the probe's sum, so a field need not fit what it reserved. */
static char *take_room(struct lttng_ust_ring_buffer_ctx *ctx, size_t size)
{
	struct draft *draft = (void *)ctx->priv;
	char *room = draft->next;

	if (__builtin_expect(!room || size > (size_t)(draft->end - room), 0))
		return draft->next = NULL;
	draft->next += size;
	return room;
}

/* A payload has no padding, so the alignment does not matter. */
static void write_bytes(struct lttng_ust_ring_buffer_ctx *ctx, const void *from, size_t size,
			size_t alignment __attribute__((unused)))
{
	char *to = take_room(ctx, size);

	if (!to)
		return;
	if (size == sizeof(uint64_t))
		memcpy(to, from, sizeof(uint64_t));
	else if (size == sizeof(uint32_t))
		memcpy(to, from, sizeof(uint32_t));
	else if (size)
		memcpy(to, from, size);
}

/* @size has the NUL in it, and was measured earlier. The string may be another by now. */
static void write_string(struct lttng_ust_ring_buffer_ctx *ctx, const char *from, size_t size)
{
	const size_t length = strnlen(from, size - 1);
	char *to = take_room(ctx, length + 1);

	if (to)
		*(char *)mempcpy(to, from, length) = '\0';
}

static void write_text(struct lttng_ust_ring_buffer_ctx *ctx, const char *from, size_t size)
{
	char *to = take_room(ctx, size);

	if (to && size)
		strncpy(to, from, size);
}

static struct lttng_ust_channel_buffer_ops operations = {
	.struct_size = sizeof(operations),
	.event_reserve = reserve,
	.event_commit = commit,
	.event_write = write_bytes,
	.event_strcpy = write_string,
	.event_pstrcpy_pad = write_text,
};

/*
 * A probe reads nothing of its session but the int "active", and does so before it evaluates
 * any field. So the session is put where that int covers the event's enable byte, and the
 * kernel switches the probe with no thread of ours. Three other events share the word, which
 * is why reserve() looks again.
 */
static struct lttng_ust_session *session_over(const volatile char *enable)
{
	const uintptr_t word = (uintptr_t)enable & -sizeof(int);

	ltt_valgrind_set_defined((const void *)word, sizeof(int));
	return (struct lttng_ust_session *)(word - offsetof(struct lttng_ust_session, active));
}

void ust_channel_open(struct ust_event *event)
{
	event->channel = (struct lttng_ust_channel_common){
		.struct_size = sizeof(event->channel),
		.type = LTTNG_UST_CHANNEL_TYPE_BUFFER,
		.child = &event->buffer,
		.enabled = 1,
		.session = session_over(event->site.enable),
	};
	event->buffer = (struct lttng_ust_channel_buffer){
		.struct_size = sizeof(event->buffer),
		.parent = &event->channel,
		.ops = &operations,
	};
	event->recorder = (struct lttng_ust_event_recorder){
		.struct_size = sizeof(event->recorder),
		.parent = &event->common,
		.chan = &event->buffer,
	};
	event->common = (struct lttng_ust_event_common){
		.struct_size = sizeof(event->common),
		.type = LTTNG_UST_EVENT_TYPE_RECORDER,
		.child = &event->recorder,
		.enabled = 1,
	};
	event->probes[0].func = event->desc->tp_class->probe_callback;
	event->probes[0].data = &event->common;
}
