//! One shape whose direction and placement are learnt only when it runs, as hipFFT's are.

use std::num::NonZeroUsize;
use std::sync::Arc;

use lru::LruCache;
use once_cell::sync::{Lazy, OnceCell};
use parking_lot::Mutex;

use super::gpu;
use super::plan::Plan;
use super::problem::Problem;
use super::request::Request;
use crate::device::{Device, Gpu, Limits, Memory, Table, reserve};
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
    work_bytes: usize,
}

impl Variants {
    /// The request's placement is ignored, and so is the direction of a complex one.
    pub fn new(request: &Request, device: &'static dyn Device) -> Result<Self> {
        let placed = |in_place| Request { in_place, ..request.clone() }.check();
        let problems = [placed(false)?, placed(true)?];
        let gpu = device.gpu()?;
        let mut variants = Self { device, gpu, problems, plans: Default::default(), work_bytes: 0 };
        variants.work_bytes = variants.measure(false)?;
        // Any other layout was not meant to run in place, where it takes a copy of the whole batch.
        if variants.problem(true).lines_coincide() {
            variants.work_bytes = variants.work_bytes.max(variants.measure(true)?);
        }
        Ok(variants)
    }

    pub fn problem(&self, in_place: bool) -> &Problem {
        &self.problems[usize::from(in_place)]
    }

    /// Enough for each variant that the layout suits.
    pub fn work_bytes(&self) -> usize {
        self.work_bytes
    }

    /// `work_bytes` of memory on the plans' device, or none if they need none.
    pub fn reserve_work(&self) -> Result<Option<Arc<dyn Table>>> {
        let bytes = self.work_bytes;
        (bytes > 0).then(|| reserve(self.device, Memory::Device, bytes)).transpose()
    }

    pub fn plan(&self, in_place: bool, inverse: bool) -> Result<&Plan> {
        self.plans[usize::from(in_place)][usize::from(inverse)].get_or_try_init(|| {
            let problem = self.problem(in_place);
            let transform = problem.transform.directed(inverse)?;
            Plan::on(Problem { transform, ..problem.clone() }, self.device, self.gpu.clone())
                .inspect(Plan::log_creation)
        })
    }

    /// The work bytes of one placement, which are the same in both directions. Nothing is compiled.
    fn measure(&self, in_place: bool) -> Result<usize> {
        static SIZES: Lazy<Mutex<LruCache<(Limits, Problem), usize>>> =
            Lazy::new(|| Mutex::new(LruCache::new(REMEMBERED_WORK_SIZES)));
        let problem = self.problem(in_place);
        let Some(gpu) = &self.gpu else {
            return Ok(self.plan(in_place, problem.transform.is_inverse())?.work_bytes());
        };
        let key = (*gpu.limits(), problem.clone());
        if let Some(&bytes) = SIZES.lock().get(&key) {
            return Ok(bytes);
        }
        let bytes = gpu::work_bytes(problem, gpu.limits())?;
        SIZES.lock().put(key, bytes);
        Ok(bytes)
    }
}
