//! A device function of a program's bitcode, loaded for the host to call.

use std::ffi::c_void;
use std::num::NonZeroUsize;
use std::slice;
use std::sync::{Arc, LazyLock};

use libloading::Library;
use lru::LruCache;
use parking_lot::Mutex;

use super::link::{Form, link};
use crate::device::Bitcode;
use crate::device::emulator::open_object;
use crate::error::{Error, Result};

/// Programs give the same callback to plan after plan, and linking it runs the compiler.
const REMEMBERED_LIBRARIES: NonZeroUsize = NonZeroUsize::new(16).unwrap();

#[derive(Clone)]
pub struct HostFunction {
    address: usize,
    _library: Arc<Library>,
}

impl HostFunction {
    /// `code` may also be a finished module.
    ///
    /// # Safety
    /// The code's initialisers may be run.
    pub unsafe fn load(code: &Bitcode, symbol: &str) -> Result<Self> {
        // SAFETY: the caller's contract. The address is returned untyped.
        unsafe {
            let library = open(code)?;
            let address = library.get::<*mut c_void>(symbol).map(|it| it.addr()).ok();
            // The loader also looks in the libraries that this one needs, such as the C library.
            let is_own = |&address: &usize| is_defined_by(&library, address);
            let missing = || Error::Link(format!("undefined symbol: {symbol}"));
            Ok(Self { address: address.filter(is_own).ok_or_else(missing)?, _library: library })
        }
    }

    pub fn address(&self) -> *mut c_void {
        self.address as *mut c_void
    }
}

/// # Safety
/// As for `HostFunction::load`.
unsafe fn open(code: &Bitcode) -> Result<Arc<Library>> {
    static LIBRARIES: LazyLock<Mutex<LruCache<blake3::Hash, Arc<Library>>>> =
        LazyLock::new(|| Mutex::new(LruCache::new(REMEMBERED_LIBRARIES)));
    if let Some(library) = LIBRARIES.lock().get(&code.digest()) {
        return Ok(library.clone());
    }
    let linked = (Form::of(code)? == Form::Relocatable).then(|| link(slice::from_ref(code)));
    // SAFETY: the caller's contract.
    let library = unsafe { open_object(linked.transpose()?.as_deref().unwrap_or(code.bytes())) };
    let library = Arc::new(library.map_err(|error| Error::Link(format!("{error:?}")))?);
    LIBRARIES.lock().put(code.digest(), library.clone());
    Ok(library)
}

fn is_defined_by(library: &Library, address: usize) -> bool {
    let start_of_file = |address: *const c_void| {
        // SAFETY: zeros are a valid `Dl_info`, and `dladdr` takes any address.
        unsafe {
            let mut info: libc::Dl_info = std::mem::zeroed();
            libc::dladdr(address, &mut info);
            info.dli_fbase
        }
    };
    // SAFETY: the address is not used but to ask where it is.
    let table = unsafe { library.get::<*const c_void>(anyroc_rewriter::module::TABLE) };
    table.is_ok_and(|table| start_of_file(*table) == start_of_file(address as *const c_void))
}
