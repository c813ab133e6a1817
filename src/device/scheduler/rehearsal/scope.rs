//! How much of a block a rehearsal watches. Each access costs two signals, some tens of microseconds,
//! and more in a virtual machine.

use std::time::Duration;

use super::super::launch::Checks;

#[derive(Clone, Copy)]
pub struct Scope {
    threads: Threads,
    /// The rehearsal ends after this many page faults. Most are for other data on the same pages,
    /// such as the thread's index and the stack protector's canary.
    pub faults: usize,
    /// Whether long loops are watched only at first, so that the faults last to the kernel's end.
    pub skims: bool,
    /// Whether shared memory starts as NaNs, so that a first write is a change even if it is a zero.
    pub poisons: bool,
}

#[derive(Clone, Copy)]
enum Threads {
    All,
    /// Those that tend to share a place with the first: at the powers of two, and at the ends.
    Sample,
    /// The same of the first warp and of the last, which finish a reduction or a scan.
    SampleOfOuterWarps,
}

pub const MOST_FAULTS: usize = 8192;
/// Ample for a fault on a slow machine, which must find what a fast one does.
const TIME_FOR_FAULT: Duration = Duration::from_micros(250);
/// Skimming follows a thread for this many faults after each wait.
pub const FAULTS_OF_TURN: usize = 64;
/// And for this many of its waits on one line, which is enough for a tree over any block.
pub const TURNS_OF_LINE: u8 = 11;

impl Scope {
    /// A sample gets further into a long kernel, and all threads show the irregular races.
    pub fn all_for(checks: Checks) -> &'static [Self] {
        const CPU: Scope = Scope {
            threads: Threads::SampleOfOuterWarps,
            faults: MOST_FAULTS,
            skims: true,
            poisons: false,
        };
        const SAMPLE: Scope =
            Scope { threads: Threads::Sample, faults: MOST_FAULTS, skims: false, poisons: true };
        match checks {
            Checks::None => &[CPU],
            Checks::Memory => &[SAMPLE, Scope { threads: Threads::All, ..SAMPLE }],
            Checks::Barriers => &[SAMPLE],
        }
    }

    /// The rehearsal also ends after this much of the processor's time, in case the block never does.
    pub fn time(&self) -> Duration {
        TIME_FOR_FAULT * self.faults as u32
    }

    pub fn has(&self, thread: usize, threads: usize, warp_lanes: usize) -> bool {
        let last = threads - 1;
        match self.threads {
            Threads::All => true,
            _ if thread <= 3 || thread == last => true,
            Threads::Sample => thread.is_power_of_two() || (thread + 1).is_power_of_two(),
            Threads::SampleOfOuterWarps if thread < warp_lanes => {
                thread.is_power_of_two() || thread == warp_lanes - 1
            }
            Threads::SampleOfOuterWarps => {
                thread / warp_lanes == last / warp_lanes && thread % warp_lanes <= 1
            }
        }
    }
}
