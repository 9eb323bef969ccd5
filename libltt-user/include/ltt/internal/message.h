/* SPDX-License-Identifier: MIT */
/* ltt_printf() */
#ifndef LTT_INTERNAL_MESSAGE_H
#define LTT_INTERNAL_MESSAGE_H

#define LTT__PRINTF_LIKE(index) \
	static __inline__ __attribute__((__unused__, __format__(__printf__, index, index + 1)))

#if defined(LTT_USE_KERNEL) && !defined(LTT_USE_USDT) && !defined(LTT_USE_LTTNG)

LTT__PRINTF_LIKE(2) void ltt__printf(const struct ltt__point *point, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	if (LTT__STILL(ltt__point_enabled(point)))
		LTT_CALL(ltt_emit_vprintf)(&point->site, format, arguments);
	va_end(arguments);
}

#define LTT__PRINT(id, subsystem, ...) ltt__printf(LTT__LOCAL(ltt__here), __VA_ARGS__)

#else

/* The other back ends link no ltt library, so the text is made here. */
#include <ltt/internal/text.h>

LTT__PRINTF_LIKE(2) void ltt__message_format(struct ltt__message *message, const char *format, ...)
{
	int saved = errno;
	va_list arguments;

	/* Or gcc would see the format, and warn that its copy may be cut. */
	__asm__("" : "+r"(format));
	va_start(arguments, format);
	if (ltt__message_vformat(message, format, arguments) < 0)
		snprintf(message->start, sizeof(message->start), "%s", format);
	va_end(arguments);
	errno = saved;
}

#define LTT__PRINT(id, subsystem, ...)                                                    \
	do {                                                                              \
		struct ltt__message ltt__text;                                            \
		ltt__message_format(&ltt__text, __VA_ARGS__);                             \
		LTT__RECORD(LTT__ARGUMENT, id, subsystem, "printf", (~, ltt__text.text)); \
		ltt__message_free(&ltt__text);                                            \
	} while (0)

#endif

#define LTT__PRINTF(id, subsystem, ...)                                                          \
	do {                                                                                     \
		LTT__MARK_POINT(LTT__ARGUMENT, LTT_LEVEL_DEBUG, (~, ""), 0, subsystem, "printf", \
				"msg");                                                          \
		if (LTT__LOCAL_WANTED(id)) {                                                     \
			LTT__PRINT(id, subsystem, __VA_ARGS__);                                  \
			LTT__DEBUG(__func__, subsystem, "printf");                               \
		}                                                                                \
	} while (0)

#endif /* LTT_INTERNAL_MESSAGE_H */
