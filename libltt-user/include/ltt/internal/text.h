/* SPDX-License-Identifier: MIT */
/* A formatted message of any length, which takes the heap if it is long. */
#ifndef LTT_INTERNAL_TEXT_H
#define LTT_INTERNAL_TEXT_H

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct ltt__message {
	char *text; /* @start, or allocated if that is too short */
	char start[256];
};

/* Returns the text's length, or a negative number if @format fails. Free it either way. */
static __inline__ __attribute__((__unused__, __format__(__printf__, 2, 0))) int
ltt__message_vformat(struct ltt__message *message, const char *format, va_list arguments)
{
	int saved = errno, length;
	va_list again;

	/* Or gcc would see the format, and warn that the first try may be cut. */
	__asm__("" : "+r"(format));
	__builtin_va_copy(again, arguments);
	message->text = message->start;
	length = vsnprintf(message->start, sizeof(message->start), format, arguments);
	if (length >= (int)sizeof(message->start)) {
		char *text = (char *)calloc((size_t)length + 1, 1);

		if (text) {
			errno = saved; /* for %m */
			vsnprintf(text, (size_t)length + 1, format, again);
			message->text = text;
		} else {
			length = (int)sizeof(message->start) - 1;
			memcpy(message->start + sizeof(message->start) - sizeof(LTT_STRING_CUT),
			       LTT_STRING_CUT, sizeof(LTT_STRING_CUT));
		}
	}
	va_end(again);
	errno = saved;
	return length;
}

LTT__INLINE void ltt__message_free(struct ltt__message *message)
{
	int saved = errno;

	if (message->text != message->start)
		free(message->text);
	errno = saved;
}

#endif /* LTT_INTERNAL_TEXT_H */
