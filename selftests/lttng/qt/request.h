/* SPDX-License-Identifier: GPL-2.0 */
/* checkpatch-ignore: CONSTANT_COMPARISON (C++ templates) */
#ifndef QT_REQUEST_H
#define QT_REQUEST_H

template <typename T> T twice(T value)
{
	return 2 * value;
}

/* It cannot be made from a number, and yet serves as an integer field. */
struct flags {
	short bits;
};

struct request {
	int cookie;
	flags state;
};

struct request_private {
	char other;
};

#endif
