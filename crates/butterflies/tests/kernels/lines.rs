//! The kernels that transform whole lines.

use anyroc_butterflies::Domain::{Complex, FromReals, ToReals};
use anyroc_butterflies::{Domain, Kernel, Kernels, Lines, Real, Whole};
use num_complex::Complex64;

use crate::grid::{Grid, bin, root};
use crate::run;
use crate::transforms::head_twiddles;

const USES: [(Domain, bool); 4] =
    [(Complex, false), (Complex, true), (FromReals, false), (ToReals, true)];

/// A line of reals lies in a grid as pairs.
fn check<T: Real>(
    kernel: Kernel<Whole<T>>,
    twiddles: Grid<T>,
    case @ (_, count, len, domain, inverse): (&str, usize, usize, Domain, bool),
) {
    let [read, written] = match domain {
        Complex => [len; 2],
        FromReals => [len.div_ceil(2), len / 2 + 1],
        ToReals => [len / 2 + 1, len.div_ceil(2)],
    };
    let (from, mut to) = (Grid::noise(count, read, 0), Grid::of(count, written, |_, _| 0.0.into()));
    let lines = Lines { from: from.to_read(), to: to.for_writing(), count };
    // SAFETY: the lines are that long.
    unsafe { run(kernel, Whole { lines: &lines, len, twiddles: twiddles.start(), inverse }) };

    let point = |line, j: usize| match domain {
        FromReals => [from.at(line, j / 2).re, from.at(line, j / 2).im][j % 2].into(),
        ToReals if 2 * j > len => from.at(line, len - j).conj(),
        _ => from.at(line, j),
    };
    let bin = |line, k| if k < len { bin(len, k, inverse, |j| point(line, j)) } else { 0.0.into() };
    to.assert_is(&format!("{case:?}"), len, |line, k| match domain {
        ToReals => Complex64::new(bin(line, 2 * k).re, bin(line, 2 * k + 1).re),
        _ => bin(line, k),
    });
}

pub fn lines_of_one_radix_take_a_lane_each<T: Real>(kernels: &Kernels<T>) {
    for radix in 2..=32 {
        for (domain, inverse) in USES {
            let Some(kernel) = kernels.across(radix, domain) else { continue };
            let twiddles = Grid::of(1, radix, |_, k| root(2 * k + radix, 4 * radix, inverse));
            let len = if domain == Complex { radix } else { 2 * radix };
            check(kernel, twiddles, (kernels.name, kernels.lanes + 1, len, domain, inverse));
        }
    }
}

pub fn lines_of_two_radices_are_transformed_whole<T: Real>(kernels: &Kernels<T>) {
    let shapes = (2..=32).flat_map(|height| (2..=32).map(move |width| [height, width]));
    for (shape, kernel) in shapes.filter_map(|shape| Some((shape, kernels.pair(shape)?))) {
        for inverse in [false, true] {
            let twiddles = head_twiddles(shape, kernels.lanes, inverse);
            check(kernel, twiddles, (kernels.name, 1, shape[0] * shape[1], Complex, inverse));
        }
    }
}

pub fn lines_are_summed_by_the_definition<T: Real>(kernels: &Kernels<T>) {
    let lanes = kernels.lanes;
    for len in (2..24 * lanes).step_by(lanes | 1) {
        for (domain, inverse) in USES {
            let Some(kernel) = kernels.direct(len, domain) else { continue };
            let roots = Grid::of(len / 2 + 1, (len / 2).next_multiple_of(lanes), |j, column| {
                let start = (column - column % lanes).min(len / 2 - lanes);
                root(j * (1 + start + column % lanes), len, inverse)
            });
            check(kernel, roots, (kernels.name, 2, len, domain, inverse));
        }
    }
}
