// SPDX-License-Identifier: GPL-2.0
/* What <ltt/provider.h> refuses, and what it does for an event that is not registered. */
#include <errno.h>
#include <kselftest_harness.h>

#include <ltt/provider.h>

FIXTURE(provider)
{
	struct ltt_provider *provider;
	struct ltt_provider_event *event;
	struct ltt_provider_field fields[LTT_PROVIDER_FIELDS_MAX + 1];
	char names[LTT_PROVIDER_FIELDS_MAX + 1][8];
	char long_name[LTT_SCHEMA_NAME_MAX + 1];
};

FIXTURE_SETUP(provider)
{
	self->provider = ltt_provider_new();
	for (size_t i = 0; i < ARRAY_SIZE(self->fields); i++) {
		sprintf(self->names[i], "f%zu", i);
		self->fields[i] = (struct ltt_provider_field){ self->names[i], LTT_TYPE_U8 };
	}
	memset(self->long_name, 'x', LTT_SCHEMA_NAME_MAX);
}

FIXTURE_TEARDOWN(provider)
{
	ltt_provider_free(self->provider);
}

#define define(facility, name, level, count)                                            \
	ltt_provider_define(self->provider, facility, name, level, self->fields, count, \
			    &self->event)

TEST_F(provider, names_are_not_empty_or_too_long)
{
	ASSERT_EQ(-EINVAL, define("", "e", LTT_LEVEL_INFO, 0));
	ASSERT_EQ(-EINVAL, define("f", NULL, LTT_LEVEL_INFO, 0));
	ASSERT_EQ(-ENAMETOOLONG, define(self->long_name, "e", LTT_LEVEL_INFO, 0));
	ASSERT_EQ(-ENAMETOOLONG, define("f", self->long_name, LTT_LEVEL_INFO, 0));
	self->fields[1].name = self->long_name;
	ASSERT_EQ(-ENAMETOOLONG, define("f", "e", LTT_LEVEL_INFO, 2));
	self->fields[1].name = "";
	ASSERT_EQ(-EINVAL, define("f", "e", LTT_LEVEL_INFO, 2));
	ASSERT_EQ(NULL, self->event);

	self->fields[1].name = self->long_name + 1;
	ASSERT_EQ(0, define(self->long_name + 1, self->long_name + 1, LTT_LEVEL_INFO, 2));
}

TEST_F(provider, levels_types_and_fields_are_checked)
{
	ASSERT_EQ(-EINVAL, define("f", "e", -1, 0));
	ASSERT_EQ(-EINVAL, define("f", "e", LTT_LEVEL_DEBUG + 1, 0));
	ASSERT_EQ(-E2BIG, define("f", "e", LTT_LEVEL_DEBUG, LTT_PROVIDER_FIELDS_MAX + 1));
	ASSERT_EQ(-E2BIG, define("f", "e", LTT_LEVEL_DEBUG, SIZE_MAX));
	ASSERT_EQ(0, define("f", "e", LTT_LEVEL_DEBUG, LTT_PROVIDER_FIELDS_MAX));
	self->fields[2].name = "f0";
	ASSERT_EQ(-EEXIST, define("f", "e", LTT_LEVEL_DEBUG, 3));
	self->fields[1].type = LTT_TYPE_NULL + 1;
	ASSERT_EQ(-EINVAL, define("f", "e", LTT_LEVEL_DEBUG, 2));
}

TEST_F(provider, event_that_is_not_registered_is_disabled)
{
	ASSERT_EQ(0, ltt_provider_register(self->provider));
	ASSERT_EQ(0, define("f", "e", LTT_LEVEL_DEBUG, 1));
	ASSERT_FALSE(ltt_provider_enabled(self->event));
	ASSERT_EQ(0, ltt_provider_write(self->event, NULL));
	ltt_provider_free(NULL);
}

TEST_F(provider, registering_says_whether_the_kernel_has_ltt)
{
	int expected = access(LTT_DEVICE_PATH, F_OK) ? -ENOSYS : 0;

	ASSERT_EQ(0, define("f", "e", LTT_LEVEL_DEBUG, 1));
	errno = EDOM;
	ASSERT_EQ(expected, ltt_provider_register(self->provider));
	ASSERT_EQ(EDOM, errno);
	ASSERT_EQ(0, ltt_provider_register(self->provider));
}

TEST_HARNESS_MAIN
