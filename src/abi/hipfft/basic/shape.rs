//! hipFFT's ways to describe a transform, as one `Request`. Its sizes come slowest first.

use std::ffi::c_int;
use std::fmt::{self, Display};
use std::mem::MaybeUninit;
use std::slice;

use super::types::{HIPFFT_BACKWARD, HIPFFT_FORWARD, hipfftType, hipfftType_t::*};
use crate::abi::boundary::{decode, non_null};
use crate::abi::hipfft::data_type::hipDataType::{self, *};
use crate::error::{Error, Result};
use crate::fft::{Description, Layout, MAX_RANK, Precision, Request, Transform};

/// What goes in and what comes out. A complex transform counts as forward until it runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Kind(pub Transform, pub Precision);

impl From<hipfftType> for Kind {
    fn from(named: hipfftType) -> Self {
        use {Precision::*, Transform::*};
        match named {
            HIPFFT_C2C => Self(ComplexForward, Single),
            HIPFFT_R2C => Self(RealForward, Single),
            HIPFFT_C2R => Self(RealInverse, Single),
            HIPFFT_Z2Z => Self(ComplexForward, Double),
            HIPFFT_D2Z => Self(RealForward, Double),
            HIPFFT_Z2D => Self(RealInverse, Double),
        }
    }
}

impl Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (input, output) = match self.0 {
            Transform::RealForward => ("real", "complex"),
            Transform::RealInverse => ("complex", "real"),
            _ => ("complex", "complex"),
        };
        write!(f, "{input} to {output} {}", self.1.hip_type())
    }
}

impl Kind {
    /// # Safety
    /// `raw` is initialised, to any value.
    pub unsafe fn of(raw: MaybeUninit<hipfftType>) -> Result<Self> {
        // SAFETY: the caller's contract.
        unsafe { decode(raw) }.map(Self::from).map_err(|_| Error::Unsupported("this hipfftType"))
    }

    pub fn of_request(request: &Request) -> Self {
        Self(request.transform, request.precision)
    }

    /// Which way a call runs a plan of this kind. One that is named for a type must find a plan of that
    /// type, since its buffers have that type's size. A real transform ignores the direction.
    pub fn runs_inverse(self, called: Option<hipfftType>, direction: c_int) -> Result<bool> {
        if let Some(called) = called.map(Self::from).filter(|&called| called != self) {
            return Err(Error::Argument(format!(
                "the call is for {called}, and the plan is {self}"
            )));
        }
        match direction {
            _ if self.0.is_real() => Ok(self.0.is_inverse()),
            HIPFFT_FORWARD => Ok(false),
            HIPFFT_BACKWARD => Ok(true),
            _ => Err(Error::Direction(format!("the direction is {direction}, not -1 or 1"))),
        }
    }

    /// # Safety
    /// The types of the input, the output and the execution are initialised, to any value.
    pub unsafe fn between(types: [MaybeUninit<hipDataType>; 3]) -> Result<Self> {
        // SAFETY: the caller's contract.
        let [input, output, execution] = types.map(|raw| unsafe { decode(raw) }.ok());
        let (precision, real, complex) = match input {
            Some(HIP_R_16F | HIP_C_16F) => (Precision::Half, HIP_R_16F, HIP_C_16F),
            Some(HIP_R_32F | HIP_C_32F) => (Precision::Single, HIP_R_32F, HIP_C_32F),
            Some(HIP_R_64F | HIP_C_64F) => (Precision::Double, HIP_R_64F, HIP_C_64F),
            Some(HIP_R_16BF | HIP_C_16BF) => (Precision::Bfloat16, HIP_R_16BF, HIP_C_16BF),
            _ => return Err(Error::Unsupported("this type of input")),
        };
        let (real, complex) = (Some(real), Some(complex));
        let transforms = [
            ((complex, complex), Transform::ComplexForward),
            ((real, complex), Transform::RealForward),
            ((complex, real), Transform::RealInverse),
        ];
        match transforms.into_iter().find(|&(sides, _)| sides == (input, output)) {
            Some((_, transform)) if execution == complex => Ok(Self(transform, precision)),
            _ => Err(Error::Argument(
                "the types must share a precision, and only one side may be real".into(),
            )),
        }
    }

    pub fn packed<T: Copy + Into<i64>>(self, sizes: &[T], batch: T) -> Result<Request> {
        let positive = |name, size: T| match size.into() {
            size @ 1.. => Ok(size as usize),
            size => Err(Error::Size(format!("{name} is {size}"))),
        };
        let Self(transform, precision) = self;
        let lengths = sizes.iter().rev().map(|&size| positive("a size", size));
        let request = Request {
            transform,
            precision,
            in_place: false,
            lengths: lengths.collect::<Result<_>>()?,
            batch: positive("the batch", batch)?,
            description: Description::default(),
        };
        request.check_size().map_err(|error| Error::Size(error.to_string()))?;
        Ok(request)
    }

    /// # Safety
    /// `sizes` and both embeddings are null or hold `rank` values.
    pub unsafe fn many<T: Copy + Into<i64>>(
        self,
        rank: i32,
        sizes: *const T,
        sides: [Embedding<T>; 2],
        batch: T,
    ) -> Result<Request> {
        let rank = match usize::try_from(rank) {
            Ok(rank @ 1..=MAX_RANK) => rank,
            _ => return Err(Error::Rank(format!("the rank is {rank}, not 1 to {MAX_RANK}"))),
        };
        non_null(sizes, "n")?;
        if sides[0].sizes.is_null() != sides[1].sizes.is_null() {
            return Err(Error::Argument("only one of inembed and onembed is null".into()));
        }
        // SAFETY: the caller's contract.
        let sizes = unsafe { slice::from_raw_parts(sizes, rank) };
        let steps = sides.iter().flat_map(|side| [&side.stride, &side.distance]);
        if let Some(number) = steps.chain(sizes).map(|&n| n.into()).find(|&number| number < 0) {
            return Err(Error::Argument(format!("a size, stride or distance is {number}")));
        }
        // SAFETY: the caller's contract.
        let [input, output] = sides.map(|side| unsafe { side.layout(rank) });
        let description = Description { input: input?, output: output?, ..Default::default() };
        Ok(Request { description, ..self.packed(sizes, batch)? })
    }
}

/// One side, as part of a larger array of `sizes`. If that is null, the side is packed.
pub struct Embedding<T> {
    sizes: *const T,
    stride: T,
    distance: T,
}

impl<T: Copy + Into<i64>> Embedding<T> {
    pub fn new(sizes: *const T, stride: T, distance: T) -> Self {
        Self { sizes, stride, distance }
    }

    /// # Safety
    /// `sizes` is null or holds `rank` values.
    unsafe fn layout(self, rank: usize) -> Result<Layout> {
        let mut layout = Layout::default();
        if self.sizes.is_null() {
            return Ok(layout);
        }
        let mut stride = self.stride.into() as usize;
        // SAFETY: the caller's contract.
        for &size in unsafe { slice::from_raw_parts(self.sizes, rank) }.iter().rev() {
            let size = usize::try_from(size.into())
                .map_err(|_| Error::Size(format!("an embedding's size is {}", size.into())))?;
            layout.strides.push(stride);
            stride = stride.saturating_mul(size);
        }
        layout.distance = Some(self.distance.into() as usize).filter(|&distance| distance != 0);
        Ok(layout)
    }
}
