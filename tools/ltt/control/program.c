// SPDX-License-Identifier: GPL-2.0
/* checkpatch-ignore: LINE_SPACING (ElfW() is a type) */
#include "control/program.h"

#include <fcntl.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "base/alloc.h"

/* As execvp() has it. */
#define DEFAULT_PATH "/bin:/usr/bin"
/* Far more than any linker makes, and it bounds the memory that a damaged file takes. */
#define SECTION_SIZE_MAX (256 << 20)

char *program_find(const char *name)
{
	char *folders, *rest, *found = NULL;

	if (strchr(name, '/'))
		return xstrdup(name);
	folders = xstrdup(getenv("PATH") ?: DEFAULT_PATH);
	for (rest = folders; rest && !found;) {
		const char *folder = strsep(&rest, ":");
		char *path = xasprintf("%s/%s", *folder ? folder : ".", name);
		struct stat status;

		if (!stat(path, &status) && S_ISREG(status.st_mode) && !access(path, X_OK))
			found = path;
		else
			free(path);
	}
	free(folders);
	return found;
}

bool program_gains_privilege(const char *path)
{
	struct statvfs mount;
	struct stat status;

	if (stat(path, &status) || statvfs(path, &mount) || mount.f_flag & ST_NOSUID)
		return false;
	if (getuid() && getxattr(path, "security.capability", NULL, 0) > 0)
		return true;
	return prctl(PR_GET_NO_NEW_PRIVS, 0, 0, 0, 0) != 1 &&
	       ((status.st_mode & S_ISUID && status.st_uid != getuid()) ||
		(status.st_mode & S_ISGID && status.st_gid != getgid()));
}

/* With a NUL after them, for the caller to free, or NULL. */
static void *read_bytes(int fd, uint64_t offset, uint64_t size)
{
	void *bytes = size <= SECTION_SIZE_MAX ? xcalloc(size + 1, 1) : NULL;

	if (bytes && pread(fd, bytes, size, offset) == (ssize_t)size)
		return bytes;
	free(bytes);
	return NULL;
}

static enum program_symbol search(int fd, const ElfW(Shdr) * table, const ElfW(Shdr) * strings,
				  const char *name)
{
	ElfW(Sym) *symbols = read_bytes(fd, table->sh_offset, table->sh_size);
	char *names = read_bytes(fd, strings->sh_offset, strings->sh_size);
	enum program_symbol found = symbols && names ? SYMBOL_ABSENT : SYMBOL_UNKNOWN;

	for (size_t i = 0; found == SYMBOL_ABSENT && i < table->sh_size / sizeof(*symbols); i++) {
		if (symbols[i].st_name < strings->sh_size &&
		    !strcmp(names + symbols[i].st_name, name))
			found = symbols[i].st_shndx ? SYMBOL_EXPORTED : SYMBOL_IMPORTED;
	}
	free(names);
	free(symbols);
	return found;
}

/* A recorder does without libelf. */
enum program_symbol program_look_up(const char *path, const char *name)
{
	const int fd = open(path, O_RDONLY | O_CLOEXEC);
	enum program_symbol found = SYMBOL_UNKNOWN;
	ElfW(Shdr) *sections = NULL;
	ElfW(Ehdr) header;

	if (fd < 0)
		return found;
	if (pread(fd, &header, sizeof(header), 0) == sizeof(header))
		sections = read_bytes(fd, header.e_shoff, header.e_shnum * sizeof(*sections));
	for (size_t i = 0; sections && found == SYMBOL_UNKNOWN && i < header.e_shnum; i++) {
		if (sections[i].sh_type == SHT_DYNSYM && sections[i].sh_link < header.e_shnum)
			found = search(fd, &sections[i], &sections[sections[i].sh_link], name);
	}
	free(sections);
	close(fd);
	return found;
}
