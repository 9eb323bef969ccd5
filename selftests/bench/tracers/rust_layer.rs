// SPDX-License-Identifier: GPL-2.0
//! The events of rust.rs, through `tracing` and `ltt::Layer`. With BENCH_SHARED in the environment
//! the layer is one that allows for others, and with BENCH_SPANS each two events are a span.

mod repeat;

use std::env;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use tracing::{info, info_span};
use tracing_subscriber::prelude::*;

use repeat::{repeat, string, STRING_PAYLOAD};

static WRITES_SPANS: AtomicBool = AtomicBool::new(false);

#[no_mangle]
extern "C" fn tracer_open(size: usize) {
    assert!(size == 16 || size == STRING_PAYLOAD);
    WRITES_SPANS.store(env::var_os("BENCH_SPANS").is_some(), Relaxed);
    if env::var_os("BENCH_SHARED").is_some() {
        let registry = tracing_subscriber::registry();
        registry.with(ltt::Layer::new()).init();
    } else {
        ltt::Layer::install().unwrap();
    }
}

#[no_mangle]
unsafe extern "C" fn tracer_write(payload: *const u8, size: usize, count: u64) {
    if WRITES_SPANS.load(Relaxed) {
        assert!(count % 2 == 0);
        repeat(count / 2, |a| {
            info_span!(target: "bench", "span", a, b = size).in_scope(|| ());
        });
    } else if size == 16 {
        repeat(count, |a| info!(target: "bench", a, b = size));
    } else {
        let text = string(payload);
        repeat(count, |a| info!(target: "bench", a, b = size, text));
    }
}
