//! The polynomials that each precision has. `coefficients` holds their values.

/// Each has its constant term first.
pub struct Coefficients {
    /// For `m` from √½ to √2. Floats have `-log2(m) / d` in `d = 1 - m`. Doubles have
    /// `-log2(m) / r` in `r²`, where `r = d / (1 + m)`, which takes a division and saves 12 terms.
    pub log2: &'static [f64],
    /// `sin(2πt) / t` and `cos(2πt)` in `t²`, for `t` up to ¼.
    pub sine: &'static [f64],
    pub cosine: &'static [f64],
    /// Two fractions for Winitzki's quantile of `(1 + x) / 2`, divided by `x`. One is in `1 - x²`,
    /// from `LEAST_CENTRAL` up, and the other in `-log2(1 - x²)`.
    pub central_quantile: [&'static [f64]; 2],
    pub tail_quantile: [&'static [f64]; 2],
}
