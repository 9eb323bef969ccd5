// SPDX-License-Identifier: GPL-2.0
#include "control/reader.h"

#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/alloc.h"
#include "control/trace.h"

void reader_open(struct reader *reader, int trace, enum ltt_read_mode mode)
{
	reader->trace = trace;
	reader->buffer_size = trace_status(trace).buffer_size;
	reader->facilities =
		facilities_open(trace_open_facilities(trace), "the trace's facilities");
	reader->num_cpus = MIN(facilities_header(reader->facilities)->num_cpus, CTF_CPUS_MAX);
	reader->buffers = xcalloc(reader->num_cpus, sizeof(*reader->buffers));
	for (uint32_t cpu = 0; cpu < reader->num_cpus; cpu++)
		reader->buffers[cpu] = trace_open_buffer(trace, cpu, mode);
}

void reader_close(struct reader *reader)
{
	for (uint32_t cpu = 0; cpu < reader->num_cpus; cpu++) {
		if (reader->buffers[cpu] >= 0)
			close(reader->buffers[cpu]);
	}
	free(reader->buffers);
	facilities_close(reader->facilities);
}

bool reader_next(struct reader *reader, uint32_t cpu, struct packet *packet)
{
	if (reader->buffers[cpu] < 0 || !packet_read(packet, reader->buffers[cpu]))
		return false;
	facilities_read(reader->facilities);
	return true;
}

bool reader_tidy(struct reader *reader)
{
	/* The kernel holds on to a facility until we have seen it, even one with no events. */
	facilities_read(reader->facilities);
	if (!facilities_due_for_renewal(reader->facilities))
		return false;
	facilities_renew(reader->facilities, trace_open_facilities(reader->trace));
	return true;
}

bool reader_copy(struct reader *reader, struct ctf *ctf)
{
	static struct packet packet;
	bool more = false;

	for (uint32_t cpu = 0; cpu < reader->num_cpus; cpu++) {
		uint32_t copied = 0;

		while (copied < reader->buffer_size && reader_next(reader, cpu, &packet)) {
			ctf_write(ctf, cpu, &packet);
			copied += packet.header.size;
		}
		more |= copied >= reader->buffer_size;
	}
	if (reader_tidy(reader))
		ctf_forget_types(ctf);
	return more && !ctf_totals(ctf)->error;
}
