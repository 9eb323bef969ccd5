// SPDX-License-Identifier: GPL-2.0
#include "raw.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"
#include "sink/format.h"
#include "commands/convert.h"
#include "raw/decode.h"
#include "sink/ctf/trace_dir.h"

bool split_input(const uint8_t *data, size_t size, struct bytes *first, struct bytes *second)
{
	uint16_t length;

	if (size < sizeof(length))
		return false;
	memcpy(&length, data, sizeof(length));
	if (length > size - sizeof(length))
		return false;
	*first = (struct bytes){ data + sizeof(length), length };
	*second = (struct bytes){ data + sizeof(length) + length, size - sizeof(length) - length };
	return true;
}

static void write_file(const char *path, struct bytes head, struct bytes rest)
{
	FILE *file;

	/* ext4 would write a truncated file to the disk at once. */
	unlink(path);
	file = fopen(path, "w");
	if (!file)
		abort();
	fwrite(head.data, 1, head.size, file);
	fwrite(rest.data, 1, rest.size, file);
	if (fclose(file))
		abort();
}

static void show(const struct event *event, bool json)
{
	struct format format = { .json = json };
	size_t size;
	char *line;

	format.out = open_memstream(&line, &size);
	format_event(&format, event);
	fclose(format.out);
	/* One line, with no control character in it. */
	for (size_t i = 0; i < size; i++) {
		if (((unsigned char)line[i] < ' ') != (i == size - 1))
			abort();
	}
	free(line);
}

static void decode_first_packet(struct bytes packets)
{
	static struct decoder decoder;
	static struct packet packet;
	struct packet_state state;
	uint64_t time = 0;

	if (packets.size > LTT_PACKET_MAX)
		return;
	memcpy(&packet, packets.data, packets.size);
	if (packet_check(&packet, packets.size, &time))
		return;
	decoder.facilities = facilities_open(open("raw/facilities", O_RDONLY), "facilities");
	facilities_read(decoder.facilities);
	packet_state_init(&state, &packet);
	for (const struct ltt_record *record = packet_first(&packet); record < packet_end(&packet);
	     record = record_next(record)) {
		if (record->fac_id) {
			show(decode_event(&decoder, 0, record, &state), false);
			show(&decoder.event, true);
		} else {
			packet_state_update(&state, record);
		}
	}
	decoder_free(&decoder);
	facilities_close(decoder.facilities);
}

void try_raw_trace(struct bytes definitions, struct bytes packets)
{
	static const struct ltt_trace_header header = {
		.magic = LTT_TRACE_MAGIC,
		.version = LTT_FORMAT_VERSION,
		.header_size = sizeof(header),
		.num_cpus = 1,
	};
	const char *keep = getenv("FUZZ_KEEP");
	static unsigned int count;
	char *folder = keep ? xasprintf("%s/%u", keep, count++) : xstrdup("ctf");

	mkdir("raw", 0700);
	write_file("raw/facilities", (struct bytes){ &header, sizeof(header) }, definitions);
	write_file("raw/cpu0", (struct bytes){ "", 0 }, packets);
	output_prepare(&(struct output){ .folder = folder, .force = true });
	convert_raw("raw", folder);
	decode_first_packet(packets);
	free(folder);
}
