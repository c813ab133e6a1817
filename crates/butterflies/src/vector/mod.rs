//! The few operations that an instruction set has to supply.
//!
//! The types are private to this crate, and only code that `Vector::enter` has started uses them.
//! That is why their arithmetic can be safe: a `Kernels` exists only for sets that the CPU has.

/// Implements `Vector` for a register type, from one expression for each operation.
macro_rules! vector {
    (
        $name:ident($register:ty): $lanes:literal x $real:ty, $features:literal, $class:ident;
        load: |$from:ident| $load:expr, store: |$to:ident, $stored:ident| $store:expr,
        splat: |$value:ident| $splat:expr,
        exchange: |$low:ident, $high:ident, $lanes_apart:pat_param| $exchange:expr,
        part: |$left:ident, $right:ident| $part:expr,
        interleave: |$re:ident, $im:ident| $interleave:expr,
        $($method:ident: |$first:ident $(, $other:ident)*| $body:expr,)*
    ) => {
        #[derive(Clone, Copy)]
        pub struct $name($register);

        #[allow(unused_unsafe)]
        impl Vector for $name {
            type Real = $real;
            const LANES: usize = $lanes;

            #[target_feature(enable = $features)]
            unsafe fn enter<J: Job<$real>>(arguments: &J::Arguments, ahead: &mut Prefetch) {
                // SAFETY: the caller's contract.
                unsafe { J::run::<Self>(arguments, ahead) }
            }

            #[inline(always)]
            unsafe fn load($from: *const $real) -> Self {
                // SAFETY: the caller's contract.
                Self(unsafe { $load })
            }

            #[inline(always)]
            unsafe fn store(self, $to: *mut $real) {
                let $stored = self.0;
                // SAFETY: the caller's contract.
                unsafe { $store }
            }

            #[inline(always)]
            fn now(self) -> Self {
                #[inline]
                #[target_feature(enable = $features)]
                #[allow(asm_sub_register)]
                unsafe fn demand(value: $register) {
                    // SAFETY: there is no instruction.
                    unsafe {
                        std::arch::asm!("/* {} */", in($class) value, options(nomem, nostack, preserves_flags))
                    }
                }
                // SAFETY: see the module's comment.
                unsafe { demand(self.0) };
                self
            }

            #[inline(always)]
            fn splat($value: $real) -> Self {
                // SAFETY: see the module's comment.
                Self(unsafe { $splat })
            }

            #[inline(always)]
            fn exchange(self, other: Self, lanes: usize) -> (Self, Self) {
                let ($low, $high, $lanes_apart) = (self.0, other.0, lanes);
                // SAFETY: see the module's comment.
                let (low, high) = unsafe { $exchange };
                (Self(low), Self(high))
            }

            #[inline(always)]
            fn part(self, other: Self) -> (Self, Self) {
                let ($left, $right) = (self.0, other.0);
                // SAFETY: see the module's comment.
                let (re, im) = unsafe { $part };
                (Self(re), Self(im))
            }

            #[inline(always)]
            fn interleave(self, other: Self) -> (Self, Self) {
                let ($re, $im) = (self.0, other.0);
                // SAFETY: see the module's comment.
                let (left, right) = unsafe { $interleave };
                (Self(left), Self(right))
            }

            $(#[inline(always)]
            fn $method(self $(, $other: Self)*) -> Self {
                let ($first, $($other,)*) = (self.0, $($other.0,)*);
                // SAFETY: see the module's comment.
                Self(unsafe { $body })
            })*
        }
    };
}

// The compiler works on each module's kernels in parallel.
#[cfg(target_arch = "x86_64")]
pub mod avx2;
#[cfg(target_arch = "x86_64")]
pub mod avx512;
#[cfg(target_arch = "aarch64")]
pub mod neon;
pub mod portable;
#[cfg(target_arch = "x86_64")]
pub mod sse2;

use num_complex::Complex;

use crate::kernels::Real;
use crate::prefetch::Prefetch;

pub const MAX_LANES: usize = 8;

/// A kernel, for any width of vector.
pub trait Job<T> {
    type Arguments;

    /// # Safety
    /// The arguments' own documentation holds.
    unsafe fn run<V: Vector<Real = T>>(arguments: &Self::Arguments, ahead: &mut Prefetch);
}

/// `LANES` complex numbers. Arithmetic treats their parts alike, unless it says otherwise.
pub trait Vector: Copy {
    type Real: Real;
    const LANES: usize;

    /// Runs a kernel with this vector's instructions enabled.
    unsafe fn enter<J: Job<Self::Real>>(arguments: &J::Arguments, ahead: &mut Prefetch);

    unsafe fn load(from: *const Self::Real) -> Self;
    unsafe fn store(self, to: *mut Self::Real);
    fn splat(value: Self::Real) -> Self;

    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;

    /// Exchanges the two parts of each number.
    fn swapped(self) -> Self;
    /// Each number's real part, in both of its places.
    fn reals(self) -> Self;
    fn imaginaries(self) -> Self;
    fn reversed(self) -> Self;
    /// Cuts both into blocks of `lanes`, and trades the odd ones of `self` for the even of `other`.
    fn exchange(self, other: Self, lanes: usize) -> (Self, Self);
    /// The real parts of both, and their imaginary parts, in whatever order is cheapest.
    fn part(self, other: Self) -> (Self, Self);
    /// Undoes `part`.
    fn interleave(self, other: Self) -> (Self, Self);

    /// Has the value computed here. The compiler would put that off until it is used, and keep its
    /// operands instead, which spills several times as many registers.
    #[inline(always)]
    fn now(self) -> Self {
        self
    }

    /// `self + a · b`.
    #[inline(always)]
    fn add_product(self, a: Self, b: Self) -> Self {
        self.add(a.mul(b))
    }

    /// `self - a · b`.
    #[inline(always)]
    fn sub_product(self, a: Self, b: Self) -> Self {
        self.sub(a.mul(b))
    }

    /// `a · b`, less the real parts of `self` and plus its imaginary ones.
    #[inline(always)]
    fn alternate_with_product(self, a: Self, b: Self) -> Self {
        self.mul(Self::pair(-1.0, 1.0)).add_product(a, b)
    }

    /// From the first `LANES`.
    #[inline(always)]
    fn from_lanes(lanes: [Complex<Self::Real>; MAX_LANES]) -> Self {
        // SAFETY: no vector is longer.
        unsafe { Self::load(lanes.as_ptr().cast()) }
    }

    /// With zeros after them.
    #[inline(always)]
    fn lanes(self) -> [Complex<Self::Real>; MAX_LANES] {
        let mut lanes = [Complex::from(Self::Real::nearest(0.0)); MAX_LANES];
        // SAFETY: no vector is longer.
        unsafe { self.store(lanes.as_mut_ptr().cast()) };
        lanes
    }

    /// The same number in every lane.
    #[inline(always)]
    fn pair(re: f64, im: f64) -> Self {
        Self::from_lanes([Complex::new(Real::nearest(re), Real::nearest(im)); MAX_LANES])
    }

    #[inline(always)]
    fn constant(value: f64) -> Self {
        Self::splat(Self::Real::nearest(value))
    }

    /// The complex product with `re + i · im`, each of which is in both places of its lane.
    #[inline(always)]
    fn times_parts(self, re: Self, im: Self) -> Self {
        self.swapped().mul(im).alternate_with_product(self, re)
    }

    /// The complex product, lane by lane.
    #[inline(always)]
    fn times(self, other: Self) -> Self {
        self.times_parts(other.reals(), other.imaginaries())
    }

    /// The complex product of every lane with the one number at `factor`.
    #[inline(always)]
    unsafe fn times_one(self, factor: *const Self::Real) -> Self {
        // SAFETY: the caller's contract.
        unsafe { self.times_parts(Self::splat(*factor), Self::splat(*factor.add(1))) }
    }
}

/// Calls `body(0)` to `body(N - 1)` as straight code, so that arrays of vectors stay in registers.
#[inline(always)]
pub fn unroll<const N: usize>(mut body: impl FnMut(usize)) {
    macro_rules! calls {
        ($($index:literal)*) => { $(if const { $index < N } { body($index) })* };
    }
    const { assert!(N <= 32) };
    calls!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31);
}

/// `unroll`, with a closure that is certain to be inlined and so to get the caller's instructions.
macro_rules! each {
    ($index:ident < $count:tt => $body:expr) => {
        $crate::vector::unroll::<$count>(
            #[inline(always)]
            |$index| $body,
        )
    };
}
pub(crate) use each;

/// Reads a square of `LANES` rows, and writes its columns.
#[inline(always)]
pub fn transpose<V: Vector>(mut row: impl FnMut(usize) -> V, mut column: impl FnMut(usize, V)) {
    let mut square = [V::constant(0.0); MAX_LANES];
    for (index, vector) in square.iter_mut().enumerate().take(V::LANES) {
        *vector = row(index);
    }
    each!(level < 3 => each!(low < MAX_LANES => {
        let high = low | 1 << level;
        if low != high && high < V::LANES {
            (square[low], square[high]) = square[low].exchange(square[high], high - low);
        }
    }));
    for (index, vector) in square.into_iter().enumerate().take(V::LANES) {
        column(index, vector);
    }
}
