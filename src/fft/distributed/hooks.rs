//! What an execution brings for the callbacks of each brick.

use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::Arc;

use crate::error::{Error, Result};
use crate::fft::Hook;

/// A pointer for each brick.
#[derive(Clone, Default)]
pub enum List {
    /// They are all null.
    #[default]
    Empty,
    Copied(Arc<Vec<usize>>),
    /// The address of the program's own list, for a call that is not told its length.
    Borrowed(usize),
}

impl List {
    pub fn borrowing(list: *const *mut c_void) -> Self {
        if list.is_null() { Self::Empty } else { Self::Borrowed(list as usize) }
    }

    /// # Safety
    /// A borrowed list is still there, and has this entry.
    unsafe fn get(&self, brick: usize) -> Result<*mut c_void> {
        let too_short = || Error::Argument(format!("no callback data is given for brick {brick}"));
        match *self {
            Self::Empty => Ok(null_mut()),
            Self::Copied(ref list) => list.get(brick).map(|&it| it as _).ok_or_else(too_short),
            // SAFETY: the caller's contract.
            Self::Borrowed(list) => Ok(unsafe { *(list as *const *mut c_void).add(brick) }),
        }
    }
}

/// For one side. The first brick's are not taken from here, so a list of one need not be kept.
#[derive(Clone, Default)]
pub struct HookLists {
    pub functions: List,
    pub data: List,
}

impl HookLists {
    /// # Safety
    /// As for `List::get`.
    pub(super) unsafe fn of_brick(&self, brick: usize, first: Hook) -> Result<Hook> {
        Ok(match brick {
            0 => first,
            // SAFETY: the caller's contract.
            _ => unsafe {
                Hook { function: self.functions.get(brick)?, data: self.data.get(brick)? }
            },
        })
    }
}
