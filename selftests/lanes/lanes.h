/* SPDX-License-Identifier: GPL-2.0 */
/* What the tests of lanes share. The helpers exit if they fail. */
#ifndef LANES_LANES_H
#define LANES_LANES_H

#include <ltt/trace.h>

#include "../abi/calls.h"
#include "../abi/decode.h"

/* Every guest has it, whatever its architecture. */
#define BUSYBOX "/run/ltt/busybox"

/* clang-format off */
LTT_EVENT(warm, up, LTT_ARGS())
LTT_EVENT(lane, number, LTT_ARGS(uint32_t number), ltt_u32(number, number))
LTT_EVENT(lane, sealed,
	  LTT_ARGS(uint32_t writer, uint32_t number, uint64_t before, const uint32_t *words, size_t count),
	  ltt_u32(writer, writer), ltt_u32(number, number), ltt_u64(before, before),
	  ltt_sequence(words, uint32_t, words, count))
/* clang-format on */

/* What write_sealed() wrote. @before is the clock's reading just before the call. */
struct sealed {
	uint32_t writer, number;
	uint64_t before;
};

#define SITE(subsystem, event) (&LTT_EVENT_##subsystem##___##event.site)

static inline bool is_of(const struct event *event, const struct ltt_site *site)
{
	return event->fac_id == site->fac_id && event->id == site->event_id;
}

struct ltt_start_args make_start_lanes(enum ltt_mode mode, uint32_t buffer_size);
uint64_t by_lane(int trace);
void check_most_by_lane(int trace);

bool is_offered(void);
struct ltt_lane *own_lane(unsigned int cpu);
bool is_open(void);
void open_lane(void);
void write_numbers(uint32_t count);
void check_numbers(const struct log *log, uint32_t count);
struct log *drain_all_but_warm_up(int trace);

void write_sealed(uint32_t writer, uint32_t number);
struct sealed unseal(const struct event *event);
void check_not_after(uint64_t earlier, uint64_t later);

void follow(int trace, struct log *log);
void scribble(unsigned int *seed, const struct ltt_site *site);

#endif
