/* SPDX-License-Identifier: MIT */
/*
 * The back ends that record typed fields: the kernel and LTTng-UST. A point is a
 * site in the module's table, with the state that these two keep for it.
 */
/* checkpatch-ignore: FUNCTION_ARGUMENTS,FUNCTION_WITHOUT_ARGS (C++) */
#ifndef LTT_INTERNAL_POINT_H
#define LTT_INTERNAL_POINT_H

#include <ltt/internal/item.h>

#ifdef LTT_USE_KERNEL
#include <ltt/internal/module.h>
#endif

#ifdef LTT_USE_LTTNG
#include <ltt/internal/bridge.h>

/* Its layout differs, so files that are built without LTTng-UST must not share it. */
#define ltt__point ltt__bridged_point
#define ltt__holder ltt__bridged_holder
#define LTT__DECLARED(id) LTT__PASTE(LTT_EVENT_lttng_, id)
#define LTT__POINT_INIT(self, event)                                   \
	{                                                              \
		{ "", 0, 0, event, &self.bridge, 0 }, LTT__BRIDGE_INIT \
	}
#else
#define LTT__DECLARED(id) LTT__PASTE(LTT_EVENT_, id)
#define LTT__POINT_INIT(self, event) \
	{                            \
		LTT_SITE_INIT(event) \
	}
#endif

struct ltt__point {
	struct ltt_site site;
#ifdef LTT_USE_LTTNG
	struct ltt_bridge bridge;
#endif
};

/* A back end that is alone has been asked already, at the tracepoint. */
#if defined(LTT_USE_DEBUG) || defined(LTT_USE_USDT) || \
	(defined(LTT_USE_KERNEL) && defined(LTT_USE_LTTNG))
#define LTT__STILL(enabled) (enabled)
#else
#define LTT__STILL(enabled) 1
#endif

LTT__INLINE long ltt__point_enabled(const struct ltt__point *point)
{
#if !defined(LTT_USE_LTTNG)
	return ltt_enable_test(point->site.enable);
#elif !defined(LTT_USE_KERNEL)
	return ltt__bridge_enabled(&point->bridge);
#else
	return ltt_enable_test(point->site.enable) || ltt__bridge_enabled(&point->bridge);
#endif
}

/* The kernel comes last, since the library overwrites values that hold references. */
LTT__INLINE void ltt__point_write(const struct ltt__point *point, void *values, size_t size,
				  int has_references)
{
	if (!size)
		values = LTT__NULL;
#ifdef LTT_USE_LTTNG
	if (LTT__STILL(ltt__bridge_enabled(&point->bridge)))
		ltt__bridge_write(&point->site, values);
#endif
#ifdef LTT_USE_KERNEL
	if (!LTT__STILL(ltt_enable_test(point->site.enable)))
		return;
	if (has_references)
		LTT_CALL(ltt_emit_values)(&point->site, values);
	else
		LTT_CALL(ltt_emit)(&point->site, values, size);
#endif
	(void)has_references;
}

/* Descriptors. An array of fields ends with a spare one, so that it is never empty. */

/* clang-format off */
#define LTT__FIELD(type, width, shape, flags, length, num_labels, name, labels) \
	{ type, width, shape, flags, length, num_labels, 0, name, labels },
#define LTT__NO_FIELD LTT__FIELD(0, 0, 0, 0, 0, 0, LTT__NULL, LTT__NULL)
#define LTT__EVENT_INIT(level, subsystem, event, fields, names) \
	{ level, 0, sizeof(fields) / sizeof(fields[0]) - 1, 0, subsystem, event, fields, names }
/* clang-format on */

/*
 * LTT__LOCAL_POINT(name, subsystem, event, level, names, count, fields) defines a point
 * inside a function, and LTT__LOCAL(name) is its address. The point is left out of the
 * table if the constant ltt__declared says that a declared event takes its place.
 */
#ifdef __cplusplus

#if __has_attribute(__retain__)
#define LTT__TABLE_FLAGS "\"awR\""
#else
#define LTT__TABLE_FLAGS "\"aw\""
#endif

/*
 * A static variable of an inline function would be shared between modules, and
 * g++ cannot put one in a section. A hidden template has one copy per module.
 */
extern "C++" {
template <class Tag> struct LTT__HIDDEN ltt__holder {
	static constexpr auto list = Tag::fields();
	static constexpr ltt_event event = Tag::describe(list);
	static ltt__point point;

#ifdef __clang__
	static inline ltt_site *entry __attribute__((__section__("ltt_sites")))
	LTT__RETAIN = Tag::listed() ? &point.site : nullptr;
#else
	/* g++ ignores a section here too. */
	static __attribute__((__used__, __cold__)) void entry(void)
	{
		/* clang-format off */
		if constexpr (Tag::listed())
			__asm__(".pushsection ltt_sites, " LTT__TABLE_FLAGS "\n"
				".balign " LTT__TEXT(__SIZEOF_POINTER__) "\n"
				".dc.a " LTT__SYMBOL_OPERAND "\n"
				".popsection" : : LTT__SYMBOL(&point));
		/* clang-format on */
	}
#endif
};

template <class Tag> ltt__point ltt__holder<Tag>::point = LTT__POINT_INIT(point, &event);
}

#define LTT__LOCAL_POINT(name, subsystem, event, level, names, count, ...)                       \
	struct name {                                                                            \
		struct list {                                                                    \
			ltt_field items[count + 1];                                              \
		};                                                                               \
		static constexpr bool listed()                                                   \
		{                                                                                \
			return !ltt__declared;                                                   \
		}                                                                                \
		static constexpr list fields()                                                   \
		{                                                                                \
			return { { __VA_ARGS__ LTT__NO_FIELD } };                                \
		}                                                                                \
		static constexpr ltt_event describe(const list &ltt__list)                       \
		{                                                                                \
			return LTT__EVENT_INIT(level, subsystem, event, ltt__list.items, names); \
		}                                                                                \
	}
/* A member that nothing mentions would not be instantiated. */
#define LTT__LOCAL(name) ((void)&ltt__holder<name>::entry, &ltt__holder<name>::point)

#else

#define LTT__LOCAL_POINT(name, subsystem, event, level, names, count, ...)                        \
	static const struct ltt_field LTT__JOIN(name, _fields)[] = { __VA_ARGS__ LTT__NO_FIELD }; \
	static const struct ltt_event LTT__JOIN(name, _event) =                                   \
		LTT__EVENT_INIT(level, subsystem, event, LTT__JOIN(name, _fields), names);        \
	static struct ltt__point name = LTT__POINT_INIT(name, &LTT__JOIN(name, _event));          \
	LTT_SITE_ENTRY(LTT__JOIN(name, _entry), ltt__declared ? LTT__NULL : &name.site)
#define LTT__LOCAL(name) (&name)

#endif

/*
 * The field that an argument of ltt_mark() makes. The descriptor uses only the constants, since
 * in a generic lambda g++ 12 cannot deduce an "auto" variable's type in a local class.
 */
#define LTT__ARGUMENT_TYPE(n, argument)                                               \
	typedef LTT__TYPE_OF(argument) ltt__mark_type_##n;                            \
	enum {                                                                        \
		ltt__mark_kind_##n = LTT__KIND(ltt__mark_type_##n),                   \
		ltt__mark_size_##n = sizeof(ltt__mark_type_##n)                       \
	};                                                                            \
	LTT__ASSERT((int)ltt__mark_kind_##n != LTT__KIND_OTHER || ltt__declared != 0, \
		    "ltt records numbers, strings and pointers, which this is not: " #argument);
#define LTT__ARGUMENT_FIELD(n, argument) \
	LTT__FIELD_OF((int)ltt__mark_kind_##n, (int)ltt__mark_size_##n)
#define LTT__FIELD_OF(kind, size)                                                     \
	LTT__FIELD(LTT__IS_TEXT(kind)	     ? (int)LTT_FIELD_TEXT :                  \
		   kind == LTT__KIND_POINTER ? 0 :                                    \
					       kind,                                  \
		   LTT__IS_TEXT(kind) ? 1 :                                           \
		   size > 8	      ? 8 :                                           \
					size,                                                   \
		   kind == LTT__KIND_COUNTED ? LTT_SHAPE_SEQUENCE : LTT_SHAPE_SCALAR, \
		   kind == LTT__KIND_POINTER ? LTT_FIELD_HEX : 0, 0, 0, LTT__NULL, LTT__NULL)

#define LTT__MARK_POINT(how, level, arguments, declared, subsystem, event, names)         \
	enum {                                                                            \
		ltt__declared = declared                                                  \
	};                                                                                \
	LTT__EACH(how##_TYPE, arguments)                                                  \
	LTT__LOCAL_POINT(ltt__here, subsystem, event, level, names, LTT__COUNT arguments, \
			 LTT__EACH(how##_FIELD, arguments))
#define LTT__LOCAL_ENABLED(name) ltt__point_enabled(LTT__LOCAL(name))
#define LTT__LOCAL_WRITE(name, arguments)                                  \
	ltt__point_write(LTT__LOCAL(name), &ltt__values, LTT__VALUES_SIZE, \
			 0 LTT__EACH(LTT__IS_REFERENCE, arguments))

#endif /* LTT_INTERNAL_POINT_H */
