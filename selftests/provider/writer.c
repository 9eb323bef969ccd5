// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: writer values | many COUNT
 *
 * Writes every type at its limits; or defines and writes COUNT events one by one, and prints
 * how far it came.
 */
#include <assert.h>
#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <ltt/provider.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

static const struct ltt_provider_field all[] = {
	{ "u8", LTT_TYPE_U8 },	       { "u16", LTT_TYPE_U16 },	  { "u32", LTT_TYPE_U32 },
	{ "u64", LTT_TYPE_U64 },       { "s8", LTT_TYPE_S8 },	  { "s16", LTT_TYPE_S16 },
	{ "s32", LTT_TYPE_S32 },       { "s64", LTT_TYPE_S64 },	  { "hex", LTT_TYPE_HEX },
	{ "f", LTT_TYPE_FLOAT },       { "d", LTT_TYPE_DOUBLE },  { "b", LTT_TYPE_BOOL },
	{ "string", LTT_TYPE_STRING }, { "text", LTT_TYPE_TEXT }, { "bytes", LTT_TYPE_BYTES },
	{ "none", LTT_TYPE_NULL },
};

static const union ltt_value limits[][COUNT(all)] = {
	{ { .u = UINT8_MAX },
	  { .u = UINT16_MAX },
	  { .u = UINT32_MAX },
	  { .u = UINT64_MAX },
	  { .s = INT8_MAX },
	  { .s = INT16_MAX },
	  { .s = INT32_MAX },
	  { .s = INT64_MAX },
	  { .u = UINT64_MAX },
	  { .real = 0.5 },
	  { .real = DBL_MAX },
	  { .truth = true },
	  { .string = "žluťoučký" },
	  { .bytes = { "日本語", 6 } },
	  { .bytes = { "\0\377", 2 } },
	  { .u = UINT64_MAX } },
	{ { .u = 256 },
	  { .u = 0 },
	  { .u = 0 },
	  { .u = 0 },
	  { .s = INT8_MIN },
	  { .s = INT16_MIN },
	  { .s = INT32_MIN },
	  { .s = INT64_MIN },
	  { .u = 0 },
	  { .real = -INFINITY },
	  { .real = NAN },
	  { .u = 0 },
	  { .string = NULL },
	  { .bytes = { NULL, 1 } },
	  { .bytes = { NULL, 1 } },
	  { .u = 0 } },
};

static void write_values(struct ltt_provider *provider)
{
	struct ltt_provider_event *every, *numbers, *mixed, *unwanted;
	struct __attribute__((packed)) {
		uint8_t u8;
		uint16_t u16;
	} small = { 1, 2 };
	struct __attribute__((packed)) {
		bool b;
		const char *string;
		size_t ignored;
	} with_string = { true, "packed", 0 };
	char facility[] = "copied";

	assert(!ltt_provider_define(provider, facility, "every", LTT_LEVEL_ERR, all, COUNT(all),
				    &every));
	strcpy(facility, "packed");
	assert(!ltt_provider_define(provider, facility, "e", LTT_LEVEL_INFO, all, 2, &numbers));
	assert(!ltt_provider_define(provider, facility, "e", LTT_LEVEL_INFO, all + 11, 2, &mixed));
	assert(!ltt_provider_define(provider, facility, "e", LTT_LEVEL_DEBUG, NULL, 0, &unwanted));
	assert(!ltt_provider_enabled(every));
	assert(!ltt_provider_register(provider));
	assert(ltt_provider_enabled(every) && !ltt_provider_enabled(unwanted));

	for (size_t i = 0; i < COUNT(limits); i++)
		assert(!ltt_provider_write(every, limits[i]));
	assert(!ltt_provider_write_packed(numbers, &small));
	assert(!ltt_provider_write_packed(mixed, &with_string));
	assert(!ltt_provider_write(unwanted, NULL));
}

static void write_many(struct ltt_provider *provider, unsigned int count)
{
	static const struct ltt_provider_field field = { "n", LTT_TYPE_U32 };
	unsigned int done;
	int err = 0;

	for (done = 0; done < count; done++) {
		struct ltt_provider_event *event;
		char name[16];

		sprintf(name, "e%u", done);
		assert(!ltt_provider_define(provider, "many", name, LTT_LEVEL_DEBUG, &field, 1,
					    &event));
		err = ltt_provider_register(provider);
		if (err)
			break;
		assert(!ltt_provider_write(event, &(union ltt_value){ .u = done }));
	}
	printf("%u %s\n", done, err ? strerrorname_np(-err) : "done");
}

int main(int argc, char **argv)
{
	struct ltt_provider *provider = ltt_provider_new();

	if (argc == 3)
		write_many(provider, atoi(argv[2]));
	else
		write_values(provider);
	ltt_provider_free(provider);
	return 0;
}
