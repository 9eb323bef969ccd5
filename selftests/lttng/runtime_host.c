// SPDX-License-Identifier: GPL-2.0
/* The library's calls for ltt-lttng, at their edges. None of this needs the module. */
#include <sys/mman.h>

#include <kselftest_harness.h>

#include <lttng/ltt/runtime.h>

static const struct ltt_field text = { .type = LTT_FIELD_TEXT, .width = 1 };
static const struct ltt_field words = { .type = LTT_FIELD_UNSIGNED, .width = 4 };

TEST(text_is_copied_with_its_nul_or_not_at_all)
{
	char copy[8] = "-------";

	EXPECT_EQ(0, ltt_lttng_copy_field(copy, 3, &text, "abc", PTRDIFF_MAX));
	EXPECT_STREQ("-------", copy);
	EXPECT_EQ(3, ltt_lttng_copy_field(copy, 3, &text, "abcdef", 3));
	EXPECT_STREQ("abc----", copy);
	EXPECT_EQ(4, ltt_lttng_copy_field(copy, 4, &text, "xyz", PTRDIFF_MAX));
	EXPECT_STREQ("xyz", copy);
}

TEST(text_is_not_read_past_its_nul)
{
	const size_t page = getpagesize();
	char *pages =
		mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	char copy[64];

	ASSERT_NE(MAP_FAILED, pages);
	ASSERT_EQ(0, mprotect(pages + page, page, PROT_NONE));
	pages[page - 2] = 'a';
	EXPECT_EQ(2, ltt_lttng_copy_field(copy, sizeof(copy), &text, pages + page - 2, 32));
}

TEST(numbers_are_copied_if_all_fit)
{
	const uint32_t data[] = { 0, 7 };
	uint32_t copy[] = { 1, 1 };

	EXPECT_EQ(0, ltt_lttng_copy_field(copy, sizeof(copy) - 1, &words, data, 2));
	EXPECT_EQ(0, ltt_lttng_copy_field(copy, sizeof(copy), &words, data, SIZE_MAX / 4 + 2));
	EXPECT_EQ(sizeof(copy), ltt_lttng_copy_field(copy, sizeof(copy), &words, data, 2));
	EXPECT_EQ(7, copy[1]);
}

TEST(the_library_binds_the_hooks_of_a_module_with_probes)
{
	const struct ltt_site site = { .enable = "on", .fac_id = 1 };
	const struct ltt_lttng_probe last = { "p:z:int", &site, NULL };
	const struct ltt_lttng_probe first = { "p:a:char *", &site, NULL };
	struct ltt_lttng_hook hook = { .enable = "", .key = "p:a:char*" };
	struct ltt_lttng_hook other = { .enable = "", .key = "p:a:int" };
	const struct ltt_lttng_probe *probes[] = { &last, &first };
	struct ltt_lttng_hook *const hooks[] = { &hook, &other };
	const struct ltt_lttng_module tables = { hooks, hooks + 2, probes, probes + 2 };
	struct ltt_lttng_module module = {};

	EXPECT_EQ(-EPROTO, ltt_lttng_add_module(LTT_LTTNG_ABI + 1, &module, &tables));
	EXPECT_EQ(NULL, hook.probe);

	EXPECT_EQ(0, ltt_lttng_add_module(LTT_LTTNG_ABI, &module, &tables));
	EXPECT_EQ(&first, hook.probe);
	EXPECT_EQ(site.enable, hook.enable);
	EXPECT_EQ(NULL, other.probe);

	/* Destructors that run later may still trace. */
	ltt_lttng_remove_module(&module);
	EXPECT_EQ(NULL, module.probes);
	EXPECT_EQ(&first, hook.probe);
}

TEST_HARNESS_MAIN
