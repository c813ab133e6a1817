//! One shape whose direction and placement are learnt only when it runs, as hipFFT's are.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use lru::LruCache;
use once_cell::sync::{Lazy, OnceCell};
use parking_lot::Mutex;

use super::callbacks;
use super::gpu::{self, program::GpuProgram};
use super::plan::Plan;
use super::problem::{Problem, Request};
use super::work_area::WorkArea;
use crate::device::{Device, Gpu};
use crate::error::Result;

const REMEMBERED_WORK_SIZES: NonZeroUsize = NonZeroUsize::new(1024).unwrap();

/// Most programs run one of the four variants, so each is compiled when it is first asked for.
pub struct Variants {
    device: &'static dyn Device,
    gpu: Option<Arc<dyn Gpu>>,
    /// Out of place, then in place.
    problems: [Problem; 2],
    /// For each problem: forward, then inverse.
    plans: [[OnceCell<Plan>; 2]; 2],
    /// On a GPU, for each problem that has been measured. Holding it spares a plan the search.
    programs: [OnceCell<Arc<GpuProgram>>; 2],
    /// For each problem. That in place takes as long to find as the other, and few programs ask.
    work_bytes: [OnceCell<usize>; 2],
    /// The second serves the plans in place, if the first is too short for them.
    work: [Arc<WorkArea>; 2],
    reserves_work: AtomicBool,
}

impl Variants {
    /// The request's placement is ignored, and so is the direction of a complex one.
    pub fn new(request: &Request, device: &'static dyn Device) -> Result<Self> {
        Self::on(request, device, device.gpu()?)
    }

    fn on(
        request: &Request,
        device: &'static dyn Device,
        gpu: Option<Arc<dyn Gpu>>,
    ) -> Result<Self> {
        let placed = |in_place| Request { in_place, ..request.clone() }.check();
        let problems = [placed(false)?, placed(true)?];
        if problems[0].has_callbacks() {
            callbacks::bind(&problems[0], device, gpu.as_deref())?;
        }
        let (plans, programs, work_bytes, work, reserves_work) = Default::default();
        let variants =
            Self { device, gpu, problems, plans, programs, work_bytes, work, reserves_work };
        variants.work_bytes_of(false)?;
        Ok(variants)
    }

    pub fn problem(&self, in_place: bool) -> &Problem {
        &self.problems[usize::from(in_place)]
    }

    /// Enough for each variant that the layout suits. One that has no plan says so when it is run.
    pub fn work_bytes(&self) -> usize {
        [false, true]
            .into_iter()
            .filter_map(|in_place| self.work_bytes_of(in_place).ok())
            .fold(0, usize::max)
    }

    /// Gives the plans work memory of their own, for executions that bring none.
    pub fn reserve_work(&self) -> Result<()> {
        self.reserves_work.store(true, Relaxed);
        match self.work_bytes_of(false)? {
            0 => Ok(()),
            bytes => self.work[0].reserve(bytes, self.device, self.gpu.as_deref()),
        }
    }

    pub fn free_work(&self) {
        self.reserves_work.store(false, Relaxed);
        self.work.iter().for_each(|area| area.free());
    }

    pub fn plan(&self, in_place: bool, inverse: bool) -> Result<&Plan> {
        self.plans[usize::from(in_place)][usize::from(inverse)].get_or_try_init(|| {
            let problem = self.problem(in_place);
            let problem =
                Problem { transform: problem.transform.directed(inverse)?, ..problem.clone() };
            let plan = Plan::on(problem, self.device, self.gpu.clone())?;
            let needs_more = in_place && plan.work_bytes() > self.work_bytes_of(false)?;
            if needs_more && self.is_meant_in_place() && self.reserves_work.load(Relaxed) {
                let _entered = self.gpu.as_ref().map(|gpu| gpu.enter()).transpose()?;
                self.work[1].reserve(plan.work_bytes(), self.device, self.gpu.as_deref())?;
            }
            plan.log_creation();
            Ok(plan.working_in(&self.work[usize::from(needs_more)]))
        })
    }

    /// Any other layout takes a copy of the whole batch to run in place.
    fn is_meant_in_place(&self) -> bool {
        self.problem(true).lines_coincide()
    }

    /// They are the same in both directions.
    fn work_bytes_of(&self, in_place: bool) -> Result<usize> {
        let measure = || match &self.gpu {
            _ if in_place && !self.is_meant_in_place() => Ok(0),
            Some(gpu) => self.programs[usize::from(in_place)]
                .get_or_try_init(|| gpu::program(self.problem(in_place), gpu.limits()))
                .map(|program| program.work_bytes()),
            None => self.measure_on_cpu(in_place),
        };
        self.work_bytes[usize::from(in_place)].get_or_try_init(measure).copied()
    }

    /// That takes a plan, and programs ask about the same few shapes over and over.
    fn measure_on_cpu(&self, in_place: bool) -> Result<usize> {
        static SIZES: Lazy<Mutex<LruCache<Problem, usize>>> =
            Lazy::new(|| Mutex::new(LruCache::new(REMEMBERED_WORK_SIZES)));
        let problem = self.problem(in_place);
        if let Some(&bytes) = SIZES.lock().get(problem) {
            return Ok(bytes);
        }
        let bytes = self.plan(in_place, problem.transform.is_inverse())?.work_bytes();
        SIZES.lock().put(problem.clone(), bytes);
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::device::{self, Limits};
    use crate::fft::tests::packed;
    use crate::fft::{Precision, Transform};

    #[test]
    fn a_work_size_that_has_been_measured_takes_no_plan() {
        let request = packed(Transform::ComplexForward, Precision::Single, &[8191], 1);
        let measure = || {
            let variants = Variants::on(&request, device::emulated(Limits::AMD).0, None).unwrap();
            let plans = variants.plans.as_flattened().iter().filter_map(OnceCell::get).count();
            (variants.work_bytes(), plans)
        };
        let (bytes, plans) = measure();
        assert!(bytes > 0 && plans > 0);
        assert_eq!(measure(), (bytes, 0));
    }
}
