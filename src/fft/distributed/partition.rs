//! Sharing a region out among devices, each of which gets about as much as it has in a field.

use std::collections::BTreeMap;

use super::array::{Array, Place};
use super::region::{DIMS, Region};
use crate::fft::problem::Format;

/// A cut that is this near to the fair one, as a share of the smaller side, is as good.
const TOLERANCE: f64 = 1.0 / 64.0;

/// What one device holds of a field.
#[derive(Clone, Copy, Debug)]
pub struct Host {
    place: Place,
    hull: Region,
    pub bytes: usize,
}

impl Host {
    pub fn all_of(arrays: &[Array]) -> Vec<Self> {
        let mut hosts = BTreeMap::new();
        for array @ &Array { place, mut region, .. } in arrays {
            // A cut among reals says nothing about where to cut their spectrum.
            if array.element.format == Format::Real {
                region = region.with(0, 0..usize::MAX);
            }
            let host = hosts.entry(place).or_insert(Self { place, hull: region, bytes: 0 });
            host.hull = host.hull.hull(&region);
            host.bytes += array.bytes();
        }
        hosts.into_values().collect()
    }
}

/// At most one part for each device of the field `guide`, none of which cuts `axes`.
pub fn partition(
    whole: Region,
    axes: &[usize],
    [guide, other]: [&[Array]; 2],
) -> Vec<(Place, Region)> {
    // New cuts go where the other field wants its own. Else slow dimensions leave the longest runs.
    let mut free: Vec<_> = (0..DIMS).rev().filter(|dim| !axes.contains(dim)).collect();
    free.sort_by_cached_key(|&dim| (is_cut(guide, dim), !is_cut(other, dim)));
    let mut cutter = Cutter { free, parts: Vec::new() };
    cutter.keep_cuts(whole, &mut Host::all_of(guide));
    cutter.parts
}

/// `arrays` tile a side.
pub fn is_cut(arrays: &[Array], dim: usize) -> bool {
    arrays.iter().any(|array| array.region.lower[dim] > 0)
}

struct Cutter {
    free: Vec<usize>,
    parts: Vec<(Place, Region)>,
}

impl Cutter {
    /// No data crosses a cut that the field has too, so pencils trade only within their rows.
    fn keep_cuts(&mut self, region: Region, hosts: &mut [Host]) {
        let Some((dim, count)) =
            self.free.iter().find_map(|&dim| Some((dim, separate(hosts, dim)?)))
        else {
            return self.bisect(region, hosts);
        };
        let [low, high] = region.cut(dim, hosts[count].hull.lower[dim]);
        self.keep_cuts(low, &mut hosts[..count]);
        self.keep_cuts(high, &mut hosts[count..]);
    }

    fn bisect(&mut self, region: Region, hosts: &mut [Host]) {
        hosts.sort_by_key(|host| host.place);
        let count = hosts.len() / 2;
        let bytes = |hosts: &[Host]| hosts.iter().map(|host| host.bytes).sum::<usize>() as f64;
        let fair = bytes(&hosts[..count]) / bytes(hosts);
        let cut_along = |&dim: &usize| {
            let len = region.len(dim) as f64;
            let at = (fair * len).round().clamp(1.0, len - 1.0);
            let error = (at / len - fair).abs() / fair.min(1.0 - fair);
            (error.max(TOLERANCE), dim, region.lower[dim] + at as usize)
        };
        let dims = self.free.iter().filter(|&&dim| count > 0 && region.len(dim) > 1);
        let Some((_, dim, at)) = dims.map(cut_along).min_by(|a, b| a.0.total_cmp(&b.0)) else {
            let largest = hosts.iter().max_by_key(|host| host.bytes);
            return self.parts.extend(largest.map(|host| (host.place, region)));
        };
        let [low, high] = region.cut(dim, at);
        self.bisect(low, &mut hosts[..count]);
        self.bisect(high, &mut hosts[count..]);
    }
}

/// Sorts the hosts along `dim`. If a cut passes between them, says how many lie below the most
/// central one.
fn separate(hosts: &mut [Host], dim: usize) -> Option<usize> {
    hosts.sort_by_key(|host| host.hull.lower[dim]);
    let mut reach = 0;
    let cuts = (1..hosts.len()).filter(|&count| {
        reach = reach.max(hosts[count - 1].hull.upper[dim]);
        reach <= hosts[count].hull.lower[dim]
    });
    cuts.min_by_key(|count| count.abs_diff(hosts.len() / 2))
}
