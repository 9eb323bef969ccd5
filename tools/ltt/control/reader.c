// SPDX-License-Identifier: GPL-2.0
#include "control/reader.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/clock.h"
#include "base/descriptor.h"
#include "control/trace.h"
#include "raw/folder.h"

#define RETRY_MICROSECONDS 10000

int reader_open_definitions(int trace, struct error *error)
{
	int fd = ioctl(trace, LTT_IOC_FACILITIES, 0);

	if (fd < 0)
		error_set_errno(error, "cannot open the trace's facilities");
	return fd;
}

static bool open_buffer(struct reader *reader, uint32_t cpu, enum ltt_read_mode mode,
			uint64_t deadline, struct error *error)
{
	struct ltt_buffer_args args = { .size = sizeof(args), .cpu = cpu, .read_mode = mode };

	/* Every ltt takes the CPUs in one order, so two of them cannot wait for each other. */
	while ((reader->buffers[cpu] = ioctl(reader->trace, LTT_IOC_BUFFER, &args)) < 0 &&
	       errno == EBUSY && clock_now() < deadline)
		usleep(RETRY_MICROSECONDS);
	if (reader->buffers[cpu] >= 0 || errno == ENODEV)
		return true;
	if (errno == EBUSY)
		return error_set(
			error,
			"another program is reading this trace. Try again when it has finished.");
	if (errno == ENOMEM)
		return error_set(
			error,
			"the kernel has no memory for a copy of the buffers. Stop another trace, or run ltt in a cgroup with more room.");
	return error_set_errno(error, "cannot open the buffer of CPU %" PRIu32, cpu);
}

static bool open_by(struct reader *reader, int trace, enum ltt_read_mode mode, uint64_t deadline,
		    struct error *error)
{
	struct ltt_status_ext status;
	uint32_t num_cpus;
	int fd;

	if (!trace_status(trace, &status, error))
		return false;
	fd = reader_open_definitions(trace, error);
	if (fd < 0)
		return false;
	*reader = (struct reader){
		.trace = trace,
		.definitions = definitions_open(fd, "the trace's facilities", error),
		.buffer_size = status.base.buffer_size,
	};
	if (!reader->definitions)
		return false;

	num_cpus = MIN(definitions_header(reader->definitions)->num_cpus, CPUS_MAX);
	reader->buffers = xcalloc(num_cpus, sizeof(*reader->buffers));
	for (; reader->num_cpus < num_cpus; reader->num_cpus++) {
		if (!open_buffer(reader, reader->num_cpus, mode, deadline, error)) {
			reader_close(reader);
			return false;
		}
	}
	/* Whether the trace has the scheduler's events must be known before its first packet. */
	if (definitions_read(reader->definitions, error))
		return true;
	reader_close(reader);
	return false;
}

bool reader_open(struct reader *reader, int trace, enum ltt_read_mode mode, struct error *error)
{
	return open_by(reader, trace, mode, 0, error);
}

bool reader_open_snapshot(struct reader *reader, int trace, uint64_t patience, struct error *error)
{
	return open_by(reader, trace, LTT_READ_SNAPSHOT, clock_now() + patience, error);
}

void reader_close(struct reader *reader)
{
	for (uint32_t cpu = 0; cpu < reader->num_cpus; cpu++) {
		if (reader->buffers[cpu] >= 0)
			close(reader->buffers[cpu]);
	}
	free(reader->packet);
	free(reader->buffers);
	definitions_close(reader->definitions);
}

/* The rest of a packet, of which @size bytes have been read. */
static bool finish_packet(int buffer, struct packet *packet, ssize_t size, struct error *error)
{
	const char *problem = "it is cut short";

	if (size == sizeof(packet->header))
		problem = packet_check_header(&packet->header);
	if (!problem) {
		size = descriptor_read(buffer, packet->rest, packet->header.size - size);
		if (size + sizeof(packet->header) != packet->header.size)
			problem = "it is cut short";
	}
	if (size < 0)
		return error_set_errno(error, "cannot read a trace buffer");
	return !problem || error_set(error, "the kernel gave a bad packet: %s", problem);
}

int reader_next(struct reader *reader, uint32_t cpu, struct packet *packet, struct error *error)
{
	const int buffer = reader->buffers[cpu];
	ssize_t size =
		buffer < 0 ? 0 : descriptor_read(buffer, &packet->header, sizeof(packet->header));

	if (!size)
		return 0;
	if (!finish_packet(buffer, packet, size, error))
		return -1;
	return definitions_read(reader->definitions, error) ? 1 : -1;
}

bool reader_tidy(struct reader *reader, struct error *error)
{
	int fd;

	/* The kernel holds on to a facility until we have seen it, even one with no events. */
	if (!definitions_read(reader->definitions, error))
		return false;
	if (!definitions_due_for_renewal(reader->definitions))
		return true;
	fd = reader_open_definitions(reader->trace, error);
	return fd >= 0 && definitions_renew(reader->definitions, fd, error);
}

int reader_drain(struct reader *reader, packet_handler *handler, void *context, struct error *error)
{
	bool more = false;

	if (!reader->packet)
		reader->packet = xcalloc(1, sizeof(*reader->packet));
	for (uint32_t cpu = 0; cpu < reader->num_cpus; cpu++) {
		int got = 0;

		for (uint32_t taken = 0; taken < reader->buffer_size;
		     taken += reader->packet->header.size) {
			got = reader_next(reader, cpu, reader->packet, error);
			if (got <= 0)
				break;
			handler(cpu, reader->packet, context);
		}
		if (got < 0)
			return -1;
		more |= got;
	}
	return reader_tidy(reader, error) ? more : -1;
}
