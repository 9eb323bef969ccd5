// SPDX-License-Identifier: GPL-2.0
//! What `ltt::Layer` makes of `tracing`'s events and spans.

use std::cell::Cell;
use std::fmt::{self, Display};
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};

use tracing::field::{display, Empty};
use tracing::{debug, debug_span, error, info, info_span, trace, warn};
use tracing_subscriber::layer::Context;
use tracing_subscriber::prelude::*;

use crate::control;

static SEEN: AtomicU32 = AtomicU32::new(0);

struct Counting;

impl<S: tracing::Subscriber> tracing_subscriber::Layer<S> for Counting {
    fn on_event(&self, _: &tracing::Event<'_>, _: Context<'_, S>) {
        SEEN.fetch_add(1, SeqCst);
    }
}

pub fn beside_another() {
    let registry = tracing_subscriber::registry();
    registry.with(Counting).with(ltt::Layer::new()).init();
}

pub fn names() {
    error!("no {} left", "room");
    warn!(target: "shop", size = 1);
    info!(http.method = "GET", twice = 1, twice = 2, unknown = Empty);
    debug!(target: "", n = 1);
    trace!(n = 2);
    info_span!("http:request");
    debug_span!("odd:", span_id = "theirs");
}

/// Uses its span while the layer formats it.
struct Meddling<'a>(&'a tracing::Span);

impl Display for Meddling<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.record("rows", 3);
        out.write_str("meddled")
    }
}

pub fn spans() {
    let outer = info_span!("outer", id = 7, status = Empty, rows = Empty, note = Empty);
    outer.in_scope(|| {
        info_span!("inner");
        info_span!(parent: None, "root");
        let _skipped = info_span!("unwanted:span").entered();
        info_span!("grandchild");
    });
    info_span!(parent: &outer, "adopted");
    outer.record("status", 500).record("status", 200);
    outer.record("note", display(Meddling(&outer)));
    drop(outer);

    macro_rules! wide {
        ($($name:ident)*) => { info_span!("wide", $($name = 1),*, last = "z") };
    }
    wide!(a b c d e f g h i j k l m n o p q r s t u v w x y z aa ab ac ad ae);
}

/// Counts how often it is formatted.
struct Costly<'a>(&'a Cell<u32>);

impl Display for Costly<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.0.replace(self.0.get() + 1))
    }
}

/// How many fields were evaluated, and how many formatted.
fn work() -> (u32, u32) {
    let (evaluated, formatted) = (Cell::new(0), Cell::new(0));
    let costly = || {
        evaluated.set(evaluated.get() + 1);
        Costly(&formatted)
    };

    let _span = info_span!(target: "late", "span", a = %costly()).entered();
    info!(target: "late", a = %costly());
    (evaluated.get(), formatted.get())
}

pub fn late() {
    assert_eq!([work(), work()], [(2, 0); 2]);
    assert_eq!(control::record("beside", "late:*", work), (2, 2));
    assert_eq!(work(), (2, 0));
    assert_eq!(SEEN.load(SeqCst), 4, "the other layer lost events");
}

pub fn alone() {
    ltt::Layer::install().unwrap();
    assert_eq!([work(), work()], [(2, 0), (0, 0)]);
    assert_eq!(control::record("alone", "late:*", work), (2, 2));
    assert_eq!(work(), (0, 0));
    assert!(ltt::Layer::install().is_err());
}
