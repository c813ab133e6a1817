//! A lane's part in a shuffle or a vote, and where in the program the lane is.
//!
//! The structs are those of `hip/detail/cpu/threads.h`.

use std::cmp::Ordering;
use std::ffi::c_int;
use std::iter::successors;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Offer {
    pub value: u64,
    /// The lanes to wait for, or zero for those at the same point.
    pub mask: u64,
    pub line: c_int,
    /// Whether the result depends on who takes part, as a shuffle's does not.
    pub is_vote: bool,
    /// Stands for the calls that lead to the line. Zero from version 1 of the header.
    pub route: usize,
    /// The innermost level, on the lane's stack. Null unless the source was rewritten.
    pub path: *const Level,
}

#[repr(C)]
pub struct Level {
    outer: *const Level,
    /// The loop's turn, the statement's place and the calls that it has finished.
    position: [u32; 3],
}

/// Who took part in an exchange, and of those, whose value was not zero.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Meeting {
    pub present: u64,
    pub ayes: u64,
}

impl Offer {
    pub const NONE: Self =
        Self { value: 0, mask: 0, line: 0, is_vote: false, route: 0, path: std::ptr::null() };

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        self.mask == other.mask
            && (self.mask != 0 || self.line == other.line && self.is_with(other))
    }

    #[inline]
    fn is_with(&self, other: &Self) -> bool {
        let (mut own, mut others) = (self.path, other.path);
        while let (Some(a), Some(b)) = (follow(own), follow(others)) {
            if a.position != b.position {
                return false;
            }
            (own, others) = (a.outer, b.outer);
        }
        own == others
    }

    /// In the order of a GPU's warp. A lane that is inside a call comes before one that is past it.
    pub fn compare_paths(&self, other: &Self) -> Ordering {
        let outwards_in = |offer: &Self| {
            let outwards = successors(follow(offer.path), |level| follow(level.outer));
            let mut levels = vec![[u32::MAX; 3]];
            levels.extend(outwards.map(|level| level.position));
            levels.reverse();
            levels
        };
        outwards_in(self).cmp(&outwards_in(other))
    }

    /// Whether only the line says where the lane is, and the header can bear a failure for that.
    pub fn is_guessed(&self) -> bool {
        self.mask == 0 && self.path.is_null() && self.route != 0
    }
}

fn follow<'a>(level: *const Level) -> Option<&'a Level> {
    // SAFETY: an offer is looked at only while its lane waits, with all its levels alive.
    unsafe { level.as_ref() }
}

pub fn lanes_of(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lane)
    })
}

/// Those of `set` that pass the test.
#[inline]
pub fn lanes_where(set: u64, test: impl Fn(usize) -> bool) -> u64 {
    lanes_of(set).fold(0, |passed, lane| passed | u64::from(test(lane)) << lane)
}
