// SPDX-License-Identifier: MIT
//! Registers an event. Each has a provider of its own, so there is no lock for a fork to copy.

use std::ffi::CString;
use std::ptr;

use crate::description::Description;
use crate::error::{EINVAL, ENOMEM};
use crate::signature::Signature;
use crate::sys;

/// Gives the event's handle, which lasts as long as the process, or an error number.
pub fn register(description: &Description, signature: Signature) -> Result<*const sys::Event, i32> {
    let (facility, name) = description.name.rsplit_once(':').ok_or(EINVAL)?;
    let facility = c_string(facility)?;
    let name = c_string(&[name, description.suffix].concat())?;
    let mut names = Vec::new();
    let mut fields = Vec::new();
    for (index, kind) in signature.fields() {
        let name = description.fields.get(index).ok_or(EINVAL)?;
        names.push(c_string(&name.replace("r#", ""))?);
        let name = names[fields.len()].as_ptr();
        fields.push(sys::Field { name, kind });
    }

    let mut event = ptr::null();
    // SAFETY: no other thread has the provider, and it is freed only with an event that nobody
    // gets. The strings end with a NUL, and outlive the calls.
    unsafe {
        let provider = sys::ltt_provider_new();
        if provider.is_null() {
            return Err(ENOMEM);
        }
        let mut result = sys::ltt_provider_define(
            provider,
            facility.as_ptr(),
            name.as_ptr(),
            description.level as _,
            fields.as_ptr(),
            fields.len(),
            &mut event,
        );
        if result == 0 {
            result = sys::ltt_provider_register(provider);
        }
        if result != 0 {
            sys::ltt_provider_free(provider);
            return Err(-result);
        }
    }
    Ok(event)
}

fn c_string(text: &str) -> Result<CString, i32> {
    CString::new(text).map_err(|_| EINVAL)
}
