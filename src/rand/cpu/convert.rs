//! From the words of whole groups to their elements. A 64-bit word is two `u32`, low half first.

use std::hint::select_unpredictable;
use std::iter::zip;

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use half::f16;
use half::slice::{HalfBitsSliceExt, HalfFloatSliceExt};

use super::elementary::{Real, exp};
use super::gaussian::{box_muller, quantile};
use super::vectorized;
use crate::rand::{Call, DiscreteTable, Distribution, Element, Engine, Family, Group};

/// How many halves are made at a time.
const HALVES: usize = 1024;
const TWO_TO_32: f64 = (1u64 << 32) as f64;
const TWO_TO_52: f64 = (1u64 << 52) as f64;

/// What an engine's words are like.
#[derive(Clone, Copy, PartialEq)]
enum Words {
    Narrow,
    Wide,
    /// From 1 to the modulus. The product with `scale` is uniform.
    Mrg {
        scale: f64,
    },
    /// Only the top bits of these are well spread.
    NarrowSobol,
    WideSobol,
}

pub struct Converter<'a> {
    words: Words,
    element: Element,
    distribution: Distribution,
    group: Group,
    /// For a Poisson distribution that has one.
    table: Option<&'a DiscreteTable>,
    /// What spreads MRG words over 32 bits, where the distribution starts from those.
    stretch: Option<f64>,
}

impl<'a> Converter<'a> {
    pub fn new(engine: Engine, call: &Call, table: Option<&'a DiscreteTable>) -> Self {
        let Call { element, distribution, group, .. } = *call;
        let mrg = |scale, stretch| match element {
            Element::F32 | Element::F64 => (Words::Mrg { scale }, None),
            _ => (Words::Narrow, Some(stretch)),
        };
        let (words, stretch) = match (engine, engine.family(), engine.word_bytes()) {
            (Engine::Mrg32k3a, ..) => mrg(2.328_306_549_837_829e-10, 1.000_000_048_661_607),
            (Engine::Mrg31k3p, ..) => mrg(4.656_612_875_245_797e-10, 2.000_000_001_396_984),
            (_, Family::Sobol, 4) => (Words::NarrowSobol, None),
            (_, Family::Sobol, _) => (Words::WideSobol, None),
            (_, _, 4) => (Words::Narrow, None),
            _ => (Words::Wide, None),
        };
        Self { words, element, distribution, group, table, stretch }
    }

    /// Words from an MRG pass through here before `run`.
    pub fn stretch_mrg_words(&self, words: &mut [u32]) {
        if let Some(stretch) = self.stretch {
            update(
                words,
                #[inline(always)]
                move |word| to_u32((f64::from(word - 1) * stretch).floor()),
            );
        }
    }

    /// How many elements these words make.
    pub fn elements(&self, words: &[u32]) -> usize {
        words.len() / self.group_u32s() * self.group.outputs
    }

    fn group_u32s(&self) -> usize {
        self.group.words * if matches!(self.words, Words::Wide | Words::WideSobol) { 2 } else { 1 }
    }

    /// `out` is aligned and just long enough.
    pub fn run(&self, words: &[u32], out: &mut [u8]) {
        match (self.distribution, self.element) {
            (Distribution::Bits, _) => self.bits(words, out),
            (Distribution::Poisson { lambda }, _) => self.poisson(lambda, words, out),
            (_, Element::F16) => {
                let out: &mut [f16] = cast_slice_mut::<_, u16>(out).reinterpret_cast_mut();
                let words = words.chunks(HALVES / self.group.outputs * self.group_u32s());
                zip(words, out.chunks_mut(HALVES)).for_each(|(words, out)| self.halves(words, out));
            }
            (Distribution::Uniform, Element::F32) => self.uniform_floats(words, out),
            (Distribution::Uniform, _) => self.uniform_doubles(words, out),
            (_, Element::F32) => {
                self.normal_floats(words, out);
                self.shape::<f32>(cast_slice_mut(out));
            }
            _ => {
                self.normal_doubles(words, out);
                self.shape::<f64>(cast_slice_mut(out));
            }
        }
    }

    fn bits(&self, words: &[u32], out: &mut [u8]) {
        match (self.words, self.element) {
            (Words::NarrowSobol, Element::U8) => each(words, out, |[top]| (top >> 24) as u8),
            (Words::NarrowSobol, Element::U16) => each(words, out, |[top]| (top >> 16) as u16),
            (Words::WideSobol, Element::U8) => each(words, out, |[_, top]| (top >> 24) as u8),
            (Words::WideSobol, Element::U16) => each(words, out, |[_, top]| (top >> 16) as u16),
            (Words::WideSobol, Element::U32) => each(words, out, |[_, top]| top),
            _ => out.copy_from_slice(cast_slice(words)),
        }
    }

    fn uniform_floats(&self, words: &[u32], out: &mut [u8]) {
        match self.words {
            Words::Narrow | Words::NarrowSobol => each(words, out, |[word]| float(word)),
            Words::Wide | Words::WideSobol => each(words, out, |[_, top]| float(top)),
            Words::Mrg { scale } => each(words, out, move |[word]| mrg_float(word, scale)),
        }
    }

    fn uniform_doubles(&self, words: &[u32], out: &mut [u8]) {
        match self.words {
            Words::Narrow => each(words, out, |[low, high]| double(low, high >> 11)),
            Words::NarrowSobol => each(words, out, |[word]| coarse_double(word)),
            Words::Wide | Words::WideSobol => each(words, out, wide_double),
            Words::Mrg { scale } => each(words, out, move |[word]| f64::from(word) * scale),
        }
    }

    fn normal_floats(&self, words: &[u32], out: &mut [u8]) {
        match self.words {
            Words::Wide => each(words, out, |[half]| float(half)),
            _ => self.uniform_floats(words, out),
        }
        self.gaussian::<f32>(cast_slice_mut(out));
    }

    fn normal_doubles(&self, words: &[u32], out: &mut [u8]) {
        match self.words {
            Words::Mrg { scale } => {
                each(words, out, move |[word]| f64::from(mrg_float(word, scale)))
            }
            Words::WideSobol => each(words, out, wide_double),
            _ if self.group.outputs == 1 => each(words, out, |[word]| coarse_double(word)),
            _ => each(words, out, |[first, second]| double(first ^ second << 21, second >> 11)),
        }
        self.gaussian::<f64>(cast_slice_mut(out));
    }

    /// Halves are computed as floats and rounded once.
    fn halves(&self, words: &[u32], out: &mut [f16]) {
        let mut floats = [0f32; HALVES];
        let floats = &mut floats[..out.len()];
        let (bytes, uniform) = (cast_slice_mut(floats), self.distribution == Distribution::Uniform);
        match self.words {
            Words::NarrowSobol if uniform => each(words, bytes, |[top]| coarse_float(top >> 16)),
            Words::WideSobol if uniform => each(words, bytes, |[_, top]| coarse_float(top >> 16)),
            Words::NarrowSobol | Words::WideSobol => self.uniform_floats(words, bytes),
            Words::Wide if !uniform => each(words, bytes, |[word]| coarse_float(word)),
            _ => each(words, bytes, |[word]| [coarse_float(word), coarse_float(word >> 16)]),
        }
        if !uniform {
            self.gaussian(floats);
            self.shape(floats);
        }
        out.convert_from_f32_slice(floats);
    }

    /// Turns uniforms into standard normals.
    fn gaussian<R: Real>(&self, values: &mut [R]) {
        if self.group.outputs == 1 {
            update(values, quantile);
        } else {
            update(
                values.as_chunks_mut().0,
                #[inline(always)]
                |[first, second]| box_muller(first, second),
            );
        }
    }

    /// Turns standard normals into the distribution's.
    fn shape<R: Real>(&self, values: &mut [R]) {
        if let Distribution::Normal { mean, stddev } | Distribution::LogNormal { mean, stddev } =
            self.distribution
        {
            let (mean, stddev) = (R::of(mean), R::of(stddev));
            update(values, move |z| mean + z * stddev);
        }
        if let Distribution::LogNormal { .. } = self.distribution {
            update(values, exp);
        }
    }

    fn poisson(&self, lambda: f64, words: &[u32], out: &mut [u8]) {
        let narrow = |word| f64::from(word) / TWO_TO_32;
        let wide = move |low, high| narrow(high) + narrow(low) / TWO_TO_32;
        match (self.table, self.words) {
            (Some(table), Words::NarrowSobol) => {
                each(words, out, |[word]| search(table, narrow(word)))
            }
            (Some(table), Words::WideSobol) => {
                each(words, out, |[low, high]| search(table, wide(low, high)));
            }
            (Some(table), Words::Wide) => {
                each(words, out, |[low, high]| pick_wide(table, wide(low, high)))
            }
            (Some(table), _) => each(words, out, |[word]| pick_narrow(table, word)),
            (None, Words::Wide | Words::WideSobol) => {
                each(
                    words,
                    out,
                    #[inline(always)]
                    move |word| rounded_normal(lambda, wide_double(word)),
                );
            }
            (None, _) => {
                each(
                    words,
                    out,
                    #[inline(always)]
                    move |[word]| rounded_normal(lambda, coarse_double(word)),
                );
            }
        }
    }
}

fn each<const WORDS: usize, T: Pod>(
    words: &[u32],
    out: &mut [u8],
    make: impl Fn([u32; WORDS]) -> T,
) {
    let pairs = zip(cast_slice_mut(out), words.as_chunks().0);
    vectorized(
        #[inline(always)]
        move || {
            for (out, words) in pairs {
                *out = make(*words);
            }
        },
    );
}

fn update<T: Copy>(values: &mut [T], change: impl Fn(T) -> T) {
    vectorized(
        #[inline(always)]
        move || {
            for value in values {
                *value = change(*value);
            }
        },
    );
}

/// From the low 16 bits.
#[inline(always)]
fn coarse_float(word: u32) -> f32 {
    (f32::from(word as u16) + 1.0) / 65536.0
}

#[inline(always)]
fn float(word: u32) -> f32 {
    (word as f32 + 1.0) / TWO_TO_32 as f32
}

#[inline(always)]
fn mrg_float(word: u32, scale: f64) -> f32 {
    (f64::from(word) * scale) as f32
}

#[inline(always)]
fn coarse_double(word: u32) -> f64 {
    (f64::from(word) + 1.0) / TWO_TO_32
}

/// From 53 bits, of which `high` has 21.
#[inline(always)]
fn double(low: u32, high: u32) -> f64 {
    (f64::from(high) * TWO_TO_32 + f64::from(low) + 1.0) / (2.0 * TWO_TO_52)
}

#[inline(always)]
fn wide_double([low, high]: [u32; 2]) -> f64 {
    double(low >> 11 | high << 21, high >> 11)
}

/// `whole` is an integer that fits. A cast would check that, and keep its loop from vectorising.
#[inline(always)]
fn to_u32(whole: f64) -> u32 {
    (whole + TWO_TO_52).to_bits() as u32
}

#[inline(always)]
fn rounded_normal(lambda: f64, uniform: f64) -> u32 {
    to_u32((lambda.sqrt() * quantile(uniform) + lambda).round().min(u32::MAX.into()))
}

#[inline(always)]
fn pick(table: &DiscreteTable, index: usize, fraction: f64) -> u32 {
    let keeps = fraction < table.probability[index];
    table.offset + select_unpredictable(keeps, index as u32, table.alias[index])
}

/// The product is exact in a double too, so integers give the same answer sooner.
#[inline(always)]
fn pick_narrow(table: &DiscreteTable, word: u32) -> u32 {
    let scaled = table.alias.len() as u64 * u64::from(word);
    pick(table, (scaled >> 32) as usize, f64::from(scaled as u32) / TWO_TO_32)
}

/// `x` is 1 where the word rounds up.
#[inline(always)]
fn pick_wide(table: &DiscreteTable, x: f64) -> u32 {
    let len = table.alias.len() as u32;
    let scaled = f64::from(len) * x;
    let index = to_u32(scaled.floor()).min(len - 1);
    pick(table, index as usize, scaled - f64::from(index))
}

#[inline(always)]
fn search(table: &DiscreteTable, x: f64) -> u32 {
    table.offset + table.cdf[..table.cdf.len() - 1].partition_point(|&share| share < x) as u32
}
