//! Finds out when a warp whose source was not rewritten may have come together wrongly.
//!
//! Lines cannot tell which of two parted groups a GPU would run first. The choice does no harm
//! unless the lanes that waited come to a line that the others have passed without them. That also
//! happens in some programs for which the guess was right, and nothing here can tell them apart.
//!
//! Nor can lines tell lanes that are together from those in different calls, or turns of a loop. A
//! shuffle reads the same either way. A vote does not, so it must show no sign of either.

use std::ffi::c_int;

use super::offer::{Offer, lanes_where};

/// Since the warp's lanes were last known to be together.
#[derive(Default)]
pub struct Guesses {
    lines: Vec<Line>,
}

/// One at which lanes have met.
struct Line {
    number: c_int,
    /// Those that were waiting at another meanwhile.
    left_out: u64,
    /// Those of the last meeting.
    present: u64,
    /// The same, by the routes that they came.
    routes: Vec<u64>,
}

/// Sets of a warp's lanes at one meeting.
pub struct Attendance {
    pub present: u64,
    pub ayes: u64,
    /// At other warp functions.
    pub waiting: u64,
    /// Those present whose routes can be compared.
    pub routed: u64,
    pub have_one_route: bool,
}

impl Guesses {
    pub fn clear(&mut self) {
        self.lines.clear();
    }

    /// Lanes that are back at a line are taken to be in a loop that the others have left.
    pub fn has_met_at(&self, number: c_int) -> bool {
        self.lines.iter().any(|line| line.number == number)
    }

    /// Notes a meeting, and returns whether some who are present may belong to another.
    pub fn is_doubtful(&mut self, offers: &[Offer], attendance: Attendance) -> bool {
        let Attendance { present, ayes, waiting, routed, have_one_route } = attendance;
        let first = &offers[present.trailing_zeros() as usize];
        let line = self.line(first.line);
        // Then some were at an earlier call of the function, and only now make the one of the rest.
        let has_parted_by_route = line.routes.iter().any(|&lanes| lanes & routed == 0)
            && line.routes.iter().all(|&lanes| lanes & routed == 0 || lanes & !routed == 0)
            && line.routes.iter().any(|&lanes| lanes & routed != 0);
        let is_late = present & line.left_out != 0 || has_parted_by_route;
        // The last lanes leave a loop over an array first. Any others may have skipped some turns.
        let absent = std::mem::replace(&mut line.present, present) & !present;
        let has_gaps = absent.trailing_zeros() < present.ilog2();

        line.left_out |= lanes_where(waiting, |lane| offers[lane].mask == 0);
        line.routes.clear();
        let mut left = routed;
        while left != 0 {
            let route = offers[left.trailing_zeros() as usize].route;
            let is_by_route = |lane: usize| offers[lane].route == route;
            let lanes = if have_one_route { left } else { lanes_where(left, is_by_route) };
            line.routes.push(lanes);
            left ^= lanes;
        }
        // An optimiser may copy a call for the lanes that it knows to vote no.
        let routes_with_ayes = line.routes.iter().filter(|&lanes| lanes & ayes != 0).count();
        is_late || first.is_vote && (has_gaps || routes_with_ayes > 1)
    }

    fn line(&mut self, number: c_int) -> &mut Line {
        let known = self.lines.iter().position(|line| line.number == number);
        let index = known.unwrap_or_else(|| {
            self.lines.push(Line { number, left_out: 0, present: 0, routes: Vec::new() });
            self.lines.len() - 1
        });
        &mut self.lines[index]
    }
}
