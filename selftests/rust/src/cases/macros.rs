// SPDX-License-Identifier: GPL-2.0
//! What the macros say, and when they evaluate their arguments.
#![forbid(unsafe_code)]

use std::cell::Cell;
use std::{io, thread};

use crate::control;

struct Entry {
    size: u32,
}

impl Entry {
    fn mark(&self, key: Option<&str>) -> Option<()> {
        ltt::mark!("syntax:member", self.size, key = key?);
        Some(())
    }
}

pub fn syntax() {
    const NAME: &str = "syntax:with:colons";
    let (key, size, r#type) = (String::from("colour"), 64_u16, 'x');
    // The macros' own variables have these names.
    let (writer, site, level) = (1, 2, 3);

    ltt::mark!("syntax:bare");
    ltt::mark!(NAME,);
    ltt::mark!("syntax:fields", key = key, size, sum = size + 1,);
    ltt::mark!("syntax:text", %size, ?key, r#type);
    ltt::mark!("syntax:hygiene", writer, site, level);
    Entry { size: 5 }.mark(Some("k"));
    Entry { size: 6 }.mark(None);
    ltt::counter!("syntax:depth", size);
    ltt::counter!("syntax:load", 0.5, level: info);
    ltt::mark!("level:emerg", level: emerg);
    ltt::mark!("level:alert", level: alert, size);
    ltt::mark!("level:crit", size, level: crit);
    ltt::mark!("level:err", level: err);
    ltt::mark!("level:warning", level: warning);
    ltt::mark!("level:notice", level: notice);
    ltt::mark!("level:debug", level: debug);
}

/// All instances share one static.
fn one_site<T: ltt::Value>(value: T) {
    ltt::mark!("generic:value", value, after = 7_u8);
}

pub fn generic() {
    for _ in 0..2 {
        one_site(u64::MAX);
        one_site(-1_i64);
        one_site("text");
        one_site(1.5);
        one_site([1, 2]);
    }
}

pub fn spans() {
    {
        let _outer = ltt::span!("span:outer", id = 7, level: info);
        let _inner = ltt::span!("span:call", span_name = "get", flow = 9);
    }
    let parent = ltt::async_span!("span:request", path = "/");
    let child = ltt::async_span!("span:step", parent_span_id = parent.id());
    ltt::begin!("span:query", 1_u32, table = "users");
    ltt::begin!("span:query", 2);
    let ends = move || {
        ltt::end!("span:query", 1_usize, rows = 3);
        ltt::end!("span:query", 2);
        drop(child);
        drop(parent);
    };
    thread::spawn(ends).join().unwrap();
}

/// The last step of a job that began elsewhere
pub fn flow() {
    for line in io::stdin().lines() {
        let flow: u64 = line.unwrap().parse().unwrap();
        let _span = ltt::span!("job:store", flow);
    }
}

/// Reaches each macro, and returns how many arguments were evaluated.
fn evaluations() -> u32 {
    let count = Cell::new(0);
    let next = || count.replace(count.get() + 1);

    ltt::mark!("late:mark", a = next(), b = %next());
    drop(ltt::span!("late:span", a = next()));
    drop(ltt::async_span!("late:async", a = next()));
    ltt::begin!("late:pair", next());
    ltt::end!("late:pair", next() - 1);
    ltt::counter!("late:counter", next());
    if ltt::enabled!("late:asked") {
        next();
    }
    count.get()
}

pub fn quiet() {
    assert_eq!([evaluations(), evaluations()], [0, 0]);
}

pub fn late() {
    quiet();
    assert_eq!(control::record("late", "late:*", evaluations), 8);
    quiet();
    assert!(ltt::last_error().is_none());
}
