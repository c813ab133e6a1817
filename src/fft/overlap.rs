//! Whether a strided array gives two of its elements one address.
//!
//! It does if Σ dᵢ·strideᵢ = 0 for some index differences |dᵢ| < lenᵢ that are not all 0. The two
//! shortest axes are searched and the two longest solved for, so N elements take O(√N) steps.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub len: usize,
    pub stride: usize,
}

/// Exact, for up to four axes whose last index fits `isize`.
pub fn overlaps(steps: &[Step]) -> bool {
    let mut axes = [Step { len: 1, stride: 1 }; 4];
    for (axis, step) in axes.iter_mut().zip(steps).filter(|(_, step)| step.len > 1) {
        *axis = *step;
    }
    if axes.iter().any(|axis| axis.stride == 0) {
        return true;
    }
    if is_nested(axes) {
        return false;
    }
    axes.sort_by_key(|axis| axis.len);
    let [a, b, c, d] = axes.map(|axis| (axis.len as i128 - 1, axis.stride as i128));
    let plane = Plane::new(c, d);
    // Negating all differences gives another solution, so half of the pairs (i, j) are enough.
    let mut pairs =
        (0..=a.0).flat_map(|i| (if i == 0 { 1 } else { -b.0 }..=b.0).map(move |j| (i, j)));
    plane.overlaps() || pairs.any(|(i, j)| plane.reaches(i * a.1 + j * b.1))
}

/// The usual case: each stride steps over all that the smaller ones reach.
fn is_nested(mut axes: [Step; 4]) -> bool {
    axes.sort_by_key(|axis| axis.stride);
    let mut reach = 0;
    axes.iter().filter(|axis| axis.len > 1).all(|axis| {
        let clear = axis.stride > reach;
        reach += (axis.len - 1) * axis.stride;
        clear
    })
}

/// The values `unit`·(p·x + q·y) for |x| ≤ `max_x` and |y| ≤ `max_y`, where p and q are coprime.
struct Plane {
    unit: i128,
    p: i128,
    q: i128,
    p_inverse_mod_q: i128,
    max_x: i128,
    max_y: i128,
}

impl Plane {
    fn new((max_x, x_stride): (i128, i128), (max_y, y_stride): (i128, i128)) -> Self {
        // Euclid, keeping each remainder's multiple of `x_stride` modulo `y_stride`.
        let (mut this, mut next) = ((x_stride, 1), (y_stride, 0));
        while next.0 != 0 {
            let quotient = this.0 / next.0;
            (this, next) = (next, (this.0 - quotient * next.0, this.1 - quotient * next.1));
        }
        let (unit, p_inverse_mod_q) = this;
        Self { unit, p: x_stride / unit, q: y_stride / unit, p_inverse_mod_q, max_x, max_y }
    }

    /// The smallest solution of p·x + q·y = 0 is (q, -p).
    fn overlaps(&self) -> bool {
        self.q <= self.max_x && self.p <= self.max_y
    }

    fn reaches(&self, value: i128) -> bool {
        let Self { unit, p, q, p_inverse_mod_q, max_x, max_y } = *self;
        if value % unit != 0 {
            return false;
        }
        // y is in range for x from `low` to `high`, and is whole for one x in every q.
        let target = value / unit;
        let low = (-max_x).max(-(max_y * q - target).div_euclid(p));
        let high = max_x.min((max_y * q + target).div_euclid(p));
        low + (target * p_inverse_mod_q - low).rem_euclid(q) <= high
    }
}
