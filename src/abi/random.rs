//! What rocRAND's and hipRAND's entry points share. A handle from either serves both.

#![allow(non_camel_case_types)]

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::mem::MaybeUninit;

use once_cell::sync::OnceCell;
use parking_lot::Mutex;

use super::boundary::{CEnum, decode, out_param};
use crate::device::{self, Device};
use crate::error::{Error, Result};
use crate::heap;
use crate::rand::{Directions, Distribution, Element, Engine, Generator, MAX_DIMENSIONS};
use crate::rand::{Placement, ResidentTable, scramble_constants};
use crate::registry::Registry;

const GENERATOR_HANDLE: &str = "generator";

static GENERATORS: Registry<Mutex<Generator>> = Registry::new(GENERATOR_HANDLE);
/// By device address, which is the handle.
static DISTRIBUTIONS: Mutex<BTreeMap<usize, ResidentTable>> = Mutex::new(BTreeMap::new());

/// The failures that both libraries tell apart.
pub enum Refusal {
    Generator,
    Memory,
    Type,
    Range,
    Length,
    Launch,
    Internal,
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        match error {
            Error::Handle(GENERATOR_HANDLE) => Self::Generator,
            Error::OutOfMemory(_) => Self::Memory,
            Error::Engine(_) => Self::Type,
            Error::Argument(_) | Error::Handle(_) => Self::Range,
            Error::Indivisible { .. } => Self::Length,
            Error::Driver { .. } | Error::Compile(_) => Self::Launch,
            _ => Self::Internal,
        }
    }
}

// HIP's headers declare these three.
pub type hipStream_t = *mut c_void;

#[repr(transparent)]
pub struct half(u16);

#[repr(C)]
pub struct uint4(pub [u32; 4]);

impl From<half> for f64 {
    fn from(value: half) -> Self {
        ::half::f16::from_bits(value.0).into()
    }
}

/// A type that generators write.
pub trait Output {
    const ELEMENT: Element;
}

macro_rules! outputs {
    ($($type:ty: $element:ident),*) => {
        $(impl Output for $type { const ELEMENT: Element = Element::$element; })*
    };
}
outputs!(u8: U8, u16: U16, u32: U32, u64: U64, half: F16, f32: F32, f64: F64);

pub fn normal<T: Into<f64>>(mean: T, stddev: T) -> Distribution {
    Distribution::Normal { mean: mean.into(), stddev: stddev.into() }
}

pub fn log_normal<T: Into<f64>>(mean: T, stddev: T) -> Distribution {
    Distribution::LogNormal { mean: mean.into(), stddev: stddev.into() }
}

/// Like `decode`, for the enums whose unknown values the APIs call a type error.
///
/// # Safety
/// As for `decode`.
pub unsafe fn decode_kind<E: CEnum>(raw: MaybeUninit<E>) -> Result<E> {
    // SAFETY: the caller's contract.
    unsafe { decode(raw) }.map_err(|error| Error::Engine(error.to_string()))
}

/// # Safety
/// `out` is null or valid for one write; `kind` is initialised, to any value.
pub unsafe fn create<Opaque, Kind: CEnum + Into<Engine>>(
    out: *mut *mut Opaque,
    kind: MaybeUninit<Kind>,
    placement: Placement,
) -> Result<()> {
    // SAFETY: the caller's contract.
    let (kind, out) = unsafe { (decode_kind(kind)?, out_param(out, "generator")?) };
    let generator = Generator::new(kind.into(), placement);
    out.write(GENERATORS.add(Mutex::new(generator)).pointer());
    Ok(())
}

pub fn destroy<Opaque>(handle: *mut Opaque) -> Result<()> {
    GENERATORS.remove_unless_null(handle)
}

pub fn with<Opaque, R>(handle: *mut Opaque, act: impl FnOnce(&mut Generator) -> R) -> Result<R> {
    Ok(act(&mut GENERATORS.borrow(handle)?.lock()))
}

/// # Safety
/// `data` is null or holds `count` values, in memory that the generator writes to.
pub unsafe fn generate<Opaque, T: Output>(
    handle: *mut Opaque,
    data: *mut T,
    count: usize,
    distribution: Distribution,
) -> Result<()> {
    // SAFETY: the caller's contract.
    with(handle, |generator| unsafe {
        generator.generate(T::ELEMENT, distribution, data.cast(), count)
    })?
}

/// # Safety
/// `out` is null or valid for one write.
pub unsafe fn create_distribution<Header>(
    out: *mut *mut Header,
    make: impl FnOnce(&'static dyn Device) -> Result<ResidentTable>,
) -> Result<()> {
    // SAFETY: the caller's contract.
    let out = unsafe { out_param(out, "discrete_distribution") }?;
    let table = make(device::current()?)?;
    out.write(table.address().cast());
    // A table that had this address went with its device's memory, and must not free the new one.
    std::mem::forget(DISTRIBUTIONS.lock().insert(table.address().addr(), table));
    Ok(())
}

pub fn destroy_distribution<Header>(handle: *mut Header) -> Result<()> {
    let table = DISTRIBUTIONS.lock().remove(&handle.addr());
    table.map(drop).ok_or(Error::Handle("discrete distribution"))
}

#[derive(Clone, Copy)]
pub enum SobolTable {
    Vectors(Directions),
    ScrambleConstants,
}

/// Points `out` at a table of `Word`s, which is computed at the first request and then kept.
///
/// # Safety
/// `out` is null or valid for one write.
pub unsafe fn sobol_table<Word>(out: *mut *const Word, table: SobolTable) -> Result<()> {
    static TABLES: [[OnceCell<Vec<u64>>; 3]; 2] = [const { [const { OnceCell::new() }; 3] }; 2];
    // SAFETY: the caller's contract.
    let (out, bits) = (unsafe { out_param(out, "the result") }?, 8 * size_of::<Word>());
    let slot = match table {
        SobolTable::Vectors(set) if set.bits != bits => {
            return Err(Error::Argument(format!("the set has {} bits, not {bits}", set.bits)));
        }
        SobolTable::Vectors(set) => usize::from(set.scrambled),
        SobolTable::ScrambleConstants => 2,
    };
    let packed = TABLES[bits / 64][slot].get_or_try_init(|| {
        let words = match table {
            SobolTable::Vectors(set) => heap::collect(set.vectors(MAX_DIMENSIONS))?,
            SobolTable::ScrambleConstants => heap::collect(scramble_constants(bits))?,
        };
        if bits == 64 {
            Ok(words)
        } else {
            heap::collect(words.chunks(2).map(|pair| pair[0] | pair[1] << 32))
        }
    })?;
    out.write(packed.as_ptr().cast());
    Ok(())
}
