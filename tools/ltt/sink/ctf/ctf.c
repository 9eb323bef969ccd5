// SPDX-License-Identifier: GPL-2.0
#include "sink/ctf/ctf.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"
#include "raw/ctf_context.h"
#include "raw/folder.h"
#include "raw/malformed.h"
#include "sink/ctf/classes.h"
#include "sink/ctf/stream.h"

#define SHORTCUTS 1024
/* A thread's context is copied blindly, and nearly always fits the smaller size. */
#define CONTEXT_SMALL 32
#define CONTEXT_MAX 80
_Static_assert(CONTEXT_MAX >= CTF_CONTEXT_MAX, "every context fits");
/* A stream gets a point in the index each time that it has grown by this much. */
#define POINT_SPACING (1 << 20)
/* With ctf_pace(), about twice this much is dirty or on its way to the disk. */
#define PACE_SIZE (2 << 20)

/* In a shortcut's key, a size that no record has. */
#define ANY_SIZE ((uint64_t)LTT_RECORD_SIZE(UINT32_MAX) << 32)

/* Remembers a type, and the class of its ordinary events: those that can be copied as they are. */
struct shortcut {
	uint64_t key; /* the facility, the event, and a size if that makes a record ordinary */
	uint32_t thread_variant; /* for which @class_id holds */
	uint32_t class_id;
	uint32_t count_size; /* of what goes before the payload: an untyped one's length */
	const struct raw_type *type; /* NULL if the shortcut is not in use */
};

/* What follows each event's header: two ids, procname, and the extras that @variant has. */
struct thread_context {
	uint8_t bytes[CONTEXT_MAX];
	uint32_t size;
	uint32_t variant;
};

struct cpu {
	struct ctf_stream stream;
	struct packet_losses losses;
	uint64_t begin; /* from when on this trace has its events */
	uint64_t last_point; /* its offset */
};

struct ctf {
	struct shortcut shortcuts[SHORTCUTS];
	struct batch batch;
	struct packet_state state;
	struct thread_context thread;
	struct definitions *definitions;
	unsigned int generation; /* of @definitions, for which @shortcuts hold */
	struct raw_type *placeholder;
	struct ctf_totals totals;
	uint64_t stream_bytes;
	uint64_t next_write_back; /* in @stream_bytes; 0 for never */
	int folder;
	struct ctf_label label;
	uint64_t steps_size; /* of CLOCK_STEP_FILE */
	struct classes classes;
	struct cpu *cpus[CPUS_MAX];
	uint32_t num_cpus; /* one more than the highest in @cpus */
	struct schema_value values[SCHEMA_FIELDS_MAX];
};

static void update_totals(struct ctf *ctf)
{
	ctf->totals.bytes =
		ctf->stream_bytes + ctf->classes.metadata.size + ctf->classes.index.file.size;
	ctf->totals.error = ctf->batch.error;
	/* A file cannot be made in a folder that is gone. */
	ctf->totals.gone = ctf->batch.error == ENOENT;
}

struct ctf *ctf_create_at(int parent, const char *folder, struct definitions *definitions,
			  const struct ctf_label *label)
{
	int fd = openat(parent, folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC), err;
	struct ctf *ctf;

	if (fd < 0)
		return NULL;
	ctf = xcalloc(1, sizeof(*ctf));
	ctf->folder = fd;
	ctf->label = *label;
	ctf->definitions = definitions;
	ctf->placeholder = raw_type_new(&(struct raw_definition){ .kind = RAW_PLACEHOLDER });
	batch_init(&ctf->batch);
	/* Whoever emptied the folder may have missed an old one, as it is hidden. */
	unlinkat(fd, CLOCK_STEP_FILE, 0);
	err = classes_create(&ctf->classes, fd, definitions, label);
	update_totals(ctf);
	if (!err)
		return ctf;
	ctf_close(ctf);
	errno = err;
	return NULL;
}

struct ctf *ctf_create(const char *folder, struct definitions *definitions, enum ctf_layout layout,
		       struct error *error)
{
	const struct ctf_label label = {
		.clock_offset = definitions_header(definitions)->clock_offset,
		.layout = layout,
	};
	struct ctf *ctf = ctf_create_at(AT_FDCWD, folder, definitions, &label);

	if (!ctf)
		error_set(error, "cannot write to %s: %s%s", folder, error_cause(errno),
			  error_is_of_limit(errno) ? "" : ". Name another folder with -o.");
	return ctf;
}

static struct cpu *add_cpu(struct ctf *ctf, uint32_t number, uint64_t begin)
{
	struct cpu *cpu = xcalloc(1, sizeof(*cpu));

	cpu->stream.file.fd = -1;
	cpu->stream.cpu = number;
	cpu->begin = begin;
	ctf->cpus[number] = cpu;
	ctf->num_cpus = MAX(ctf->num_cpus, number + 1);
	return cpu;
}

/* NULL unless the CPU has a file. */
static const struct file *file_of(const struct ctf *ctf, uint32_t number)
{
	const struct cpu *cpu = ctf->cpus[number];

	return cpu && cpu->stream.file.fd >= 0 ? &cpu->stream.file : NULL;
}

/*
 * Each stream counts its losses from 0 again, since babeltrace2 takes any other number in a
 * first packet for a loss of unknown size.
 */
void ctf_follow(struct ctf *ctf, const struct ctf *previous)
{
	for (uint32_t i = 0; i < previous->num_cpus; i++) {
		const struct cpu *old = previous->cpus[i];

		if (old)
			add_cpu(ctf, i, MAX(old->begin, old->stream.last.header.timestamp_end))
				->losses = old->losses;
	}
}

static void set_thread(struct ctf *ctf, const struct packet_state *state, bool foreign)
{
	const enum ctf_extra extras = (foreign ? CTF_IDENTITY : 0) |
				      (*state->process.comm ? CTF_PROCESS : 0);
	struct thread_context *context = &ctf->thread;

	context->size =
		ctf_context_put(context->bytes, state, ctf->label.layout, extras) - context->bytes;
	context->variant = extras | (*state->thread.comm ? 0 : VARIANT_NO_PROCNAME);
}

static void take_control(struct ctf *ctf, const struct ltt_record *record)
{
	const struct ltt_trace_header *trace = definitions_header(ctf->definitions);
	uint32_t time_high = ctf->state.time_high;

	packet_state_update(&ctf->state, record);
	if (ctf->state.time_high != time_high)
		batch_close_packet(&ctf->batch);
	else
		set_thread(ctf, &ctf->state, thread_is_foreign(&ctf->state.thread, trace));
}

static uint32_t placeholder_class(struct ctf *ctf)
{
	return classes_obtain(&ctf->classes, ctf->placeholder, VARIANT_NO_PROCNAME,
			      &ctf->batch.error);
}

static noinline void make_room(struct ctf *ctf, size_t size, uint64_t time)
{
	batch_grow(&ctf->batch, size, time);
	if (ctf->batch.crosses_pages)
		ctf->batch.placeholder_id = placeholder_class(ctf);
}

/* Writes an event's header and context, and returns the room for its @size bytes of fields. */
static inline uint8_t *begin_event(struct ctf *ctf, uint64_t time, uint32_t class_id, size_t size)
{
	struct ctf_event_header header = { class_id, time };
	size_t head_size = sizeof(header) + ctf->thread.size;
	struct batch *batch = &ctf->batch;
	uint8_t *event;

	if (unlikely(batch->next + head_size + size > batch->limit))
		make_room(ctf, head_size + size, time);
	event = batch->next;
	batch->next += head_size + size;
	batch->last_time = header.timestamp;
	memcpy(event, &header, sizeof(header));
	memcpy(event + sizeof(header), ctf->thread.bytes, sizeof(ctf->thread.bytes));
	return event + head_size;
}

/* The bytes that a field takes beside its elements: a count before them, or a NUL after. */
static size_t framing_size(const struct schema_field *field)
{
	return schema_field_has_count(field) ? sizeof(uint32_t) : schema_field_is_string(field);
}

static void put_values(uint8_t *out, const struct schema_event *schema,
		       const struct schema_value *values)
{
	for (uint32_t i = 0; i < schema->num_fields; i++) {
		const struct schema_field *field = &schema->fields[i];

		if (schema_field_has_count(field))
			out = mempcpy(out, &values[i].count, sizeof(values[i].count));
		out = mempcpy(out, values[i].data, values[i].count * field->width);
		if (schema_field_is_string(field))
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

static struct shortcut *shortcut_of(struct ctf *ctf, const struct ltt_record *record)
{
	uint32_t slot = record->fac_id * 97 + LTT_RECORD_EVENT(record->event_and_size);

	return &ctf->shortcuts[slot % SHORTCUTS];
}

static size_t value_size(const struct schema_field *field, const struct schema_value *value)
{
	return value->count * field->width + framing_size(field);
}

static bool is_float_sequence(const struct schema_field *field)
{
	return field->type == LTT_FIELD_FLOAT && field->shape == LTT_SHAPE_SEQUENCE;
}

/*
 * Trace Compass takes a float for one bit longer than it is, and stops reading at a sequence of
 * floats that would then reach past its packet. It makes no such check of an array. So where too
 * little of the event follows a sequence, the class has an array of that length after the count.
 */
static uint32_t obtain_float_class(struct ctf *ctf, struct raw_type *type, uint64_t variant,
				   const struct schema_value *values)
{
	uint32_t lengths[SCHEMA_FIELDS_MAX];
	size_t bytes_after = 0;
	bool any = false;

	for (uint32_t i = type->schema->num_fields; i--;) {
		const struct schema_field *field = &type->schema->fields[i];
		const bool overruns = is_float_sequence(field) && values[i].count > 8 * bytes_after;

		lengths[i] = overruns ? values[i].count : 0;
		any |= overruns;
		bytes_after += value_size(field, &values[i]);
	}
	return any ? classes_obtain_fixed(&ctf->classes, type, variant, lengths,
					  &ctf->batch.error) :
		     classes_obtain(&ctf->classes, type, variant, &ctf->batch.error);
}

/* Writes an event from its fields' values, and notes a shortcut if it was an ordinary one. */
static void write_values(struct ctf *ctf, const struct ltt_record *record, struct raw_type *type,
			 const struct schema_value *values)
{
	const bool untyped = type->definition.kind == RAW_UNTYPED;
	bool size_decides = true, cut = false, has_floats = false;
	uint64_t empty_texts = 0, variant;
	uint32_t class_id;
	size_t size = 0;
	uint8_t *out;

	for (uint32_t i = 0; i < type->schema->num_fields; i++) {
		const struct schema_field *field = &type->schema->fields[i];

		size += value_size(field, &values[i]);
		has_floats |= is_float_sequence(field);
		cut |= values[i].cut;
		size_decides &= field->type != LTT_FIELD_TEXT && field->shape != LTT_SHAPE_SEQUENCE;
		if (is_empty_text(field, &values[i]))
			empty_texts = empty_texts * (SCHEMA_FIELDS_MAX + 7) + i + 1;
	}
	variant = empty_texts * VARIANT_TEXTS_UNIT | ctf->thread.variant | (cut ? CTF_CUT : 0);
	class_id = has_floats ? obtain_float_class(ctf, type, variant, values) :
				classes_obtain(&ctf->classes, type, variant, &ctf->batch.error);
	out = begin_event(ctf, record_time(record, &ctf->state), class_id, size + cut);
	put_values(out, type->schema, values);
	if (cut)
		out[size] = true;

	if (untyped || (type->definition.kind != RAW_MALFORMED && !cut && !empty_texts &&
			!has_floats && size == record_size(record)))
		*shortcut_of(ctf, record) = (struct shortcut){
			.key = record_key(record) | (size_decides || untyped ? 0 : ANY_SIZE),
			.thread_variant = ctf->thread.variant,
			.class_id = class_id,
			.count_size = size - record_size(record),
			.type = type,
		};
}

static noinline void write_checked(struct ctf *ctf, const struct ltt_record *record)
{
	struct raw_type *type = definitions_find(ctf->definitions, record);
	struct malformed malformed;

	if (type && !raw_type_check(type, record, ctf->values)) {
		write_values(ctf, record, type, ctf->values);
		return;
	}
	malformed_describe(&malformed, ctf->definitions, record);
	if (malformed.undefined)
		ctf->totals.undefined++;
	else
		ctf->totals.malformed++;
	write_values(ctf, record, definitions_malformed(ctf->definitions), malformed.values);
}

/* Whether the payload fits @type, with nothing cut and no empty text. */
static noinline bool is_ordinary(const struct raw_type *type, const struct ltt_record *record)
{
	const uint8_t *next = record_payload(record), *end = next + record_size(record);
	const struct schema_field *field = type->schema->fields;
	struct schema_value value;

	if (type->definition.kind == RAW_UNTYPED)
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
	if (unlikely(shortcut->thread_variant != ctf->thread.variant))
		return false;
	return likely(shortcut->key == record_key(record)) ||
	       ((shortcut->key | ANY_SIZE) == (record_key(record) | ANY_SIZE) &&
		is_ordinary(shortcut->type, record));
}

static inline void write_event(struct ctf *ctf, const struct ltt_record *record)
{
	const struct shortcut *shortcut = shortcut_of(ctf, record);
	uint32_t size = record_size(record);
	uint8_t *out;

	if (unlikely(!can_copy(ctf, shortcut, record))) {
		write_checked(ctf, record);
		return;
	}
	out = begin_event(ctf, record_time(record, &ctf->state), shortcut->class_id,
			  shortcut->count_size + size);
	memcpy(out, &size, sizeof(size));
	out += shortcut->count_size;
	if (likely(size <= PACKET_SLACK))
		memcpy(out, record_payload(record), PACKET_SLACK);
	else
		memcpy(out, record_payload(record), size);
}

/*
 * Does what write_event() would for the most common case, with all that it needs in
 * registers: small events of a fixed size, while the thread and the CTF packet stay
 * the same. Returns the first record that it left, and lowers *@count to match.
 */
static inline always_inline const struct ltt_record *copy_run(struct ctf *ctf,
							      const struct ltt_record *record,
							      uint32_t *count, size_t context_size)
{
	const size_t head_size = sizeof(struct ctf_event_header) + ctf->thread.size;
	uint8_t *next = ctf->batch.next, *const limit = ctf->batch.limit;
	const uint32_t variant = ctf->thread.variant;
	uint32_t left = *count, time = ctf->batch.last_time;
	uint8_t context[CONTEXT_MAX];

	memcpy(context, ctf->thread.bytes, context_size);
	while (left) {
		const struct shortcut *shortcut = shortcut_of(ctf, record);
		const uint64_t key = record_key(record);
		const uint32_t size = record_size(record), class_id = shortcut->class_id;
		const size_t payload = head_size + shortcut->count_size, total = payload + size;
		const size_t stride =
			(const uint8_t *)record_next(record) - (const uint8_t *)record;

		if (shortcut->key != key || !record->fac_id ||
		    shortcut->thread_variant != variant || size > PACKET_SLACK ||
		    next + total > limit)
			break;
		do {
			time = record->time;
			memcpy(next + offsetof(struct ctf_event_header, id), &class_id,
			       sizeof(class_id));
			memcpy(next + offsetof(struct ctf_event_header, timestamp), &time,
			       sizeof(time));
			memcpy(next + sizeof(struct ctf_event_header), context, context_size);
			memcpy(next + head_size, &size, sizeof(size));
			memcpy(next + payload, record_payload(record), PACKET_SLACK);
			next += total;
			record = (const struct ltt_record *)((const uint8_t *)record + stride);
		} while (--left && record_key(record) == key && next + total <= limit);
	}
	ctf->batch.next = next;
	ctf->batch.last_time = time;
	*count = left;
	return record;
}

/* Writes @count events into packets that have no others. Returns the record after them. */
static const struct ltt_record *write_events(struct ctf *ctf, const struct ltt_record *record,
					     uint32_t count)
{
	while (count) {
		const struct ltt_record *taken = record;

		record = record_next(record);
		if (!taken->fac_id) {
			take_control(ctf, taken);
			continue;
		}
		write_event(ctf, taken);
		if (!--count || shortcut_of(ctf, record)->key != record_key(record))
			continue;
		if (likely(ctf->thread.size <= CONTEXT_SMALL))
			record = copy_run(ctf, record, &count, CONTEXT_SMALL);
		else
			record = copy_run(ctf, record, &count, CONTEXT_MAX);
	}
	batch_close_packet(&ctf->batch);
	return record;
}

/* An event next to a loss has a packet of its own, and a loss may yet come after the last one. */
static void write_packet(struct ctf *ctf, struct cpu *cpu, const struct packet *packet,
			 uint64_t lost)
{
	const struct ltt_record *record = packet_first(packet);
	uint32_t count = packet->header.num_events;

	batch_begin(&ctf->batch, &cpu->stream);
	packet_state_init(&ctf->state, packet);
	if (lost) {
		cpu->stream.discarded += lost;
		record = write_events(ctf, record, 1);
		count--;
	}
	if (count)
		write_events(ctf, write_events(ctf, record, count - 1), 1);
	batch_end(&ctf->batch);
}

/* For a loss that no event follows, so far. */
static void write_loss(struct ctf *ctf, struct cpu *cpu, uint64_t lost, uint64_t until)
{
	uint32_t class_id;

	if (cpu->stream.sequence > 1) {
		ctf->batch.error = stream_add_loss(&cpu->stream, lost, until);
		return;
	}
	set_thread(ctf, &(struct packet_state){}, false);
	class_id = placeholder_class(ctf);
	batch_begin(&ctf->batch, &cpu->stream);
	cpu->stream.discarded += lost;
	begin_event(ctf, until, class_id, 0);
	batch_end(&ctf->batch);
}

static struct ctf_file describe_stream(const struct ctf_stream *stream)
{
	struct ctf_file file = { .size = stream->file.size };

	snprintf(file.name, sizeof(file.name), "cpu%u", stream->cpu);
	return file;
}

static void open_stream(struct ctf *ctf, struct cpu *cpu)
{
	ctf->batch.error =
		file_create(&cpu->stream.file, ctf->folder, describe_stream(&cpu->stream).name);
	batch_begin(&ctf->batch, &cpu->stream);
	batch_add_first_packet(&ctf->batch, cpu->begin);
	batch_end(&ctf->batch);
}

static void add_point(struct ctf *ctf, struct cpu *cpu)
{
	const struct stream_packet *last = &cpu->stream.last;

	if (ctf->batch.error || last->offset - cpu->last_point < POINT_SPACING)
		return;
	cpu->last_point = last->offset;
	ctf->batch.error =
		index_add_point(&ctf->classes.index, &(struct ctf_index_point){
							     .offset = last->offset,
							     .time = last->header.timestamp_end,
							     .cpu = cpu->stream.cpu,
						     });
}

void ctf_pace(struct ctf *ctf)
{
	ctf->next_write_back = ctf->stream_bytes + PACE_SIZE;
}

static void write_back(struct ctf *ctf)
{
	for (uint32_t i = 0; i < ctf->num_cpus && !ctf->batch.error; i++) {
		if (file_of(ctf, i))
			ctf->batch.error = file_write_back(file_of(ctf, i));
	}
	ctf_pace(ctf);
}

void ctf_write(struct ctf *ctf, uint32_t cpu_number, const struct packet *packet)
{
	const struct ltt_packet *header = &packet->header;
	uint64_t lost, size_before;
	struct cpu *cpu;

	if (ctf->totals.error)
		return;
	if (ctf->generation != definitions_generation(ctf->definitions)) {
		ctf->generation = definitions_generation(ctf->definitions);
		memset(ctf->shortcuts, 0, sizeof(ctf->shortcuts));
		classes_forget_retired(&ctf->classes);
	}
	cpu = ctf->cpus[cpu_number] ?:
				      add_cpu(ctf, cpu_number,
					      packet_stream_start(header, definitions_header(ctf->definitions)));
	size_before = cpu->stream.file.size;
	if (cpu->stream.file.fd < 0)
		open_stream(ctf, cpu);
	lost = packet_count_losses(&cpu->losses, header);
	if (header->num_events)
		write_packet(ctf, cpu, packet, lost);
	else if (lost && !ctf->batch.error)
		write_loss(ctf, cpu, lost, header->time_end);

	if (!ctf->batch.error) {
		ctf->totals.events += header->num_events;
		ctf->totals.lost += lost;
	}
	add_point(ctf, cpu);
	ctf->stream_bytes += cpu->stream.file.size - size_before;
	if (ctf->next_write_back && ctf->stream_bytes >= ctf->next_write_back)
		write_back(ctf);
	ctf->totals.torn = cpu->stream.file.torn || ctf->classes.metadata.torn;
	update_totals(ctf);
}

void ctf_add_clock_step(struct ctf *ctf, const struct clock_step *step)
{
	struct stat status;

	ctf->batch.error = ctf->batch.error ?: clock_step_write(ctf->folder, step);
	if (!fstatat(ctf->folder, CLOCK_STEP_FILE, &status, 0))
		ctf->steps_size = status.st_size;
	update_totals(ctf);
}

/* The index is left out, since the trace is whole without it. */
void ctf_check(struct ctf *ctf)
{
	bool gone = file_is_gone(&ctf->classes.metadata);

	for (uint32_t i = 0; i < ctf->num_cpus && !gone; i++)
		gone = file_of(ctf, i) && file_is_gone(file_of(ctf, i));
	if (gone)
		ctf->batch.error = ENOENT;
	update_totals(ctf);
}

const struct ctf_totals *ctf_totals(const struct ctf *ctf)
{
	return &ctf->totals;
}

const struct ctf_label *ctf_label(const struct ctf *ctf)
{
	return &ctf->label;
}

struct ctf_file *ctf_list_files(const struct ctf *ctf, size_t *count)
{
	const struct classes *classes = &ctf->classes;
	struct ctf_file *files = NULL;

	*count = 0;
	APPEND(files, *count, ((struct ctf_file){ CTF_METADATA_FILE, classes->metadata.size }));
	APPEND(files, *count, ((struct ctf_file){ CTF_INDEX_FILE, classes->index.file.size }));
	if (ctf->steps_size)
		APPEND(files, *count, ((struct ctf_file){ CLOCK_STEP_FILE, ctf->steps_size }));
	for (uint32_t i = 0; i < ctf->num_cpus; i++) {
		if (file_of(ctf, i))
			APPEND(files, *count, describe_stream(&ctf->cpus[i]->stream));
	}
	return files;
}

struct ctf_totals ctf_close(struct ctf *ctf)
{
	struct ctf_totals totals;
	int err;

	ctf_check(ctf);
	totals = ctf->totals;
	err = classes_close(&ctf->classes);
	for (uint32_t i = 0; i < ctf->num_cpus; i++) {
		int its_err = ctf->cpus[i] ? file_close(&ctf->cpus[i]->stream.file) : 0;

		if (its_err)
			err = its_err;
		free(ctf->cpus[i]);
	}
	totals.error = totals.error ?: err;
	close(ctf->folder);
	batch_free(&ctf->batch);
	event_type_put(&ctf->placeholder->base);
	free(ctf);
	return totals;
}
