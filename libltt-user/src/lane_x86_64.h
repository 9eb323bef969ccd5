/* SPDX-License-Identifier: MIT */
/*
 * The restartable sequences of lane.h, for x86-64. The offsets are those of struct rseq
 * (cpu_id 4, rseq_cs 8), struct ltt_lane (head 0, limit 4, deadline 8) and struct
 * ltt_record (time 0, the ids 4, the payload 12).
 */
#ifndef LTT_LANE_X86_64_H
#define LTT_LANE_X86_64_H

/* clang-format off */

/*
 * Takes the record's length in [next], and leaves the new head there, and the record's
 * address in [to]. [ids] is rdx, which is free after that. The sequence begins right after
 * the store that announces it, since the kernel clears rseq_cs if it interrupts elsewhere.
 */
#define LANE_BEGIN                                                                   \
	".pushsection .data.rel.ro.ltt_rseq, \"aw\"\n"                               \
	".balign 32\n"                                                               \
	"9:	.long 0, 0\n"                                                        \
	"	.quad 1f, 2f - 1f, 3f\n"                                             \
	".popsection\n"                                                              \
	"	leaq 9b(%%rip), %%rax\n"                                             \
	"	movq %%rax, %%fs:8(%[rseq])\n"                                       \
	"1:	movl %%fs:4(%[rseq]), %k[lane]\n"                                    \
	"	cmpl %[count], %k[lane]\n"                                           \
	"	jae 3f\n"                                                            \
	"	shlq $12, %[lane]\n"                                                 \
	"	addq %[first], %[lane]\n"                                            \
	"	movl (%[lane]), %k[to]\n"                                            \
	"	addq %[to], %[next]\n"                                               \
	"	cmpl 4(%[lane]), %k[next]\n"                                         \
	"	ja 3f\n"                                                             \
	/* A stray write to the lane's head must not send ours astray too. */        \
	"	cmpq $" LTT__TEXT(LTT_LANE_SIZE) ", %[next]\n"                       \
	"	ja 3f\n"                                                             \
	"	addq %[lane], %[to]\n"                                               \
	"	movq %[ids], 4(%[to])\n"                                             \
	"	rdtsc\n"                                                             \
	"	movl %%eax, (%[to])\n"                                               \
	"	shlq $32, %%rdx\n"                                                   \
	"	orq %%rdx, %%rax\n"                                                  \
	"	cmpq 8(%[lane]), %%rax\n"                                            \
	"	ja 3f\n"

/* Copies [size] bytes, in moves that may overlap, and reads nothing outside them. */
#define LANE_COPY                                                                    \
	"	movq %[size], %%rax\n"                                               \
	"	subq $16, %%rax\n"                                                   \
	"	jae 7f\n"                                                            \
	"	cmpl $8, %k[size]\n"                                                 \
	"	jae 6f\n"                                                            \
	"	cmpl $4, %k[size]\n"                                                 \
	"	jae 5f\n"                                                            \
	"	movl %k[size], %%eax\n"                                              \
	"4:	subq $1, %%rax\n"                                                    \
	"	jb 8f\n"                                                             \
	"	movzbl (%[from], %%rax), %%edx\n"                                    \
	"	movb %%dl, 12(%[to], %%rax)\n"                                       \
	"	jmp 4b\n"                                                            \
	"5:	movl (%[from]), %%eax\n"                                             \
	"	movl -4(%[from], %[size]), %%edx\n"                                  \
	"	movl %%eax, 12(%[to])\n"                                             \
	"	movl %%edx, 8(%[to], %[size])\n"                                     \
	"	jmp 8f\n"                                                            \
	"6:	movq (%[from]), %%rax\n"                                             \
	"	movq -8(%[from], %[size]), %%rdx\n"                                  \
	"	movq %%rax, 12(%[to])\n"                                             \
	"	movq %%rdx, 4(%[to], %[size])\n"                                     \
	"	jmp 8f\n"                                                            \
	"7:	movups (%[from], %%rax), %%xmm0\n"                                   \
	"	movups %%xmm0, 12(%[to], %%rax)\n"                                   \
	"	subq $16, %%rax\n"                                                   \
	"	ja 7b\n"                                                             \
	"	movups (%[from]), %%xmm0\n"                                          \
	"	movups %%xmm0, 12(%[to])\n"                                          \
	"8:\n"

/*
 * Leaves 0 in [next] if it failed. The kernel wants glibc's signature before the place to
 * which it aborts. rseq_cs is cleared either way, since dlclose() may unmap what it names.
 */
#define LANE_COMMIT                                                                  \
	"	movl %k[next], (%[lane])\n"                                          \
	"2:	jmp 4f\n"                                                            \
	"	.byte 0x0f, 0xb9, 0x3d\n"                                            \
	"	.long 0x53053053\n"                                                  \
	"3:	xorl %k[next], %k[next]\n"                                           \
	"4:	movq $0, %%fs:8(%[rseq])\n"

#define LANE_INPUTS                                                                  \
	[rseq] "r"(ltt_lanes.rseq_offset), [count] "m"(ltt_lanes.count),             \
	[first] "m"(ltt_lanes.first)
#define LANE_CLOBBERS "rax", "xmm0", "cc", "memory"

LTT__INLINE bool ltt_lane_append(uint64_t ids, size_t next, const void *from, size_t size)
{
	uintptr_t lane, to;

	__asm__ volatile(LANE_BEGIN LANE_COPY LANE_COMMIT
			 : [ids] "+&d"(ids), [next] "+&r"(next), [lane] "=&r"(lane), [to] "=&r"(to)
			 : [from] "r"(from), [size] "r"(size), LANE_INPUTS
			 : LANE_CLOBBERS);
	return next;
}

LTT__INLINE bool ltt_lane_append_pieces(uint64_t ids, size_t next, const struct ltt_piece *piece,
					const struct ltt_piece *end)
{
	uintptr_t lane, to, from, size;

	__asm__ volatile(LANE_BEGIN
			 "0:	movq (%[piece]), %[from]\n"
			 "	movq 8(%[piece]), %[size]\n"
			 LANE_COPY
			 "	addq %[size], %[to]\n"
			 "	addq $16, %[piece]\n"
			 "	cmpq %[end], %[piece]\n"
			 "	jb 0b\n"
			 LANE_COMMIT
			 : [ids] "+&d"(ids), [next] "+&r"(next), [piece] "+&r"(piece),
			   [lane] "=&r"(lane), [to] "=&r"(to), [from] "=&r"(from), [size] "=&r"(size)
			 : [end] "rm"(end), LANE_INPUTS
			 : LANE_CLOBBERS);
	return next;
}

/* clang-format on */

#endif /* LTT_LANE_X86_64_H */
