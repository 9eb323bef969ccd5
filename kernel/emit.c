// SPDX-License-Identifier: GPL-2.0
/*
 * The write path, by call. The payload is copied first, so that a fault cannot leave it in
 * one trace and not in another. From there on, a small event takes no lock but its
 * CPU's ring's, allocates nothing, and writes no cache line that CPUs share.
 */
#include <linux/nospec.h>
#include <linux/slab.h>

#include "attach.h"
#include "emit.h"
#include "lane.h"
#include "lane_call.h"
#include "process.h"
#include "route.h"
#include "scope_entry.h"
#include "subscription.h"
#include "trace.h"
#include "uaccess.h"

#define WORD sizeof(unsigned long)

/**
 * struct delivery - how far an event has come, if it cannot go to all traces at once
 * @rank: traces of a lower ltt_trace_rank() have had it
 * @full: the ring to wait for; a reference on its trace is held
 * @lanes_wanted: its process has lanes, or may get them
 * @fits_lane: it could have gone by lane
 * @result: 0, or -ENOBUFS once a trace has lost it
 */
struct delivery {
	u64 rank;
	struct ltt_ring *full;
	bool lanes_wanted;
	bool fits_lane;
	int result;
};

/* Returns whether the event's id is in range, which it then is even speculatively. */
static __always_inline bool clamp_id(struct ltt_event *event, const struct ltt_facility_ref *ref)
{
	if (unlikely(event->id >= ref->num_events))
		return false;
	event->id = array_index_nospec(event->id, ref->num_events);
	return true;
}

/* The caller is in an RCU read section. */
static struct ltt_routes *find_routes(struct ltt_process *process, struct ltt_event *event,
				      struct delivery *delivery)
{
	struct ltt_facility_ref *ref = process ? ltt_facility_ref_find(process, event->fac_id) :
						 NULL;

	if (unlikely(!ref))
		return ERR_PTR(-ENOKEY);
	if (unlikely(!clamp_id(event, ref)))
		return ERR_PTR(-EINVAL);
	delivery->lanes_wanted = LTT_HAVE_LANES &&
				 READ_ONCE(process->lanes.interest) == LTT_LANES_WANTED;
	delivery->fits_lane = ref->fits_lane && event->size <= LTT_LANE_PAYLOAD_MAX;
	return rcu_dereference(ref->routes);
}

static __always_inline bool is_wanted(const struct ltt_subscription *subscription,
				      const struct ltt_trace *trace, u32 event_id)
{
	return test_bit(event_id, subscription->wanted) && ltt_scope_covers_current(&trace->scope);
}

/* Offers @event to each trace that has not had it, until one says to wait. */
static void offer(const struct ltt_routes *routes, const struct ltt_event *event,
		  struct delivery *delivery)
{
	unsigned int i;

	for (i = 0; i < routes->count; i++) {
		struct ltt_subscription *subscription = routes->to[i];
		struct ltt_trace *trace = ltt_trace_of(subscription->subscriber);
		struct ltt_ring *ring;
		int err = -ENOBUFS;

		if (ltt_trace_rank(trace) < delivery->rank ||
		    !is_wanted(subscription, trace, event->id))
			continue;

		ring = get_cpu_ptr(trace->channel.rings);
		if (ltt_lane_is_attached())
			ltt_lane_close();
		if (likely(event->payload))
			err = ltt_ring_write(ring, event, subscription->marks);
		else
			ltt_ring_discard(ring);
		put_cpu_ptr(trace->channel.rings);

		if (err == -EAGAIN) {
			delivery->rank = ltt_trace_rank(ltt_trace_get(trace));
			delivery->full = ring;
			return;
		}
		if (err)
			delivery->result = err;
	}
}

/* Copes with anything. With no payload, each trace counts the event as lost. */
static noinline int deliver(struct ltt_event *event)
{
	struct delivery delivery = {};
	struct ltt_process *process;
	struct ltt_routes *routes;

	rcu_read_lock();
	process = ltt_process_find(current->mm);
	if (process && !ltt_scope_entry_is_current(process) &&
	    !ltt_scope_entry_look_again(process)) {
		rcu_read_unlock();
		ltt_attach_current();
		rcu_read_lock();
		process = ltt_process_find(current->mm);
	}

	for (;;) {
		routes = find_routes(process, event, &delivery);
		if (!IS_ERR_OR_NULL(routes))
			offer(routes, event, &delivery);
		rcu_read_unlock();
		if (!delivery.full)
			break;

		ltt_ring_wait(delivery.full);
		ltt_trace_put(ltt_trace_of_ring(delivery.full));
		delivery.full = NULL;

		/* Routes may have changed meanwhile, but their order has not. */
		rcu_read_lock();
		process = ltt_process_find(current->mm);
	}

	if (delivery.lanes_wanted)
		ltt_lane_after_call(delivery.fits_lane);
	return IS_ERR(routes) ? PTR_ERR(routes) : delivery.result;
}

static __always_inline bool concerns_lanes(const struct ltt_process *process,
					   const struct ltt_facility_ref *ref)
{
	/* Any value that it has had will do, and unlike READ_ONCE() this folds into the test. */
	enum ltt_lane_interest interest = data_race(process->lanes.interest);

	if (!LTT_HAVE_LANES || likely(interest == LTT_LANES_NONE))
		return false;
	return ltt_lane_is_attached() || (interest == LTT_LANES_WANTED && ref->fits_lane);
}

/*
 * The same for the usual case: a valid event, one trace at most, no lane, and room in the
 * packet. Otherwise it does nothing, and returns false. Preemption is off.
 */
static __always_inline bool deliver_quickly(struct ltt_event *event)
{
	struct ltt_process *process = ltt_process_find(current->mm);
	struct ltt_subscription *subscription;
	struct ltt_facility_ref *ref;
	struct ltt_routes *routes;
	struct ltt_trace *trace;

	if (unlikely(!process || !ltt_scope_entry_is_current(process)))
		return false;
	ref = ltt_facility_ref_find_quickly(process, event->fac_id);
	if (unlikely(!ref || !clamp_id(event, ref)))
		return false;
	routes = rcu_dereference(ref->routes);
	if (unlikely(!routes))
		return true;
	if (unlikely(routes->count > 1))
		return false;
	if (concerns_lanes(process, ref))
		return false;

	subscription = routes->to[0];
	trace = ltt_trace_of(subscription->subscriber);
	if (unlikely(!is_wanted(subscription, trace, event->id)))
		return true;
	return ltt_ring_try_write(this_cpu_ptr(trace->channel.rings), event, subscription->marks);
}

/*
 * Copies a payload, and pads it with zeros to a whole word; @to has a word to spare.
 * For so little, fetching words one by one beats setting up copy_from_user().
 */
static __always_inline bool fetch_small(unsigned long *to, const u8 __user *from, size_t size)
{
	const unsigned long __user *words = (const unsigned long __user *)from;
	u8 *bytes = (u8 *)to;
	unsigned long last;
	size_t i;

	if (!IS_ENABLED(CONFIG_HAVE_EFFICIENT_UNALIGNED_ACCESS)) {
		to[size / WORD] = 0;
		return !copy_from_user(to, from, size);
	}

	if (unlikely(!user_read_access_begin(from, size)))
		return !size;
	put_unaligned(0, (unsigned long *)(bytes + size));
	if (likely(size >= WORD)) {
		/* The last word may overlap the one before it, which saves a loop over bytes. */
		unsafe_get_user(to[0], words, fault);
		for (i = 1; (i + 1) * WORD < size; i++)
			unsafe_get_user(to[i], words + i, fault);
		unsafe_get_user(last, (const unsigned long __user *)(from + size - WORD), fault);
		put_unaligned(last, (unsigned long *)(bytes + size - WORD));
	} else {
		for (i = 0; i < size; i++)
			unsafe_get_user(bytes[i], from + i, fault);
	}
	user_read_access_end();
	return true;

fault:
	user_read_access_end();
	return false;
}

static unsigned long *alloc_payload(size_t size)
{
	/* A fault can keep it for long, but a page per thread is not worth charging for. */
	gfp_t gfp = size > PAGE_SIZE ? GFP_KERNEL_ACCOUNT : GFP_KERNEL;

	return kvmalloc(ALIGN(size, WORD), gfp | __GFP_NOWARN);
}

static noinline int emit_large(u32 fac_id, u32 event_id, const void __user *data, u64 size)
{
	struct ltt_event event = { .fac_id = fac_id, .id = event_id, .size = size };
	unsigned long *payload;
	int err = -EFAULT;

	if (size > LTT_PAYLOAD_MAX)
		return -EMSGSIZE;

	payload = alloc_payload(size);
	event.payload = payload;
	if (payload)
		payload[(size - 1) / WORD] = 0;
	if (!payload || !copy_from_user(payload, data, size))
		err = deliver(&event);
	kvfree(payload);
	return err;
}

static __always_inline int emit(u32 fac_id, u32 event_id, const void __user *data, u64 size)
{
	unsigned long payload[LTT_STACK_PAYLOAD / WORD + 1] __uninitialized;
	struct ltt_event event = {
		.fac_id = fac_id, .id = event_id, .size = size, .payload = payload
	};
	struct ltt_event copy __uninitialized;

	if (unlikely(size > LTT_STACK_PAYLOAD))
		return emit_large(fac_id, event_id, data, size);
	if (unlikely(!fetch_small(payload, data, size)))
		return -EFAULT;

	preempt_disable();
	ltt_rcu_assume_begin();
	if (likely(deliver_quickly(&event))) {
		ltt_rcu_assume_end();
		preempt_enable();
		return 0;
	}
	ltt_rcu_assume_end();
	preempt_enable();

	/* A copy, so that the original can stay in registers. */
	copy = event;
	return deliver(&copy);
}

#if IS_ENABLED(CONFIG_LTT_USERSPACE_GENERIC)
long ltt_emit_generic(u32 fac_id, u32 event_id, const void __user *data, size_t size)
{
	int err = emit(fac_id, event_id, data, size);

	return unlikely(err == -ENOKEY) ? -EBADF : err;
}
#endif

static __always_inline bool fetch_args(struct ltt_trace_args *to,
				       const struct ltt_trace_args __user *from)
{
	/* Not every 32-bit machine can get_user() 64 bits. */
#ifdef CONFIG_64BIT
	if (unlikely(!user_read_access_begin(from, sizeof(*from))))
		return false;
	unsafe_get_user(to->fac_id, &from->fac_id, fault);
	unsafe_get_user(to->event_id, &from->event_id, fault);
	unsafe_get_user(to->data, &from->data, fault);
	unsafe_get_user(to->data_size, &from->data_size, fault);
	user_read_access_end();
	return true;

fault:
	user_read_access_end();
	return false;
#else
	return !copy_from_user(to, from, sizeof(*to));
#endif
}

long ltt_emit_args(const struct ltt_trace_args __user *from)
{
	struct ltt_trace_args args;

	if (unlikely(!fetch_args(&args, from)))
		return -EFAULT;
	return emit(args.fac_id, args.event_id, ltt_user_pointer(args.data), args.data_size);
}

/* Returns the pieces' total size, which may not pass @limit, and copies them if @to is set. */
static int gather(const struct ltt_gather_args *args, u8 *to, u32 limit)
{
	const struct ltt_piece __user *pieces = ltt_user_pointer(args->pieces);
	u32 size = 0;
	u32 i;

	for (i = 0; i < args->num_pieces; i++) {
		struct ltt_piece piece;

		if (copy_from_user(&piece, &pieces[i], sizeof(piece)))
			return -EFAULT;
		if (piece.data_size > limit - size)
			return -EMSGSIZE;
		if (to && copy_from_user(to + size, ltt_user_pointer(piece.data), piece.data_size))
			return -EFAULT;
		size += piece.data_size;
	}
	return size;
}

long ltt_emit_gather(const struct ltt_gather_args *args)
{
	struct ltt_event event = { .fac_id = args->fac_id, .id = args->event_id };
	unsigned long *payload;
	int ret;

	if (args->num_pieces > LTT_PIECES_MAX)
		return -E2BIG;
	ret = gather(args, NULL, LTT_PAYLOAD_MAX);
	if (ret < 0)
		return ret;

	payload = alloc_payload(ret);
	if (!payload)
		return deliver(&event);

	/* Another thread may have changed the pieces, so only this second size counts. */
	ret = gather(args, (u8 *)payload, ret);
	if (ret >= 0) {
		memset((u8 *)payload + ret, 0, ALIGN(ret, WORD) - ret);
		event.size = ret;
		event.payload = payload;
		ret = deliver(&event);
	}
	kvfree(payload);
	return ret;
}
