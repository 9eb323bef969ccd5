// SPDX-License-Identifier: GPL-2.0
//! Thousands of different events.

use std::thread;

use tracing::callsite::{Callsite, Identifier};
use tracing::field::{FieldSet, Value};
use tracing::metadata::Kind;
use tracing::subscriber::Interest;
use tracing::{Event, Level, Metadata};

/// Each `None` changes the event's types, so each `n` gives another event. 0 has no `None`, like
/// the event that the site registers before it has seen a value.
fn mark(n: u32) {
    macro_rules! bits {
        ($($name:ident $bit:literal)*) => {
            ltt::mark!("many:bits", n $(, $name = (n >> $bit & 1 == 0).then_some(true))*)
        };
    }
    bits!(a 0 b 1 c 2 d 3 e 4 f 5 g 6 h 7 i 8 j 9 k 10 l 11 m 12 o 13 p 14);
}

/// Prints how many were written.
pub fn many_events() {
    let count = (0..1 << 15).take_while(|&n| {
        mark(n);
        ltt::last_error().is_none()
    });
    println!("{}", count.count());
    // What is registered goes on working.
    mark(0);
}

/// A `FieldSet` must name a call site, but only compares it.
struct Nominal;

impl Callsite for Nominal {
    fn set_interest(&self, _: Interest) {}

    fn metadata(&self) -> &Metadata<'_> {
        unreachable!()
    }
}

fn metadata(n: u32) -> &'static Metadata<'static> {
    static CALLSITE: Nominal = Nominal;
    let name = Box::leak(format!("e{n}").into_boxed_str());
    let fields = FieldSet::new(&["n"], Identifier(&CALLSITE));
    let metadata = Metadata::new(
        name,
        "many",
        Level::INFO,
        None,
        None,
        None,
        fields,
        Kind::EVENT,
    );
    Box::leak(Box::new(metadata))
}

/// Two threads race to be the first at each of 10,000 of `tracing`'s call sites.
pub fn many_names() {
    let all: Vec<_> = (0..10_000).map(metadata).collect();
    let write_all = || {
        for (n, metadata) in all.iter().enumerate() {
            let field = metadata.fields().field("n").unwrap();
            let values = [(&field, Some(&n as &dyn Value))];
            Event::dispatch(metadata, &metadata.fields().value_set(&values));
        }
    };

    thread::scope(|scope| {
        scope.spawn(write_all);
        write_all();
    });
    assert!(ltt::last_error().is_none());
}
