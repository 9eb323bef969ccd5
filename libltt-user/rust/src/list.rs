// SPDX-License-Identifier: MIT
//! A list that only grows, and that any thread may search or extend without a lock.

use std::marker::PhantomData;
use std::sync::atomic::{AtomicPtr, Ordering};
use std::{iter, ptr};

pub struct List<T: 'static> {
    /// Null, or stored with release order from a box that is never freed
    head: AtomicPtr<Node<T>>,
    items: PhantomData<&'static T>,
}

struct Node<T: 'static> {
    item: T,
    rest: List<T>,
}

impl<T> List<T> {
    pub const fn new() -> Self {
        Self {
            head: AtomicPtr::new(ptr::null_mut()),
            items: PhantomData,
        }
    }

    #[inline(always)]
    fn head(&self) -> Option<&'static Node<T>> {
        // SAFETY: see the field.
        unsafe { self.head.load(Ordering::Acquire).as_ref() }
    }

    /// The oldest comes first.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = &'static T> {
        iter::successors(self.head(), |node| node.rest.head()).map(|node| &node.item)
    }

    #[inline(always)]
    pub fn first(&self) -> Option<&'static T> {
        self.head().map(|node| &node.item)
    }

    /// Appends the item, unless another thread has added its equal. Gives the one in the list.
    pub fn add(&self, item: T, equal: impl Fn(&T, &T) -> bool) -> &'static T {
        let rest = Self::new();
        let new: &'static Node<T> = Box::leak(Box::new(Node { item, rest }));
        let pointer = new as *const Node<T> as *mut Node<T>;
        let mut list = self;

        loop {
            match list.head() {
                Some(node) if equal(&node.item, &new.item) => return &node.item,
                Some(node) => list = &node.rest,
                None => {
                    let (null, head) = (ptr::null_mut(), &list.head);
                    if head
                        .compare_exchange(null, pointer, Ordering::Release, Ordering::Relaxed)
                        .is_ok()
                    {
                        return &new.item;
                    }
                }
            }
        }
    }
}
