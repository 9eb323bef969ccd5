// SPDX-License-Identifier: MIT
/* Builds at run time the descriptors and sites that the macros make at compile time. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include <ltt/provider.h>

#include "provider_event.h"
#include "register.h"

struct ltt_provider {
	struct ltt_provider_event *newest;
	size_t num_pending; /* the newest ones, which ltt_provider_register() has not had */
};

static const struct ltt_label null_label = { .name = LTT_NULL_LABEL };

/* The start of a struct ltt_field, for each enum ltt_type */
static const struct {
	uint8_t type, width, shape, flags;
} layouts[] = {
	[LTT_TYPE_U8] = { LTT_FIELD_UNSIGNED, 1, LTT_SHAPE_SCALAR, 0 },
	[LTT_TYPE_U16] = { LTT_FIELD_UNSIGNED, 2, LTT_SHAPE_SCALAR, 0 },
	[LTT_TYPE_U32] = { LTT_FIELD_UNSIGNED, 4, LTT_SHAPE_SCALAR, 0 },
	[LTT_TYPE_U64] = { LTT_FIELD_UNSIGNED, 8, LTT_SHAPE_SCALAR, 0 },
	[LTT_TYPE_S8] = { LTT_FIELD_SIGNED, 1, LTT_SHAPE_SCALAR, 0 },
	[LTT_TYPE_S16] = { LTT_FIELD_SIGNED, 2, LTT_SHAPE_SCALAR, 0 },
	[LTT_TYPE_S32] = { LTT_FIELD_SIGNED, 4, LTT_SHAPE_SCALAR, 0 },
	[LTT_TYPE_S64] = { LTT_FIELD_SIGNED, 8, LTT_SHAPE_SCALAR, 0 },
	[LTT_TYPE_HEX] = { LTT_FIELD_UNSIGNED, 8, LTT_SHAPE_SCALAR, LTT_FIELD_HEX },
	[LTT_TYPE_FLOAT] = { LTT_FIELD_FLOAT, 4, LTT_SHAPE_SCALAR, 0 },
	[LTT_TYPE_DOUBLE] = { LTT_FIELD_FLOAT, 8, LTT_SHAPE_SCALAR, 0 },
	[LTT_TYPE_BOOL] = { LTT_FIELD_BOOL, 1, LTT_SHAPE_SCALAR, 0 },
	[LTT_TYPE_STRING] = { LTT_FIELD_TEXT, 1, LTT_SHAPE_SCALAR, 0 },
	[LTT_TYPE_TEXT] = { LTT_FIELD_TEXT, 1, LTT_SHAPE_SEQUENCE, 0 },
	[LTT_TYPE_BYTES] = { LTT_FIELD_UNSIGNED, 1, LTT_SHAPE_SEQUENCE, LTT_FIELD_HEX },
	[LTT_TYPE_NULL] = { LTT_FIELD_UNSIGNED, 1, LTT_SHAPE_SCALAR, 0 },
};

struct ltt_provider *ltt_provider_new(void)
{
	return calloc(1, sizeof(struct ltt_provider));
}

void ltt_provider_free(struct ltt_provider *provider)
{
	while (provider && provider->newest) {
		struct ltt_provider_event *event = provider->newest;

		provider->newest = event->older;
		free(event);
	}
	free(provider);
}

/* Adds the room that @name needs to *@size. */
static int check_name(const char *name, size_t *size)
{
	size_t length = name ? strnlen(name, LTT_SCHEMA_NAME_MAX) : 0;

	*size += length + 1;
	return !length ? -EINVAL : length == LTT_SCHEMA_NAME_MAX ? -ENAMETOOLONG : 0;
}

static int check_fields(const struct ltt_provider_field *fields, size_t count, size_t *size)
{
	if (count > LTT_PROVIDER_FIELDS_MAX)
		return -E2BIG;
	for (size_t i = 0; i < count; i++) {
		int err = check_name(fields[i].name, size);

		if (err || fields[i].type >= sizeof(layouts) / sizeof(layouts[0]))
			return err ?: -EINVAL;
		for (size_t earlier = 0; earlier < i; earlier++) {
			if (!strcmp(fields[earlier].name, fields[i].name))
				return -EEXIST;
		}
	}
	return 0;
}

static const char *copy_name(char **next, const char *name)
{
	char *copy = *next;

	*next = mempcpy(copy, name, strnlen(name, LTT_SCHEMA_NAME_MAX) + 1);
	return copy;
}

static void add_field(struct ltt_provider_event *event, const char *name, enum ltt_type type)
{
	struct ltt_field *field = &event->fields[event->event.num_fields++];

	memcpy(field, &layouts[type], sizeof(layouts[type]));
	field->name = name;
	field->labels = &null_label;
	field->num_labels = type == LTT_TYPE_NULL;
	event->has_references |= ltt_field_is_reference(field);
	event->values_size += ltt_field_is_reference(field) ? sizeof(struct ltt_ref) : field->width;
}

int ltt_provider_define(struct ltt_provider *provider, const char *facility, const char *name,
			int level, const struct ltt_provider_field *fields, size_t num_fields,
			struct ltt_provider_event **handle)
{
	size_t size = sizeof(**handle) + num_fields * sizeof(struct ltt_field);
	struct ltt_provider_event *event;
	int saved = errno, err;
	char *names;

	if (level < LTT_LEVEL_EMERG || level > LTT_LEVEL_DEBUG)
		return -EINVAL;
	err = check_name(facility, &size) ?: check_name(name, &size);
	err = err ?: check_fields(fields, num_fields, &size);
	if (err)
		return err;
	event = calloc(1, size);
	errno = saved;
	if (!event)
		return -ENOMEM;

	names = (char *)(event->fields + num_fields);
	event->site.enable = "";
	event->site.event = &event->event;
	event->event.level = level;
	event->event.facility = copy_name(&names, facility);
	event->event.name = copy_name(&names, name);
	event->event.fields = event->fields;
	for (size_t i = 0; i < num_fields; i++)
		add_field(event, copy_name(&names, fields[i].name), fields[i].type);

	event->older = provider->newest;
	provider->newest = event;
	provider->num_pending++;
	*handle = event;
	return 0;
}

int ltt_provider_register(struct ltt_provider *provider)
{
	struct ltt_provider_event *event = provider->newest;
	size_t count = provider->num_pending;
	int saved = errno, err = -ENOMEM;
	struct ltt_site **table;

	if (!count)
		return 0;
	provider->num_pending = 0;
	table = calloc(count, sizeof(*table));
	if (table) {
		for (size_t i = 0; i < count; i++, event = event->older)
			table[i] = &event->site;
		err = ltt_register_table(table, count, LTT_REGISTER_ADDITION);
		free(table);
	}
	errno = saved;
	return err;
}
