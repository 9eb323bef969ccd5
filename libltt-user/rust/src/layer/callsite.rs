// SPDX-License-Identifier: MIT
//! Gives each of `tracing`'s call sites its names, and finds it again without a lock.

use tracing_core::Metadata;

use super::fields;
use crate::description::{Description, Level};
use crate::site::Site;
use crate::tree::Tree;

const BUCKET_BITS: u32 = 10;
const EMPTY: Tree<u64, Callsite> = Tree::new();

/// By the address of their metadata. With so many trees, most are one step deep.
static BUCKETS: [Tree<u64, Callsite>; 1 << BUCKET_BITS] = [EMPTY; 1 << BUCKET_BITS];

pub struct Callsite {
    /// The event, or the span's beginning
    pub first: Site,
    pub end: Site,
}

impl Callsite {
    #[inline]
    pub fn of(metadata: &'static Metadata<'static>) -> &'static Self {
        find(metadata).unwrap_or_else(|| Self::add(metadata))
    }

    /// A call site that has not been reached is not disabled, since only its values tell its types.
    #[inline]
    pub fn is_disabled(metadata: &Metadata<'_>) -> bool {
        matches!(find(metadata), Some(callsite) if callsite.first.is_disabled())
    }

    #[cold]
    fn add(metadata: &'static Metadata<'static>) -> &'static Self {
        let (bucket, key) = place(metadata);
        bucket.add(key, Self::new(metadata))
    }

    fn new(metadata: &'static Metadata<'static>) -> Self {
        let name = Box::leak(name_of(metadata).into_boxed_str()) as &str;
        let site = |suffix, ids| {
            Site::new(Description {
                name,
                suffix,
                level: level_of(metadata),
                fields: fields::names(ids, metadata),
            })
        };

        Self {
            first: if metadata.is_span() {
                site("_begin", &["span_id", "parent_span_id"])
            } else {
                site("", &[])
            },
            end: site("_end", &["span_id"]),
        }
    }
}

#[inline]
fn place(metadata: &Metadata<'_>) -> (&'static Tree<u64, Callsite>, u64) {
    let key = metadata as *const Metadata as u64;
    let hash = key.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (&BUCKETS[(hash >> (u64::BITS - BUCKET_BITS)) as usize], key)
}

#[inline]
fn find(metadata: &Metadata<'_>) -> Option<&'static Callsite> {
    let (bucket, key) = place(metadata);
    bucket.get(key)
}

fn name_of(metadata: &Metadata<'_>) -> String {
    let name = metadata.name();
    let target = match metadata.target() {
        "" => "tracing",
        target => target,
    };

    // An event with no name of its own is called "event FILE:LINE", which changes with each edit.
    if name.is_empty() || (!metadata.is_span() && name.starts_with("event ")) {
        return format!("{target}:{}", metadata.level().as_str().to_lowercase());
    }
    match name.rsplit_once(':') {
        Some((facility, event)) if !facility.is_empty() && !event.is_empty() => name.into(),
        _ => format!("{target}:{}", name.replace(':', "_")),
    }
}

fn level_of(metadata: &Metadata<'_>) -> Level {
    match *metadata.level() {
        tracing_core::Level::ERROR => Level::Err,
        tracing_core::Level::WARN => Level::Warning,
        tracing_core::Level::INFO => Level::Info,
        _ => Level::Debug,
    }
}
