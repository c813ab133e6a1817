//! The table of kernels for each instruction set and precision.

use std::fmt::Debug;

use anyroc_simd::InstructionSet;
use half::f16;
use num_traits::Float;

use crate::across::{Across, FoldedAcross};
use crate::copy::{ConjugateProducts, Copies, Transfer};
use crate::dft::{Dft, Doubled, Odd, Product, Two};
use crate::direct::{Complexes, FromReals, MAX_DIRECT_VECTORS, ToReals};
use crate::fold::{Fold, Folds};
use crate::halves;
use crate::head::{Head, HeadButterflies};
use crate::odd::{Joins, Pairs, Reflection, Reflections, Separations};
use crate::prefetch::Prefetch;
use crate::short::{Split, Whole};
use crate::stage::{Butterflies, PartedButterflies, PrimeButterflies, Stage};
use crate::vector::portable::Portable;
use crate::vector::{self, MAX_LANES, Vector};

/// The two types that arithmetic is done in.
pub trait Real: Float + Debug + Send + Sync + 'static {
    fn nearest(value: f64) -> Self;
    fn to_half(self) -> f16;
    /// `None` if this processor lacks the set.
    fn kernels(set: InstructionSet) -> Option<&'static Kernels<Self>>;
}

/// It is safe to call if the documentation of its arguments holds.
pub type Kernel<Arguments> = unsafe fn(&Arguments, &mut Prefetch);

/// What a line is transformed from and to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Domain {
    Complex,
    FromReals,
    ToReals,
}

/// A kernel for each `Domain`, where it is worth its time to compile.
type ByDomain<T> = [Option<Kernel<Whole<T>>>; 3];

pub struct Radix<T> {
    pub len: usize,
    /// The vector instructions of one butterfly, without twiddles.
    pub operations: usize,
    /// Without twiddles, and with them.
    pub stages: [Kernel<Stage<T>>; 2],
    /// A first, a middle and a last stage on twice the lanes, if the registers allow.
    pub parted: Option<[Kernel<Stage<T>>; 3]>,
    /// If it fills a vector.
    pub head: Option<Kernel<Head<T>>>,
    /// For lines of just so many complex numbers, or pairs of reals.
    across: ByDomain<T>,
}

/// A head and one stage, for lines of just their length.
struct Pair<T> {
    radices: [usize; 2],
    kernel: Kernel<Whole<T>>,
}

pub struct Kernels<T> {
    pub name: &'static str,
    /// The complex numbers in a vector.
    pub lanes: usize,
    pub registers: usize,
    pub radices: [Radix<T>; 18],
    pairs: [Option<Pair<T>>; 11],
    /// By the vectors that half a line takes, from 1.
    direct: [ByDomain<T>; MAX_DIRECT_VECTORS],
    /// As `Radix::stages`, for any odd prime up to `MAX_PRIME`.
    pub prime_stages: [Kernel<Stage<T>>; 2],
    pub copy: Kernel<Transfer<T>>,
    pub transpose: Kernel<Transfer<T>>,
    /// As `copy` with `factors`, to another matrix. They conjugate before the product, and after it.
    pub conjugate_products: [Kernel<Transfer<T>>; 2],
    pub fold: Kernel<Fold<T>>,
    pub separate: Kernel<Pairs<T>>,
    pub join: Kernel<Pairs<T>>,
    pub reflect: Kernel<Reflection<T>>,
    pub widen: unsafe fn(*const f16, *mut T, usize),
    pub narrow: unsafe fn(*const T, *mut f16, usize),
}

type Three = Odd<1>;
type Four = Doubled<Two, 2>;
type Five = Odd<2>;
type Seven = Odd<3>;
type Eight = Doubled<Four, 4>;
type Twelve = Product<Three, 3, Four, 4>;
type Sixteen = Doubled<Eight, 8>;
// Radix 32 with the fewest instructions, and in a form that does better when half of it spills.
type Lean = Doubled<Sixteen, 16>;
#[cfg_attr(target_arch = "aarch64", expect(dead_code))]
type Local = Product<Four, 4, Eight, 8>;

/// `bool::then_some`, for constants. A kernel that is left out is not compiled.
macro_rules! only_if {
    ($condition:expr, $value:expr) => {
        if $condition { Some($value) } else { None }
    };
}

const fn radix<V: Vector, const R: usize, D: Dft<R>>(registers: usize) -> Radix<V::Real> {
    Radix {
        len: R,
        operations: D::OPERATIONS,
        stages: [V::enter::<Butterflies<D, R, false>>, V::enter::<Butterflies<D, R, true>>],
        parted: only_if!(
            2 * R <= registers && matches!(R, 3..=8 | 16),
            [
                V::enter::<PartedButterflies<D, R, true, false>>,
                V::enter::<PartedButterflies<D, R, false, false>>,
                V::enter::<PartedButterflies<D, R, false, true>>,
            ]
        ),
        head: only_if!(R >= V::LANES, V::enter::<HeadButterflies<D, R>>),
        across: [
            only_if!(const { suits_across::<V>(R) }, V::enter::<Across<D, R>>),
            only_if!(const { suits_folding::<V>(R) }, V::enter::<FoldedAcross<D, R, false>>),
            only_if!(const { suits_folding::<V>(R) }, V::enter::<FoldedAcross<D, R, true>>),
        ],
    }
}

/// A longer line fills the lanes by itself.
const fn suits_across<V: Vector>(radix: usize) -> bool {
    radix >= V::LANES && (radix <= 16 || radix <= 4 * V::LANES)
}

/// Other short real lines are left to the `direct` kernels.
const fn suits_folding<V: Vector>(radix: usize) -> bool {
    suits_across::<V>(radix) && radix.is_power_of_two()
}

const fn direct<V: Vector, const N: usize>(registers: usize) -> ByDomain<V::Real> {
    [
        only_if!(2 * N + 4 <= registers, V::enter::<Complexes<N>>),
        Some(V::enter::<FromReals<N>>),
        Some(V::enter::<ToReals<N>>),
    ]
}

const fn pair<V: Vector, const A: usize, First: Dft<A>, const B: usize, Second: Dft<B>>()
-> Option<Pair<V::Real>> {
    let kernel = V::enter::<Split<First, A, Second, B>>;
    only_if!(
        const { A.is_multiple_of(V::LANES) && B.is_multiple_of(V::LANES) },
        Pair { radices: [A, B], kernel }
    )
}

impl<T: Real> Kernels<T> {
    pub fn radix(&self, len: usize) -> Option<&Radix<T>> {
        self.radices.iter().find(|radix| radix.len == len)
    }

    /// For whole lines of one radix, each in a lane. A real line is twice as long.
    pub fn across(&self, radix: usize, domain: Domain) -> Option<Kernel<Whole<T>>> {
        self.radix(radix)?.across[domain as usize]
    }

    /// For whole lines of a head and one stage.
    pub fn pair(&self, radices: [usize; 2]) -> Option<Kernel<Whole<T>>> {
        Some(self.pairs.iter().flatten().find(|pair| pair.radices == radices)?.kernel)
    }

    /// For whole lines by the definition, if half of one fills a vector and fits the registers.
    pub fn direct(&self, len: usize, domain: Domain) -> Option<Kernel<Whole<T>>> {
        let more_vectors = (len / 2).checked_sub(self.lanes)?.div_ceil(self.lanes);
        self.direct.get(more_vectors)?[domain as usize]
    }

    /// As many lanes as AVX-512 has, on any processor. It is slow, and meant for tests.
    pub const WIDEST_PORTABLE: Self = Self::of::<Portable<T, MAX_LANES>, Lean>("portable", 32);

    const fn of<V: Vector<Real = T>, ThirtyTwo: Dft<32>>(
        name: &'static str,
        registers: usize,
    ) -> Self {
        Self {
            name,
            lanes: V::LANES,
            registers,
            radices: [
                radix::<V, 2, Two>(registers),
                radix::<V, 3, Three>(registers),
                radix::<V, 4, Four>(registers),
                radix::<V, 5, Five>(registers),
                radix::<V, 6, Product<Three, 3, Two, 2>>(registers),
                radix::<V, 7, Seven>(registers),
                radix::<V, 8, Eight>(registers),
                radix::<V, 9, Product<Three, 3, Three, 3>>(registers),
                radix::<V, 10, Product<Two, 2, Five, 5>>(registers),
                radix::<V, 11, Odd<5>>(registers),
                radix::<V, 12, Twelve>(registers),
                radix::<V, 13, Odd<6>>(registers),
                radix::<V, 14, Product<Two, 2, Seven, 7>>(registers),
                radix::<V, 15, Product<Three, 3, Five, 5>>(registers),
                radix::<V, 16, Sixteen>(registers),
                radix::<V, 20, Product<Four, 4, Five, 5>>(registers),
                radix::<V, 25, Product<Five, 5, Five, 5>>(registers),
                radix::<V, 32, ThirtyTwo>(registers),
            ],
            pairs: [
                pair::<V, 4, Four, 2, Two>(),
                pair::<V, 4, Four, 4, Four>(),
                pair::<V, 8, Eight, 4, Four>(),
                pair::<V, 4, Four, 12, Twelve>(),
                pair::<V, 8, Eight, 8, Eight>(),
                pair::<V, 8, Eight, 12, Twelve>(),
                pair::<V, 8, Eight, 16, Sixteen>(),
                pair::<V, 12, Twelve, 16, Sixteen>(),
                pair::<V, 16, Sixteen, 16, Sixteen>(),
                pair::<V, 16, Sixteen, 32, ThirtyTwo>(),
                pair::<V, 32, ThirtyTwo, 32, ThirtyTwo>(),
            ],
            direct: [
                direct::<V, 1>(registers),
                direct::<V, 2>(registers),
                direct::<V, 3>(registers),
                direct::<V, 4>(registers),
                direct::<V, 5>(registers),
                direct::<V, 6>(registers),
                direct::<V, 7>(registers),
                direct::<V, 8>(registers),
                direct::<V, 9>(registers),
                direct::<V, 10>(registers),
            ],
            prime_stages: [V::enter::<PrimeButterflies<false>>, V::enter::<PrimeButterflies<true>>],
            copy: V::enter::<Copies<false>>,
            transpose: V::enter::<Copies<true>>,
            conjugate_products: [
                V::enter::<ConjugateProducts<true>>,
                V::enter::<ConjugateProducts<false>>,
            ],
            fold: V::enter::<Folds>,
            separate: V::enter::<Separations>,
            join: V::enter::<Joins>,
            reflect: V::enter::<Reflections>,
            widen: halves::widen,
            narrow: halves::narrow,
        }
    }

    /// Without the kernels that only add speed. They take as long to compile as the rest.
    #[cfg(target_arch = "x86_64")]
    const fn essential(mut self) -> Self {
        let mut index = 0;
        while index < self.radices.len() {
            (self.radices[index].parted, self.radices[index].across) = (None, [None; 3]);
            index += 1;
        }
        Self { pairs: [const { None }; _], direct: [[None; 3]; _], ..self }
    }
}

macro_rules! real {
    ($real:ty: $sse2:ident $avx2:ident $avx512:ident $neon:ident, $($halves:ident)::+) => {
        impl Real for $real {
            #[inline(always)]
            fn nearest(value: f64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn to_half(self) -> f16 {
                f16::from_f32(self as f32)
            }

            #[cfg(target_arch = "x86_64")]
            fn kernels(set: InstructionSet) -> Option<&'static Kernels<Self>> {
                use vector::{avx2, avx512, sse2};
                use $($halves)::+::{narrow, widen};
                static SSE2: Kernels<$real> = Kernels::of::<sse2::$sse2, Local>("SSE2", 16).essential();
                static AVX2: Kernels<$real> =
                    Kernels { widen, narrow, ..Kernels::of::<avx2::$avx2, Local>("AVX2", 16) };
                static AVX512: Kernels<$real> =
                    Kernels { widen, narrow, ..Kernels::of::<avx512::$avx512, Lean>("AVX-512", 32) };
                (set <= InstructionSet::widest()).then_some([&SSE2, &AVX2, &AVX512][set as usize])
            }

            #[cfg(not(target_arch = "x86_64"))]
            fn kernels(set: InstructionSet) -> Option<&'static Kernels<Self>> {
                #[cfg(target_arch = "aarch64")]
                static BASELINE: Kernels<$real> = Kernels::of::<vector::neon::$neon, Lean>("NEON", 32);
                #[cfg(not(target_arch = "aarch64"))]
                static BASELINE: Kernels<$real> = Kernels::of::<Portable<$real, 1>, Local>("scalar", 16);
                (set == InstructionSet::Baseline).then_some(&BASELINE)
            }
        }
    };
}

real!(f32: Sse2Single Avx2Single Avx512Single NeonSingle, halves::f16c);
real!(f64: Sse2Double Avx2Double Avx512Double NeonDouble, halves);
