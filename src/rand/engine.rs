//! The fifteen engines, and the five ways in which they share a stream out.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Engine {
    Xorwow,
    Mrg32k3a,
    Mrg31k3p,
    Lfsr113,
    Mtgp32,
    Mt19937,
    Philox,
    Threefry2x32,
    Threefry2x64,
    Threefry4x32,
    Threefry4x64,
    Sobol32,
    ScrambledSobol32,
    Sobol64,
    ScrambledSobol64,
}

/// Engines of one family map outputs to words in the same way, which `Position` describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    Interleaved,
    Counter,
    Mtgp,
    Twister,
    Sobol,
}

impl Engine {
    pub fn family(self) -> Family {
        use Engine::*;
        match self {
            Xorwow | Mrg32k3a | Mrg31k3p | Lfsr113 => Family::Interleaved,
            Philox | Threefry2x32 | Threefry2x64 | Threefry4x32 | Threefry4x64 => Family::Counter,
            Mtgp32 => Family::Mtgp,
            Mt19937 => Family::Twister,
            Sobol32 | ScrambledSobol32 | Sobol64 | ScrambledSobol64 => Family::Sobol,
        }
    }

    pub fn word_bytes(self) -> usize {
        use Engine::*;
        if matches!(self, Threefry2x64 | Threefry4x64 | Sobol64 | ScrambledSobol64) { 8 } else { 4 }
    }

    /// How many words one value of the counter yields, in the counter family.
    pub fn block_words(self) -> usize {
        if matches!(self, Self::Threefry2x32 | Self::Threefry2x64) { 2 } else { 4 }
    }

    pub fn is_mrg(self) -> bool {
        matches!(self, Self::Mrg32k3a | Self::Mrg31k3p)
    }

    pub fn is_scrambled(self) -> bool {
        matches!(self, Self::ScrambledSobol32 | Self::ScrambledSobol64)
    }
}

/// All that a stream's beginning depends on, besides the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Start {
    pub seed: u64,
    /// What LFSR113 has in place of `seed`.
    pub lfsr_seed: [u32; 4],
    pub offset: u64,
    /// 1 unless the engine is Sobol's.
    pub dimensions: usize,
}
