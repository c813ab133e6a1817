//! Lengths with a large prime factor, as a convolution with a chirp over a smooth padded length:
//! chirp, transform, multiply by the chirp's spectrum, transform back, chirp.

use super::factors::convolution_len;
use super::pass::{Dft, Extent, GpuPass, Pointwise, Storage};
use super::table_key::TableKey;
use crate::fft::schedule::{Buffer, Label, Loop, Operand, Order, dense_strides};

/// The same DFT, with all five steps between one read and one write.
pub fn within_tile(dft: &Dft) -> Dft {
    let digits = [convolution_len(dft.len)];
    let points = Extent { placed: false, weight: 1, count: dft.len };
    Dft {
        len: digits[0],
        strides: dft.strides,
        storage: dft.storage.map(|storage| storage.within(dft.len)),
        before: entry(dft, points),
        between: Some(product(dft.len, &digits)),
        after: exit(dft, points),
        rader: None,
    }
}

/// The same pass, as one pass for each digit of the padded length on the way in and on the way
/// out; the last digit's two are one. The order of a convolution's bins does not matter, so no
/// digit is ever moved. Also returns how many reals the padded lines take.
pub fn across_passes(pass: &GpuPass, digits: &[usize]) -> (Vec<GpuPass>, usize) {
    let dft = &pass.dfts[0];
    let padded_len: usize = digits.iter().product();
    let lens: Vec<usize> = pass.loops.iter().map(|each| each.len).chain([padded_len]).collect();
    let keys: Vec<usize> =
        pass.loops.iter().map(|each| each.strides[0]).chain([dft.strides[0]]).collect();
    let padded_strides = dense_strides(&lens, &keys);
    let padded_operand = Operand::own(Buffer::Padded, pass.precision());

    // `outside` says which ends are the original pass's.
    let over_digit = |digit: usize, outside: [bool; 2]| {
        let pick = |original: [usize; 2], padded: usize| {
            [0, 1].map(|end| if outside[end] { original[end] } else { padded })
        };
        let along = pick(dft.strides, padded_strides[pass.loops.len()]);
        let weight = |digit: usize| Order::Time.weight(digits, digit);
        let lines = pass.loops.iter().zip(&padded_strides).map(|(each, &padded)| Loop {
            strides: pick(each.strides, padded),
            position: 0,
            ..*each
        });
        let parts = (0..digits.len()).filter(|&other| other != digit).map(|other| Loop {
            label: Label::PaddedDigit(other),
            len: digits[other],
            strides: along.map(|stride| stride * weight(other)),
            position: if other > digit || digit + 1 == digits.len() { weight(other) } else { 0 },
        });
        GpuPass {
            operands: [0, 1]
                .map(|end| if outside[end] { pass.operands[end] } else { padded_operand }),
            dfts: vec![Dft::plain(digits[digit], along.map(|stride| stride * weight(digit)))],
            locations: pass.locations,
            backwards: false,
            loops: lines.chain(parts).collect(),
            scaling: pass.scaling.filter(|_| outside[1]),
            in_place: pass.in_place,
        }
        .with_sorted_loops()
    };

    let last = digits.len() - 1;
    let mut passes = vec![over_digit(last, [false; 2])];
    passes[0].dfts[0].between = Some(product(dft.len, digits));
    for digit in (0..last).rev() {
        let mut inward = over_digit(digit, [digit == 0, false]);
        let mut outward = over_digit(digit, [false, digit == 0]);
        let (first, second) = (&mut inward.dfts[0], &mut outward.dfts[0]);
        first.after.push(Pointwise::OuterTwiddle { order: digits[digit..].iter().product() });
        second.before.clone_from(&first.after);
        if digit == 0 {
            let points = Extent { placed: true, weight: padded_len / digits[0], count: dft.len };
            let kept = Extent { count: dft.storage[1].stored(dft.len), ..points };
            (first.storage[0], first.before) = (Storage::Clipped(points), entry(dft, points));
            (second.storage[1], second.after) = (Storage::Clipped(kept), exit(dft, kept));
        }
        passes.insert(0, inward);
        passes.push(outward);
    }
    (passes, 2 * lens.iter().product::<usize>())
}

fn entry(dft: &Dft, points: Extent) -> Vec<Pointwise> {
    [&dft.before[..], &[Pointwise::Multiply(TableKey::Chirp { len: dft.len }, points)]].concat()
}

/// The swap here and the one in `exit` make the transform between them an inverse.
fn product(len: usize, digits: &[usize]) -> Vec<Pointwise> {
    let bins = Extent { placed: digits.len() > 1, weight: 1, count: digits.iter().product() };
    vec![Pointwise::Multiply(TableKey::chirp_spectrum(len, digits), bins), Pointwise::Swap]
}

fn exit(dft: &Dft, points: Extent) -> Vec<Pointwise> {
    let chirp = Pointwise::Multiply(TableKey::Chirp { len: dft.len }, points);
    [&[Pointwise::Swap, chirp], &dft.after[..]].concat()
}
