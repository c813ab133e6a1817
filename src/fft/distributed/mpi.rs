//! MPI, through the adapter that `make install MPI=1` compiles from `packaging/mpi.c`.
//!
//! Each MPI has its own ABI. The adapter hides that, so this library is the same for all of them.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::ptr::null_mut;

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use once_cell::sync::OnceCell;

use crate::device::{Kind, Library, file_of};
use crate::error::{Error, Result};
use crate::guest;
use crate::settings::{self, MpiBuffers};

const ADAPTER: &str = "libanyroc-mpi.so";
/// MPI counts in `int`.
const MAX_PARCEL_BYTES: usize = 1 << 30;

/// Null for success.
type Reason = *const c_char;
type Handle = *mut c_void;

/// `Calls` in `packaging/mpi.c`.
#[repr(C)]
struct Calls {
    duplicate: unsafe extern "C" fn(Handle, *mut Handle, *mut c_int, *mut c_int) -> Reason,
    release: unsafe extern "C" fn(Handle),
    least: unsafe extern "C" fn(Handle, *mut c_int) -> Reason,
    gather: unsafe extern "C" fn(Handle, *mut u8, *const c_int, *const c_int) -> Reason,
    trade: unsafe extern "C" fn(Handle, *const Parcel, c_int, c_int) -> Reason,
}

/// `Parcel` in `packaging/mpi.c`.
#[repr(C)]
struct Parcel {
    data: *mut u8,
    bytes: c_int,
    peer: c_int,
}

/// Bytes to send to a rank, or room for those that it sends.
#[derive(Clone, Copy, Debug)]
pub struct Payload {
    pub peer: usize,
    pub data: *mut u8,
    pub bytes: usize,
}

impl Payload {
    fn parcels(&self) -> impl Iterator<Item = Parcel> {
        (0..self.bytes).step_by(MAX_PARCEL_BYTES).map(|offset| Parcel {
            data: self.data.wrapping_add(offset),
            bytes: (self.bytes - offset).min(MAX_PARCEL_BYTES) as c_int,
            peer: self.peer as c_int,
        })
    }
}

struct Adapter {
    /// A search in it includes the MPI that it is linked to.
    library: Library,
    calls: &'static Calls,
}

fn adapter() -> Result<&'static Adapter> {
    static LOADED: OnceCell<Adapter> = OnceCell::new();
    LOADED.get_or_try_init(|| {
        let path = file_of(adapter as *const c_void)?.with_file_name(ADAPTER);
        if !path.exists() {
            return Err(Error::Mpi("this build has no MPI: `make install MPI=1` adds it".into()));
        }
        let library = Library::open(&path).map_err(|error| Error::Mpi(error.to_string()))?;
        check_abi(&library, &Library::program())?;
        let calls = library.symbol("anyroc_mpi_calls").ok_or(Error::Failure("no MPI adapter"))?;
        // SAFETY: the adapter is ours, and stays loaded. That is the type of its one symbol.
        Ok(Adapter { library, calls: unsafe { &*calls.cast() } })
    })
}

fn is_open_mpi(mpi: &Library) -> bool {
    mpi.symbol("ompi_mpi_comm_world").is_some()
}

/// The program's MPI answers the adapter's calls. Open MPI's handles are pointers, and those of
/// MPICH and its kin are integers.
fn check_abi(adapter: &Library, program: &Library) -> Result<()> {
    if program.symbol("MPI_Comm_dup").is_none() || is_open_mpi(program) == is_open_mpi(adapter) {
        return Ok(());
    }
    Err(Error::Mpi(format!("{ADAPTER} is for another MPI: build it with the program's MPICC")))
}

/// Whether MPI may be handed the memory of this kind of device.
pub fn reaches(kind: Kind) -> Result<bool> {
    Ok(match (settings::mpi_buffers()?, kind) {
        (MpiBuffers::Device, _) | (MpiBuffers::Auto, Kind::Cpu) => true,
        (MpiBuffers::Pinned, _) | (MpiBuffers::Auto, Kind::Emulated) => false,
        (MpiBuffers::Auto, gpu) => is_aware_of(&adapter()?.library, gpu),
    })
}

fn is_aware_of(mpi: &Library, gpu: Kind) -> bool {
    // Open MPI and MPICH give their queries one type, and for NVIDIA one name.
    let queries: &[&str] = match gpu {
        Kind::Nvidia => &["MPIX_Query_cuda_support"],
        _ => &["MPIX_Query_rocm_support", "MPIX_Query_hip_support"],
    };
    // SAFETY: that is their type.
    let query = |name| unsafe { mpi.function::<extern "C" fn() -> c_int>(name) };
    // Before release 5, Open MPI answers how it was built, even where that support is turned off.
    (!is_open_mpi(mpi) || open_mpi_release(mpi) >= Some(5))
        && queries.iter().filter_map(|name| query(name)).any(|query| query() == 1)
}

fn open_mpi_release(mpi: &Library) -> Option<u32> {
    type Version = unsafe extern "C" fn(*mut u8, *mut c_int) -> c_int;
    /// Open MPI's `MPI_MAX_LIBRARY_VERSION_STRING` is 256, and MPICH's is this.
    const ROOM: usize = 8192;
    let mut text = vec![0; ROOM];
    // SAFETY: the standard gives it this type.
    unsafe { mpi.function::<Version>("MPI_Get_library_version")?(text.as_mut_ptr(), &mut 0) };
    String::from_utf8_lossy(&text).strip_prefix("Open MPI v")?.split('.').next()?.parse().ok()
}

/// Our own copy of a caller's communicator. Every method is collective.
#[derive(Debug)]
pub struct Communicator {
    handle: Handle,
    pub rank: usize,
    pub size: usize,
}

// SAFETY: which threads may call MPI is for the program to arrange, with `MPI_Init_thread`.
unsafe impl Send for Communicator {}
// SAFETY: as above.
unsafe impl Sync for Communicator {}

impl Communicator {
    /// # Safety
    /// `given` points to an `MPI_Comm`.
    pub unsafe fn new(given: *mut c_void) -> Result<Self> {
        let (mut handle, mut rank, mut size) = (null_mut(), 0, 0);
        // SAFETY: the caller's contract.
        call(|calls| unsafe { (calls.duplicate)(given, &mut handle, &mut rank, &mut size) })?;
        Ok(Self { handle, rank: rank as usize, size: size as usize })
    }

    pub fn duplicate(&self) -> Result<Self> {
        // SAFETY: the adapter's handles point to an `MPI_Comm`.
        unsafe { Self::new(self.handle) }
    }

    /// Fails on every rank if it has on any, so that none is left waiting for another.
    pub fn agree<T>(&self, outcome: Result<T>) -> Result<T> {
        let first_failed =
            self.least(if outcome.is_err() { self.rank } else { self.size } as c_int)?;
        match (outcome, first_failed as usize) {
            (Ok(_), rank) if rank < self.size => Err(Error::Mpi(format!("rank {rank} has failed"))),
            (outcome, _) => outcome,
        }
    }

    /// Of all ranks' values.
    pub fn least(&self, mut value: c_int) -> Result<c_int> {
        // SAFETY: the handle is live.
        call(|calls| unsafe { (calls.least)(self.handle, &mut value) }).map(|()| value)
    }

    /// Every rank's list.
    pub fn gather<T: Pod>(&self, ours: &[T]) -> Result<Vec<Vec<T>>> {
        let counts = self.concatenate(&[ours.len()], &vec![1; self.size])?;
        let mut all = self.concatenate(ours, &counts)?.into_iter();
        Ok(counts.into_iter().map(|count| all.by_ref().take(count).collect()).collect())
    }

    fn concatenate<T: Pod>(&self, ours: &[T], counts: &[usize]) -> Result<Vec<T>> {
        let total: usize = counts.iter().sum();
        if c_int::try_from(total * size_of::<T>()).is_err() {
            return Err(Error::Argument(format!("{total} bricks are too many to gather")));
        }
        let sizes: Vec<_> = counts.iter().map(|count| (count * size_of::<T>()) as c_int).collect();
        let advance = |end: &mut c_int, size| Some(std::mem::replace(end, *end + size));
        let starts: Vec<_> = sizes.iter().copied().scan(0, advance).collect();

        let mut all = vec![T::zeroed(); total];
        let bytes: &mut [u8] = cast_slice_mut(&mut all);
        bytes[starts[self.rank] as usize..][..size_of_val(ours)].copy_from_slice(cast_slice(ours));
        let (bytes, sizes, starts) = (bytes.as_mut_ptr(), sizes.as_ptr(), starts.as_ptr());
        // SAFETY: both lists have an entry for each rank, and describe `all`.
        call(|calls| unsafe { (calls.gather)(self.handle, bytes, sizes, starts) })?;
        Ok(all)
    }

    /// Between any two ranks, sends meet receives in the order given. Only those ranks need call it.
    ///
    /// # Safety
    /// The payloads are memory that MPI reaches, and that nothing else uses meanwhile.
    pub unsafe fn trade(&self, receives: &[Payload], sends: &[Payload]) -> Result<()> {
        let mut parcels: Vec<_> = receives.iter().flat_map(Payload::parcels).collect();
        let incoming = parcels.len() as c_int;
        parcels.extend(sends.iter().flat_map(Payload::parcels));
        let count @ 1.. = parcels.len() as c_int else { return Ok(()) };
        // SAFETY: the caller's contract.
        call(|calls| unsafe { (calls.trade)(self.handle, parcels.as_ptr(), incoming, count) })
    }
}

impl Drop for Communicator {
    fn drop(&mut self) {
        if let Ok(adapter) = adapter() {
            // SAFETY: the handle is live, and is not used again.
            guest::outside(|| unsafe { (adapter.calls.release)(self.handle) });
        }
    }
}

fn call(action: impl FnOnce(&Calls) -> Reason) -> Result<()> {
    let calls = adapter()?.calls;
    let reason = guest::outside(|| action(calls));
    if reason.is_null() {
        return Ok(());
    }
    // SAFETY: the adapter's reasons are C strings, which last until this thread's next call.
    Err(Error::Mpi(unsafe { CStr::from_ptr(reason) }.to_string_lossy().into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_payload_too_long_for_an_int_travels_whole_in_parcels() {
        let payload = Payload { peer: 3, data: null_mut(), bytes: (5 << 30) + 7 };
        let mut end = 0;
        for Parcel { data, bytes, peer } in payload.parcels() {
            assert_eq!((data.addr(), peer), (end, 3));
            end += usize::try_from(bytes).unwrap();
        }
        assert_eq!(end, payload.bytes);
    }

    /// An MPI whose query for CUDA says yes.
    fn mock(version: &str, is_open_mpi: bool) -> Library {
        let world = if is_open_mpi { "int ompi_mpi_comm_world;" } else { "" };
        let code = format!(
            r#"{world} int MPI_Comm_dup; int MPIX_Query_cuda_support() {{ return 1; }}
            void MPI_Get_library_version(char* text) {{ __builtin_strcpy(text, "{version}"); }}"#
        );
        let folder = tempfile::tempdir().unwrap();
        Library::open(&crate::device::compile_mock(folder.path(), "libmpi.so", &code)).unwrap()
    }

    #[test]
    fn only_a_query_that_is_answered_at_run_time_is_believed() {
        for (version, is_open_mpi, is_believed) in [
            ("Open MPI v4.1.6, package: Open MPI", true, false),
            ("A vendor's build of it", true, false),
            ("Open MPI v5.0.3, package: Open MPI", true, true),
            ("MPICH Version: 4.2.0", false, true),
        ] {
            let mpi = mock(version, is_open_mpi);
            assert_eq!(is_aware_of(&mpi, Kind::Nvidia), is_believed, "{version}");
            assert!(!is_aware_of(&mpi, Kind::Amd), "{version}");
        }
    }

    #[test]
    fn an_adapter_for_another_mpi_is_refused() {
        let (open_mpi, mpich) = (mock("", true), mock("", false));
        assert!(check_abi(&open_mpi, &mpich).is_err() && check_abi(&mpich, &open_mpi).is_err());
        assert!(check_abi(&open_mpi, &open_mpi).is_ok() && check_abi(&mpich, &mpich).is_ok());
        // A program that has loaded its MPI privately leaves the adapter to its own.
        assert!(check_abi(&open_mpi, &Library::program()).is_ok());
    }
}
