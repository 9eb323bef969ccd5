// SPDX-License-Identifier: GPL-2.0
#include "qt/tp.h"

int main()
{
	const request whole = { 21, { -2 } };
	const request_private part = { 0 };

	tracepoint(like_qt, queue, &whole);
	/* The class's probe would read this as a request, so it gives no event. */
	tracepoint(like_qt, cancel, &part);
	return 0;
}
