// SPDX-License-Identifier: GPL-2.0
//! Serves 1,000 requests at once, traced by `tracing` alone. Prints each one's id, and the least
//! and the most nanoseconds that its span can have taken.

mod executor;

use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::time::{Duration, Instant};

use tracing::{field, info_span, Instrument, Span};

use executor::{Task, Yield};

const REQUESTS: u32 = 1000;

static BEGUN: AtomicU32 = AtomicU32::new(0);

async fn query(id: u32) {
    for _ in 0..=id * 7 % 5 {
        Yield::default().await;
    }
}

async fn respond(id: u32) -> Duration {
    let start = Instant::now();

    // None ends until all have begun, and then they end in another order.
    BEGUN.fetch_add(1, SeqCst);
    while BEGUN.load(SeqCst) < REQUESTS {
        Yield::default().await;
    }
    query(id).instrument(info_span!("query", id)).await;
    Span::current().record("answer", id);
    start.elapsed()
}

async fn serve(id: u32) {
    let start = Instant::now();
    let span = info_span!("request", id, answer = field::Empty);
    let least = respond(id).instrument(span).await;
    let most = start.elapsed();

    println!("{id} {} {}", least.as_nanos(), most.as_nanos());
}

fn main() {
    ltt::Layer::install().unwrap();
    let tasks = (0..REQUESTS).map(|id| Box::pin(serve(id)) as Task);
    executor::run(tasks.collect());
}
