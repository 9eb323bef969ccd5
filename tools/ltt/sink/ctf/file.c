// SPDX-License-Identifier: GPL-2.0
#include "sink/ctf/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

int file_create(struct file *file, int folder, const char *name)
{
	struct stat status;

	*file = (struct file){
		.fd = openat(folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600),
	};
	if (file->fd < 0)
		return errno;
	file->has_link = !fstat(file->fd, &status) && status.st_nlink;
	return 0;
}

/* Writes bytes @from to @to of @data, which belongs at the file's end. */
static int write_part(const struct file *file, const char *data, size_t from, size_t to)
{
	while (from < to) {
		ssize_t done = pwrite(file->fd, data + from, to - from, file->size + from);

		if (done > 0)
			from += done;
		else if (!done || errno != EINTR)
			return done ? errno : ENOSPC;
	}
	return 0;
}

static int finish(struct file *file, size_t size, int err)
{
	if (!err)
		file->size += size;
	else if (ftruncate(file->fd, file->size))
		file->torn = true;
	return err;
}

int file_append(struct file *file, const void *data, size_t size)
{
	return finish(file, size, write_part(file, data, 0, size));
}

int file_patch(const struct file *file, uint64_t offset, const void *data, size_t size)
{
	return write_part(&(struct file){ .fd = file->fd, .size = offset }, data, 0, size);
}

int file_write_back(const struct file *file)
{
	if (!sync_file_range(file->fd, 0, 0, SYNC_FILE_RANGE_WAIT_BEFORE | SYNC_FILE_RANGE_WRITE))
		return 0;
	/* These are reported only once. Any other says that we cannot have the call here. */
	return errno == EIO || errno == ENOSPC || errno == EDQUOT ? errno : 0;
}

bool file_is_gone(const struct file *file)
{
	struct stat status;

	if (fstat(file->fd, &status))
		return errno == ESTALE || errno == ENOENT;
	return (file->has_link && !status.st_nlink) || (uint64_t)status.st_size < file->size;
}

int file_close(const struct file *file)
{
	return file->fd >= 0 && close(file->fd) ? errno : 0;
}

int file_append_covered(struct file *file, const void *data, size_t size,
			const struct file_cover *cover)
{
	int err = write_part(file, cover->filler, 0, size);

	err = err ?: write_part(file, cover->head, 0, cover->head_size);
	err = err ?: write_part(file, data, cover->head_size, size);
	err = err ?: write_part(file, data, 0, cover->head_size);
	return finish(file, size, err);
}
