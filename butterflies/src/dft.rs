//! Transforms short enough for registers, built from their factors at compile time.
//!
//! Each reads point j by `x(j)` and writes bin k by `y(k, bin)`, as late and as early as it can, so
//! that few values are live. All reads come before the first write.

use std::marker::PhantomData;

use crate::vector::{Vector, each};

/// A closure that is certain to be inlined, and so to get its caller's instructions.
macro_rules! inlined {
    ($($closure:tt)*) => {
        std::convert::identity(#[inline(always)] $($closure)*)
    };
}
pub(crate) use inlined;

/// The fourth root of unity, -i or i. Only this differs between the two directions.
#[derive(Clone, Copy)]
pub struct Quarter<V>(V);

impl<V: Vector> Quarter<V> {
    #[inline(always)]
    pub fn new(inverse: bool) -> Self {
        Self(if inverse { V::pair(-1.0, 1.0) } else { V::pair(1.0, -1.0) })
    }

    /// `a ± quarter · b`. The products are exact.
    #[inline(always)]
    pub fn butterfly(self, a: V, b: V) -> (V, V) {
        plus_and_minus(a, b.swapped(), self.0)
    }

    /// `x` times the root of order `N` to the `power`.
    #[inline(always)]
    fn turn<const N: usize>(self, x: V, power: usize) -> V {
        let (cos, sin) = Roots::<N>::ALL[power];
        match power {
            0 => x,
            _ if 4 * power == N => x.swapped().mul(self.0),
            _ => x.mul(V::constant(cos)).add_product(x.swapped(), self.0.mul(V::constant(sin))),
        }
    }
}

#[inline(always)]
fn sum_and_difference<V: Vector>(a: V, b: V) -> (V, V) {
    (a.add(b), a.sub(b))
}

#[inline(always)]
fn plus_and_minus<V: Vector>(a: V, b: V, factor: V) -> (V, V) {
    (a.add_product(b, factor), a.sub_product(b, factor))
}

struct Roots<const N: usize>;

impl<const N: usize> Roots<N> {
    /// The cosine and sine of 2πk / N, by their series in fixed point, and so rounded only once.
    const ALL: [(f64, f64); N] = {
        const ONE: i128 = 1 << 60;
        const PI: i128 = 0x3243_F6A8_885A_308D;
        let (mut roots, mut k) = ([(0.0, 0.0); N], 0);
        while k < N {
            let nearest = if 2 * k > N { k as i128 - N as i128 } else { k as i128 };
            let angle = 2 * PI * nearest / N as i128;
            let (mut sums, mut term, mut degree) = ([0; 4], ONE, 0);
            while term != 0 {
                sums[degree % 4] += term;
                degree += 1;
                term = term * angle / ONE / degree as i128;
            }
            let (cos, sin) = (sums[0] - sums[2], sums[1] - sums[3]);
            roots[k] = (cos as f64 / ONE as f64, sin as f64 / ONE as f64);
            k += 1;
        }
        roots
    };
}

pub trait Dft<const N: usize> {
    /// The vector instructions that it takes.
    const OPERATIONS: usize;

    fn run<V: Vector>(quarter: Quarter<V>, x: impl Fn(usize) -> V, y: impl FnMut(usize, V));
}

pub struct Two;

impl Dft<2> for Two {
    const OPERATIONS: usize = 2;

    #[inline(always)]
    fn run<V: Vector>(_: Quarter<V>, x: impl Fn(usize) -> V, mut y: impl FnMut(usize, V)) {
        let (sum, difference) = sum_and_difference(x(0), x(1));
        y(0, sum);
        y(1, difference);
    }
}

/// Writes bins `k` and `N - k`, from the sums over the cosines and over the sines.
#[inline(always)]
fn mirrored<V: Vector, const N: usize>(
    quarter: Quarter<V>,
    y: &mut impl FnMut(usize, V),
    k: usize,
    [cosines, sines]: [V; 2],
) {
    let (low, high) = quarter.butterfly(cosines, sines);
    y(k, low);
    y(N - k, high);
}

/// A power of two from 4 to 16. The even bins are a `Half` transform of the sums of opposite points.
/// The odd ones are a cosine and a sine transform of their differences, which take real factors
/// only, and those all fuse with additions.
pub struct Doubled<Half, const H: usize>(PhantomData<Half>);

impl<Half: Dft<H>, const H: usize, const N: usize> Dft<N> for Doubled<Half, H> {
    const OPERATIONS: usize = N + Half::OPERATIONS + [3, 12, 34][N / 8];

    #[inline(always)]
    fn run<V: Vector>(quarter: Quarter<V>, x: impl Fn(usize) -> V, mut y: impl FnMut(usize, V)) {
        let zero = V::constant(0.0);
        let (mut sums, mut differences) = ([zero; H], [zero; H]);
        each!(j < H => (sums[j], differences[j]) = sum_and_difference(x(j), x(j + H)));
        Half::run(quarter, inlined!(|j| sums[j]), inlined!(|k, bin| y(2 * k, bin)));

        let d = differences;
        let cosines = odd_cosine_sums::<V, N>(d[0], inlined!(|j: usize| d[j].sub(d[H - j])));
        let sines =
            odd_cosine_sums::<V, N>(d[H / 2], inlined!(|j: usize| d[H / 2 - j].add(d[H / 2 + j])));
        each!(index < 4 => if index < N / 4 {
            // Reflected to make it a cosine sum, every other sine sum has changed its sign.
            let k = if index % 2 == 0 { 2 * index + 1 } else { N - 2 * index - 1 };
            mirrored::<V, N>(quarter, &mut y, k, [cosines[index], sines[index]]);
        });
    }
}

/// `first + Σ x(j) · cos(2πjk / N)` over 0 < j < N / 4, for the odd k below N / 2.
#[inline(always)]
fn odd_cosine_sums<V: Vector, const N: usize>(first: V, x: impl Fn(usize) -> V) -> [V; 4] {
    if N == 4 {
        return [first; 4];
    }
    let (a, b) = plus_and_minus(first, x(N / 8), V::constant(Roots::<8>::ALL[1].0));
    if N == 8 {
        return [a, b, a, b];
    }
    let (cos, sin) = Roots::<16>::ALL[1];
    let (cos, tan, x1, x3) = (V::constant(cos), V::constant(sin / cos), x(1), x(3));
    let (k1, k7) = plus_and_minus(a, x1.add_product(x3, tan), cos);
    let (k5, k3) = plus_and_minus(b, x3.sub_product(x1, tan), cos);
    [k1, k3, k5, k7]
}

/// An odd length 2H + 1, by the definition, with points j and N - j taken together.
pub struct Odd<const H: usize>;

impl<const H: usize, const N: usize> Dft<N> for Odd<H> {
    const OPERATIONS: usize = 2 * H * H + 6 * H;

    #[inline(always)]
    fn run<V: Vector>(quarter: Quarter<V>, x: impl Fn(usize) -> V, mut y: impl FnMut(usize, V)) {
        let first = x(0);
        let (mut total, mut pairs) = (first, [(first, first); H]);
        each!(j < H => {
            pairs[j] = sum_and_difference(x(j + 1), x(N - 1 - j));
            total = total.add(pairs[j].0);
        });
        y(0, total);
        each!(k < H => {
            let (mut cosines, mut sines) = (first, first);
            each!(j < H => {
                let power = (j + 1) * (k + 1) % N;
                let (cos, sin) = Roots::<N>::ALL[power.min(N - power)];
                let (cos, sin, (sum, difference)) = (V::constant(cos), V::constant(sin), pairs[j]);
                cosines = cosines.add_product(sum, cos);
                sines = match j {
                    0 => difference.mul(sin),
                    _ if 2 * power < N => sines.add_product(difference, sin),
                    _ => sines.sub_product(difference, sin),
                };
            });
            mirrored::<V, N>(quarter, &mut y, k + 1, [cosines, sines]);
        });
    }
}

/// A length A · B: by Good and Thomas where they are coprime, which takes no twiddles, and else by
/// Cooley and Tukey.
pub struct Product<First, const A: usize, Second, const B: usize>(PhantomData<(First, Second)>);

impl<First, const A: usize, Second, const B: usize> Product<First, A, Second, B> {
    /// The multiple of B that leaves 1 when divided by A. There is one if they are coprime.
    const UNIT: Option<usize> = {
        let mut multiple = B;
        while multiple < A * B && multiple % A != 1 {
            multiple += B;
        }
        if multiple < A * B { Some(multiple) } else { None }
    };
}

impl<First: Dft<A>, const A: usize, Second: Dft<B>, const B: usize, const N: usize> Dft<N>
    for Product<First, A, Second, B>
{
    const OPERATIONS: usize = B * First::OPERATIONS
        + A * Second::OPERATIONS
        + if Self::UNIT.is_some() { 0 } else { 3 * (A - 1) * (B - 1) };

    #[inline(always)]
    fn run<V: Vector>(quarter: Quarter<V>, x: impl Fn(usize) -> V, mut y: impl FnMut(usize, V)) {
        let coprime = Self::UNIT.is_some();
        let mut middle = [[V::constant(0.0); B]; A];
        each!(b < B => First::run(
            quarter,
            inlined!(|a| x(if coprime { (a * B + b * A) % N } else { a * B + b })),
            inlined!(|a: usize, bin| {
                middle[a][b] = if coprime { bin } else { quarter.turn::<N>(bin, a * b) };
            }),
        ));
        each!(a < A => Second::run(
            quarter,
            inlined!(|b| middle[a][b]),
            inlined!(|b, bin| match Self::UNIT {
                Some(unit) => y((a * unit + b * (N + 1 - unit)) % N, bin),
                None => y(a + b * A, bin),
            }),
        ));
    }
}
