// SPDX-License-Identifier: GPL-2.0
#include "commands/convert.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/alloc.h"
#include "commands/command.h"
#include "base/message.h"
#include "sink/ctf/metadata.h"
#include "commands/options.h"
#include "sink/ctf/trace_dir.h"
#include "base/text.h"

#define FACILITIES_FILE "facilities"
#define PACKETS_PER_PROGRESS 256

/* A "cpuN" file, seen through a window that can be searched. It need not be seekable. */
struct window {
	int fd;
	char *path;
	uint64_t offset; /* in the file, of @bytes[@begin] */
	size_t begin, end;
	int error; /* that ended the reading */
	uint8_t bytes[4 * LTT_PACKET_MAX];
};

struct conversion {
	DIR *raw;
	const char *raw_path;
	struct facilities *facilities;
	struct ctf *ctf;
	bool intact;
	uint64_t num_packets;
	struct window window;
	struct packet packet;
};

static bool has_file(const char *folder, const char *name)
{
	char *path = xasprintf("%s/%s", folder, name);
	bool found = !access(path, F_OK);

	free(path);
	return found;
}

bool convert_is_raw(const char *folder)
{
	return has_file(folder, FACILITIES_FILE);
}

/* Returns how many bytes are in view: enough for any packet, unless the file ends first. */
static size_t window_fill(struct window *window)
{
	size_t size = window->end - window->begin;

	if (size >= LTT_PACKET_MAX)
		return size;
	memmove(window->bytes, window->bytes + window->begin, size);
	window->begin = 0;
	window->end = size;
	while (window->end < sizeof(window->bytes) && !window->error) {
		ssize_t got = read(window->fd, window->bytes + window->end,
				   sizeof(window->bytes) - window->end);

		if (!got)
			break;
		if (got > 0)
			window->end += got;
		else if (errno != EINTR)
			window->error = errno;
	}
	return window->end;
}

static void window_skip(struct window *window, size_t size)
{
	window->begin += size;
	window->offset += size;
}

/* Moves on, by at least a byte, to where a packet may start. */
static void window_search(struct window *window)
{
	const uint32_t magic = LTT_PACKET_MAGIC;
	const uint8_t *here = window->bytes + window->begin;
	size_t size = window->end - window->begin;
	const uint8_t *found = memmem(here + 1, size - 1, &magic, sizeof(magic));

	if (found)
		window_skip(window, found - here);
	else
		window_skip(window, size > sizeof(magic) ? size - sizeof(magic) + 1 : size);
}

static const char *take_packet(struct window *window, struct packet *packet, uint64_t *time)
{
	const uint8_t *here = window->bytes + window->begin;
	size_t size = window->end - window->begin;

	if (size >= sizeof(packet->header)) {
		memcpy(&packet->header, here, sizeof(packet->header));
		if (packet->header.size <= LTT_PACKET_MAX && packet->header.size <= size)
			memcpy(packet, here, packet->header.size);
	}
	return packet_check(packet, size, time);
}

static void convert_cpu(struct conversion *conversion, uint32_t cpu)
{
	struct window *window = &conversion->window;
	const struct ctf_totals *totals = ctf_totals(conversion->ctf);
	uint64_t time = 0, damage_offset = 0;
	const char *damage = NULL;

	while (!totals->error) {
		bool more = window_fill(window);
		const char *problem = more ? take_packet(window, &conversion->packet, &time) : NULL;

		if (problem) {
			damage_offset = damage ? damage_offset : window->offset;
			damage = damage ?: problem;
			conversion->intact = false;
			window_search(window);
			continue;
		}
		if (damage)
			message("%s: skipped bytes %" PRIu64 " to %" PRIu64 ": %s", window->path,
				damage_offset, window->offset - 1, damage);
		damage = NULL;
		if (!more)
			break;
		ctf_write(conversion->ctf, cpu, &conversion->packet);
		window_skip(window, conversion->packet.header.size);
		if (++conversion->num_packets % PACKETS_PER_PROGRESS == 0)
			progress("%s events converted", text_count(totals->events).text);
	}
}

static void convert_file(struct conversion *conversion, const char *name, uint32_t cpu)
{
	struct window *window = &conversion->window;

	window->path = xasprintf("%s/%s", conversion->raw_path, name);
	window->fd = open(window->path, O_RDONLY | O_CLOEXEC);
	window->error = window->fd < 0 ? errno : 0;
	window->offset = 0;
	window->begin = 0;
	window->end = 0;
	if (window->fd >= 0) {
		/* In debugfs itself, opening has fixed the file's end, and more may be defined by now. */
		facilities_read(conversion->facilities);
		convert_cpu(conversion, cpu);
		close(window->fd);
	}
	if (window->error) {
		message("skipped %s from byte %" PRIu64 " on: %s", window->path, window->offset,
			strerror(window->error));
		conversion->intact = false;
	}
	free(window->path);
}

/* Dies unless @raw is a raw trace, and writes nothing. */
static struct conversion *conversion_open(const char *raw)
{
	struct conversion *conversion = xcalloc(1, sizeof(*conversion));
	char *path = xasprintf("%s/" FACILITIES_FILE, raw);
	int fd;

	conversion->raw_path = raw;
	conversion->raw = opendir(raw);
	if (!conversion->raw)
		die_errno("cannot open the folder %s", raw);
	fd = open(path, O_RDONLY | O_CLOEXEC);
	if (fd < 0 && errno != ENOENT)
		die_errno("cannot open %s", path);
	if (fd < 0 && has_file(raw, METADATA_FILE))
		die("%s is a CTF trace already. Read it with 'ltt print' or babeltrace2.", raw);
	if (fd < 0)
		die("%s is not a raw trace: it has no file '" FACILITIES_FILE
		    "'. Name a copy of one folder under /sys/kernel/debug/ltt/traces.",
		    raw);
	conversion->facilities = facilities_open(fd, path);
	conversion->intact = facilities_read(conversion->facilities);
	free(path);
	return conversion;
}

/* The kernel keeps the definitions that a reader of cpuN needs until the next read of them. */
static void explain_undefined(const char *raw, uint64_t count)
{
	message("%s/" FACILITIES_FILE
		" lacks the definition of %s event%s, now kept as ltt:malformed. It was probably copied before the cpuN files, as GNU's cp -r does. While the trace runs, copy that one file again; next time use 'cp FOLDER/* DEST', which takes it after them.",
		raw, text_count(count).text, text_plural(count));
}

/* Frees @conversion. Returns whether the raw trace was intact. */
static bool conversion_run(struct conversion *conversion, struct ctf *ctf,
			   struct ctf_totals *totals)
{
	uint32_t num_cpus = facilities_header(conversion->facilities)->num_cpus, num_files = 0;
	const struct dirent *entry;
	bool intact;

	conversion->ctf = ctf;
	while ((entry = readdir(conversion->raw))) {
		int cpu = cpu_of_file(entry->d_name);

		if (cpu >= 0) {
			convert_file(conversion, entry->d_name, cpu);
			num_files++;
		}
	}
	if (num_files < num_cpus)
		message("%s has the files of %" PRIu32 " of the machine's %" PRIu32
			" possible CPUs; any events of the others are missing",
			conversion->raw_path, num_files, num_cpus);
	progress_clear();
	*totals = ctf_close(conversion->ctf);
	if (totals->undefined)
		explain_undefined(conversion->raw_path, totals->undefined);
	intact = conversion->intact && !totals->undefined;
	facilities_close(conversion->facilities);
	closedir(conversion->raw);
	free(conversion);
	return intact;
}

bool convert_raw(const char *raw, const char *ctf)
{
	struct conversion *conversion = conversion_open(raw);
	struct ctf_totals totals;
	bool intact = conversion_run(conversion, ctf_create(ctf, conversion->facilities), &totals);

	errno = totals.error;
	if (errno)
		die_errno("cannot write to %s", ctf);
	return intact;
}

static int run_convert(int argc, char **argv)
{
	static const struct option options[] = { OUTPUT_OPTIONS, {} };
	struct output output = { .folder = OUTPUT_DEFAULT };
	struct conversion *conversion;
	struct ctf_totals totals;
	bool intact, written;

	while (output_option(&output, options_next(argc, argv, OUTPUT_SHORTS, options)))
		continue;
	if (argc - optind != 1)
		die_usage("name one raw trace: a folder copied from /sys/kernel/debug/ltt/traces");

	signal(SIGXFSZ, SIG_IGN);
	conversion = conversion_open(argv[optind]);
	intact = conversion_run(conversion, output_begin(&output, conversion->facilities), &totals);
	written = output_report(output.folder, &totals, 0);
	output_keep(written && (intact || totals.events));
	return written && intact ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command command_convert = {
	.name = "convert",
	.summary = "turn a raw trace, copied from debugfs, into CTF",
	.help = "Usage: ltt convert RAW [-o DIR] [--force]\n\n"
		"Write the raw trace in the folder RAW as CTF. RAW is a copy of a folder under\n"
		"/sys/kernel/debug/ltt/traces. If it is cut short or damaged, its whole packets\n"
		"are converted, the rest is named, and the exit status is 1.\n\n" OUTPUT_HELP "\n"
		"Example:\n"
		"  mkdir raw && cp /sys/kernel/debug/ltt/traces/boot/* raw\n"
		"  ltt convert raw -o boot-trace\n",
	.run = run_convert,
};
