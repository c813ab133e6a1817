//! Writes the places that stages read and write: memory, the tile and a cluster's other tiles.

use super::Writer;
use crate::fft::gpu::banks::TileView;
use crate::fft::gpu::callees::Callee;
use crate::fft::gpu::cluster::Reach;
use crate::fft::gpu::operations::{Place, Stage};
use crate::fft::gpu::pass::Nest;
use crate::fft::gpu::program::Fusion;
use crate::fft::gpu::tiling::Tiling;
use crate::fft::schedule::{Buffer, End, Form};

impl Writer<'_> {
    pub fn place(&self, stage: &Stage, place: Place) -> String {
        match place {
            Place::Global(end) => self.global(stage, end),
            Place::Tile(index) => {
                let Tiling { stages, units, .. } = self.tiling;
                let padding = self.layouts[self.index].paddings[index];
                let TileView { rows, stride, period, pad } =
                    TileView::new(&stages.handovers[index], padding, *units, stage);
                let shifts =
                    self.layouts[self.index].swizzles[index].into_iter().filter(|&it| it > 0);
                let swizzle: String = shifts.map(|shift| format!(", {shift}")).collect();
                format!("Tile<{}, {stride}, {period}, {pad}{swizzle}>", nest(&rows))
            }
            Place::Neighbours(end) => {
                let owner = if end == End::To { self.index + 1 } else { self.index - 1 };
                let (owner, layout) = (&self.kernel.tilings[owner], &self.layouts[owner]);
                let Reach { units, stride, offsets, pitch } = Reach::new(
                    &self.tiling.pass,
                    end,
                    owner,
                    layout,
                    self.kernel.groups().unwrap_or(1),
                );
                let (units, offsets) = (nest(&units), nest(&offsets));
                format!("Neighbours<{units}, {stride}, {offsets}, {}, {pitch}>", owner.units)
            }
        }
    }

    pub fn global(&self, stage: &Stage, end: End) -> String {
        let pass = &self.tiling.pass;
        let operand = pass.operands[end as usize];
        let (format, gap) = match operand.form {
            Form::Interleaved => ("INTERLEAVED", 1),
            Form::Planar => ("PLANAR", 0),
            Form::Real => ("REAL", 0),
            Form::RealPair { gap } => ("REAL_PAIRS", gap),
        };
        let ringed = self.kernel.relay().and_then(|relay| relay.ringed(pass, end));
        let lines = |reals: usize| {
            let mut loops = stage.loops(ringed.as_ref().unwrap_or(pass), end);
            loops.iter_mut().flatten().for_each(|(_, stride)| *stride /= reals);
            let all = Nest::new(loops.concat());
            match loops[0].is_empty() || (all.0.len() == 1 && !pass.is_side_by_side()) {
                true => nest(&all),
                false => format!("ByUnit<{}>", loops.map(|it| nest(&Nest::new(it))).join(", ")),
            }
        };
        let (stored, buffer) = (operand.precision.hip_type(), argument_index(operand.buffer));
        let stride = pass.dfts[stage.dft].strides[end as usize];
        let scaling = pass.scaling.filter(|_| end == End::To);
        let scaled = scaling == Some(pass.precision());
        let global = if operand.has_callback() {
            let reals = if operand.form == Form::Interleaved { 2 } else { 1 };
            let (callee, lines, stride) = (Callee::name(end), lines(reals), stride / reals);
            format!("Called<{callee}, {stored}, {format}, {gap}, {lines}, {stride}, {scaled}>")
        } else {
            let (lines, hint) = (lines(1), self.hint(end));
            format!(
                "Global<{stored}, {format}, {gap}, {buffer}, {lines}, {stride}, {hint}, {scaled}>"
            )
        };
        let global =
            if scaling.is_some() && !scaled { format!("ScaledInDouble<{global}>") } else { global };
        let is_flat = stage.copies_end_to_end(ringed.as_ref().unwrap_or(pass), end);
        if is_flat { format!("EndToEnd<{global}>") } else { global }
    }

    fn hint(&self, end: End) -> &'static str {
        let is_handed_over = end == End::To && self.index + 1 < self.kernel.tilings.len();
        match self.kernel.fusion {
            Fusion::Relay(_) if !is_handed_over => "STREAMING",
            Fusion::Alone if end == End::From && self.kernel.reads_columns_from_memory() => {
                "WITH_NEIGHBOURS"
            }
            _ => "NO_HINT",
        }
    }
}

/// Among the kernel's `buffers`. A planar side also takes the next one.
pub fn argument_index(buffer: Buffer) -> usize {
    match buffer {
        Buffer::Input => 0,
        Buffer::Output => 2,
        Buffer::Work => 4,
        Buffer::Padded => 5,
    }
}

pub fn nest(Nest(loops): &Nest) -> String {
    let one = |&(len, stride): &(usize, usize)| match len {
        Nest::ENDLESS => format!("Loop<ENDLESS, {stride}>"),
        _ => format!("Loop<{len}, {stride}>"),
    };
    format!("Nest<{}>", loops.iter().map(one).collect::<Vec<_>>().join(", "))
}
