// SPDX-License-Identifier: MIT
//! Ids for spans. Each thread has a sequence of its own, which starts at a scattered place.

use std::cell::Cell;
use std::collections::hash_map::DefaultHasher;
use std::hash::{Hash, Hasher};
use std::process;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::SystemTime;

use crate::sys;

/// It is odd, so a sequence never repeats. It is large, so that successive ids still differ for
/// a reader of JSON that rounds them.
const STEP: u64 = 0x9e37_79b9_7f4a_7c15;

thread_local! {
    /// 0 until the sequence has started
    static NEXT: Cell<u64> = const { Cell::new(0) };
}

/// An id for [`begin!`](crate::begin), or for a `flow`. It is never 0, and is unlikely to come
/// again in any thread or process.
#[inline]
pub fn new_span_id() -> u64 {
    NEXT.with(|next| {
        let id = match next.get() {
            0 => start(),
            id => id,
        };
        next.set(id.wrapping_add(STEP));
        id
    })
}

#[cold]
fn start() -> u64 {
    // A `Once` could be left waiting by a fork, and a second handler does no harm.
    static WATCHES_FORKS: AtomicBool = AtomicBool::new(false);
    static STARTED: AtomicUsize = AtomicUsize::new(0);

    if !WATCHES_FORKS.load(Ordering::Acquire) {
        // SAFETY: the handler only stores to a thread-local integer, as a forked child may.
        let failed = unsafe { sys::pthread_atfork(None, None, Some(restart)) };
        WATCHES_FORKS.store(failed == 0, Ordering::Release);
    }
    // `RandomState` would panic in a sandbox that has no source of randomness. The address is
    // random already, and tells apart processes that have the same pid in different namespaces.
    let mut hasher = DefaultHasher::new();
    (&STARTED as *const AtomicUsize).hash(&mut hasher);
    STARTED.fetch_add(1, Ordering::Relaxed).hash(&mut hasher);
    process::id().hash(&mut hasher);
    SystemTime::now().hash(&mut hasher);
    hasher.finish().max(1)
}

extern "C" fn restart() {
    NEXT.with(|next| next.set(0));
}
