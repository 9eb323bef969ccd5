// SPDX-License-Identifier: MIT
//! The declarations of `<ltt/provider.h>`, and of the little that the crate needs from libc.

use std::os::raw::{c_char, c_int, c_void};

pub const FIELDS_MAX: usize = 32;
pub const NAME_MAX: usize = 255;
pub const PAYLOAD_MAX: usize = 65536;

#[repr(C)]
pub struct Provider([u8; 0]);

#[repr(C)]
pub struct Event([u8; 0]);

#[repr(C)]
pub struct Field {
    pub name: *const c_char,
    pub kind: u32,
}

extern "C" {
    pub fn ltt_provider_new() -> *mut Provider;
    pub fn ltt_provider_free(provider: *mut Provider);
    pub fn ltt_provider_define(
        provider: *mut Provider,
        facility: *const c_char,
        name: *const c_char,
        level: c_int,
        fields: *const Field,
        num_fields: usize,
        event: *mut *const Event,
    ) -> c_int;
    pub fn ltt_provider_register(provider: *mut Provider) -> c_int;
    pub fn ltt_provider_enable_byte(event: *const Event) -> *const u8;
    pub fn ltt_provider_write_packed(event: *const Event, values: *mut c_void) -> c_int;

    pub fn memchr(bytes: *const c_void, byte: c_int, size: usize) -> *mut c_void;
    pub fn pthread_atfork(
        prepare: Option<extern "C" fn()>,
        parent: Option<extern "C" fn()>,
        child: Option<extern "C" fn()>,
    ) -> c_int;
}
