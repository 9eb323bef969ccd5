// SPDX-License-Identifier: GPL-2.0
/* Payloads that are too large, not text or not in memory, and the stack that they take. */
/* checkpatch-ignore: COMPLEX_MACRO (a list of arguments) */
#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#include <ltt/trace.h>

#include "expect.h"

#define HUGE 100000
#define PAINT 0xa5

#define EIGHT(s) s, s, s, s, s, s, s, s

/* clang-format off */
LTT_EVENT(big, sequence, LTT_ARGS(const uint32_t *items, size_t count),
	ltt_sequence(items, uint32_t, items, count), ltt_int(after, 7))

/* It leaves room only for a count, and for the mark of a cut string. */
LTT_EVENT(big, full, LTT_ARGS(const char *s),
	ltt_array(zeros, uint8_t, NULL, LTT_PAYLOAD_MAX - sizeof(uint32_t) - sizeof("[cut]")),
	ltt_bytes(b, s, strlen(s)), ltt_string(s, s))
/* clang-format on */

static char huge[HUGE + 1];

static const char *text_of(size_t length)
{
	return huge + HUGE - length;
}

static void trace_unread_page(void)
{
	int fd = open("page", O_RDWR | O_CREAT, 0600);
	const uint32_t items[1024] = { [0] = 1, [1023] = 2 };
	void *page;

	EXPECT(write(fd, items, sizeof(items)) == sizeof(items));
	page = mmap(NULL, sizeof(items), PROT_READ, MAP_PRIVATE, fd, 0);
	EXPECT(page != MAP_FAILED);
	ltt_trace(big, sequence, page, 1024);
}

static void trace_unreadable_page(void)
{
	void *page = mmap(NULL, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	EXPECT(page != MAP_FAILED);
	ltt_trace(big, sequence, page, 1024);
}

static void odd(void)
{
	static uint32_t items[HUGE];
	static char wide[3 * HUGE + 1];
	const char *s = NULL, *t = huge, *u = "short";

	ltt_mark(big, null, s);
	s = "a\xff\xfe\033[2Jb";
	ltt_mark(big, binary, s);

	/* One byte either side of each limit: the flat buffer's, and the payload's. */
	for (size_t length = 255; length <= 256; length++) {
		s = text_of(length);
		ltt_mark(big, one, s);
		ltt_printf(big, "%s", s);
	}
	for (size_t length = LTT_PAYLOAD_MAX - 1; length <= LTT_PAYLOAD_MAX; length++) {
		s = text_of(length);
		ltt_mark(big, one, s);
		ltt_printf(big, "%s", s);
	}
	s = huge;
	ltt_mark(big, one, s);
	ltt_mark(big, three, s, u, t);

	for (char *end = wide; end < wide + 3 * HUGE;)
		end = stpcpy(end, "日");
	s = wide;
	ltt_mark(big, wide, s);

	for (size_t i = 0; i < HUGE; i++)
		items[i] = i;
	ltt_trace(big, sequence, items, HUGE);
	trace_unread_page();
	trace_unreadable_page();
	ltt_trace(big, full, "tiny");
	ltt_trace(big, full, "too long");
}

static const char *subject;

static void trace_numbers(void)
{
	ltt_mark(stack, numbers, EIGHT(1LL), EIGHT(2LL), EIGHT(3LL), EIGHT(4LL));
}

static void trace_one(void)
{
	ltt_mark(stack, one, subject);
}

static void trace_nine(void)
{
	ltt_mark(stack, nine, EIGHT(subject), subject);
}

static void trace_most(void)
{
	ltt_mark(stack, most, EIGHT(subject), EIGHT(subject), EIGHT(subject), EIGHT(subject));
}

static void trace_async(void)
{
	ltt_async_span(stack, async, ltt_name(subject), ltt_text(text, subject, 5), subject);
	ltt_end(stack, edge, &subject, ltt_bytes(bytes, subject, 5), EIGHT(subject));
	ltt_counter(stack, counter, 0.5);
}

/* The device is closed first, since opening it again is the deepest path. */
static size_t stack_of(void (*function)(void))
{
	static unsigned char stack[64 << 10];
	ucontext_t outside, inside;
	size_t unused = 0;

	memset(stack, PAINT, sizeof(stack));
	/* cppcheck-suppress getcontextCalled */
	getcontext(&inside);
	inside.uc_stack = (stack_t){ .ss_sp = stack, .ss_size = sizeof(stack) };
	inside.uc_link = &outside;
	/* cppcheck-suppress makecontextCalled */
	makecontext(&inside, function, 0);
	closefrom(STDERR_FILENO + 1);
	/* cppcheck-suppress swapcontextCalled */
	EXPECT(!swapcontext(&outside, &inside));
	while (stack[unused] == PAINT)
		unused++;
	return sizeof(stack) - unused;
}

/* Prints the most stack that any tracepoint took. None may touch the heap. */
static void stack(void)
{
	static void (*const functions[])(void) = { trace_numbers, trace_one, trace_nine, trace_most,
						   trace_async };
	static const size_t lengths[] = { 5, 26, 255, HUGE };
	const struct mallinfo2 before = mallinfo2();
	size_t most = 0;

	for (size_t i = 0; i < sizeof(functions) / sizeof(functions[0]); i++) {
		for (size_t j = 0; j < sizeof(lengths) / sizeof(lengths[0]); j++) {
			size_t used;

			subject = text_of(lengths[j]);
			used = stack_of(functions[i]);
			most = used > most ? used : most;
		}
	}
	EXPECT(mallinfo2().uordblks == before.uordblks);
	printf("%zu\n", most);
}

/* The same in a process that is busy enough to have lanes */
static void busy_stack(void)
{
	for (int i = 0; i < 1000; i++)
		trace_numbers();
	stack();
}

int main(int argc, char **argv)
{
	static const struct scenario scenarios[] = {
		{ "odd", odd }, { "stack", stack }, { "busy-stack", busy_stack }, {}
	};

	(void)argc;
	memset(huge, 'x', HUGE);
	return run_scenario(scenarios, argv);
}
