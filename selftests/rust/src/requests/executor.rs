// SPDX-License-Identifier: GPL-2.0
//! An executor that moves a task to the next thread whenever it yields.

use std::future::Future;
use std::pin::Pin;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{mpsc, Arc};
use std::task::{Context, Poll, Wake, Waker};
use std::thread;

const THREADS: usize = 3;

pub type Task = Pin<Box<dyn Future<Output = ()> + Send>>;

/// Every task that yields is polled again, so none needs waking.
struct Unneeded;

impl Wake for Unneeded {
    fn wake(self: Arc<Self>) {}
}

#[derive(Default)]
pub struct Yield(bool);

impl Future for Yield {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<()> {
        match std::mem::replace(&mut self.0, true) {
            true => Poll::Ready(()),
            false => Poll::Pending,
        }
    }
}

pub fn run(tasks: Vec<Task>) {
    let left = &AtomicUsize::new(tasks.len());
    let (senders, queues): (Vec<_>, Vec<_>) = (0..THREADS).map(|_| mpsc::channel()).unzip();

    for (index, task) in tasks.into_iter().enumerate() {
        senders[index % THREADS].send(Some(task)).unwrap();
    }
    thread::scope(|scope| {
        for (index, queue) in queues.into_iter().enumerate() {
            let next = senders[(index + 1) % THREADS].clone();
            scope.spawn(move || {
                let waker = Waker::from(Arc::new(Unneeded));
                while let Some(mut task) = queue.recv().unwrap() {
                    let poll = task.as_mut().poll(&mut Context::from_waker(&waker));
                    if poll.is_pending() {
                        next.send(Some(task)).unwrap();
                    } else if left.fetch_sub(1, SeqCst) == 1 {
                        break;
                    }
                }
                // The thread that stopped first is no longer listening.
                let _ = next.send(None);
            });
        }
    });
}
