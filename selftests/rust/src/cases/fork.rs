// SPDX-License-Identifier: GPL-2.0
//! What may happen while a thread registers. It allocates then, so the allocator can tell when.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread;

extern "C" {
    fn alarm(seconds: u32) -> u32;
    fn fork() -> i32;
    fn waitpid(pid: i32, status: *mut i32, options: i32) -> i32;
    fn _exit(status: i32) -> !;
}

/// Ends a process that waits for ever.
const PATIENCE_S: u32 = 60;

thread_local! {
    static AT_NEXT_ALLOCATION: Cell<Option<fn()>> = const { Cell::new(None) };
}

struct Hooked;

#[global_allocator]
static ALLOCATOR: Hooked = Hooked;

// SAFETY: the system's allocator does the work.
unsafe impl GlobalAlloc for Hooked {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if let Some(hook) = AT_NEXT_ALLOCATION.with(Cell::take) {
            hook();
        }
        System.alloc(layout)
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        System.dealloc(memory, layout);
    }
}

static IS_HELD: AtomicBool = AtomicBool::new(false);

fn wait_until(held: bool) {
    while IS_HELD.load(SeqCst) != held {
        thread::yield_now();
    }
}

fn hold() {
    IS_HELD.store(true, SeqCst);
    wait_until(false);
}

pub fn while_registering() {
    let holder = thread::spawn(|| {
        AT_NEXT_ALLOCATION.with(|hook| hook.set(Some(hold)));
        ltt::mark!("fork:holder");
    });
    // Both processes then have a sequence of ids that has started.
    ltt::new_span_id();
    wait_until(true);

    let mut status = -1;
    // SAFETY: the child uses only the crate, and glibc's allocator, which forks cleanly.
    unsafe {
        let child = fork();
        if child == 0 {
            alarm(PATIENCE_S);
            drop(ltt::async_span!("fork:child"));
            _exit(0);
        }
        waitpid(child, &mut status, 0);
    }
    IS_HELD.store(false, SeqCst);
    holder.join().unwrap();
    drop(ltt::async_span!("fork:parent"));
    assert_eq!(status, 0);
}

/// The first mark comes while its thread is registering another.
pub fn allocator() {
    fn mark() {
        ltt::mark!("allocator:inner");
    }

    // SAFETY: the function asks nothing of its caller.
    unsafe { alarm(PATIENCE_S) };
    AT_NEXT_ALLOCATION.with(|hook| hook.set(Some(mark)));
    ltt::mark!("allocator:outer");
    mark();
    // SAFETY: as above.
    unsafe { alarm(0) };
}
