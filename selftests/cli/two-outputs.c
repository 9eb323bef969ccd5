// SPDX-License-Identifier: GPL-2.0
/* two-outputs RAW DIR DIR: converts a raw trace into two folders at once, with ltt's own code. */
#include <stdlib.h>

#include "base/message.h"
#include "commands/output.h"
#include "raw/packet_file.h"

int main(int argc, char **argv)
{
	struct error error = ERROR_INIT;
	struct output outputs[2] = {};
	const struct packet *packet;
	struct packet_file *file;
	struct raw_folder raw;

	if (argc != 4)
		die_usage("name a raw trace and two folders");
	if (!raw_folder_open(&raw, argv[1], &error))
		die_error(&error);
	file = packet_file_open(&raw, 0, &error);
	if (!file)
		die_error(&error);

	for (size_t i = 0; i < ARRAY_SIZE(outputs); i++) {
		outputs[i].path = argv[2 + i];
		output_begin(&outputs[i], raw.definitions);
	}
	while ((packet = packet_file_next(file, &error))) {
		for (size_t i = 0; i < ARRAY_SIZE(outputs); i++)
			output_write(0, packet, &outputs[i]);
	}
	for (size_t i = 0; i < ARRAY_SIZE(outputs); i++) {
		if (output_finish(&outputs[i]).error)
			return EXIT_FAILURE;
		output_keep(&outputs[i], true);
		output_close(&outputs[i]);
	}
	return EXIT_SUCCESS;
}
