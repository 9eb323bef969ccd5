// SPDX-License-Identifier: MIT
//! A map that only grows, and that any thread may search or extend without a lock. The bits of a
//! key's hash give its way down from the root, so the tree needs no balancing.

use std::marker::PhantomData;
use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering};

pub struct Tree<K: 'static, V: 'static> {
    /// Null, or stored with release order from a box that is never freed
    root: AtomicPtr<Node<K, V>>,
    shared: PhantomData<&'static (K, V)>,
}

struct Node<K: 'static, V: 'static> {
    key: K,
    value: V,
    children: [Tree<K, V>; 2],
}

impl<K, V> Tree<K, V> {
    pub const fn new() -> Self {
        Self {
            root: AtomicPtr::new(ptr::null_mut()),
            shared: PhantomData,
        }
    }

    /// The value that was added first.
    #[inline(always)]
    pub fn first(&self) -> Option<&'static V> {
        self.root().map(|node| &node.value)
    }

    #[inline(always)]
    fn root(&self) -> Option<&'static Node<K, V>> {
        // SAFETY: see the field.
        unsafe { self.root.load(Ordering::Acquire).as_ref() }
    }
}

impl<K: Copy + Eq + Into<u128>, V> Tree<K, V> {
    #[inline(always)]
    pub fn get(&self, key: K) -> Option<&'static V> {
        self.search(key).ok()
    }

    /// Gives the value that the key then has, which is another thread's if that came first.
    pub fn add(&self, key: K, value: V) -> &'static V {
        let children = [Self::new(), Self::new()];
        let node = Node {
            key,
            value,
            children,
        };
        let (null, new) = (ptr::null_mut(), Box::into_raw(Box::new(node)));

        loop {
            let link = match self.search(key) {
                Ok(value) => return value,
                Err(empty) => &empty.root,
            };
            let _ = link.compare_exchange(null, new, Ordering::Release, Ordering::Relaxed);
        }
    }

    /// The key's value, or else the empty tree where it belongs.
    #[inline(always)]
    fn search(&self, key: K) -> Result<&'static V, &Self> {
        let bits: u128 = key.into();
        let mut hash = ((bits >> 64) as u64 ^ bits as u64).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mut tree = self;

        while let Some(node) = tree.root() {
            if node.key == key {
                return Ok(&node.value);
            }
            hash = hash.rotate_left(1);
            tree = &node.children[hash as usize & 1];
        }
        Err(tree)
    }
}
