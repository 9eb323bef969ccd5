// SPDX-License-Identifier: MIT
//! The macros. Each hands its arguments to `__parse!`, which hands them on to `__expand!`.

/// Records an event, if a trace wants it. Otherwise no argument is evaluated.
///
/// The name is a constant, `"facility:event"`. Up to 32 fields and a level follow, in any order:
///
/// | Argument | Means |
/// |---|---|
/// | `size = expression` | a field, of a type that is a [`Value`](crate::Value); it is borrowed |
/// | `size`, `self.size` | the same, named `size` or `self_size` |
/// | `peer = %expression`, `%peer` | its text, by `Display` |
/// | `state = ?expression`, `?state` | its text, by `Debug` |
/// | `flow = expression` | events with equal values are steps of one piece of work |
/// | `span_name = expression` | the name to show after the event's |
/// | `level: info` | or `emerg`, `alert`, `crit`, `err`, `warning`, `notice`; else `debug` |
///
/// ```
/// let (key, peer) = ("colour", std::net::Ipv4Addr::LOCALHOST);
/// ltt::mark!("cache:miss", key, size = 64, %peer, level: info);
/// ```
#[macro_export]
macro_rules! mark {
    ($name:expr $(, $($rest:tt)*)?) => {
        $crate::__parse!((mark $name, "") [] [] $($($rest)*)?)
    };
}

/// Records `NAME_begin` with the arguments of a [`mark!`], and gives a [`Span`](crate::Span) that
/// records `NAME_end`. Spans nest by thread, so use [`async_span!`] around an `.await`.
///
/// ```
/// let _span = ltt::span!("http:request", id = 7);
/// ```
#[macro_export]
macro_rules! span {
    ($name:expr $(, $($rest:tt)*)?) => {
        $crate::__parse!((span $name) [] [] $($($rest)*)?)
    };
}

/// Like [`span!`], but both events have a `span_id`, so that the span may interleave with others
/// and end in any thread. It gives an [`AsyncSpan`](crate::AsyncSpan).
///
/// ```
/// # async fn respond() {}
/// async fn serve(path: &str) {
///     let _span = ltt::async_span!("web:request", path);
///     respond().await;
/// }
/// ```
#[macro_export]
macro_rules! async_span {
    ($name:expr $(, $($rest:tt)*)?) => {
        $crate::__parse!((async_span $name) [] [] $($($rest)*)?)
    };
}

/// Begins a span that an [`end!`] with the same name and id ends, anywhere. The id is converted
/// by `as u64`, and the arguments of a [`mark!`] follow it.
///
/// ```
/// ltt::begin!("db:query", 12, table = "users");
/// ltt::end!("db:query", 12, rows = 3);
/// ```
#[macro_export]
macro_rules! begin {
    ($name:expr, $id:expr $(, $($rest:tt)*)?) => {
        $crate::__parse!((mark $name, "_begin") [] [("span_id", $id as u64)] $($($rest)*)?)
    };
    ($($other:tt)*) => {
        ::core::compile_error!("ltt: begin! takes a name and an id, and then any fields")
    };
}

/// Ends the span of a [`begin!`]. Give both the same level.
#[macro_export]
macro_rules! end {
    ($name:expr, $id:expr $(, $($rest:tt)*)?) => {
        $crate::__parse!((mark $name, "_end") [] [("span_id", $id as u64)] $($($rest)*)?)
    };
    ($($other:tt)*) => {
        ::core::compile_error!("ltt: end! takes a name and an id, and then any fields")
    };
}

/// Records a [`Number`](crate::Number) to plot. A level may follow it.
///
/// ```
/// ltt::counter!("queue:depth", 3, level: info);
/// ```
#[macro_export]
macro_rules! counter {
    ($name:expr, $value:expr $(, level: $level:ident)? $(,)?) => {
        $crate::__expand!((mark $name, "") [$($level)?] [
            ("counter", $crate::__private::Argument(&$value).as_counter())
        ])
    };
    ($($other:tt)*) => {
        ::core::compile_error!("ltt: counter! takes a name and a number, and perhaps a level")
    };
}

/// Does a trace want events of this name and level now? It guards costly preparation.
///
/// ```
/// if ltt::enabled!("cache:contents", level: info) {
///     let keys = ["colour", "size"].join(",");
///     ltt::mark!("cache:contents", keys, level: info);
/// }
/// ```
#[macro_export]
macro_rules! enabled {
    ($name:expr $(, level: $level:ident)? $(,)?) => {{
        $crate::__describe!($name, "", [$($level)?], []);
        $crate::__site!(__LTT_EVENT).writer::<()>().is_some()
    }};
    ($($other:tt)*) => {
        ::core::compile_error!("ltt: enabled! takes a name, and perhaps a level")
    };
}

/// Takes one argument at a time, from `(WHAT) [LEVEL] [(NAME, VALUE)...] ARGUMENTS`.
#[doc(hidden)]
#[macro_export]
macro_rules! __parse {
    ($what:tt $level:tt $fields:tt) => {
        $crate::__expand!($what $level $fields)
    };
    ($what:tt [$($old:tt)*] $fields:tt level: $level:ident $(, $($rest:tt)*)?) => {
        $crate::__parse!($what [$($old)* $level] $fields $($($rest)*)?)
    };
    ($what:tt $level:tt [$($done:tt)*] $key:ident = %$value:expr $(, $($rest:tt)*)?) => {
        $crate::__parse!($what $level [
            $($done)* ($crate::__name!($key), ::core::format_args!("{}", $value))
        ] $($($rest)*)?)
    };
    ($what:tt $level:tt [$($done:tt)*] $key:ident = ?$value:expr $(, $($rest:tt)*)?) => {
        $crate::__parse!($what $level [
            $($done)* ($crate::__name!($key), ::core::format_args!("{:?}", $value))
        ] $($($rest)*)?)
    };
    ($what:tt $level:tt [$($done:tt)*] $key:ident = $value:expr $(, $($rest:tt)*)?) => {
        $crate::__parse!($what $level [$($done)* ($crate::__name!($key), $value)] $($($rest)*)?)
    };
    ($what:tt $level:tt [$($done:tt)*] %$($word:ident).+ $(, $($rest:tt)*)?) => {
        $crate::__parse!($what $level [
            $($done)* ($crate::__name!($($word)+), ::core::format_args!("{}", $($word).+))
        ] $($($rest)*)?)
    };
    ($what:tt $level:tt [$($done:tt)*] ?$($word:ident).+ $(, $($rest:tt)*)?) => {
        $crate::__parse!($what $level [
            $($done)* ($crate::__name!($($word)+), ::core::format_args!("{:?}", $($word).+))
        ] $($($rest)*)?)
    };
    ($what:tt $level:tt [$($done:tt)*] $($word:ident).+ $(, $($rest:tt)*)?) => {
        $crate::__parse!($what $level [
            $($done)* ($crate::__name!($($word)+), $($word).+)
        ] $($($rest)*)?)
    };
    ($what:tt $level:tt $fields:tt $($rest:tt)+) => {
        ::core::compile_error!(::core::concat!(
            "ltt: expected `name = value`, a variable or `level: info` at `",
            ::core::stringify!($($rest)+),
            "`"
        ))
    };
}

/// A span's end is registered before its beginning is written, so that the first span is no
/// longer than the others.
#[doc(hidden)]
#[macro_export]
macro_rules! __expand {
    ((mark $name:expr, $suffix:expr) $level:tt [$(($key:expr, $value:expr))*]) => {{
        $crate::__describe!($name, $suffix, $level, [$($key),*]);
        let site = $crate::__site!(__LTT_EVENT);
        if let $crate::__private::Some(writer) = site.writer() {
            writer.write($crate::__values!($($value,)*));
        };
    }};
    ((span $name:expr) $level:tt [$(($key:expr, $value:expr))*]) => {{
        $crate::__describe!($name, "_begin", $level, [$($key),*]);
        let begin = $crate::__site!(__LTT_EVENT);
        let end = $crate::__site!(__LTT_EVENT.end(&[]));
        if let $crate::__private::Some(writer) = begin.writer() {
            end.writer::<()>();
            writer.write($crate::__values!($($value,)*));
        }
        $crate::__private::span(end)
    }};
    ((async_span $name:expr) $level:tt [$(($key:expr, $value:expr))*]) => {{
        $crate::__describe!($name, "_begin", $level, ["span_id" $(, $key)*]);
        let begin = $crate::__site!(__LTT_EVENT);
        let end = $crate::__site!(__LTT_EVENT.end(&["span_id"]));
        let mut id = 0;
        if let $crate::__private::Some(writer) = begin.writer() {
            id = $crate::new_span_id();
            end.writer::<(&u64, ())>();
            writer.write($crate::__values!(id, $($value,)*));
        }
        $crate::__private::async_span(end, id)
    }};
}

/// Defines `__LTT_EVENT`, and checks it at compile time.
#[doc(hidden)]
#[macro_export]
macro_rules! __describe {
    ($name:expr, $suffix:expr, [$($level:tt)*], $fields:expr) => {
        const __LTT_EVENT: $crate::__private::Description = $crate::__private::Description {
            name: $name,
            suffix: $suffix,
            level: $crate::__level!($($level)*),
            fields: &$fields,
        };
        const _: () = if let $crate::__private::Some(mistake) = __LTT_EVENT.mistake() {
            ::core::panic!("{}", mistake);
        };
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __site {
    ($description:expr) => {{
        static __LTT_SITE: $crate::__private::Site = $crate::__private::Site::new($description);
        &__LTT_SITE
    }};
}

#[doc(hidden)]
#[macro_export]
macro_rules! __name {
    ($first:ident $($word:ident)*) => {
        ::core::concat!(::core::stringify!($first) $(, "_", ::core::stringify!($word))*)
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __values {
    () => {
        ()
    };
    ($first:expr, $($rest:expr,)*) => {
        ($crate::__private::Argument(&$first).as_field(), $crate::__values!($($rest,)*))
    };
}

#[doc(hidden)]
#[macro_export]
#[rustfmt::skip]
macro_rules! __level {
    (emerg) => { $crate::__private::Level::Emerg };
    (alert) => { $crate::__private::Level::Alert };
    (crit) => { $crate::__private::Level::Crit };
    (err) => { $crate::__private::Level::Err };
    (warning) => { $crate::__private::Level::Warning };
    (notice) => { $crate::__private::Level::Notice };
    (info) => { $crate::__private::Level::Info };
    ($(debug)?) => { $crate::__private::Level::Debug };
    ($($other:tt)*) => {
        ::core::compile_error!(
            "ltt: give one level: emerg, alert, crit, err, warning, notice, info or debug"
        )
    };
}
