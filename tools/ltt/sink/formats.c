// SPDX-License-Identifier: GPL-2.0
/* checkpatch-ignore: COMPLEX_MACRO,TRAILING_SEMICOLON (a table, which is expanded twice) */
#include "sink/sink.h"

/* FORMAT(NAME) stands for sink_NAME, which NAME.c defines. */
/* clang-format off */
#define FORMATS			\
	FORMAT(text)		\
	FORMAT(json)		\
	FORMAT(spans_text)	\
	FORMAT(spans_json)	\
	FORMAT(spans_csv)	\
	FORMAT(summary_text)	\
	FORMAT(summary_json)	\
	FORMAT(report)		\
	FORMAT(perfetto)	\
	FORMAT(otlp)
/* clang-format on */

#define FORMAT(name) extern const struct sink_format sink_##name;
FORMATS
#undef FORMAT

#define FORMAT(name) &sink_##name,
const struct sink_format *const sink_formats[] = { FORMATS NULL };
