//! Bluestein's two tables, which are as long as the data. The host makes short ones, since that
//! takes no kernel. A long one would take it a hundred times as long as the transform itself.

use std::ptr::{self, null_mut};
use std::sync::Arc;

use num_complex::Complex64;

use super::engine::Kernels;
use super::general;
use super::table_key::{MAX_DIGITS, TableKey};
use crate::device::{Device, Gpu, KernelSource, Launch, Stream, Table, same_layout};
use crate::error::Result;
use crate::fft::cpu::{self, Twiddles};
use crate::fft::engine::{Buffers, Engine};
use crate::fft::problem::{Description, Precision, Request, Transform};
use crate::heap;

/// From this many points a table is long.
const LONG: usize = 1 << 14;
const THREADS: usize = 256;
/// Making a spectrum takes a sequence, its transform and that transform's work memory, in double.
const SCRATCH_BYTES_PER_POINT: usize = 3 * size_of::<Complex64>();

const SOURCE: &str = concat!(
    include_str!("../../../kernels/complex.hip"),
    include_str!("../../../kernels/fft/roots.hip"),
    include_str!("../../../kernels/fft/chirp.hip"),
);

pub fn chirp(len: usize) -> Result<Vec<Complex64>> {
    let (roots, mut square) = (Twiddles::new(2 * len, false)?, 0);
    heap::table(len, |index| {
        let value = roots.get(square);
        square += 2 * index + 1;
        square -= if square >= 2 * len { 2 * len } else { 0 };
        value
    })
}

pub fn spectrum(len: usize, digits: [u32; MAX_DIGITS]) -> Result<Vec<Complex64>> {
    let (chirp, digits) = (chirp(len)?, digits.map(|digit| digit as usize));
    let padded: usize = digits.iter().product();
    let weight = 1.0 / padded as f64;
    let mut spectrum = heap::table(padded, |index| {
        chirp.get(index.min(padded - index)).map_or(Complex64::ZERO, |it| it.conj() * weight)
    })?;
    cpu::transform(&mut spectrum)?;
    heap::table(padded, |place| {
        let reversed =
            |(bin, rest): (usize, usize), &digit| (bin * digit + rest % digit, rest / digit);
        let (bin, _) = digits.iter().rev().filter(|&&digit| digit > 1).fold((0, place), reversed);
        // The spectrum is even, but its rounding errors are not.
        (spectrum[bin] + spectrum[if bin == 0 { 0 } else { padded - bin }]) / 2.0
    })
}

/// As in `chirp.hip`.
#[derive(Clone, Copy)]
#[repr(u32)]
enum Job {
    Chirp,
    Sequence,
    Spectrum,
}

#[repr(C)]
struct ChirpArguments {
    to: *mut u8,
    from: *const u8,
    count: u64,
    len: u64,
    digits: [u32; MAX_DIGITS],
    job: Job,
    is_double: bool,
}

pub fn kernel_source() -> KernelSource {
    let (entry, threads) = ("anyroc_chirp", THREADS);
    let check = same_layout!(
        "ChirpArguments",
        ChirpArguments,
        [to, from, count, len, digits, job, is_double]
    );
    let text = format!("{SOURCE}{check}");
    KernelSource { contracts: false, ..KernelSource::new(entry, text, threads) }
}

pub struct OnGpu<'a> {
    pub device: &'static dyn Device,
    pub gpu: &'a Arc<dyn Gpu>,
    pub precision: Precision,
    pub most_scratch_bytes: usize,
}

impl OnGpu<'_> {
    fn makes(&self, key: TableKey) -> bool {
        let most = self.most_scratch_bytes / SCRATCH_BYTES_PER_POINT;
        matches!(key, TableKey::Chirp { .. } | TableKey::ChirpSpectrum { .. })
            && (LONG..=most).contains(&key.len())
    }

    pub fn kernel_sources(&self, keys: &[TableKey]) -> Vec<KernelSource> {
        match keys.iter().any(|&key| self.makes(key)) {
            true => {
                vec![general::kernel_source(Precision::Double, self.gpu.limits()), kernel_source()]
            }
            false => Vec::new(),
        }
    }

    /// `None` for a table that the host is to make.
    pub fn table(&self, key: TableKey) -> Result<Option<Arc<dyn Table>>> {
        let (len, digits) = match key {
            _ if !self.makes(key) => return Ok(None),
            TableKey::Chirp { len } => (len, None),
            TableKey::ChirpSpectrum { len, digits } => (len, Some(digits)),
            _ => return Ok(None),
        };
        let (count, kernel) = (key.len(), self.gpu.load(&[kernel_source()])?.remove(0));
        let table = self.gpu.reserve(count * 2 * self.precision.bytes())?;
        // SAFETY: `to` has room for `count` points, and `from` holds as many if the job reads it.
        let launch = |job, to, from, precision, stream| unsafe {
            let (digits, is_double) = (digits.unwrap_or_default(), precision == Precision::Double);
            let (blocks, count, len) = (count.div_ceil(THREADS), count as u64, len as u64);
            let arguments = ChirpArguments { to, from, count, len, digits, job, is_double };
            kernel.launch(&Launch { blocks, argument: ptr::from_ref(&arguments).cast(), stream })
        };
        let to = table.address().cast_mut();
        if digits.is_none() {
            self.gpu.run_apart(&mut |stream| {
                launch(Job::Chirp, to, null_mut(), self.precision, stream)
            })?;
            return Ok(Some(table));
        }

        let (engine, bytes) = (self.engine(count)?, count * size_of::<Complex64>());
        // SAFETY: the scratch memory holds both sides of the transform and its work memory.
        self.gpu.run_apart(&mut |stream: Stream| unsafe {
            let sequence =
                self.device.allocate_in_order(2 * bytes + engine.work_bytes(), stream)?;
            let (bins, work) = (sequence.wrapping_add(bytes), sequence.wrapping_add(2 * bytes));
            let sides = Buffers { input: [sequence, null_mut()], output: [bins, null_mut()] };
            launch(Job::Sequence, sequence, null_mut(), Precision::Double, stream)
                .and_then(|()| engine.execute(sides, work, stream))
                .and_then(|()| launch(Job::Spectrum, to, bins, self.precision, stream))
                .and(self.device.free_in_order(sequence, stream))
        })?;
        Ok(Some(table))
    }

    /// Padded lengths are few, so this is soon one that is remembered.
    fn engine(&self, padded: usize) -> Result<Arc<impl Engine>> {
        let request = Request {
            transform: Transform::ComplexForward,
            precision: Precision::Double,
            in_place: false,
            lengths: vec![padded],
            batch: 1,
            description: Description::default(),
        };
        super::engine_on(&request.check()?, self.device, self.gpu.clone(), Kernels::General)
    }
}
