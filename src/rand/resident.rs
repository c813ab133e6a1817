//! A discrete distribution in device memory, where programs' own kernels read it.

use super::DiscreteTable;
use super::generator::check_lambda;
use crate::device::{Device, Memory, Stream};
use crate::error::{Error, Result};
use crate::heap;

/// rocRAND computes a table's first value as an `int`.
const MAX_LAMBDA: f64 = i32::MAX as f64;

/// One allocation: a `rocrand_discrete_distribution_st`, then the arrays that it points to.
pub struct ResidentTable {
    device: &'static dyn Device,
    address: *mut u8,
}

// SAFETY: device memory may be freed from any thread, and the host never reads it.
unsafe impl Send for ResidentTable {}

impl ResidentTable {
    pub fn poisson(device: &'static dyn Device, lambda: f64) -> Result<Self> {
        check_lambda(lambda)?;
        if lambda > MAX_LAMBDA {
            return Err(Error::Argument(format!("lambda is {lambda}, above {MAX_LAMBDA}")));
        }
        Self::upload(device, &DiscreteTable::poisson(lambda)?)
    }

    pub fn weighted(device: &'static dyn Device, weights: &[f64], offset: u32) -> Result<Self> {
        let total: f64 = weights.iter().sum();
        if !(total > 0.0 && total.is_finite()) || weights.iter().any(|&weight| weight < 0.0) {
            let reason = "probabilities must not be negative, and need a positive, finite sum";
            return Err(Error::Argument(reason.into()));
        }
        if u32::try_from(offset as usize + weights.len() - 1).is_err() {
            return Err(Error::Argument(format!("from offset {offset}, values exceed 32 bits")));
        }
        Self::upload(device, &DiscreteTable::new(weights, offset)?)
    }

    pub fn address(&self) -> *mut u8 {
        self.address
    }

    fn upload(device: &'static dyn Device, table: &DiscreteTable) -> Result<Self> {
        const HEADER_BYTES: usize = 32;
        let len = table.alias.len();
        let [probability, cdf, alias] = [0, 1, 2].map(|array| HEADER_BYTES + array * 8 * len);
        let resident = Self { device, address: device.allocate(Memory::Device, alias + 4 * len)? };
        let pointers = [alias, probability, cdf].map(|start| resident.address.addr() + start);
        let image = heap::concat(&[
            bytemuck::cast_slice::<_, u8>(&[len as u32, table.offset]),
            bytemuck::cast_slice(&pointers),
            bytemuck::cast_slice(&table.probability),
            bytemuck::cast_slice(&table.cdf),
            bytemuck::cast_slice(&table.alias),
        ])?;
        // SAFETY: the allocation is as long as the image, which outlives the copy.
        unsafe {
            device.copy(resident.address, image.as_ptr(), image.len(), Stream::NULL)?;
            device.synchronize_stream(Stream::NULL)?;
        }
        Ok(resident)
    }
}

impl Drop for ResidentTable {
    fn drop(&mut self) {
        // SAFETY: the allocation is ours, and freeing waits for kernels that read it.
        if let Err(error) = unsafe { self.device.free(Memory::Device, self.address) } {
            log::warn!("a discrete distribution was not freed: {error}");
        }
    }
}
