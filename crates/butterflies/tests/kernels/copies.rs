//! The kernels that move points, and multiply them on the way.

use std::ptr::slice_from_raw_parts;

use anyroc_butterflies::{Fold, Kernels, Pairs, Real, Reflection, Transfer};
use half::f16;
use num_complex::{Complex, Complex64};

use crate::grid::Grid;
use crate::run;

pub fn copies_multiply_and_transpose<T: Real>(kernels: &Kernels<T>) {
    for ([rows, columns], options) in
        [[1, 1], [19, 11]].into_iter().flat_map(|shape| (0..8).map(move |options| (shape, options)))
    {
        let [transposes, by_element, by_row] = [1, 2, 4].map(|bit| options & bit != 0);
        let [from, factors, row_factors] = [0, 1, 2].map(|seed| Grid::noise(rows, columns, seed));
        let mut to =
            if transposes { Grid::blank(columns, rows) } else { Grid::blank(rows, columns) };
        let transfer = Transfer {
            factors: by_element.then(|| factors.to_read()),
            row_factors: by_row.then(|| row_factors.to_read()),
            ..Transfer::plain(from.to_read(), to.for_writing(), rows, columns)
        };
        // SAFETY: the matrices have those shapes.
        unsafe { run(if transposes { kernels.transpose } else { kernels.copy }, transfer) };
        to.assert_is(&format!("{} {rows} {options}", kernels.name), 1, |down, across| {
            let (row, column) = if transposes { (across, down) } else { (down, across) };
            let factor = if by_element { factors.at(row, column) } else { Complex64::ONE };
            let row_factor = if by_row { row_factors.at(row, 0) } else { Complex64::ONE };
            from.at(row, column) * factor * row_factor
        });
    }
}

pub fn products_are_conjugated_before_or_after<T: Real>(kernels: &Kernels<T>) {
    for (kernel, is_before) in kernels.conjugate_products.into_iter().zip([true, false]) {
        let (from, factors, mut to) =
            (Grid::noise(2, 11, 0), Grid::noise(2, 11, 1), Grid::blank(2, 11));
        let plain = Transfer::plain(from.to_read(), to.for_writing(), 2, 11);
        // SAFETY: the matrices have that shape.
        unsafe { run(kernel, Transfer { factors: Some(factors.to_read()), ..plain }) };
        to.assert_is(kernels.name, 1, |row, column| {
            let (point, factor) = (from.at(row, column), factors.at(row, column));
            if is_before { point.conj() * factor } else { (point * factor).conj() }
        });
    }
}

pub fn folds_pair_mirrored_bins<T: Real>(kernels: &Kernels<T>) {
    for (pairs, turn) in [(1, None), (11, None), (11, Some(Complex::i()))] {
        let (len, twiddles) = (2 * pairs - 1, Grid::noise(1, pairs, 1));
        let (from, mut to) = (Grid::noise(2, len + 1, 0), Grid::blank(2, len + 1));
        let fold = Fold {
            from: from.to_read(),
            to: to.for_writing(),
            rows: 2,
            len,
            first: 0,
            twiddles: slice_from_raw_parts(twiddles.start(), pairs),
            turn,
            gain: T::nearest(0.5),
        };
        // SAFETY: the rows have bins 0 to `len`.
        unsafe { run(kernels.fold, fold) };
        to.assert_is(kernels.name, 4, |row, bin| {
            let k = bin.min(len - bin);
            let (a, b) = (from.at(row, k), from.at(row, len - k).conj());
            let odd = (a - b) * twiddles.at(0, k) * turn.map_or(Complex64::ONE, |_| Complex64::I);
            0.5 * if bin == k { a + b + odd } else { (a + b - odd).conj() }
        });
    }
}

pub fn pairs_of_real_columns_are_separated_and_joined<T: Real>(kernels: &Kernels<T>) {
    let (len, bins, lanes, columns) = (19, 10, kernels.lanes, 2 * kernels.lanes);
    let twiddles = Grid::noise(bins, columns, 1);
    let twiddle = |k, column: usize| twiddles.at(k, column % 2 * lanes + column / 2);
    let pairs =
        |joined, separate| Pairs { joined, separate, len, columns, twiddles: twiddles.start() };

    let (joined, mut separate) = (Grid::noise(len, lanes, 0), Grid::blank(columns, bins));
    // SAFETY: the matrices have those shapes.
    unsafe { run(kernels.separate, pairs(joined.to_read(), separate.for_writing())) };
    separate.assert_is(kernels.name, 2, |column, k| {
        let (low, high) = (joined.at(k, column / 2), joined.at((len - k) % len, column / 2).conj());
        twiddle(k, column) * if column % 2 == 0 { low + high } else { low - high }
    });

    let (separate, mut joined) = (Grid::noise(columns, bins, 0), Grid::blank(len, lanes));
    // SAFETY: as above.
    unsafe { run(kernels.join, pairs(joined.for_writing(), separate.to_read())) };
    joined.assert_is(kernels.name, 2, |row, lane| {
        let k = row.min(len - row);
        let [even, odd] =
            [2 * lane, 2 * lane + 1].map(|column| separate.at(column, k) * twiddle(k, column));
        if row == k { even + odd } else { (even - odd).conj() }
    });
}

pub fn reflections_conjugate_and_reverse<T: Real>(kernels: &Kernels<T>) {
    let (rows, columns) = (3, 11);
    let (from, mut to) = (Grid::noise(rows, columns, 0), Grid::blank(rows, columns));
    let reflection = Reflection { from: from.to_read(), to: to.for_writing(), rows, columns };
    // SAFETY: the matrices have that shape.
    unsafe { run(kernels.reflect, reflection) };
    to.assert_is(kernels.name, 1, |row, column| {
        from.at(rows - 1 - row, columns - 1 - column).conj()
    });
}

pub fn halves_survive_widening<T: Real>(kernels: &Kernels<T>) {
    let halves: Vec<_> =
        (0..=u16::MAX).step_by(97).map(f16::from_bits).filter(|it| !it.is_nan()).collect();
    let (mut reals, mut again) = (vec![T::nan(); halves.len()], vec![f16::NAN; halves.len()]);
    // SAFETY: all three are that long.
    unsafe {
        (kernels.widen)(halves.as_ptr(), reals.as_mut_ptr(), halves.len());
        (kernels.narrow)(reals.as_ptr(), again.as_mut_ptr(), halves.len());
    }
    assert!(halves.iter().zip(reals).all(|(half, real)| real.to_f64() == Some(half.to_f64())));
    assert_eq!(again, halves, "{}", kernels.name);
}
