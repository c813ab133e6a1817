//! Which thread of a block runs next.
//!
//! Warps take turns. Each runs until all of its lanes are at the barrier or have returned, and its
//! lanes exchange values among themselves on the way. Sets of lanes are bit masks.

use std::ffi::c_int;

pub const MAX_LANES: usize = 64;

/// A lane's part in a shuffle or a vote.
#[derive(Clone, Copy, Default)]
pub struct Offer {
    pub value: u64,
    /// The lanes to wait for, or zero for whichever come.
    pub mask: u64,
    pub line: c_int,
}

/// `anyroc::Meeting` of `hip/detail/cpu/threads.h`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Meeting {
    present: u64,
    /// Those present whose value is not zero.
    ayes: u64,
}

pub struct Turns {
    warp_lanes: usize,
    /// For each warp, the lanes that have not returned.
    live: Vec<u64>,
    backwards: bool,
    /// How many warps have had their turn since the last barrier, the running one apart.
    served: usize,
    warp: usize,
    lane: usize,
    ready: u64,
    offering: u64,
    offers: [Offer; MAX_LANES],
    votes: u32,
    /// How many threads voted yes at the last barrier.
    pub tally: u32,
    /// The last exchange, and by lane the values of those present at it.
    pub meeting: Meeting,
    pub values: [u64; MAX_LANES],
}

impl Turns {
    pub fn new(warp_lanes: usize) -> Self {
        Self {
            warp_lanes,
            live: Vec::new(),
            backwards: false,
            served: 0,
            warp: 0,
            lane: 0,
            ready: 0,
            offering: 0,
            offers: [Offer::default(); _],
            votes: 0,
            tally: 0,
            meeting: Meeting::default(),
            values: [0; _],
        }
    }

    /// Starts a block in which the threads before `first` have returned already.
    pub fn start(&mut self, first: usize, threads: usize, backwards: bool) {
        let lanes = self.warp_lanes;
        let below = |thread: usize, start| match thread.saturating_sub(start).min(lanes) {
            0 => 0,
            count => u64::MAX >> (MAX_LANES - count),
        };
        let warps = (0..threads).step_by(lanes);
        self.live.clear();
        self.live.extend(warps.map(|start| below(threads, start) & !below(first, start)));
        (self.backwards, self.offering, self.votes) = (backwards, 0, 0);
        self.serve(0);
    }

    /// The thread to run as far as its next stop, or `None` once all have returned.
    #[inline]
    pub fn next(&mut self) -> Option<usize> {
        if self.ready == 0 {
            self.refill()?;
        }
        let lane = if self.backwards { self.ready.ilog2() } else { self.ready.trailing_zeros() };
        self.ready ^= 1 << lane;
        self.lane = lane as usize;
        Some(self.running())
    }

    pub fn running(&self) -> usize {
        self.warp * self.warp_lanes + self.lane
    }

    /// No thread gets another turn.
    pub fn abandon(&mut self) {
        self.live.fill(0);
        (self.ready, self.offering) = (0, 0);
    }

    /// The running thread is at the barrier.
    pub fn vote(&mut self, aye: bool) {
        self.votes += u32::from(aye);
    }

    /// The running thread is at an exchange.
    pub fn offer(&mut self, offer: Offer) {
        self.offers[self.lane] = offer;
        self.offering |= 1 << self.lane;
    }

    /// The running thread has returned.
    pub fn retire(&mut self) {
        self.live[self.warp] &= !(1 << self.lane);
    }

    #[inline(never)]
    fn refill(&mut self) -> Option<()> {
        while self.ready == 0 {
            if self.offering != 0 {
                self.exchange();
            } else if self.served + 1 < self.live.len() {
                self.serve(self.served + 1);
            } else {
                self.live.iter().find(|&&lanes| lanes != 0)?;
                self.tally = std::mem::take(&mut self.votes);
                self.serve(0);
            }
        }
        Some(())
    }

    fn serve(&mut self, served: usize) {
        self.served = served;
        self.warp = if self.backwards { self.live.len() - 1 - served } else { served };
        self.ready = self.live[self.warp];
    }

    fn exchange(&mut self) {
        let present = self.next_group();
        let mut ayes = 0;
        for lane in lanes_of(present) {
            self.values[lane] = self.offers[lane].value;
            ayes |= u64::from(self.values[lane] != 0) << lane;
        }
        self.meeting = Meeting { present, ayes };
        self.offering ^= present;
        self.ready = present;
    }

    /// A group whose mask is complete can always go. Failing that the warp has diverged, and the
    /// lanes that are earliest in the source go first, so that they can catch up with the rest.
    fn next_group(&self) -> u64 {
        let mut groups = Vec::new();
        let mut left = self.offering;
        while left != 0 {
            let Offer { mask, line, .. } = self.offers[left.trailing_zeros() as usize];
            let is_alike = |offer: Offer| offer.mask == mask && (mask != 0 || offer.line == line);
            let alike = lanes_of(left).filter(|&lane| is_alike(self.offers[lane]));
            let group = alike.fold(0, |group, lane| group | 1 << lane);
            if group == self.offering || mask != 0 && mask & self.live[self.warp] & !group == 0 {
                return group;
            }
            groups.push((mask != 0, line, group));
            left ^= group;
        }
        groups.into_iter().min().map_or(0, |(.., group)| group)
    }
}

fn lanes_of(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lane)
    })
}
