// SPDX-License-Identifier: MIT
/* Formatted messages. */
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include <ltt/runtime.h>

#include "pages.h"

#define SHORT_SIZE 256
/* More than a payload, so that ltt_emit_values() sees the excess and marks the cut. */
#define LONG_SIZE (LTT_PAYLOAD_MAX + 2)

_Static_assert(LONG_SIZE <= LTT_PAGES_SIZE, "a long message fits the borrowed pages");

static int emit_text(const struct ltt_site *site, const char *text)
{
	struct ltt_ref ref = { text, strlen(text) };

	return ltt_emit_values(site, &ref);
}

static int emit_long(const struct ltt_site *site, char start[SHORT_SIZE], const char *format,
		     va_list args)
{
	char *text = ltt_pages_get();
	int err;

	if (!text) {
		memcpy(start + SHORT_SIZE - sizeof(LTT_STRING_CUT), LTT_STRING_CUT,
		       sizeof(LTT_STRING_CUT));
		return emit_text(site, start);
	}
	vsnprintf(text, LONG_SIZE, format, args);
	err = emit_text(site, text);
	ltt_pages_put(text);
	return err;
}

int ltt_emit_vprintf(const struct ltt_site *site, const char *format, va_list args)
{
	int saved = errno;
	char text[SHORT_SIZE];
	va_list again;
	int length, err;

	va_copy(again, args);
	length = vsnprintf(text, sizeof(text), format, args);
	errno = saved; /* for %m */
	if (length >= SHORT_SIZE)
		err = emit_long(site, text, format, again);
	else
		err = emit_text(site, length < 0 ? format : text);
	va_end(again);
	errno = saved;
	return err;
}
