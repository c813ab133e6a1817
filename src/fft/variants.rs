//! One shape whose direction and placement are learnt only when it runs, as hipFFT's are.

use std::num::NonZeroUsize;
use std::sync::Arc;

use lru::LruCache;
use once_cell::sync::{Lazy, OnceCell};
use parking_lot::Mutex;

use super::gpu;
use super::plan::Plan;
use super::problem::{Problem, Transform};
use super::request::Request;
use crate::device::{Device, Gpu, Limits, Table};
use crate::error::{Error, Result};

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
        Ok(match (self.work_bytes, &self.gpu) {
            (0, _) => None,
            (bytes, Some(gpu)) => Some(gpu.reserve(bytes)?),
            (bytes, None) => Some(Arc::new(HostMemory::new(bytes)?)),
        })
    }

    pub fn plan(&self, in_place: bool, inverse: bool) -> Result<&Plan> {
        self.plans[usize::from(in_place)][usize::from(inverse)].get_or_try_init(|| {
            let problem = self.problem(in_place);
            let transform = match problem.transform {
                real if real.is_real() && real.is_inverse() == inverse => real,
                real if real.is_real() => {
                    return Err(Error::Direction(format!("a {real:?} plan has one direction")));
                }
                _ if inverse => Transform::ComplexInverse,
                _ => Transform::ComplexForward,
            };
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

/// Not the HIP runtime's memory, which a reset frees and a capture forbids to allocate.
struct HostMemory {
    address: usize,
    _room: Vec<u8>,
}

impl HostMemory {
    fn new(bytes: usize) -> Result<Self> {
        let mut room = Vec::new();
        room.try_reserve_exact(bytes).map_err(|_| Error::OutOfMemory(bytes))?;
        Ok(Self { address: room.as_mut_ptr() as usize, _room: room })
    }
}

impl Table for HostMemory {
    fn address(&self) -> *const u8 {
        self.address as *const u8
    }
}
