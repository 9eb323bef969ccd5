// SPDX-License-Identifier: GPL-2.0
//! Different events, until no more can be registered.

/// Each `None` changes the event's types, so each `n` gives another event.
fn mark(n: u32) {
    macro_rules! bits {
        ($($name:ident $bit:literal)*) => {
            ltt::mark!("many:bits", n $(, $name = (n >> $bit & 1 == 1).then_some(true))*)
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
