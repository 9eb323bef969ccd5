// SPDX-License-Identifier: GPL-2.0
#include "sink/ctf/ctf.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/alloc.h"
#include "raw/malformed.h"
#include "base/message.h"
#include "sink/ctf/metadata.h"
#include "sink/ctf/stream.h"

#define likely(condition) __builtin_expect(!!(condition), 1)
#define noinline __attribute__((__noinline__))

#define SHORTCUTS 1024
/* A type with more variants than this no longer tells its empty texts apart. */
#define CLASSES_MAX 256

/*
 * A variant is an enum class_extra, and above that a hash of which texts are
 * empty. babeltrace2 2.0.4 shows an empty text as the value that the field last
 * had, so such events get a class in which it never has another.
 */
#define VARIANT_EXTRAS ((uint64_t)(CLASS_IDENTITY | CLASS_CUT))
#define VARIANT_NO_PROCNAME (1 << 2)
#define VARIANT_TEXTS_SHIFT 3

/* In a shortcut's key, a size that no record has. */
#define ANY_SIZE ((uint64_t)LTT_RECORD_SIZE(UINT32_MAX) << 32)

/* Remembers a type, and the class of its ordinary events: those that can be copied as they are. */
struct shortcut {
	uint64_t key; /* the facility, the event, and a size if that makes a record ordinary */
	uint32_t thread_variant; /* for which @class_id holds; UINT32_MAX for none */
	uint32_t class_id;
	uint32_t count_size; /* of what goes before the payload: an untyped one's length */
	struct event_type *type;
};

/* What follows each event's header: pid, tid, procname, and perhaps struct ctf_identity. */
struct thread_context {
	uint8_t bytes[64];
	uint32_t size;
	uint32_t variant;
};

struct cpu {
	struct stream stream;
	struct packet_losses losses;
};

struct ctf {
	struct shortcut shortcuts[SHORTCUTS];
	struct batch batch;
	struct packet_state state;
	struct thread_context thread;
	struct facilities *facilities;
	struct event_type malformed;
	struct ctf_totals totals;
	int folder;
	struct file metadata;
	uint32_t num_classes;
	struct cpu *cpus[CTF_CPUS_MAX];
	struct schema_value values[SCHEMA_FIELDS_MAX];
};

struct ctf *ctf_create(const char *folder, struct facilities *facilities)
{
	struct ctf *ctf = xcalloc(1, sizeof(*ctf));

	ctf->facilities = facilities;
	ctf->malformed = malformed_type();
	batch_init(&ctf->batch);
	ctf->folder = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	if (ctf->folder < 0)
		die_errno("cannot open %s", folder);
	errno = file_create(&ctf->metadata, ctf->folder, METADATA_FILE) ?:
			metadata_begin(&ctf->metadata, facilities_header(facilities));
	if (errno)
		die("cannot write to %s: %s. Name another folder with -o.", folder,
		    strerror(errno));
	ctf->totals.bytes = ctf->metadata.size;
	return ctf;
}

static uint32_t find_class(struct ctf *ctf, struct event_type *type, uint64_t variant)
{
	uint64_t size_before = ctf->metadata.size;

	for (uint32_t i = 0; i < type->num_classes; i++) {
		if (type->classes[i].variant == variant)
			return type->classes[i].id;
	}
	if (type->num_classes >= CLASSES_MAX && (variant | ~VARIANT_EXTRAS) != variant)
		return find_class(ctf, type, variant | ~VARIANT_EXTRAS);

	type->classes = xreallocarray(type->classes, type->num_classes + 1, sizeof(*type->classes));
	type->classes[type->num_classes++] = (struct event_class){ variant, ctf->num_classes };
	if (!ctf->batch.error)
		ctf->batch.error = metadata_declare(&ctf->metadata, ctf->num_classes, type,
						    variant & VARIANT_EXTRAS);
	ctf->totals.bytes += ctf->metadata.size - size_before;
	return ctf->num_classes++;
}

static void set_thread(struct thread_context *context, const struct ltt_thread *thread,
		       const struct ltt_trace_header *trace)
{
	struct ctf_identity identity = { thread->uid, thread->vpid, thread->pid_ns,
					 thread->cgroup_id };
	uint8_t *next = context->bytes;

	next = mempcpy(next, &thread->pid, sizeof(thread->pid));
	next = mempcpy(next, &thread->tid, sizeof(thread->tid));
	next = mempcpy(next, thread->comm, strnlen(thread->comm, sizeof(thread->comm)));
	*next++ = '\0';
	context->variant = *thread->comm ? 0 : VARIANT_NO_PROCNAME;
	if (thread_is_foreign(thread, trace)) {
		next = mempcpy(next, &identity, sizeof(identity));
		context->variant |= CLASS_IDENTITY;
	}
	context->size = next - context->bytes;
}

static void take_control(struct ctf *ctf, const struct ltt_record *record)
{
	uint32_t time_high = ctf->state.time_high;

	packet_state_update(&ctf->state, record);
	if (ctf->state.time_high != time_high)
		batch_close_packet(&ctf->batch);
	else
		set_thread(&ctf->thread, &ctf->state.thread, facilities_header(ctf->facilities));
}

/* Writes an event's header and context, and returns the room for its @size bytes of fields. */
static inline uint8_t *begin_event(struct ctf *ctf, const struct ltt_record *record,
				   uint32_t class_id, size_t size)
{
	struct ctf_event_header header = { class_id, record->time };
	size_t head_size = sizeof(header) + ctf->thread.size;
	struct batch *batch = &ctf->batch;
	uint8_t *event;

	if (!likely(batch->next + head_size + size <= batch->limit))
		batch_grow(batch, head_size + size, record_time(record, &ctf->state));
	event = batch->next;
	batch->next += head_size + size;
	batch->last_time = header.timestamp;
	memcpy(event, &header, sizeof(header));
	memcpy(event + sizeof(header), ctf->thread.bytes, sizeof(ctf->thread.bytes));
	return event + head_size;
}

static bool is_string(const struct schema_field *field)
{
	return field->type == LTT_FIELD_TEXT && field->shape == LTT_SHAPE_SCALAR;
}

/* The bytes that a field takes beside its elements: a count before them, or a NUL after. */
static size_t framing_size(const struct schema_field *field)
{
	return field->shape == LTT_SHAPE_SEQUENCE ? sizeof(uint32_t) : is_string(field);
}

static void put_values(uint8_t *out, const struct schema_event *schema,
		       const struct schema_value *values)
{
	for (uint32_t i = 0; i < schema->num_fields; i++) {
		const struct schema_field *field = &schema->fields[i];

		if (field->shape == LTT_SHAPE_SEQUENCE)
			out = mempcpy(out, &values[i].count, sizeof(values[i].count));
		out = mempcpy(out, values[i].data, values[i].count * field->width);
		if (is_string(field))
			*out++ = '\0';
	}
}

static bool is_empty_text(const struct schema_field *field, const struct schema_value *value)
{
	return field->type == LTT_FIELD_TEXT && (!value->count || !*value->data);
}

static uint64_t record_key(const struct ltt_record *record)
{
	return (uint64_t)record->event_and_size << 32 | record->fac_id;
}

/* Writes any event, and makes @shortcut fit it. */
static noinline void write_checked(struct ctf *ctf, const struct ltt_record *record,
				   struct shortcut *shortcut)
{
	bool size_decides = true, cut = false;
	uint64_t empty_texts = 0;
	struct event_type *type;
	const char *problem;
	uint32_t class_id;
	size_t size = 0;
	uint8_t *out;

	if ((shortcut->key | ANY_SIZE) != (record_key(record) | ANY_SIZE))
		*shortcut = (struct shortcut){ .key = record_key(record) | ANY_SIZE,
					       .thread_variant = UINT32_MAX,
					       .type = facilities_find(ctf->facilities, record) };
	type = shortcut->type;
	problem = event_type_check(type, record, ctf->values);
	if (problem) {
		malformed_values(type, record, problem, ctf->values);
		if (type->missing)
			ctf->totals.undefined++;
		else
			ctf->totals.malformed++;
		type = &ctf->malformed;
	}
	for (uint32_t i = 0; i < type->schema->num_fields; i++) {
		const struct schema_field *field = &type->schema->fields[i];
		const struct schema_value *value = &ctf->values[i];

		size += value->count * field->width + framing_size(field);
		cut |= value->cut;
		size_decides &= field->type != LTT_FIELD_TEXT && field->shape != LTT_SHAPE_SEQUENCE;
		if (is_empty_text(field, value))
			empty_texts = empty_texts * (SCHEMA_FIELDS_MAX + 7) + i + 1;
	}
	class_id = find_class(ctf, type,
			      empty_texts << VARIANT_TEXTS_SHIFT | ctf->thread.variant |
				      (cut ? CLASS_CUT : 0));
	out = begin_event(ctf, record, class_id, size + cut);
	put_values(out, type->schema, ctf->values);
	if (cut)
		out[size] = true;

	if (problem || cut || empty_texts)
		return;
	if (size_decides || type->untyped)
		shortcut->key = record_key(record);
	shortcut->thread_variant = ctf->thread.variant;
	shortcut->class_id = class_id;
	shortcut->count_size = size - record_size(record);
}

/* Whether the payload fits @type, with nothing cut and no empty text. */
static noinline bool is_ordinary(const struct event_type *type, const struct ltt_record *record)
{
	const uint8_t *next = record_payload(record), *end = next + record_size(record);
	const struct schema_field *field = type->schema->fields;
	struct schema_value value;

	if (type->untyped)
		return true;
	for (uint32_t left = type->schema->num_fields; left; left--, field++) {
		if (!schema_value_take(field, &next, end, &value) || value.cut ||
		    is_empty_text(field, &value))
			return false;
	}
	return next == end;
}

static inline bool can_copy(const struct ctf *ctf, const struct shortcut *shortcut,
			    const struct ltt_record *record)
{
	if (!likely(shortcut->thread_variant == ctf->thread.variant))
		return false;
	return likely(shortcut->key == record_key(record)) ||
	       ((shortcut->key | ANY_SIZE) == (record_key(record) | ANY_SIZE) &&
		is_ordinary(shortcut->type, record));
}

static inline void write_event(struct ctf *ctf, const struct ltt_record *record)
{
	uint32_t slot = record->fac_id * 97 + LTT_RECORD_EVENT(record->event_and_size);
	struct shortcut *shortcut = &ctf->shortcuts[slot % SHORTCUTS];
	uint32_t size = record_size(record);
	uint8_t *out;

	if (!likely(can_copy(ctf, shortcut, record))) {
		write_checked(ctf, record, shortcut);
		return;
	}
	out = begin_event(ctf, record, shortcut->class_id, shortcut->count_size + size);
	memcpy(out, &size, sizeof(size));
	out += shortcut->count_size;
	if (likely(size <= PACKET_SLACK))
		memcpy(out, record_payload(record), PACKET_SLACK);
	else
		memcpy(out, record_payload(record), size);
}

/* An empty packet comes first, since readers count losses from one packet to the next. */
static struct cpu *open_cpu(struct ctf *ctf, uint32_t number, const struct ltt_packet *first)
{
	uint64_t start = facilities_header(ctf->facilities)->time_start;
	struct cpu *cpu = xcalloc(1, sizeof(*cpu));
	char name[16];

	ctf->cpus[number] = cpu;
	cpu->stream.cpu = number;
	snprintf(name, sizeof(name), "cpu%u", number);
	ctf->batch.error = file_create(&cpu->stream.file, ctf->folder, name);
	batch_begin(&ctf->batch, &cpu->stream);
	batch_add_empty_packet(&ctf->batch, first->first_event || start > first->time_begin ?
						    first->time_begin :
						    start);
	batch_end(&ctf->batch);
	ctf->totals.bytes += cpu->stream.file.size;
	return cpu;
}

void ctf_write(struct ctf *ctf, uint32_t cpu_number, const struct packet *packet)
{
	const struct ltt_record *end = packet_end(packet);
	const struct ltt_packet *header = &packet->header;
	uint64_t lost, size_before;
	struct cpu *cpu;

	if (ctf->totals.error)
		return;
	cpu = ctf->cpus[cpu_number] ?: open_cpu(ctf, cpu_number, header);
	size_before = cpu->stream.file.size;
	lost = packet_count_losses(&cpu->losses, header);

	batch_begin(&ctf->batch, &cpu->stream);
	cpu->stream.discarded += lost;
	/* A packet of its own keeps the loss apart from the events that came after it. */
	if (lost)
		batch_add_empty_packet(&ctf->batch, packet_loss_end(header));
	packet_state_init(&ctf->state, packet);
	for (const struct ltt_record *record = packet_first(packet); record < end;
	     record = record_next(record)) {
		if (likely(record->fac_id))
			write_event(ctf, record);
		else
			take_control(ctf, record);
	}
	batch_end(&ctf->batch);

	ctf->totals.bytes += cpu->stream.file.size - size_before;
	ctf->totals.error = ctf->batch.error;
	if (!ctf->totals.error) {
		ctf->totals.events += header->num_events;
		ctf->totals.lost += lost;
	}
}

void ctf_forget_types(struct ctf *ctf)
{
	memset(ctf->shortcuts, 0, sizeof(ctf->shortcuts));
}

const struct ctf_totals *ctf_totals(const struct ctf *ctf)
{
	return &ctf->totals;
}

/* Network file systems report a full disk only here. */
static void close_file(struct ctf *ctf, const struct file *file)
{
	if (file->fd >= 0 && close(file->fd) && !ctf->totals.error)
		ctf->totals.error = errno;
}

struct ctf_totals ctf_close(struct ctf *ctf)
{
	struct ctf_totals totals;

	for (size_t i = 0; i < CTF_CPUS_MAX; i++) {
		if (ctf->cpus[i])
			close_file(ctf, &ctf->cpus[i]->stream.file);
		free(ctf->cpus[i]);
	}
	close_file(ctf, &ctf->metadata);
	close(ctf->folder);
	batch_free(&ctf->batch);
	free(ctf->malformed.classes);
	totals = ctf->totals;
	free(ctf);
	return totals;
}
