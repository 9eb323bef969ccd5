// SPDX-License-Identifier: GPL-2.0
#include "sink/ctf/metadata.h"

#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/clock.h"

#define SIGNATURE "/* CTF 1.8 */"

static const char layouts[] =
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
	"\t};\n"
	"\tevent.context := struct {\n"
	"\t\tint32_t _pid;\n"
	"\t\tint32_t _tid;\n"
	"\t\tstring _procname;\n"
	"\t};\n"
	"};\n";

static const char identity[] =
	"context := struct { uint32_t _uid; int32_t _vpid; uint64_t _pid_ns; uint64_t _cgroup_id; }; ";
static const char boolean[] =
	"enum : integer { size = 8; align = 8; } { \"false\" = 0, \"true\" = 1 ... 255 }";

struct draft {
	FILE *out;
	char *text;
	size_t size;
};

static FILE *draft_open(struct draft *draft)
{
	draft->out = xopen_memstream(&draft->text, &draft->size);
	return draft->out;
}

/* Ends the line. An even size keeps the two bytes of the next "//" in one page. */
static void draft_close(struct draft *draft)
{
	fputs(ftell(draft->out) % 2 ? "\n" : " \n", draft->out);
	if (ferror(draft->out) || fclose(draft->out))
		die_out_of_memory();
}

/* The inside of a string literal, which a reader may print as it is. */
static void put_text(FILE *out, const char *text, size_t size)
{
	char *safe = xescape(text, strnlen(text, size));

	for (const char *c = safe; *c; c++) {
		if (*c == '"' || *c == '\\')
			fputc('\\', out);
		fputc(*c, out);
	}
	free(safe);
}

static void put_environment(FILE *out, const struct ltt_trace_header *trace)
{
	fputs("env {\n\thostname = \"", out);
	put_text(out, trace->hostname, sizeof(trace->hostname));
	if (*trace->name) {
		fputs("\";\n\ttrace_name = \"", out);
		put_text(out, trace->name, sizeof(trace->name));
	}
	fprintf(out,
		"\";\n\ttracer_name = \"ltt\";\n"
		"\ttracer_version = \"" LTT_VERSION "\";\n"
		"\trecorder_uid = %" PRIu32 ";\n"
		"\trecorder_pid_ns = %" PRIu64 ";\n"
		"\trecorder_cgroup_id = %" PRIu64 ";\n"
		"};\n\n",
		trace->recorder.uid, (uint64_t)trace->recorder.pid_ns & INT64_MAX,
		(uint64_t)trace->recorder.cgroup_id & INT64_MAX);
}

/* "absolute" is what lets babeltrace2 merge this trace with LTTng's. */
static void put_clock(FILE *out, int64_t offset)
{
	const int64_t second = NS_PER_SECOND;
	int64_t fraction = (offset % second + second) % second;

	fprintf(out,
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
	int fd = openat(folder, METADATA_FILE, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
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

int metadata_begin(struct file *file, const struct ltt_trace_header *trace)
{
	struct draft draft;
	FILE *out = draft_open(&draft);
	int err;

	fputs(SIGNATURE "\n\n", out);
	put_environment(out, trace);
	put_clock(out, trace->clock_offset);
	fputs(layouts, out);
	draft_close(&draft);

	/* All of this is less than a page. */
	err = file_append(file, draft.text, draft.size);
	free(draft.text);
	return err;
}

static void put_labels(FILE *out, const struct schema_field *field)
{
	for (uint32_t i = 0; i < field->num_labels; i++) {
		const struct schema_label *label = &field->labels[i];

		fputs(i ? ", \"" : " { \"", out);
		put_text(out, label->name, SIZE_MAX / 2);
		if (field->type == LTT_FIELD_SIGNED)
			fprintf(out, "\" = %" PRId64 " ... %" PRId64, (int64_t)label->low,
				(int64_t)label->high);
		else
			fprintf(out, "\" = %" PRIu64 " ... %" PRIu64, label->low, label->high);
	}
	if (field->num_labels)
		fputs(" }", out);
}

static void put_element(FILE *out, const struct schema_field *field)
{
	switch (field->type) {
	case LTT_FIELD_UNSIGNED:
	case LTT_FIELD_SIGNED:
		fprintf(out, "%sinteger { size = %d; align = 8; %s%s%s}",
			field->num_labels ? "enum : " : "", 8 * field->width,
			field->type == LTT_FIELD_SIGNED ? "signed = true; " : "",
			field->flags & LTT_FIELD_HEX ? "base = 16; " : "",
			field->flags & LTT_FIELD_BIG_ENDIAN ? "byte_order = be; " : "");
		put_labels(out, field);
		break;
	case LTT_FIELD_FLOAT:
		fprintf(out, "floating_point { %s align = 8; }",
			field->width == sizeof(float) ? "exp_dig = 8; mant_dig = 24;" :
							"exp_dig = 11; mant_dig = 53;");
		break;
	case LTT_FIELD_BOOL:
		fputs(boolean, out);
		break;
	case LTT_FIELD_TEXT:
		fputs(field->shape == LTT_SHAPE_SCALAR ?
			      "string" :
			      "integer { size = 8; align = 8; encoding = UTF8; }",
		      out);
		break;
	}
}

static void put_field(FILE *out, const struct schema_field *field)
{
	if (field->shape == LTT_SHAPE_SEQUENCE)
		fprintf(out, "uint32_t __%s_length; ", field->name);
	put_element(out, field);
	fprintf(out, " %s%s", schema_name_needs_prefix(field->name) ? "_" : "", field->name);
	if (field->shape == LTT_SHAPE_SEQUENCE)
		fprintf(out, "[__%s_length]", field->name);
	else if (field->shape == LTT_SHAPE_ARRAY)
		fprintf(out, "[%" PRIu32 "]", field->length);
	fputs("; ", out);
}

/* A line that reaches into another page is a comment until all of it is there. */
static int append_line(struct file *file, const char *line, size_t size)
{
	char *blank;
	int err;

	if (file->size % FILE_PAGE + size <= FILE_PAGE)
		return file_append(file, line, size);
	blank = memset(xcalloc(1, size), ' ', size);
	blank[size - 1] = '\n';
	err = file_append_covered(file, line, size, &(struct file_cover){ blank, "//", 2 });
	free(blank);
	return err;
}

int metadata_declare(struct file *file, uint32_t id, const struct event_type *type,
		     enum class_extra extras)
{
	struct draft draft;
	FILE *out = draft_open(&draft);
	int err;

	fputs("event { name = \"", out);
	put_text(out, type->facility, SIZE_MAX / 2);
	fputc(':', out);
	put_text(out, type->name, SIZE_MAX / 2);
	fprintf(out, "\"; id = %" PRIu32 "; stream_id = 0; loglevel = %d; %sfields := struct { ",
		id, type->schema->level, extras & CLASS_IDENTITY ? identity : "");
	for (uint32_t i = 0; i < type->schema->num_fields; i++)
		put_field(out, &type->schema->fields[i]);
	if (extras & CLASS_CUT)
		fprintf(out, "%s _" SCHEMA_CUT_FIELD "; ", boolean);
	fputs("}; };", out);
	draft_close(&draft);

	err = append_line(file, draft.text, draft.size);
	free(draft.text);
	return err;
}
