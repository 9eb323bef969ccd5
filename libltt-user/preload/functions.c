// SPDX-License-Identifier: MIT
/*
 * Records a span for each call in code that was built with -finstrument-functions.
 *
 * longjmp(), pthread_exit() and clang's exceptions leave functions without telling. Each thread
 * therefore keeps its open calls, and ends those that turn out to be gone, so that every end
 * meets its own beginning.
 */
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

#include <ltt/trace.h>

#include "objects.h"
#include "preload.h"

/* Deeper calls are still recorded, but only counted here. */
#define CALLS_MAX 8192
/* How many words of a function's frame are searched for its return address. */
#define SEARCH_MAX 64

LTT_EVENT(function, call_begin, LTT_ARGS(const char *name), ltt_name(name))
LTT_EVENT(function, call_end, LTT_ARGS(void))

/* A function that was inlined has the @frame and the @site of the one that it is in. */
struct call {
	const void *function;
	const void *site; /* where it returns to */
	const void *hook; /* where it called us from */
	uintptr_t frame;
};

/* A signal handler may use these at any moment, and as a rule leaves them as they were. */
static PER_THREAD struct call *calls;
static PER_THREAD size_t depth;

/* Open calls that we have made, as of a strnlen() that the program defines. */
static PER_THREAD unsigned int own_calls;
/* The process in which this thread has called vfork(), until it is known to have returned. */
static PER_THREAD pid_t vfork_parent;

/* The linker puts these around this library's code. */
extern const char __ehdr_start[] __attribute__((visibility("hidden")));
extern const char __etext[] __attribute__((visibility("hidden")));

static pthread_key_t thread_key;
static bool has_thread_key;

/* The C library's do nothing, but another profiler may have its own. */
static struct {
	void (*__cyg_profile_func_enter)(void *function, void *site);
	void (*__cyg_profile_func_exit)(void *function, void *site);
	pid_t (*vfork)(void);
} next;

static void end_calls(size_t from)
{
	size_t open;

	while ((open = depth) > from) {
		depth = open - 1;
		ltt_trace(function, call_end);
	}
}

static void end_thread(void *memory)
{
	end_calls(0);
	calls = NULL;
	atomic_signal_fence(memory_order_seq_cst);
	heap_put(memory);
}

/* exit() does not return to its callers. */
static __attribute__((destructor)) void end_process(void)
{
	end_calls(0);
}

/* The open calls have their beginnings in the parent. */
static void begin_child(void)
{
	depth = 0;
	vfork_parent = 0;
	objects_inherit();
}

void preload_find_all(void)
{
	FIND_NEXT(__cyg_profile_func_enter);
	FIND_NEXT(__cyg_profile_func_exit);
	FIND_NEXT(vfork);
	/* It is among the first keys, whose values glibc sets without allocating. */
	has_thread_key = !pthread_key_create(&thread_key, end_thread);
	pthread_atfork(NULL, NULL, begin_child);
}

/*
 * Symbols cannot be read when a function is first called, which may be in a signal handler or
 * in malloc(). But the start-up code of each object calls this hook of gprof's before its
 * constructors, and that is a safe time. To wrap dlopen() would change where it searches.
 */
EXPORT void __gmon_start__(void)
{
	preload_prepare();
	objects_update();
}

/* Not every architecture has that start-up code. */
static __attribute__((constructor)) void read_first_objects(void)
{
	objects_update();
}

/*
 * A child of vfork() has its parent's open calls, and would leave there those in which it execs.
 * It also ruins the stack, so this wrapper must be gone from there by then.
 */
#if defined(__x86_64__)
static __attribute__((used)) void *note_vfork(void)
{
	preload_prepare();
	vfork_parent = getpid();
	return next.vfork;
}

__asm__(".pushsection .text\n"
	".globl vfork\n"
	".type vfork, @function\n"
	"vfork:	endbr64\n"
	"	push %rax\n"
	"	call note_vfork\n"
	"	pop %rcx\n"
	"	jmp *%rax\n"
	".size vfork, . - vfork\n"
	".popsection");
#endif

static bool is_in_library(const void *site)
{
	return (uintptr_t)site >= (uintptr_t)__ehdr_start && (uintptr_t)site < (uintptr_t)__etext;
}

static bool is_vfork_child(void)
{
	if (vfork_parent && vfork_parent == getpid())
		vfork_parent = 0;
	return vfork_parent;
}

static __attribute__((cold, noinline)) bool begin_thread(void)
{
	const int saved = errno;

	if (!has_thread_key)
		return false;
	calls = heap_get(CALLS_MAX, sizeof(*calls));
	pthread_setspecific(thread_key, calls);
	errno = saved;
	return calls;
}

/*
 * Where on the stack the caller of a hook is. On x86 its return address marks the top of its
 * frame, which is the same for all that one function calls. Elsewhere the bottom has to do.
 */
static uintptr_t find_frame(void *const *word, const void *site)
{
#if defined(__x86_64__) || defined(__i386__)
	for (int left = SEARCH_MAX; left && *word != site; left--)
		word++;
#endif
	(void)site;
	return (uintptr_t)word;
}

/*
 * A call that is no higher on the stack than the new one is gone, unless the new one was inlined
 * into it. But to be above them all means another stack, such as a signal handler's.
 */
static void end_abandoned(const struct call *new)
{
	size_t i = depth < CALLS_MAX ? depth : CALLS_MAX, first = SIZE_MAX;

	while (i && calls[i - 1].frame <= new->frame) {
		i--;
		if (calls[i].site != new->site || calls[i].hook == new->hook)
			first = i;
	}
	if (first != SIZE_MAX && (i || calls[first].frame == new->frame))
		end_calls(first);
}

static void begin_call(const struct call *call)
{
	char place[OBJECT_PLACE_SIZE];
	size_t at;

	end_abandoned(call);
	at = depth;
	/* Twice, since a handler takes the same place until the depth has changed. */
	if (at < CALLS_MAX)
		calls[at] = *call;
	atomic_signal_fence(memory_order_seq_cst);
	depth = at + 1;
	atomic_signal_fence(memory_order_seq_cst);
	if (at < CALLS_MAX)
		calls[at] = *call;
	ltt_trace(function, call_begin, objects_name((uintptr_t)call->function, place));
}

EXPORT void __cyg_profile_func_enter(void *function, void *site)
{
	if (is_in_library(site))
		own_calls++;
	if (own_calls)
		return;
	preload_prepare();
	if ((depth || ltt_enabled(function, call_begin)) && !is_vfork_child() &&
	    (calls || begin_thread()))
		begin_call(&(struct call){ function, site, __builtin_return_address(0),
					   find_frame(__builtin_frame_address(0), site) });
	if (next.__cyg_profile_func_enter)
		next.__cyg_profile_func_enter(function, site);
}

/* A function that is not among the open calls began before the trace did, or before a fork(). */
static void end_call(const void *function, uintptr_t frame)
{
	size_t i = depth;

	if (i > CALLS_MAX && frame <= calls[CALLS_MAX - 1].frame) {
		end_calls(i - 1);
		return;
	}
	for (i = i < CALLS_MAX ? i : CALLS_MAX; i; i--) {
		if (calls[i - 1].function == function) {
			end_calls(i - 1);
			return;
		}
	}
}

EXPORT void __cyg_profile_func_exit(void *function, void *site)
{
	if (own_calls) {
		own_calls -= is_in_library(site);
		return;
	}
	if (next.__cyg_profile_func_exit)
		next.__cyg_profile_func_exit(function, site);
	if (!is_vfork_child())
		end_call(function, (uintptr_t)__builtin_frame_address(0));
}
