//! Which thread of a block runs next.
//!
//! Warps take turns. Each runs until all of its lanes are at the barrier or have returned, and its
//! lanes exchange values among themselves on the way. Sets of lanes are bit masks.

use std::collections::VecDeque;
use std::ffi::c_int;

use super::guesses::{Attendance, Guesses};
use super::offer::{Meeting, Offer, lanes_of, lanes_where};

pub const MAX_LANES: usize = 64;
/// A warp gives way after this many exchanges, since it may be waiting for another in a loop.
const LONGEST_TURN: u32 = 256;

#[derive(Default)]
struct Warp {
    /// The lanes that have not returned.
    live: u64,
    offering: u64,
    meetings: u32,
    guesses: Guesses,
}

/// What orders the accesses of two threads: a barrier, or in one warp, an exchange.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Epoch {
    pub barriers: u32,
    pub meetings: u32,
}

#[derive(Default)]
pub struct Turns {
    warp_lanes: usize,
    warps: Vec<Warp>,
    backwards: bool,
    /// The warps that have a turn to come before the barrier opens.
    due: VecDeque<usize>,
    warp: usize,
    lane: usize,
    ready: u64,
    /// By thread.
    offers: Vec<Offer>,
    /// The thread that began in the kernel's own loop.
    pub leader: Option<usize>,
    votes: u32,
    barriers: u32,
    /// How many threads voted yes at the last barrier.
    pub tally: u32,
    /// The last exchange, and by lane the values of those present at it.
    pub meeting: Meeting,
    pub values: Vec<u64>,
    /// The first line at which `Guesses` had a doubt.
    pub doubtful_line: Option<c_int>,
}

impl Turns {
    pub fn new(warp_lanes: usize) -> Self {
        Self { warp_lanes, ..Self::default() }
    }

    /// Starts a block in which the threads before `first` have returned already.
    pub fn start(&mut self, first: usize, threads: usize, backwards: bool) {
        let lanes = self.warp_lanes;
        let below = |thread: usize, start| match thread.saturating_sub(start).min(lanes) {
            0 => 0,
            count => u64::MAX >> (MAX_LANES - count),
        };
        self.warps.resize_with(threads.div_ceil(lanes), Warp::default);
        for (warp, start) in self.warps.iter_mut().zip((0..).step_by(lanes)) {
            (warp.live, warp.offering) = (below(threads, start) & !below(first, start), 0);
        }
        self.offers.resize(threads, Offer::NONE);
        self.values.resize(MAX_LANES, 0);
        (self.backwards, self.ready, self.leader) = (backwards, 0, None);
        self.open_barrier();
        self.warp = 0;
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

    pub fn epoch(&self) -> Epoch {
        Epoch { barriers: self.barriers, meetings: self.warps[self.warp].meetings }
    }

    /// No thread gets another turn.
    pub fn abandon(&mut self) {
        self.warps.iter_mut().for_each(|warp| (warp.live, warp.offering) = (0, 0));
        self.ready = 0;
    }

    /// The running thread is at the barrier.
    pub fn vote(&mut self, aye: bool) {
        self.votes += u32::from(aye);
    }

    /// The running thread is at an exchange.
    pub fn offer(&mut self, offer: &Offer) {
        let thread = self.running();
        self.offers[thread] = *offer;
        self.warps[self.warp].offering |= 1 << self.lane;
    }

    /// The running thread has returned.
    pub fn retire(&mut self) {
        self.warps[self.warp].live &= !(1 << self.lane);
    }

    #[inline(never)]
    fn refill(&mut self) -> Option<()> {
        let Warp { offering, meetings, .. } = self.warps[self.warp];
        if offering != 0 && meetings % LONGEST_TURN != LONGEST_TURN - 1 {
            self.exchange();
        } else if offering != 0 {
            self.due.push_back(self.warp);
        }
        while self.ready == 0 {
            if self.due.is_empty() {
                self.open_barrier();
            }
            self.warp = self.due.pop_front()?;
            match self.warps[self.warp] {
                Warp { offering: 0, live, .. } => self.ready = live,
                _ => self.exchange(),
            }
        }
        Some(())
    }

    fn open_barrier(&mut self) {
        self.tally = std::mem::take(&mut self.votes);
        self.barriers = self.barriers.wrapping_add(1);
        self.due.clear();
        for (index, warp) in self.warps.iter_mut().enumerate().filter(|(_, warp)| warp.live != 0) {
            warp.guesses.clear();
            if self.backwards { self.due.push_front(index) } else { self.due.push_back(index) }
        }
    }

    fn exchange(&mut self) {
        let (warp, start) = (&mut self.warps[self.warp], self.warp * self.warp_lanes);
        let offers = &self.offers[start..];
        // Most warps have not parted, which one pass over the lanes can show.
        let first = &offers[warp.offering.trailing_zeros() as usize];
        let (mut ayes, mut are_alike, mut have_one_route) = (0, true, true);
        for lane in lanes_of(warp.offering) {
            let offer = &offers[lane];
            self.values[lane] = offer.value;
            ayes |= u64::from(offer.value != 0) << lane;
            are_alike &= offer.meets(first);
            have_one_route &= offer.route == first.route;
        }
        let present = if are_alike { warp.offering } else { warp.next_group(offers) };
        warp.offering ^= present;
        warp.meetings = warp.meetings.wrapping_add(1);
        (self.meeting, self.ready) = (Meeting { present, ayes: ayes & present }, present);

        let first = &offers[present.trailing_zeros() as usize];
        if first.is_guessed() {
            // The leader runs another copy of the code, so its route says nothing.
            let leader = self.leader.filter(|it| (start..start + self.warp_lanes).contains(it));
            let routed = present & !leader.map_or(0, |it| 1 << (it - start));
            let waiting = warp.offering;
            let attendance = Attendance { present, ayes, waiting, routed, have_one_route };
            if warp.guesses.is_doubtful(offers, attendance) {
                self.doubtful_line.get_or_insert(first.line);
            }
        } else if first.mask != 0 && present == warp.live {
            warp.guesses.clear();
        }
    }
}

impl Warp {
    /// A group whose mask is complete can always go. Failing that the warp has diverged, and the
    /// lanes that are earliest in the program go first, so that they can catch up with the rest.
    #[cold]
    fn next_group(&self, offers: &[Offer]) -> u64 {
        let mut groups = Vec::new();
        let mut left = self.offering;
        while left != 0 {
            let offer = &offers[left.trailing_zeros() as usize];
            let group = lanes_where(left, |lane| offers[lane].meets(offer));
            if offer.mask != 0 && offer.mask & self.live & !group == 0 {
                return group;
            }
            groups.push((offer, group));
            left ^= group;
        }
        let guess = |offer: &Offer| (!self.guesses.has_met_at(offer.line), offer.line);
        let earliest = groups.into_iter().min_by(|(a, _), (b, _)| {
            let by_mask = (a.mask != 0).cmp(&(b.mask != 0));
            by_mask.then_with(|| a.compare_paths(b)).then_with(|| guess(a).cmp(&guess(b)))
        });
        earliest.map_or(0, |(_, group)| group)
    }
}
