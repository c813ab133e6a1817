//! The kernels that have butterflies.

use anyroc_butterflies::{
    Head, Kernel, Kernels, MAX_PRIME, PRIME_BLOCK, Real, Repeat, Site, Stage,
};

use crate::grid::{Grid, bin, root};
use crate::run;

/// One butterfly down each column. The twiddles are a row, from the second point's.
fn stage<T: Real>(
    kernel: Kernel<Stage<T>>,
    (radix, columns, inverse): (usize, usize, bool),
    from: &Grid<T>,
    twiddles: &Grid<T>,
) -> Grid<T> {
    let (mut to, pairs) = (Grid::blank(radix, columns), radix / 2);
    let roots = Grid::<T>::of(pairs.div_ceil(PRIME_BLOCK) * pairs, PRIME_BLOCK, |row, k| {
        root((row % pairs + 1) * (row / pairs * PRIME_BLOCK + k + 1), radix, true)
    });
    let sites = [Site { from: 0, to: 0, twiddles: 0 }];
    let stage = Stage {
        from: from.to_read(),
        to: to.for_writing(),
        steps: [1; 2],
        widths: [2 * columns; 2],
        repeat: Repeat::ONCE,
        may_warm: true,
        sites: &sites,
        twiddles: twiddles.start(),
        inverse,
        prime: radix,
        roots: roots.start(),
    };
    // SAFETY: both sides have that shape, and the columns fill an operand.
    unsafe { run(kernel, stage) };
    to
}

/// What a stage should make.
fn butterflies<T: Real>(
    (radix, columns, inverse): (usize, usize, bool),
    from: &Grid<f64>,
    twiddles: Option<&Grid<T>>,
) -> Grid<f64> {
    let twiddle = |j: usize| twiddles.filter(|_| j > 0).map_or(1.0.into(), |it| it.at(0, j - 1));
    Grid::of(radix, columns, |k, column| {
        bin(radix, k, inverse, |j| from.at(j, column) * twiddle(j))
    })
}

pub fn stages_transform_columns<T: Real>(kernels: &Kernels<T>) {
    let written = kernels.radices.iter().map(|radix| (radix.len, radix.stages));
    let looped = [17, MAX_PRIME].map(|prime| (prime, kernels.prime_stages));
    for (radix, stages) in written.chain(looped) {
        for (is_twiddled, inverse) in [(false, false), (false, true), (true, false), (true, true)] {
            // The last vector overlaps the one before it.
            let shape @ (_, columns, _) = (radix, kernels.lanes + 1, inverse);
            let (from, twiddles) = (Grid::noise(radix, columns, 0), Grid::noise(1, radix, 1));
            let exact = Grid::of(radix, columns, |j, column| from.at(j, column));
            let expected = butterflies(shape, &exact, is_twiddled.then_some(&twiddles));
            let case = format!("{} {shape:?}, twiddled: {is_twiddled}", kernels.name);
            stage(stages[usize::from(is_twiddled)], shape, &from, &twiddles).assert_is(
                &case,
                radix,
                |k, column| expected.at(k, column),
            );
        }
    }
}

/// Only the first reads numbers as they lie in memory, and only the last writes them so.
pub fn parted_stages_compose<T: Real>(kernels: &Kernels<T>) {
    for (radix, stages) in kernels.radices.iter().filter_map(|it| Some((it.len, it.parted?))) {
        for inverse in [false, true] {
            let shape @ (_, columns, _) = (radix, 4 * kernels.lanes, inverse);
            let (mut actual, twiddles) = (Grid::noise(radix, columns, 0), Grid::noise(1, radix, 1));
            let mut expected = Grid::of(radix, columns, |j, column| actual.at(j, column));
            for (index, kernel) in stages.into_iter().enumerate() {
                actual = stage(kernel, shape, &actual, &twiddles);
                expected = butterflies(shape, &expected, (index > 0).then_some(&twiddles));
            }
            let case = format!("{} {shape:?}", kernels.name);
            actual.assert_is(&case, radix.pow(3), |k, column| expected.at(k, column));
        }
    }
}

/// For a matrix of whole vectors.
pub fn head_twiddles<T: Real>([height, width]: [usize; 2], lanes: usize, inverse: bool) -> Grid<T> {
    Grid::of(width / lanes * (height - 1), lanes, |row, lane| {
        let (k, column) = (row % (height - 1) + 1, row / (height - 1) * lanes + lane);
        root(k * column, height * width, inverse)
    })
}

pub fn heads_transform_turn_and_transpose<T: Real>(kernels: &Kernels<T>) {
    for (radix, kernel) in kernels.radices.iter().filter_map(|it| Some((it.len, it.head?))) {
        for inverse in [false, true] {
            let columns = 2 * kernels.lanes;
            let (from, mut to) = (Grid::noise(radix, columns, 0), Grid::blank(columns, radix));
            let twiddles = head_twiddles([radix, columns], kernels.lanes, inverse);
            let head = Head {
                from: from.to_read(),
                to: to.for_writing(),
                columns,
                repeat: Repeat::ONCE,
                twiddles: twiddles.start(),
                inverse,
            };
            // SAFETY: the sides have those shapes.
            unsafe { run(kernel, head) };
            to.assert_is(&format!("{} {radix} {inverse}", kernels.name), radix, |column, k| {
                let twiddle = root(k * column, radix * columns, inverse);
                twiddle * bin(radix, k, inverse, |j| from.at(j, column))
            });
        }
    }
}
