/* SPDX-License-Identifier: GPL-2.0 */
/* The members of a JSON object after its first. Their names need no escaping. */
#ifndef LTT_JSON_KEYS_H
#define LTT_JSON_KEYS_H

#include "sink/render.h"

static inline void json_key(struct outbuf *out, const char *name)
{
	put_string(out, ",\"");
	put_string(out, name);
	put_string(out, "\":");
}

static inline void json_number(struct outbuf *out, const char *name, uint64_t value)
{
	json_key(out, name);
	put_unsigned(out, value);
}

static inline void json_number_or_null(struct outbuf *out, const char *name, bool known,
				       int64_t value)
{
	json_key(out, name);
	if (known)
		put_signed(out, value);
	else
		put_string(out, "null");
}

static inline void json_id(struct outbuf *out, const char *name, int64_t value)
{
	json_key(out, name);
	render_known_json(out, value);
}

static inline void json_bool(struct outbuf *out, const char *name, bool value)
{
	json_key(out, name);
	put_string(out, value ? "true" : "false");
}

/* An empty one is null. */
static inline void json_string(struct outbuf *out, const char *name, const char *value)
{
	json_key(out, name);
	render_string_json(out, value && *value ? value : NULL);
}

static inline void json_end_line(struct outbuf *out)
{
	put_string(out, "}\n");
	outbuf_end_record(out);
}

#endif
