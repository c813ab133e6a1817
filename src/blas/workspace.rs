//! The device memory that a handle lends out. Rotations need none, but libraries that are built on
//! rocBLAS borrow their work memory from it.

use std::ops::Range;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::device::{self, Memory, Table, reserve};
use crate::error::{Error, Result};

/// Every part of a loan is a multiple of this.
const GRANULE: usize = 64;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Owner {
    /// We allocate, and grow on demand.
    #[default]
    Library,
    /// We allocate, at a size that the program fixed.
    Sized,
    Program,
}

struct Block {
    address: usize,
    /// `None` if it is the program's.
    _memory: Option<Arc<dyn Table>>,
    /// In rising order.
    lent: Mutex<Vec<Range<usize>>>,
}

impl Block {
    fn allocate(bytes: usize) -> Result<Arc<Self>> {
        let memory = reserve(device::current()?, Memory::Device, bytes)?;
        Ok(Self::at(memory.address(), Some(memory)))
    }

    fn at(address: *const u8, memory: Option<Arc<dyn Table>>) -> Arc<Self> {
        Arc::new(Self { address: address as usize, _memory: memory, lent: Mutex::default() })
    }

    fn used_bytes(&self) -> usize {
        self.lent.lock().last().map_or(0, |range| range.end)
    }
}

#[derive(Default)]
pub struct Workspace {
    owner: Owner,
    bytes: usize,
    /// The library's own is not allocated until something is borrowed.
    block: Option<Arc<Block>>,
}

impl Workspace {
    pub fn growing_from(bytes: usize) -> Self {
        Self { bytes, ..Self::default() }
    }

    pub fn sized(bytes: usize) -> Result<Self> {
        let bytes = Self::room_for(&[bytes])?;
        Ok(Self { owner: Owner::Sized, bytes, block: Some(Block::allocate(bytes)?) })
    }

    pub fn borrowed(address: *mut u8, bytes: usize) -> Self {
        Self { owner: Owner::Program, bytes, block: Some(Block::at(address, None)) }
    }

    /// What a loan of parts with these sizes takes.
    pub fn room_for(sizes: &[usize]) -> Result<usize> {
        let add =
            |sum: usize, size: &usize| sum.checked_add(size.checked_next_multiple_of(GRANULE)?);
        let total = sizes.iter().try_fold(0, add).filter(|&total| isize::try_from(total).is_ok());
        total.ok_or(Error::OutOfMemory(usize::MAX))
    }

    pub fn owner(&self) -> Owner {
        self.owner
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn is_lent(&self) -> bool {
        self.block.as_ref().is_some_and(|block| block.used_bytes() > 0)
    }

    pub fn lend(&mut self, sizes: &[usize]) -> Result<Loan> {
        let total = Self::room_for(sizes)?;
        let block = match &self.block {
            Some(block) if total <= self.bytes - block.used_bytes() => block.clone(),
            _ if self.owner != Owner::Library => return Err(Error::OutOfMemory(total)),
            // Earlier loans keep the old block alive.
            old => {
                let bytes = self.bytes.max(total + old.as_ref().map_or(0, |old| old.used_bytes()));
                let block = Block::allocate(bytes)?;
                (self.bytes, self.block) = (bytes, Some(block.clone()));
                block
            }
        };
        let start = block.used_bytes();
        block.lent.lock().push(start..start + total);
        let place = |next: &mut usize, &size: &usize| {
            let address = std::mem::replace(next, *next + size.next_multiple_of(GRANULE));
            Some(if size == 0 { 0 } else { address })
        };
        let parts = sizes.iter().scan(block.address + start, place).collect();
        Ok(Loan { block, range: start..start + total, parts })
    }
}

/// Parts of a workspace, which return to it on drop.
pub struct Loan {
    block: Arc<Block>,
    range: Range<usize>,
    parts: Vec<usize>,
}

impl Loan {
    /// The address of each part, which is 0 for an empty one.
    pub fn parts(&self) -> &[usize] {
        &self.parts
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        self.block.lent.lock().retain(|range| *range != self.range);
    }
}
