// SPDX-License-Identifier: GPL-2.0
#include "sink/ctf/metadata.h"

#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/clock.h"

#define SIGNATURE "/* CTF 1.8 */"
/* 2^63 or, in a signed field, its negative */
#define FAR (UINT64_C(1) << 63)

static const char headers[] =
	"typealias integer { size = 32; align = 8; } := uint32_t;\n"
	"typealias integer { size = 64; align = 8; } := uint64_t;\n"
	"typealias integer { size = 32; align = 8; signed = true; } := int32_t;\n"
	"typealias integer { size = 32; align = 8; map = clock.monotonic.value; } := time32_t;\n"
	"typealias integer { size = 64; align = 8; map = clock.monotonic.value; } := time64_t;\n"
	"\n"
	"trace {\n"
	"\tmajor = 1;\n"
	"\tminor = 8;\n"
#if BYTE_ORDER == BIG_ENDIAN
	"\tbyte_order = be;\n"
#else
	"\tbyte_order = le;\n"
#endif
	"\tpacket.header := struct {\n"
	"\t\tuint32_t magic;\n"
	"\t\tuint32_t stream_id;\n"
	"\t\tuint64_t stream_instance_id;\n"
	"\t};\n"
	"};\n"
	"\n"
	"stream {\n"
	"\tid = 0;\n"
	"\tpacket.context := struct {\n"
	"\t\ttime64_t timestamp_begin;\n"
	"\t\ttime64_t timestamp_end;\n"
	"\t\tuint64_t packet_seq_num;\n"
	"\t\tuint64_t events_discarded;\n"
	"\t\tuint32_t content_size;\n"
	"\t\tuint32_t packet_size;\n"
	"\t\tuint32_t cpu_id;\n"
	"\t};\n"
	"\tevent.header := struct {\n"
	"\t\tuint32_t id;\n"
	"\t\ttime32_t timestamp;\n"
	"\t};\n";

/*
 * Trace Compass knows a trace of user space by its domain. It looks for LTTng's names of
 * contexts and events only if the tracer is "lttng-ust", in version 2 or later.
 */
static const struct {
	const char *tracer, *pid, *tid, *identity;
} layouts[] = {
	[CTF_LAYOUT_DEFAULT] = {
		.tracer = "\ttracer_name = \"ltt\";\n"
			  "\ttracer_version = \"" LTT_VERSION "\";\n",
		.pid = "pid",
		.tid = "tid",
		.identity = "uint32_t _uid; int32_t _vpid; uint64_t _pid_ns; uint64_t _cgroup_id; ",
	},
	[CTF_LAYOUT_LTTNG] = {
		.tracer = "\tdomain = \"ust\";\n"
			  "\ttracer_name = \"lttng-ust\";\n"
			  "\ttracer_major = 2;\n"
			  "\ttracer_minor = 13;\n"
			  "\t" CTF_RECORDER_ENTRY " = \"ltt\";\n"
			  "\trecorder_version = \"" LTT_VERSION "\";\n",
		.pid = "vpid",
		.tid = "vtid",
		.identity = "uint32_t _uid; int32_t _pid; int32_t _tid; uint64_t _pid_ns; uint64_t _cgroup_id; ",
	},
};

static const char boolean[] =
	"enum : integer { size = 8; align = 8; } { \"false\" = 0, \"true\" = 1 ... 255 }";

/* An even size keeps the two bytes of the next "//" in one page. */
static void end_line(struct outbuf *out)
{
	put_string(out, outbuf_size(out) % 2 ? "\n" : " \n");
}

/* The inside of a string literal, which a reader may print as it is. */
static void put_text(struct outbuf *out, const char *text, size_t size)
{
	char *safe = xescape(text, strnlen(text, size));

	for (const char *c = safe; *c; c++) {
		if (*c == '"' || *c == '\\')
			put_char(out, '\\');
		put_char(out, *c);
	}
	free(safe);
}

static void put_environment(struct outbuf *out, const struct ltt_trace_header *trace,
			    uint32_t sched_events, const struct ctf_label *label)
{
	const struct numbering *numbering = &label->numbering;

	put_string(out, "env {\n\thostname = \"");
	put_text(out, trace->hostname, sizeof(trace->hostname));
	if (*trace->name) {
		put_string(out, "\";\n\ttrace_name = \"");
		put_text(out, trace->name, sizeof(trace->name));
	}
	put_format(out,
		   "\";\n%s"
		   "\t" CTF_START_ENTRY " = %" PRIu64 ";\n"
		   "\trecorder_uid = %" PRIu32 ";\n"
		   "\trecorder_pid_ns = %" PRIu64 ";\n"
		   "\trecorder_cgroup_id = %" PRIu64 ";\n",
		   layouts[label->layout].tracer, (uint64_t)trace->time_start, trace->recorder.uid,
		   (uint64_t)trace->recorder.pid_ns & INT64_MAX,
		   (uint64_t)trace->recorder.cgroup_id & INT64_MAX);
	if (sched_events)
		put_format(out, "\t" CTF_SCHED_ENTRY " = %" PRIu32 ";\n", sched_events);
	if (numbering->rotation)
		put_format(out, "\t" CTF_ROTATION_ENTRY " = %" PRIu64 ";\n", numbering->rotation);
	if (numbering->snapshot)
		put_format(out, "\t" CTF_SNAPSHOT_ENTRY " = %" PRIu64 ";\n", numbering->snapshot);
	put_string(out, "};\n\n");
}

/* "absolute" is what lets babeltrace2 merge this trace with LTTng's. */
static void put_clock(struct outbuf *out, int64_t offset)
{
	const int64_t second = NS_PER_SECOND;
	int64_t fraction = (offset % second + second) % second;

	put_format(out,
		   "clock {\n"
		   "\tname = \"monotonic\";\n"
		   "\tdescription = \"CLOCK_MONOTONIC\";\n"
		   "\tfreq = 1000000000;\n"
		   "\toffset_s = %" PRId64 ";\n"
		   "\toffset = %" PRId64 ";\n"
		   "\tabsolute = true;\n"
		   "};\n\n",
		   (offset - fraction) / second, fraction);
}

bool metadata_is_in(int folder)
{
	int fd = openat(folder, CTF_METADATA_FILE, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	char start[sizeof(SIGNATURE) - 1];
	ssize_t size;

	/* Another user's trace is private. */
	if (fd < 0)
		return errno == EACCES;
	size = read(fd, start, sizeof(start));
	close(fd);
	/* It is empty if its writer was killed at once. */
	return size >= 0 && !memcmp(start, SIGNATURE, size);
}

void metadata_put_preamble(struct outbuf *out, const struct definitions *definitions,
			   const struct ctf_label *label)
{
	const struct ltt_trace_header *trace = definitions_header(definitions);

	put_string(out, SIGNATURE "\n\n");
	put_environment(out, trace, definitions_sched_events(definitions), label);
	put_clock(out, label->clock_offset);
	put_string(out, headers);
	put_format(out,
		   "\tevent.context := struct {\n"
		   "\t\tint32_t _%s;\n"
		   "\t\tint32_t _%s;\n"
		   "\t\tstring _procname;\n"
		   "\t};\n"
		   "};\n",
		   layouts[label->layout].pid, layouts[label->layout].tid);
	end_line(out);
}

/* The part of a label's range that an enum can have; see CTF_FAR_LABELS. False if there is none. */
static bool clip_near(const struct schema_field *field, struct schema_label *label)
{
	if (field->type == LTT_FIELD_SIGNED) {
		label->low += label->low == FAR;
		return label->high != FAR;
	}
	label->high = MIN(label->high, FAR - 1);
	return label->low < FAR;
}

/* And the other part. */
static bool clip_far(const struct schema_field *field, struct schema_label *label)
{
	if (field->type == LTT_FIELD_SIGNED) {
		label->high = FAR;
		return label->low == FAR;
	}
	label->low = MAX(label->low, FAR);
	return label->high >= FAR;
}

/* babeltrace2 refuses an enum with no label. */
static bool has_near_label(const struct schema_field *field)
{
	for (uint32_t i = 0; i < field->num_labels; i++) {
		struct schema_label label = field->labels[i];

		if (clip_near(field, &label))
			return true;
	}
	return false;
}

static void put_near_labels(struct outbuf *out, const struct schema_field *field)
{
	const char *separator = " { ";

	for (uint32_t i = 0; i < field->num_labels; i++) {
		struct schema_label label = field->labels[i];

		if (!clip_near(field, &label))
			continue;
		put_format(out, "%s\"", separator);
		put_text(out, label.name, SIZE_MAX / 2);
		put_format(out, "\" = %" PRId64 " ... %" PRId64, (int64_t)label.low,
			   (int64_t)label.high);
		separator = ", ";
	}
	put_string(out, " }");
}

static void put_far_labels(struct outbuf *out, const struct schema_event *schema)
{
	const char *start = "model.emf.uri = \"" CTF_FAR_LABELS;

	for (uint32_t i = 0; i < schema->num_fields; i++) {
		const struct schema_field *field = &schema->fields[i];

		for (uint32_t j = 0; j < field->num_labels; j++) {
			struct schema_label label = field->labels[j];

			if (!clip_far(field, &label))
				continue;
			put_format(out, "%s%s,%" PRIu64 ",%" PRIu64 ",", start, field->name,
				   label.low, label.high);
			for (const char *c = label.name; *c; c++)
				put_hex(out, (uint8_t)*c, 2);
			put_char(out, ';');
			start = "";
		}
	}
	put_string(out, *start ? "" : "\"; ");
}

/*
 * To a user of libbabeltrace2, a program's own "_x_length" before a string "x" looks just like
 * a sequence of text, whose length ltt does not show. Before an array of floats it looks like a
 * sequence of fixed length. A real length is always in base 10.
 */
static bool looks_like_count(const struct schema_field *field, const struct schema_field *next)
{
	if (!next || field->type != LTT_FIELD_UNSIGNED || field->shape != LTT_SHAPE_SCALAR ||
	    !ctf_is_count_of(field->name, next->name))
		return false;
	return next->type == LTT_FIELD_TEXT ||
	       (next->type == LTT_FIELD_FLOAT && next->shape == LTT_SHAPE_ARRAY);
}

static void put_integer(struct outbuf *out, const struct schema_field *field,
			const struct schema_field *next)
{
	const bool is_enum = has_near_label(field);

	put_format(out, "%sinteger { size = %d; align = 8; ", is_enum ? "enum : " : "",
		   8 * field->width);
	if (field->type == LTT_FIELD_SIGNED)
		put_string(out, "signed = true; ");
	if (field->flags & LTT_FIELD_HEX)
		put_string(out, "base = 16; ");
	else if (looks_like_count(field, next))
		put_string(out, "base = 8; ");
	if (field->flags & LTT_FIELD_BIG_ENDIAN)
		put_string(out, "byte_order = be; ");
	put_char(out, '}');
	if (is_enum)
		put_near_labels(out, field);
}

static void put_element(struct outbuf *out, const struct schema_field *field,
			const struct schema_field *next)
{
	switch (field->type) {
	case LTT_FIELD_UNSIGNED:
	case LTT_FIELD_SIGNED:
		put_integer(out, field, next);
		break;
	case LTT_FIELD_FLOAT:
		put_format(out, "floating_point { %s align = 8; }",
			   field->width == sizeof(float) ? "exp_dig = 8; mant_dig = 24;" :
							   "exp_dig = 11; mant_dig = 53;");
		break;
	case LTT_FIELD_BOOL:
		put_string(out, boolean);
		break;
	case LTT_FIELD_TEXT:
		put_string(out, field->shape == LTT_SHAPE_SCALAR ?
					"string" :
					"integer { size = 8; align = 8; encoding = UTF8; }");
		break;
	}
}

/*
 * A name gets a '_' that readers strip, so that it may be a keyword. A name like
 * "x_length" is none, and without the prefix it can follow a sequence "x".
 */
static void put_field(struct outbuf *out, const struct schema_field *field,
		      const struct schema_field *next, uint32_t fixed_length)
{
	if (schema_field_has_count(field))
		put_format(out, "uint32_t __%s_length; ", field->name);
	put_element(out, field, next);
	put_format(out, " %s%s", schema_name_is_like_length(field->name) ? "" : "_", field->name);
	if (fixed_length)
		put_format(out, "[%" PRIu32 "]", fixed_length);
	else if (schema_field_has_count(field))
		put_format(out, "[__%s_length]", field->name);
	else if (field->shape == LTT_SHAPE_ARRAY)
		put_format(out, "[%" PRIu32 "]", field->length);
	put_string(out, "; ");
}

void metadata_put_class(struct outbuf *out, uint32_t id, const struct raw_type *type,
			const struct class_form *form)
{
	const struct schema_event *schema = type->schema;
	const enum ctf_extra extras = form->extras;

	put_string(out, "event { name = \"");
	put_text(out, type->base.name, SIZE_MAX / 2);
	put_format(out, "\"; id = %" PRIu32 "; stream_id = 0; loglevel = %d; ", id,
		   type->base.level);
	put_far_labels(out, schema);
	if (extras & (CTF_IDENTITY | CTF_PROCESS))
		put_format(out, "context := struct { %s%s}; ",
			   extras & CTF_IDENTITY ? layouts[form->layout].identity : "",
			   extras & CTF_PROCESS ? "string _" CTF_PROCESS_FIELD "; " : "");
	put_string(out, "fields := struct { ");
	for (uint32_t i = 0; i < schema->num_fields; i++)
		put_field(out, &schema->fields[i],
			  i + 1 < schema->num_fields ? &schema->fields[i + 1] : NULL,
			  form->lengths ? form->lengths[i] : 0);
	if (extras & CTF_CUT)
		put_format(out, "%s _" SCHEMA_CUT_FIELD "; ", boolean);
	put_string(out, "}; };");
	end_line(out);
}

/* A line that reaches into another page is a comment until all of it is there. */
int metadata_append(struct file *file, const struct outbuf *text)
{
	const size_t size = outbuf_size(text);
	char *blank;
	int err;

	if (file->size % FILE_PAGE + size <= FILE_PAGE)
		return file_append(file, text->start, size);
	blank = memset(xmalloc(size), ' ', size);
	blank[size - 1] = '\n';
	err = file_append_covered(file, text->start, size, &(struct file_cover){ blank, "//", 2 });
	free(blank);
	return err;
}
