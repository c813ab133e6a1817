//! Copies of a matrix, which may multiply and transpose it on the way.

use anyroc_simd::CACHE_LINE;

use crate::dft::inlined;
use crate::kernels::Real;
use crate::matrix::Matrix;
use crate::prefetch::{Prefetch, warm};
use crate::registers::Rows;
use crate::vector::portable::Scalar;
use crate::vector::{Job, MAX_LANES, Vector, each, transpose};

/// `from` has `rows` and `columns`, and so has `to`, unless it is transposed. They are apart or, if
/// it is not, may be the same.
pub struct Transfer<T> {
    pub from: Matrix<T>,
    pub to: Matrix<T>,
    pub rows: usize,
    pub columns: usize,
    /// A factor for each element.
    pub factors: Option<Matrix<T>>,
    /// Its first column has a factor for each row.
    pub row_factors: Option<Matrix<T>>,
}

impl<T: Real> Transfer<T> {
    #[inline(always)]
    pub fn plain(from: Matrix<T>, to: Matrix<T>, rows: usize, columns: usize) -> Self {
        Self { from, to, rows, columns, factors: None, row_factors: None }
    }
}

pub struct Copies<const TRANSPOSE: bool>;

impl<T: Real, const TRANSPOSE: bool> Job<T> for Copies<TRANSPOSE> {
    type Arguments = Transfer<T>;

    #[inline(always)]
    unsafe fn run<V: Vector<Real = T>>(transfer: &Transfer<T>, ahead: &mut Prefetch) {
        let &Transfer { rows, columns, .. } = transfer;
        // SAFETY: the caller's contract.
        unsafe {
            if const { V::LANES > 1 } && (columns < V::LANES || (TRANSPOSE && rows < V::LANES)) {
                return Scalar::enter::<Self>(transfer, ahead);
            }
            match (transfer.factors.is_some(), transfer.row_factors.is_some()) {
                (false, false) => copy::<V, TRANSPOSE, false, false>(transfer, ahead),
                (true, false) => copy::<V, TRANSPOSE, true, false>(transfer, ahead),
                (false, true) => copy::<V, TRANSPOSE, false, true>(transfer, ahead),
                (true, true) => copy::<V, TRANSPOSE, true, true>(transfer, ahead),
            }
        }
    }
}

pub struct ConjugateProducts<const BEFORE: bool>;

impl<T: Real, const BEFORE: bool> Job<T> for ConjugateProducts<BEFORE> {
    type Arguments = Transfer<T>;

    #[inline(always)]
    unsafe fn run<V: Vector<Real = T>>(transfer: &Transfer<T>, ahead: &mut Prefetch) {
        let &Transfer { from, to, rows, columns, factors, .. } = transfer;
        if const { V::LANES > 1 } && columns < V::LANES {
            // SAFETY: the caller's contract.
            return unsafe { Scalar::enter::<Self>(transfer, ahead) };
        }
        let (factors, conjugate) = (factors.unwrap_or(from), V::pair(1.0, -1.0));
        for row in 0..rows {
            for vector in 0..columns.div_ceil(V::LANES) {
                let column = (vector * V::LANES).min(columns - V::LANES);
                // SAFETY: the caller's contract.
                unsafe {
                    let point = V::load(from.at(row, column));
                    let factor = V::load(factors.at(row, column));
                    let product = match BEFORE {
                        true => point.mul(conjugate).times(factor),
                        false => point.times(factor).mul(conjugate),
                    };
                    product.store(to.at(row, column));
                }
            }
            ahead.advance(columns);
        }
    }
}

#[inline(always)]
unsafe fn copy<V: Vector, const TRANSPOSE: bool, const EACH: bool, const BY_ROW: bool>(
    transfer: &Transfer<V::Real>,
    ahead: &mut Prefetch,
) {
    let &Transfer { from, to, rows, columns, factors, row_factors } = transfer;
    let (factors, row_factors) = (factors.unwrap_or(from), row_factors.unwrap_or(from));
    // SAFETY: the caller's contract.
    let read = inlined!(|point, factor, row_factor| unsafe {
        let point = V::load(point);
        let point = if EACH { point.times(V::load(factor)) } else { point };
        if BY_ROW { point.times_one(row_factor) } else { point }
    });
    let (last_column, warms) = (columns - V::LANES, ahead.warms);
    let earlier_columns = || (0..last_column.div_ceil(V::LANES)).map(|vector| vector * V::LANES);

    if !TRANSPOSE {
        for row in 0..rows {
            let read =
                inlined!(|j| read(from.at(row, j), factors.at(row, j), row_factors.at(row, 0)));
            // In place, it has to be read before the vector that it overlaps is written.
            let last = read(last_column);
            for column in earlier_columns() {
                if warms {
                    warm(to.at(row, column + V::LANES));
                }
                // SAFETY: the caller's contract.
                unsafe { read(column).store(to.at(row, column)) };
            }
            // SAFETY: the caller's contract.
            unsafe { last.store(to.at(row, last_column)) };
            ahead.advance(columns);
        }
        return;
    }

    // Each step writes whole cache lines, since its rows may compete for one set of the cache.
    let strip = (CACHE_LINE / size_of::<V>()).clamp(1, 4) * V::LANES;
    let mut top = 0;
    while top < rows {
        let height = if rows - top >= strip { strip } else { V::LANES };
        top = top.min(rows - height);
        let mut sources =
            [from, factors, row_factors].map(|matrix| Rows::new(matrix.from(top, 0), 1));
        let (mut destination, mut left) = (Rows::new(to.from(0, top), 1), columns);
        loop {
            let (points, factors) =
                (sources[0].addresses::<MAX_LANES>(), sources[1].addresses::<MAX_LANES>());
            let (row_factors, lanes) =
                (sources[2].addresses::<MAX_LANES>(), destination.addresses::<MAX_LANES>());
            each!(square < 4 => if square == 0 || (square * V::LANES < strip && height == strip) {
                let first = square * V::LANES;
                if warms {
                    (0..V::LANES).for_each(|lane| warm(lanes(lane).wrapping_add(2 * first)));
                }
                transpose(
                    inlined!(|i| read(points(first + i), factors(first + i), row_factors(first + i))),
                    // SAFETY: the caller's contract.
                    inlined!(|lane, column: V| unsafe { column.store(lanes(lane).add(2 * first)) }),
                );
            });
            ahead.advance(height * V::LANES);
            left -= V::LANES;
            if left == 0 {
                break;
            }
            let step = left.min(V::LANES);
            left = left.max(V::LANES);
            sources[0].shift(2 * step);
            sources[1].shift(2 * step);
            sources[2].shift(0);
            destination.shift(step * to.stride);
        }
        top += height;
    }
}
