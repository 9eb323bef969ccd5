/* SPDX-License-Identifier: MIT */
/*
 * The restartable sequences of lane.h, for little-endian arm64. The offsets are those of
 * struct rseq (cpu_id 4, rseq_cs 8), struct ltt_lane (head 0, limit 4, deadline 8) and
 * struct ltt_record (time 0, the ids 4, the payload 12).
 */
#ifndef LTT_LANE_ARM64_H
#define LTT_LANE_ARM64_H

/* clang-format off */

/*
 * Takes the record's length in [next], and leaves the new head there, and the payload's
 * address in [to]. The sequence begins right after the store that announces it, since the
 * kernel clears rseq_cs if it interrupts the thread anywhere else.
 */
#define LANE_BEGIN                                                                   \
	".pushsection .data.rel.ro.ltt_rseq, \"aw\"\n"                               \
	".balign 32\n"                                                               \
	"9:	.long 0, 0\n"                                                        \
	"	.quad 1f, 2f - 1f, 3f\n"                                             \
	".popsection\n"                                                              \
	"	adrp x9, 9b\n"                                                       \
	"	add x9, x9, :lo12:9b\n"                                              \
	"	str x9, [%[rseq], 8]\n"                                              \
	"1:	ldr w9, [%[rseq], 4]\n"                                              \
	"	cmp w9, %w[count]\n"                                                 \
	"	b.hs 3f\n"                                                           \
	"	add %[lane], %[first], x9, lsl 12\n"                                 \
	"	ldp %w[to], w9, [%[lane]]\n"                                         \
	"	add %[next], %[next], %[to]\n"                                       \
	"	cmp %[next], x9\n"                                                   \
	"	b.hi 3f\n"                                                           \
	/* A stray write to the lane's head must not send ours astray too. */        \
	"	cmp %[next], " LTT__TEXT(LTT_LANE_SIZE) "\n"                         \
	"	b.hi 3f\n"                                                           \
	"	mrs x9, cntvct_el0\n"                                                \
	"	ldr x10, [%[lane], 8]\n"                                             \
	"	cmp x9, x10\n"                                                       \
	"	b.hi 3f\n"                                                           \
	"	add %[to], %[to], %[lane]\n"                                         \
	"	stur %[ids], [%[to], 4]\n"                                           \
	"	str w9, [%[to]], 12\n"

/* Copies [size] bytes, in moves that may overlap, and reads nothing outside them. */
#define LANE_COPY                                                                    \
	"	subs x9, %[size], 16\n"                                              \
	"	b.hs 7f\n"                                                           \
	"	tbnz %[size], 3, 6f\n"                                               \
	"	tbnz %[size], 2, 5f\n"                                               \
	"	mov x9, %[size]\n"                                                   \
	"4:	subs x9, x9, 1\n"                                                    \
	"	b.lo 8f\n"                                                           \
	"	ldrb w10, [%[from], x9]\n"                                           \
	"	strb w10, [%[to], x9]\n"                                             \
	"	b 4b\n"                                                              \
	"5:	sub x9, %[size], 4\n"                                                \
	"	ldr w10, [%[from]]\n"                                                \
	"	str w10, [%[to]]\n"                                                  \
	"	ldr w10, [%[from], x9]\n"                                            \
	"	str w10, [%[to], x9]\n"                                              \
	"	b 8f\n"                                                              \
	"6:	sub x9, %[size], 8\n"                                                \
	"	ldr x10, [%[from]]\n"                                                \
	"	str x10, [%[to]]\n"                                                  \
	"	ldr x10, [%[from], x9]\n"                                            \
	"	str x10, [%[to], x9]\n"                                              \
	"	b 8f\n"                                                              \
	"7:	ldr q16, [%[from], x9]\n"                                            \
	"	str q16, [%[to], x9]\n"                                              \
	"	subs x9, x9, 16\n"                                                   \
	"	b.hi 7b\n"                                                           \
	"	ldr q16, [%[from]]\n"                                                \
	"	str q16, [%[to]]\n"                                                  \
	"8:\n"

/*
 * The store releases, since another CPU may be collecting. It leaves 0 in [next] if it
 * failed. The kernel wants glibc's signature before the place to which it aborts. rseq_cs
 * is cleared either way, since dlclose() may unmap what it names.
 */
#define LANE_COMMIT                                                                  \
	"	stlr %w[next], [%[lane]]\n"                                          \
	"2:	b 4f\n"                                                              \
	"	.inst 0xd428bc00\n"                                                  \
	"3:	mov %[next], 0\n"                                                    \
	"4:	str xzr, [%[rseq], 8]\n"

#define LANE_INPUTS                                                                  \
	[rseq] "r"((char *)__builtin_thread_pointer() + ltt_lanes.rseq_offset),      \
	[count] "r"(ltt_lanes.count), [first] "r"(ltt_lanes.first)
#define LANE_CLOBBERS "x9", "x10", "v16", "cc", "memory"

LTT__INLINE bool ltt_lane_append(uint64_t ids, size_t next, const void *from, size_t size)
{
	uintptr_t lane, to;

	__asm__ volatile(LANE_BEGIN LANE_COPY LANE_COMMIT
			 : [next] "+&r"(next), [lane] "=&r"(lane), [to] "=&r"(to)
			 : [ids] "r"(ids), [from] "r"(from), [size] "r"(size), LANE_INPUTS
			 : LANE_CLOBBERS);
	return next;
}

LTT__INLINE bool ltt_lane_append_pieces(uint64_t ids, size_t next, const struct ltt_piece *piece,
					const struct ltt_piece *end)
{
	uintptr_t lane, to, from, size;

	__asm__ volatile(LANE_BEGIN
			 "0:	ldp %[from], %[size], [%[piece]], 16\n"
			 LANE_COPY
			 "	add %[to], %[to], %[size]\n"
			 "	cmp %[piece], %[end]\n"
			 "	b.lo 0b\n"
			 LANE_COMMIT
			 : [next] "+&r"(next), [piece] "+&r"(piece), [lane] "=&r"(lane),
			   [to] "=&r"(to), [from] "=&r"(from), [size] "=&r"(size)
			 : [ids] "r"(ids), [end] "r"(end), LANE_INPUTS
			 : LANE_CLOBBERS);
	return next;
}

/* clang-format on */

#endif /* LTT_LANE_ARM64_H */
