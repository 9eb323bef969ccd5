/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The bytes of a CTF trace of ltt's, for the sink that writes it and the source
 * that reads it back. Numbers are in the recorder's byte order, and nothing is
 * padded but a packet's end.
 */
#ifndef LTT_CTF_LAYOUT_H
#define LTT_CTF_LAYOUT_H

#include <linux/ltt_format.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define CTF_METADATA_FILE "metadata"
/* A numbered folder's metadata has this name until it can be read. */
#define CTF_DRAFT_FILE ".ltt-draft"
#define CTF_MAGIC 0xc1fc1fc1U

/*
 * A loss is a rise in @events_discarded, between the ends of this packet and of
 * the one before. Such a packet has one event, since Trace Compass stops reading
 * at an empty one. The loss came before that event, unless ctf_loss_is_after()
 * says otherwise. If the CPU has had no event at all, the one in the packet is a
 * placeholder: ltt:lost, from thread 0. A recorder that is killed in a long write
 * leaves placeholders too, in packets that show no loss.
 */
struct ctf_packet_header {
	uint32_t magic, stream_id;
	uint64_t stream_instance_id;
	uint64_t timestamp_begin, timestamp_end;
	uint64_t packet_seq_num, events_discarded;
	uint32_t content_size, packet_size; /* in bits */
	uint32_t cpu_id;
} __attribute__((packed));

#define CTF_PLACEHOLDER_NAME "ltt:lost"

/* Whether a loss from @begin to @end came after its packet's event, which is at @event. */
static inline bool ctf_loss_is_after(int64_t begin, int64_t end, int64_t event)
{
	return event == begin && end > begin;
}

/* Which ids of its thread each event has. These numbers are the versions of the index. */
enum ctf_layout {
	CTF_LAYOUT_DEFAULT = 1, /* pid and tid */
	CTF_LAYOUT_LTTNG = 2, /* vpid and vtid, in a trace that passes for one of LTTng-UST's */
};

/* The thread's two ids and its name follow, then the class's extras, and then the fields. */
struct ctf_event_header {
	uint32_t id;
	uint32_t timestamp; /* the high bits are those of its packet's beginning */
};

/* What a class has beside its type's fields. */
enum ctf_extra {
	CTF_IDENTITY = 1 << 0, /* the layout's identity, before them */
	CTF_PROCESS = 1 << 1, /* the process's name as a string, after that */
	CTF_CUT = 1 << 2, /* a true byte, after the fields */
	CTF_EXTRAS = (1 << 3) - 1,
};

struct ctf_identity {
	uint32_t uid, vpid;
	uint64_t pid_ns, cgroup_id;
};

struct ctf_lttng_identity {
	uint32_t uid, pid, tid;
	uint64_t pid_ns, cgroup_id;
} __attribute__((packed));

#define CTF_PROCESS_FIELD "process_name"
/* In the environment: "ltt", where tracer_name cannot say so. */
#define CTF_RECORDER_ENTRY "recorder_name"
/* In the environment: when the trace began, which tells its snapshots from another's. */
#define CTF_START_ENTRY "trace_start"
/* In the environment of a numbered folder; see numbered.h. */
#define CTF_ROTATION_ENTRY "rotation_number"
#define CTF_SNAPSHOT_ENTRY "snapshot_number"
/*
 * In the environment, if the trace records any of the scheduler's events: bit N is set for
 * event N. No class of a program's has the name of one, in a trace that has this entry.
 */
#define CTF_SCHED_ENTRY "sched_events"

/* Whether @name is "_SEQUENCE_length", as ltt and LTTng call the count before a sequence. */
static inline bool ctf_is_count_of(const char *name, const char *sequence)
{
	size_t length = strlen(sequence);

	return *name == '_' && !strncmp(name + 1, sequence, length) &&
	       !strcmp(name + 1 + length, "_length");
}

/*
 * Trace Compass refuses an enum with a value that is 2^63 or more away from 0. Labels
 * of such values are therefore in the class's model.emf.uri: this prefix, and then for
 * each one "FIELD,LOW,HIGH,LABEL;" with unsigned decimal numbers and the label in hex.
 */
#define CTF_FAR_LABELS "ltt:labels;"

/*
 * The index: a hidden file, which other readers ignore. It repeats what the metadata
 * says in a form that needs no parser, and has places at which reading can begin.
 * It is a run of records that only grows, and begins with a CTF_INDEX_TRACE.
 */
#define CTF_INDEX_FILE ".ltt-index"

enum ctf_index_kind {
	CTF_INDEX_TRACE = 0x58444e49, /* "INDX" when little-endian */
	CTF_INDEX_CLASS = 1,
	CTF_INDEX_POINT = 2,
};

struct ctf_index_record {
	uint64_t checksum; /* of the rest of the record, going on from the last record's */
	uint32_t size; /* of what follows this struct */
	uint32_t kind;
};

/* What the metadata is once it says all that the index has said so far. */
struct ctf_index_metadata {
	uint64_t size, checksum;
};

struct ctf_index_trace {
	struct ctf_index_metadata metadata;
	uint32_t version; /* enum ctf_layout, so an older ltt refuses a newer layout */
	uint32_t sched_events; /* as in CTF_SCHED_ENTRY, or 0 */
	struct ltt_trace_header header;
};

/* Classes have the ids 0, 1 and so on. The facility's name and the schema follow. */
struct ctf_index_class {
	struct ctf_index_metadata metadata;
	uint32_t extras; /* enum ctf_extra */
	uint32_t kind, event_id; /* as in struct raw_definition */
	uint32_t facility_size; /* with its NUL */
};

/* A packet of @cpu begins at @offset, and ended at @time when it was written. */
struct ctf_index_point {
	uint64_t offset, time;
	uint32_t cpu, reserved;
};

/* FNV-1a, which can go on from where it stopped. */
#define CTF_CHECKSUM_START UINT64_C(0xcbf29ce484222325)

static inline uint64_t ctf_checksum(uint64_t sum, const void *data, size_t size)
{
	for (const uint8_t *byte = data; size--; byte++)
		sum = (sum ^ *byte) * UINT64_C(0x100000001b3);
	return sum;
}

/* @record is as it is stored, in either byte order. @size bytes follow its head. */
static inline uint64_t ctf_record_checksum(uint64_t last, const void *record, size_t size)
{
	const size_t from = offsetof(struct ctf_index_record, size);

	return ctf_checksum(last, (const uint8_t *)record + from,
			    sizeof(struct ctf_index_record) - from + size);
}

#endif
