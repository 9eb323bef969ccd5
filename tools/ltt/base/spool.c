// SPDX-License-Identifier: GPL-2.0
#include "base/spool.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/alloc.h"

#define IN_MEMORY_MAX (1 << 20)

struct record_header {
	uint32_t tag;
	size_t size;
};

/* /tmp is often memory. */
static const char *folder(void)
{
	const char *chosen = getenv("TMPDIR");

	return chosen && *chosen ? chosen : "/var/tmp";
}

static FILE *open_nameless(void)
{
	char *path = xasprintf("%s/ltt-XXXXXX", folder());
	const int fd = mkstemp(path);

	if (fd >= 0)
		unlink(path);
	free(path);
	return fd < 0 ? NULL : fdopen(fd, "w+");
}

static void write_out(struct spool *spool)
{
	if (!spool->error && !spool->file)
		spool->file = open_nameless();
	if (!spool->error &&
	    (!spool->file ||
	     !fwrite(spool->waiting.start, outbuf_size(&spool->waiting), 1, spool->file) ||
	     fflush(spool->file)))
		spool->error = errno;
	outbuf_clear(&spool->waiting);
}

void spool_add(struct spool *spool, uint32_t tag, const char *data, size_t size)
{
	const struct record_header header = { tag, size };

	put_bytes(&spool->waiting, &header, sizeof(header));
	put_bytes(&spool->waiting, data, size);
	if (outbuf_size(&spool->waiting) >= IN_MEMORY_MAX)
		write_out(spool);
}

static int read_back(FILE *file, record_handler *handler, void *context)
{
	struct record_header header;
	struct outbuf room = {};

	rewind(file);
	while (fread(&header, sizeof(header), 1, file) &&
	       fread(outbuf_reserve(&room, header.size), 1, header.size, file) == header.size)
		handler(header.tag, room.start, header.size, context);
	outbuf_free(&room);
	return ferror(file) ? errno : 0;
}

bool spool_drain(struct spool *spool, record_handler *handler, void *context, struct error *error)
{
	struct record_header header;

	if (spool->file) {
		spool->error = spool->error ?: read_back(spool->file, handler, context);
		fclose(spool->file);
	}
	for (const char *next = spool->waiting.start; !spool->error && next != spool->waiting.next;
	     next += sizeof(header) + header.size) {
		memcpy(&header, next, sizeof(header));
		handler(header.tag, next + sizeof(header), header.size, context);
	}
	outbuf_free(&spool->waiting);
	return !spool->error ||
	       error_set(error,
			 "cannot keep a temporary file in %s: %s. TMPDIR names another folder.",
			 folder(), error_cause(spool->error));
}
