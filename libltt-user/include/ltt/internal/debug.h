/* SPDX-License-Identifier: MIT */
/* The debug back end: a line on stderr, or for the function that LTT_DEBUG_LOGGER names. */
/* checkpatch-ignore: STATIC_CONST_CHAR_ARRAY (it holds the arguments) */
#ifndef LTT_INTERNAL_DEBUG_H
#define LTT_INTERNAL_DEBUG_H

#include <errno.h>
#include <unistd.h>

#define LTT__DEBUG_LINE_MAX 512

#ifdef LTT_DEBUG_LOGGER
#ifdef __cplusplus
extern "C" void LTT_DEBUG_LOGGER(const char *line);
#else
void LTT_DEBUG_LOGGER(const char *line);
#endif
#endif

/* Without stdio, for signal handlers; and in one write, so that threads' lines do not mix. */
static __attribute__((__unused__, __noinline__)) void ltt__debug(const char *function,
								 const char *tracepoint)
{
	const char *const parts[] = { "[debug] ", function, tracepoint };
	char line[LTT__DEBUG_LINE_MAX];
	int saved = errno;
	size_t length = 0;

	for (size_t i = 0; i < sizeof(parts) / sizeof(parts[0]); i++) {
		for (const char *c = parts[i]; *c && length < sizeof(line) - 1; c++)
			line[length++] = *c;
	}
#ifdef LTT_DEBUG_LOGGER
	line[length] = '\0';
	LTT_DEBUG_LOGGER(line);
#else
	line[length++] = '\n';
	while (write(STDERR_FILENO, line, length) < 0 && errno == EINTR)
		continue;
#endif
	errno = saved;
}

#define LTT__DEBUG_TEXT(subsystem, event) ": Tracepoint " event " from subsystem " subsystem " hit."

#endif /* LTT_INTERNAL_DEBUG_H */
