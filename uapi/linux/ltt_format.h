/* SPDX-License-Identifier: GPL-2.0 WITH Linux-syscall-note */
/*
 * ltt: the bytes of a raw trace, and of a schema.
 *
 * Numbers are in the traced machine's byte order, which the magic numbers show.
 * Everything starts at a multiple of LTT_ALIGNMENT bytes, and padding is zero.
 * That is less than a __u64 wants, so copy a struct out before using it. Times
 * are the host's CLOCK_MONOTONIC in nanoseconds.
 */
#ifndef _UAPI_LINUX_LTT_FORMAT_H
#define _UAPI_LINUX_LTT_FORMAT_H

#include <linux/ltt.h>
#include <linux/types.h>

#define LTT_FORMAT_VERSION 1
#define LTT_ALIGNMENT 4
#define LTT_COMM_SIZE 16

/* The file "cpuN": packets, end to end */

#define LTT_PACKET_MAGIC 0x5054544cU /* "LTTP" when little-endian */
#define LTT_PACKET_MAX (128 << 10)

/**
 * struct ltt_packet - heads a run of records that needs no other packet
 * @magic: LTT_PACKET_MAGIC
 * @version: LTT_FORMAT_VERSION
 * @header_size: where the first record starts
 * @size: header and records; the next packet follows at once
 * @cpu: whose buffer this was
 * @num_events: event records in it; control records do not count
 * @reserved: 0
 * @sequence: counts this CPU's packets from 0. A packet that only brings
 *	@discarded up to date has no records, and shares the next one's number.
 * @first_event: events stored on this CPU before this packet. A jump shows
 *	how many were overwritten, or read by somebody else.
 * @discarded: events that this CPU had discarded by @time_end, in all
 * @time_begin: no record is earlier, and no earlier packet ends later
 * @time_end: no record is later
 */
struct ltt_packet {
	__u32 magic;
	__u16 version;
	__u16 header_size;
	__u32 size;
	__u32 cpu;
	__u32 num_events;
	__u32 reserved;
	__u64 sequence;
	__u64 first_event;
	__u64 discarded;
	__u64 time_begin;
	__u64 time_end;
};

/**
 * struct ltt_record - heads a payload, which is padded to LTT_ALIGNMENT
 * @time: the low 32 bits. The high ones are those of the packet's @time_begin,
 *	until an LTT_CONTROL_TIME record replaces them.
 * @fac_id: 0 in a control record, whose event id is an enum ltt_control
 * @event_and_size: see the macros below
 */
struct ltt_record {
	__u32 time;
	__u32 fac_id;
	__u32 event_and_size;
};

#define LTT_RECORD_SIZE_BITS 17
#define LTT_RECORD_EVENT(event_and_size) ((event_and_size) >> LTT_RECORD_SIZE_BITS)
#define LTT_RECORD_SIZE(event_and_size) ((event_and_size) & ((1U << LTT_RECORD_SIZE_BITS) - 1))

/* Readers skip kinds that they do not know, and the end of a longer payload. */
enum ltt_control {
	LTT_CONTROL_TIME = 0, /* __u32: the high bits, from this record on */
	LTT_CONTROL_THREAD = 1, /* struct ltt_thread: who wrote the next events */
	LTT_CONTROL_PROCESS = 2, /* struct ltt_process_name */
};

/**
 * struct ltt_thread - comes before a packet's first event, and at each change
 * @pid: as the recorder's namespace sees it, or 0 if it cannot
 * @tid: likewise
 * @vpid: the pid in its own namespace
 * @uid: the real uid, as the recorder's user namespace sees it
 * @pid_ns: the inode number of its pid namespace
 * @cgroup_id: of its cgroup v2, or 0 in a kernel without cgroups
 * @comm: padded with NULs; any bytes that the thread chose
 */
struct ltt_thread {
	__u32 pid;
	__u32 tid;
	__u32 vpid;
	__u32 uid;
	__u64 pid_ns;
	__u64 cgroup_id;
	char comm[LTT_COMM_SIZE];
};

/**
 * struct ltt_process_name - follows a struct ltt_thread whose name is not its process's
 * @comm: the name of the process's first thread, padded with NULs
 *
 * It is left out if the event after it would then not fit in a packet.
 */
struct ltt_process_name {
	char comm[LTT_COMM_SIZE];
};

/* The file "facilities": a header, then definitions */

#define LTT_TRACE_MAGIC 0x5454544cU /* "LTTT" when little-endian */
#define LTT_DEFINITION_MAGIC 0x4654544cU /* "LTTF" */

/**
 * struct ltt_trace_header - what holds for a whole trace
 * @magic: LTT_TRACE_MAGIC
 * @version: LTT_FORMAT_VERSION
 * @header_size: where the first definition starts
 * @mode: enum ltt_mode
 * @num_cpus: the highest possible CPU number, plus one
 * @clock_offset: add it to a time for nanoseconds since 1970, by the wall clock
 *	as it stood when this file was opened
 * @time_start: when the trace began; no packet is earlier
 * @recorder: the thread that started the trace
 * @name: empty if it has none
 * @hostname: as the recorder saw it; padded with NULs
 */
struct ltt_trace_header {
	__u32 magic;
	__u16 version;
	__u16 header_size;
	__u32 mode;
	__u32 num_cpus;
	__s64 clock_offset;
	__u64 time_start;
	struct ltt_thread recorder;
	char name[LTT_TRACE_NAME_MAX];
	char hostname[72];
};

/**
 * struct ltt_definition - a facility; its name and then its schema follow
 * @magic: LTT_DEFINITION_MAGIC
 * @size: this struct + @name_size + @schema_size
 * @fac_id: as in struct ltt_record
 * @name_size: with the NUL and the padding
 * @schema_size: 0 for an untyped facility
 * @num_events: this and the rest are from struct ltt_facility_info
 * @checksum: see there
 * @alignment: see there
 * @int_size: see there
 * @long_size: see there
 * @pointer_size: see there
 * @size_t_size: see there
 */
struct ltt_definition {
	__u32 magic;
	__u32 size;
	__u32 fac_id;
	__u32 name_size;
	__u32 schema_size;
	__u32 num_events, checksum, alignment;
	__u32 int_size, long_size, pointer_size, size_t_size;
};

#define LTT_DEFINITION_MAX (sizeof(struct ltt_definition) + LTT_NAME_MAX + LTT_SCHEMA_MAX)

/*
 * Schemas
 *
 * Each of the three structs below is followed by a name, which ends with a NUL
 * and is padded, and then by its children. @size covers all of that.
 *
 * The kernel checks an event's @size, @level and name. Fields and payloads come
 * from untrusted programs unchecked: a reader must hold one against the other.
 * A payload is the event's fields in order, with no padding.
 */

#define LTT_SCHEMA_NAME_MAX 256 /* of an event or a field, with its NUL */

struct ltt_schema_event {
	__u32 size;
	__u8 level; /* enum ltt_level */
	__u8 reserved; /* 0 */
	__u16 num_fields;
};

enum ltt_field_type {
	LTT_FIELD_UNSIGNED = 0, /* width 1, 2, 4 or 8 */
	LTT_FIELD_SIGNED = 1, /* likewise */
	LTT_FIELD_FLOAT = 2, /* IEEE 754; width 4 or 8 */
	LTT_FIELD_BOOL = 3, /* width 1 */
	/*
	 * Width 1. A scalar is a string that ends with a NUL. An array or a
	 * sequence is text that ends at its first NUL, if it has one.
	 */
	LTT_FIELD_TEXT = 4,
};

enum ltt_field_shape {
	LTT_SHAPE_SCALAR = 0,
	LTT_SHAPE_ARRAY = 1, /* @length elements */
	LTT_SHAPE_SEQUENCE = 2, /* a __u32 count, then that many elements */
};

/* Set in a sequence's count if the writer had to leave elements out. */
#define LTT_SEQUENCE_CUT (1U << 31)
/* Ends a string whose writer had to leave the rest out. */
#define LTT_STRING_CUT "[cut]"

#define LTT_FIELD_HEX (1U << 0) /* an integer that is best shown in hex */
#define LTT_FIELD_BIG_ENDIAN (1U << 1) /* an integer in network byte order */

struct ltt_schema_field {
	__u32 size;
	__u8 type; /* enum ltt_field_type */
	__u8 width; /* of one element, in bytes */
	__u8 shape; /* enum ltt_field_shape */
	__u8 flags; /* LTT_FIELD_HEX, LTT_FIELD_BIG_ENDIAN */
	__u32 length; /* of an array; otherwise 0 */
	__u32 num_labels; /* an integer with labels is an enum */
};

/* Names the values from @low to @high, which are signed if the field is. */
struct ltt_schema_label {
	__u32 size;
	__u32 reserved; /* 0 */
	__u64 low;
	__u64 high;
};

#endif /* _UAPI_LINUX_LTT_FORMAT_H */
