// SPDX-License-Identifier: MIT
/* The events of <lttng/tracelog.h>. */
#include <lttng/ltt/runtime.h>

#include <ltt/internal/text.h>

/* In the order of ltt_lttng_log_fields[]. */
struct log_values {
	int line;
	struct ltt_ref file, func, msg;
} __attribute__((__packed__));

/* Takes the heap for a long message, as LTTng's manual says that this call does. */
int ltt_lttng_emit_vlog(const struct ltt_site *site, int line, const char *file, const char *func,
			const char *format, va_list args)
{
	struct log_values values = { line, { file, 0 }, { func, 0 }, { format, 0 } };
	struct ltt__message message;
	int length = ltt__message_vformat(&message, format, args);
	int err;

	if (length < 0) {
		values.msg.count = strlen(format);
	} else {
		values.msg.data = message.text;
		values.msg.count = length;
	}
	err = ltt_emit_values(site, &values);
	ltt__message_free(&message);
	return err;
}
