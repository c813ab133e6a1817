//! rotmg: the matrix H that clears y in (√d1·x, √d2·y) without a square root, and its encoding as
//! rotm's `param`. kernels/blas/construct.hip takes the same steps.

use num_traits::Float;

/// The flags of `param[0]`, which tell the entries of H that are implied.
pub const IDENTITY: f64 = -2.0;
const FULL: f64 = -1.0;
const UNIT_DIAGONAL: f64 = 0.0;
const UNIT_OFF_DIAGONAL: f64 = 1.0;

/// What a row of H is multiplied or divided by, when its weight has drifted too far from 1.
const RESCALING: f64 = 4096.0;

type Rows<T> = [[T; 2]; 2];

#[inline]
fn number<T: Float>(value: f64) -> T {
    T::from(value).unwrap_or_else(T::nan)
}

/// The rows of H, or `None` for the identity.
#[inline]
pub fn decode<T: Float>([flag, h11, h21, h12, h22]: [T; 5]) -> Option<Rows<T>> {
    let one = T::one();
    match flag {
        _ if flag == number(IDENTITY) => None,
        _ if flag < T::zero() => Some([[h11, h12], [h21, h22]]),
        _ if flag == number(UNIT_DIAGONAL) => Some([[one, h12], [h21, one]]),
        _ => Some([[h11, one], [-one, h22]]),
    }
}

struct Outcome<T> {
    flag: f64,
    rows: Rows<T>,
    weights: [T; 2],
    x: T,
}

/// Updates the weights and x, and writes the flag and those entries of `param` that it leaves open.
pub fn construct<T: Float>(weights: &mut [T; 2], x: &mut T, y: T, param: &mut [T; 5]) {
    let zero = T::zero();
    let outcome = if weights[0] < zero {
        None
    } else if weights[1] * y == zero {
        param[0] = number(IDENTITY);
        return;
    } else {
        eliminate(*weights, *x, y)
    };
    let impossible = Outcome { flag: FULL, rows: [[zero; 2]; 2], weights: [zero; 2], x: zero };
    let outcome = outcome.map_or(impossible, rescale);

    let Outcome { flag, rows: [[h11, h12], [h21, h22]], .. } = outcome;
    (*weights, *x, param[0]) = (outcome.weights, outcome.x, number(flag));
    if flag != UNIT_DIAGONAL {
        (param[1], param[4]) = (h11, h22);
    }
    if flag != UNIT_OFF_DIAGONAL {
        (param[2], param[3]) = (h21, h12);
    }
}

/// Pivots on the heavier component. `None` if a negative weight leaves nothing positive to keep.
fn eliminate<T: Float>([d1, d2]: [T; 2], x: T, y: T) -> Option<Outcome<T>> {
    let (zero, one) = (T::zero(), T::one());
    let (p1, p2) = (d1 * x, d2 * y);
    let (q1, q2) = (p1 * x, p2 * y);
    if q1.abs() > q2.abs() {
        let (h12, h21) = (p2 / p1, -y / x);
        let (rows, u) = ([[one, h12], [h21, one]], one - h12 * h21);
        (u > zero).then(|| Outcome {
            flag: UNIT_DIAGONAL,
            rows,
            weights: [d1 / u, d2 / u],
            x: x * u,
        })
    } else if q2 < zero {
        None
    } else {
        let (h11, h22) = (p1 / p2, x / y);
        let (rows, u) = ([[h11, one], [-one, h22]], one + h11 * h22);
        Some(Outcome { flag: UNIT_OFF_DIAGONAL, rows, weights: [d2 / u, d1 / u], x: y * u })
    }
}

/// Moves powers of two from the weights into H, or repeated rotations would make them underflow.
fn rescale<T: Float>(mut outcome: Outcome<T>) -> Outcome<T> {
    for i in 0..2 {
        while needs_rescaling(outcome.weights[i]) {
            let is_small = outcome.weights[i].abs() < T::one();
            let factor: T = number(if is_small { RESCALING.recip() } else { RESCALING });
            outcome.flag = FULL;
            outcome.weights[i] = outcome.weights[i] / (factor * factor);
            outcome.rows[i] = outcome.rows[i].map(|entry| entry * factor);
            if i == 0 {
                outcome.x = outcome.x * factor;
            }
        }
    }
    outcome
}

fn needs_rescaling<T: Float>(weight: T) -> bool {
    // 2⁻²⁴ and 2²⁴, as the reference BLAS rounds them.
    let (low, high) =
        if size_of::<T>() == 4 { (5.96046e-8, 1.67772e7) } else { (5.9604645e-8, 16_777_216.0) };
    let size = weight.abs();
    size != T::zero() && size.is_finite() && (size <= number(low) || size >= number(high))
}
