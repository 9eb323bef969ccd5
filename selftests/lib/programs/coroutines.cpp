// SPDX-License-Identifier: GPL-2.0
/* Each request is a coroutine that begins in one thread, goes on in a second and ends in a third. */
#include <coroutine>
#include <pthread.h>

#include <ltt/trace.h>

#include "expect.h"
#include "request_times.h"

struct task {
	struct promise_type {
		task get_return_object()
		{
			return { std::coroutine_handle<promise_type>::from_promise(*this) };
		}

		std::suspend_never initial_suspend()
		{
			return {};
		}

		std::suspend_never final_suspend() noexcept
		{
			return {};
		}

		void return_void()
		{
		}

		void unhandled_exception()
		{
			abort();
		}
	};

	std::coroutine_handle<> handle;
};

static task tasks[REQUESTS];

/* It is inline because g++ then checks the visibility of what its frame holds. */
inline task serve(int n)
{
	note_time(n, BEFORE_BEGIN);
	{
		ltt_async_span(web, request, n, ltt_name(SERVER), ltt_level(info));

		note_time(n, AFTER_BEGIN);
		co_await std::suspend_always();
		co_await std::suspend_always();
		note_time(n, BEFORE_END);
	}
	note_time(n, AFTER_END);
}

/* Resumes every other task, from the one that @first points to. */
static void *resume_half(void *first)
{
	for (int n = *static_cast<int *>(first); n < REQUESTS; n += 2)
		tasks[shuffled(n)].handle.resume();
	return nullptr;
}

static void resume_in_new_threads()
{
	int halves[] = { 0, 1 };
	pthread_t threads[2];

	for (int &half : halves)
		EXPECT(!pthread_create(&threads[half], nullptr, resume_half, &half));
	for (pthread_t thread : threads)
		EXPECT(!pthread_join(thread, nullptr));
}

int main()
{
	for (int n = 0; n < REQUESTS; n++)
		tasks[n] = serve(n);
	resume_in_new_threads();
	resume_in_new_threads();
	print_bounds();
}
