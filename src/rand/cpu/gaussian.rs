//! Standard normals from uniforms in (0, 1].

use std::f64::consts::PI;

use super::elementary::{Real, log, sin_cos};

#[inline(always)]
pub fn box_muller<R: Real>(for_radius: R, turns: R) -> [R; 2] {
    let radius = (R::of(-2.0) * log(for_radius)).sqrt();
    let (sine, cosine) = sin_cos(turns);
    [sine * radius, cosine * radius]
}

/// Winitzki's approximation of the inverse error function. As in rocRAND, √2 has the precision of a
/// float, and where the answer would be infinite it is 0.
#[inline(always)]
pub fn quantile<R: Real>(uniform: R) -> R {
    const A: f64 = 0.147;
    let (zero, one) = (R::of(0.0), R::of(1.0));
    let x = R::of(2.0) * uniform - one;
    let tails = (one - x) * (one + x);
    let logarithm = log(if tails > zero && tails < one { tails } else { one });
    let centre = R::of(2.0 / (PI * A)) + R::of(0.5) * logarithm;
    let square = (centre * centre - R::of(1.0 / A) * logarithm).sqrt() - centre;
    let size = R::of(std::f32::consts::SQRT_2.into()) * square.sqrt();
    if x < zero { -size } else { size }
}
