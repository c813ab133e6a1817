//! The trace log: a line for each call, with its arguments' names and values between commas.

use std::fmt::Debug;
use std::slice;

use itertools::Itertools;

/// Takes what `format!` does, and evaluates it only if the log is on.
macro_rules! trace {
    ($($line:tt)+) => {
        $crate::layers::write($crate::layers::Layer::Trace, || format!($($line)+))
    };
}
pub(super) use trace;

/// An enum's value without the prefix that all of its type's share.
pub(super) fn word(value: impl Debug) -> String {
    let name = format!("{value:?}");
    let prefixes = ["transform_type_", "precision_", "placement_", "array_type_"];
    let rest = prefixes.iter().find_map(|prefix| name.split_once(prefix));
    rest.map_or(&*name, |(_, word)| word).into()
}

/// # Safety
/// `numbers` is null or holds `count` values.
pub(super) unsafe fn list(numbers: *const usize, count: usize) -> String {
    if numbers.is_null() {
        return "[]".into();
    }
    // SAFETY: the caller's contract.
    format!("[{}]", unsafe { slice::from_raw_parts(numbers, count) }.iter().format(","))
}
