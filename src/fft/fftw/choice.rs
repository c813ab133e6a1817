//! Whether arrays on the host are worth a trip to the GPU.
//!
//! Nothing is timed, so that a plan's results repeat bit for bit. The rates are those of a Xeon with
//! an H100, but for a slower bus.

use super::shape::Shape;
use crate::device::Residence;
use crate::fft::primes::prime_factors;

/// What one thread transforms in a second: bytes of output, times the logarithm of the points. It
/// is twice as much for a transform that fits its cache.
const THREAD_RATE: f64 = 24e9;
const CACHE_BYTES: usize = 1 << 20;
/// A length with a larger factor is a convolution, which takes this many times as long.
const LARGEST_PLAIN_PRIME: usize = 127;
const CONVOLUTION_COST: f64 = 5.0;
/// Further threads wait for memory.
const MOST_THREADS: usize = 12;
/// Less than this keeps no further thread busy.
const BYTES_PER_THREAD: usize = 512 << 10;
/// Bytes in a second over PCIe 4.0 x16. Pageable memory goes by way of the driver's own buffers.
const PINNED_RATE: f64 = 24e9;
const PAGEABLE_RATE: f64 = 8.5e9;
/// Two copies, a launch and a wait.
const TRIP_SECONDS: f64 = 30e-6;
/// The GPU must win by this much, since it may have to compile first.
const MARGIN: f64 = 1.5;

pub fn gpu_is_faster(shape: &Shape, residences: [Residence; 2], threads: usize) -> bool {
    let [input, output] = &shape.sides;
    // Gaps would have to travel too.
    let is_dense = shape.sides.iter().all(|side| side.span().bytes <= side.bytes() / 4 * 5);
    let [up, down] = residences.map(|residence| match residence {
        Residence::Pinned => PINNED_RATE,
        _ => PAGEABLE_RATE,
    });
    let trip = TRIP_SECONDS + input.bytes() as f64 / up + output.bytes() as f64 / down;
    is_dense && shape.repeats().is_empty() && cpu_seconds(shape, threads) > MARGIN * trip
}

fn cpu_seconds(shape: &Shape, threads: usize) -> f64 {
    let bytes = shape.sides[1].bytes();
    let passes = |len: usize| {
        let is_plain = prime_factors(len).iter().all(|&prime| prime <= LARGEST_PLAIN_PRIME);
        let fits = len * shape.sides[1].element.bytes() <= CACHE_BYTES;
        (len as f64).log2() * if is_plain { 1.0 } else { CONVOLUTION_COST }
            / if fits { 2.0 } else { 1.0 }
    };
    let busy = threads.min(MOST_THREADS).min(bytes.div_ceil(BYTES_PER_THREAD));
    bytes as f64 * shape.lengths().map(passes).sum::<f64>() / THREAD_RATE / busy as f64
}

#[cfg(test)]
mod tests {
    use super::Residence::{Pageable, Pinned};
    use super::*;
    use crate::fft::fftw::Dimension;
    use crate::fft::{Precision, Transform};

    fn goes(len: usize, stride: isize, residence: Residence, threads: usize) -> bool {
        let axes = [Dimension { len, strides: [stride; 2] }];
        let shape = Shape::new(Transform::ComplexForward, Precision::Single, &axes, &[]);
        gpu_is_faster(&shape.unwrap().unwrap(), [residence; 2], threads)
    }

    #[test]
    fn only_long_dense_transforms_on_few_threads_go_to_the_gpu() {
        assert!(goes(1 << 22, 1, Pageable, 1) && goes(1 << 22, 1, Pinned, 4));
        assert!(!goes(1 << 10, 1, Pinned, 1) && !goes(1 << 16, 1, Pageable, 1));
        assert!(!goes(1 << 22, 2, Pinned, 1));
        assert!(!goes(1 << 22, 1, Pageable, 4) && !goes(1 << 22, 1, Pinned, 64));
    }

    #[test]
    fn a_large_prime_goes_sooner() {
        assert!(goes(1_000_003, 1, Pageable, 4) && !goes(1_000_000, 1, Pageable, 4));
    }
}
