/* SPDX-License-Identifier: MIT */
/* Makes an event of a class, which may be another file's: its descriptor, site and probe. */
#ifndef LTT_LTTNG_INSTANCE_H
#define LTT_LTTNG_INSTANCE_H

#define LTT_LTTNG_DECLARE_FIELDS(fields) \
	LTT_LTTNG_EXTERN LTT__HIDDEN const struct ltt_field fields[];
#define LTT_LTTNG_DECLARE_FUNCTION(function, args) \
	LTT_LTTNG_EXTERN LTT__HIDDEN LTT__UNHOOKED void function(LTT_LTTNG_PROBE_PARAMETERS(args))

#define LTT_LTTNG_DECLARE_CLASS(provider, name, args)                      \
	LTT_LTTNG_DECLARE_FIELDS(LTT_LTTNG_SYMBOL(fields, provider, name)) \
	LTT_LTTNG_DECLARE_FUNCTION(LTT_LTTNG_SYMBOL(class, provider, name), args);

#ifdef __cplusplus
/*
 * In C++, LTTng compiles an instance whose arguments differ from its class's, and never enables
 * it. So each instance declares the class's function under a name of its own, and one that does
 * not fit gets a key that no hook has. The type is void if the class is in another file.
 */
#define LTT_LTTNG_USE_CLASS(class_provider, class_name, provider, name, args)          \
	LTT_LTTNG_DECLARE_FIELDS(LTT_LTTNG_SYMBOL(fields, class_provider, class_name)) \
	LTT_LTTNG_DECLARE_FUNCTION(LTT_LTTNG_SYMBOL(function, provider, name), args)   \
	__asm__(LTT__TEXT(LTT_LTTNG_SYMBOL(class, class_provider, class_name)));       \
	typedef void LTT_LTTNG_SYMBOL(class_type, class_provider, class_name);

#define LTT_LTTNG_FITS(class_type, function) \
	(std::is_void<class_type>::value || std::is_same<class_type, decltype(function)>::value)
#define LTT_LTTNG_FUNCTION(class_provider, class_name, provider, name) \
	LTT_LTTNG_SYMBOL(function, provider, name)
#else
/* In C, LTTng refuses such an instance. So does declaring the class again. */
#define LTT_LTTNG_USE_CLASS(class_provider, class_name, provider, name, args) \
	LTT_LTTNG_DECLARE_CLASS(class_provider, class_name, args)

#define LTT_LTTNG_FITS(class_type, function) 1
#define LTT_LTTNG_FUNCTION(class_provider, class_name, provider, name) \
	LTT_LTTNG_SYMBOL(class, class_provider, class_name)
#endif

#define LTT_LTTNG_LEVEL(provider, name, value)                  \
	enum {                                                  \
		LTT_LTTNG_SYMBOL(level, provider, name) = value \
	};

/* At file scope: what holds unless the provider says otherwise. */
#define LTT_LTTNG_PREPARE_INSTANCE(class_provider, class_name, provider, name, args) \
	LTT_LTTNG_USE_CLASS(class_provider, class_name, provider, name, args)        \
	LTT_LTTNG_LEVEL(provider, name, LTTNG_UST_TRACEPOINT_LOGLEVEL_DEBUG_LINE)    \
	LTT_LTTNG_DECLARE_ANCHOR(provider, name)                                     \
	__attribute__((__weak__)) char LTT_LTTNG_SYMBOL(probe_for, provider, name);

/* In the scope of the instances: what it says of a class of its own. */
/* clang-format off */
#define LTT_LTTNG_OWN_CLASS(provider, name, args, ...)              \
	LTT_LTTNG_COUNT_FIELDS(provider, name, __VA_ARGS__)         \
	typedef __typeof__(LTT_LTTNG_SYMBOL(class, provider, name)) \
		LTT_LTTNG_SYMBOL(class_type, provider, name) __attribute__((__unused__));
/* clang-format on */

#define LTT_LTTNG_INSTANCE(class_provider, class_name, provider, name, args)                  \
	LTT_LTTNG_INSTANCE_BY(LTT_LTTNG_FUNCTION(class_provider, class_name, provider, name), \
			      LTT_LTTNG_SYMBOL(class_type, class_provider, class_name),       \
			      class_provider, class_name, provider, name, args)

#define LTT_LTTNG_INSTANCE_BY(function, class_type, class_provider, class_name, provider, name, \
			      args)                                                             \
	{                                                                                       \
		enum {                                                                          \
			ltt__fits = LTT_LTTNG_FITS(class_type, function)                        \
		};                                                                              \
		static const struct ltt_event ltt__event = {                                    \
			LTT_LTTNG_SYMBOL(level, provider, name),                                \
			0,                                                                      \
			LTT_LTTNG_SYMBOL(count, class_provider, class_name),                    \
			0,                                                                      \
			LTT__TEXT(provider),                                                    \
			LTT__TEXT(name),                                                        \
			LTT_LTTNG_SYMBOL(fields, class_provider, class_name),                   \
			LTT__NULL                                                               \
		};                                                                              \
		static struct ltt_site ltt__site = LTT_SITE_INIT(&ltt__event);                  \
		static const struct ltt_lttng_probe ltt__probe = {                              \
			ltt__fits != 0 ? LTT_LTTNG_KEY(provider, name, args) : "", &ltt__site,  \
			ltt__fits != 0 ? (void (*)(void))function : (void (*)(void))LTT__NULL   \
		};                                                                              \
		static const struct ltt_lttng_probe *ltt__probe_entry LTT_LTTNG_IN_TABLE(       \
			"ltt_lttng_probes") = &ltt__probe;                                      \
		LTT_SITE_ENTRY(ltt__site_entry, &ltt__site);                                    \
	}

#endif /* LTT_LTTNG_INSTANCE_H */
