//! Matrices of noise, and what they should become.

use std::f64::consts::TAU;

use anyroc_butterflies::{Matrix, Real};
use num_complex::{Complex, Complex64};

pub fn root(power: usize, order: usize, inverse: bool) -> Complex64 {
    let angle = TAU * (power % order) as f64 / order as f64;
    Complex64::cis(if inverse { angle } else { -angle })
}

/// Bin `k` of the transform of `len` points, by its definition.
pub fn bin(len: usize, k: usize, inverse: bool, point: impl Fn(usize) -> Complex64) -> Complex64 {
    (0..len).map(|j| point(j) * root(j * k, len, inverse)).sum()
}

pub struct Grid<T> {
    columns: usize,
    points: Vec<Complex<T>>,
}

impl<T: Real> Grid<T> {
    pub fn of(rows: usize, columns: usize, value: impl Fn(usize, usize) -> Complex64) -> Self {
        let values = (0..rows * columns).map(|index| value(index / columns, index % columns));
        let points = values.map(|it| Complex::new(T::nearest(it.re), T::nearest(it.im))).collect();
        Self { columns, points }
    }

    /// Of size 1, and different for each shape and `seed`.
    pub fn noise(rows: usize, columns: usize, seed: usize) -> Self {
        Self::of(rows, columns, |row, column| {
            Complex64::cis(((seed + rows + row * columns + column) as f64).powi(2))
        })
    }

    pub fn blank(rows: usize, columns: usize) -> Self {
        Self::of(rows, columns, |_, _| f64::NAN.into())
    }

    pub fn start(&self) -> *const Complex<T> {
        self.points.as_ptr()
    }

    pub fn to_read(&self) -> Matrix<T> {
        Matrix::new(self.start(), self.columns)
    }

    pub fn for_writing(&mut self) -> Matrix<T> {
        Matrix::new(self.points.as_mut_ptr(), self.columns)
    }

    pub fn at(&self, row: usize, column: usize) -> Complex64 {
        let Complex { re, im } = self.points[row * self.columns + column];
        Complex64::new(re.to_f64().unwrap(), im.to_f64().unwrap())
    }

    /// Each point is a sum of that many `terms` of size 1, whose errors add in quadrature. The bound
    /// leaves room for those of a plain sum in double.
    pub fn assert_is(&self, case: &str, terms: usize, value: impl Fn(usize, usize) -> Complex64) {
        let bound = 64.0 * T::epsilon().to_f64().unwrap() * (terms as f64).sqrt();
        for index in 0..self.points.len() {
            let (row, column) = (index / self.columns, index % self.columns);
            let (actual, expected) = (self.at(row, column), value(row, column));
            let error = (actual - expected).norm();
            assert!(error <= bound, "{case}, at {row}, {column}: {actual} is not {expected}");
        }
    }
}
