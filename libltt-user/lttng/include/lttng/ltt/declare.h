/* SPDX-License-Identifier: MIT */
/*
 * The ordinary reading of a provider's header. The arguments' types may be
 * incomplete here, so fields are only counted, for the sake of another provider
 * that makes instances of the class. No guard.
 */
#include <lttng/ltt/forget.h>

#define LTT_LTTNG_ON_ENUM(...)
#define LTT_LTTNG_ON_LEVEL(...)

#define LTT_LTTNG_ON_CLASS(provider, name, args, ...)                       \
	LTT_LTTNG_IF_FIELDS(LTT_LTTNG_COUNT_FIELDS, LTT__DROP, __VA_ARGS__) \
	(provider, name, __VA_ARGS__)

#define LTT_LTTNG_ON_INSTANCE(class_provider, class_name, provider, name, args) \
	LTT_LTTNG_DECLARE_HOOK(LTT_LTTNG_SYMBOL(hook, provider, name),          \
			       LTT_LTTNG_SYMBOL(call, provider, name),          \
			       LTT_LTTNG_SYMBOL(type, provider, name), args)    \
	LTT_LTTNG_DEFINE_HOOK(provider, name, args)                             \
	LTT_LTTNG_REQUIRE_PROBE(provider, name)
