//! Threads of our own.
//!
//! glibc gives a thread 64 MiB of address space at its first `malloc` or `free`, and allocates a
//! loaded library's thread-local variables with `malloc`. The standard library's threads and their
//! parking use both, so lasting ones are made from POSIX threads and a futex.

use std::ffi::{CString, c_int, c_void};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::{null, null_mut};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::SeqCst;
use std::thread::{Builder, Scope};
use std::{io, slice};

use super::cores::Cores;

/// These report a thread's own faults. If blocked, they would skip the program's handlers.
const FAULTS: [c_int; 6] =
    [libc::SIGSEGV, libc::SIGBUS, libc::SIGFPE, libc::SIGILL, libc::SIGTRAP, libc::SIGSYS];

/// Starts a thread that takes no signals and may use all of the job's cores. It inherits the
/// floating-point mode, which is the default one during any call. Nobody joins it.
pub fn spawn<F>(name: &str, stack_bytes: usize, body: F) -> io::Result<()>
where
    F: FnOnce() + Send + 'static,
{
    extern "C" fn start<F: FnOnce()>(task: *mut c_void) -> *mut c_void {
        // SAFETY: `spawn` hands over a box of this type. It is freed only once the body is done.
        let task = unsafe { Box::from_raw(task.cast::<(CString, F)>()) };
        // SAFETY: the name is a C string.
        unsafe { libc::prctl(libc::PR_SET_NAME, task.0.as_ptr()) };
        _ = catch_unwind(AssertUnwindSafe(task.1));
        null_mut()
    }
    let task = Box::into_raw(Box::new((CString::new(name)?, body)));
    let (cores, mut attributes) = (Cores::of_job(), MaybeUninit::uninit());
    let attributes = attributes.as_mut_ptr();
    // SAFETY: the attributes are initialised first, and the task has one owner either way.
    unsafe {
        libc::pthread_attr_init(attributes);
        libc::pthread_attr_setdetachstate(attributes, libc::PTHREAD_CREATE_DETACHED);
        libc::pthread_attr_setstacksize(attributes, stack_for(stack_bytes));
        libc::pthread_attr_setaffinity_np(attributes, size_of::<Cores>(), cores.as_ptr());
        let error =
            without_signals(|| libc::pthread_create(&mut 0, attributes, start::<F>, task.cast()));
        libc::pthread_attr_destroy(attributes);
        if error != 0 {
            drop(Box::from_raw(task));
            return Err(io::Error::from_raw_os_error(error));
        }
    }
    Ok(())
}

/// The same for a thread that borrows, allocates and soon ends.
pub fn spawn_scoped<'scope>(
    scope: &'scope Scope<'scope, '_>,
    stack_bytes: usize,
    body: impl FnOnce() + Send + 'scope,
) -> io::Result<()> {
    let (cores, builder) = (Cores::of_job(), Builder::new().stack_size(stack_for(stack_bytes)));
    let task = move || {
        cores.bind();
        body();
    };
    without_signals(|| builder.spawn_scoped(scope, task)).map(drop)
}

/// The size of stack that leaves `bytes` for frames. The C library takes thread-local variables out
/// of it, and all `__shared__` variables of the program's kernels are those.
pub fn stack_for(mut bytes: usize) -> usize {
    unsafe extern "C" fn add(object: *mut libc::dl_phdr_info, _: usize, sum: *mut c_void) -> c_int {
        // SAFETY: the loader describes a loaded object, and `sum` is `bytes`.
        unsafe {
            let segments = slice::from_raw_parts((*object).dlpi_phdr, (*object).dlpi_phnum.into());
            let variables = segments.iter().find(|segment| segment.p_type == libc::PT_TLS);
            *sum.cast::<usize>() += variables.map_or(0, |it| (it.p_memsz + it.p_align) as usize);
        }
        0
    }
    // SAFETY: `add` expects this pointer.
    unsafe { libc::dl_iterate_phdr(Some(add), (&raw mut bytes).cast()) };
    bytes
}

/// Gives the program's threads back what its `__shared__` variables take from a stack of the default
/// size. A few thread-local variables are any program's, and change nothing.
pub fn repay_default_stacks() {
    const USUAL_BYTES: usize = 64 << 10;
    unsafe extern "C" {
        fn pthread_getattr_default_np(attributes: *mut libc::pthread_attr_t) -> c_int;
        fn pthread_setattr_default_np(attributes: *const libc::pthread_attr_t) -> c_int;
    }
    let (taken, mut bytes, mut attributes) = (stack_for(0), 0, MaybeUninit::uninit());
    let attributes = attributes.as_mut_ptr();
    // SAFETY: the attributes are initialised first.
    unsafe {
        if taken > USUAL_BYTES && pthread_getattr_default_np(attributes) == 0 {
            libc::pthread_attr_getstacksize(attributes, &mut bytes);
            libc::pthread_attr_setstacksize(attributes, bytes + taken);
            pthread_setattr_default_np(attributes);
            libc::pthread_attr_destroy(attributes);
        }
    }
}

/// Threads that `body` starts take no signals, which the program may block or wait for on its own.
pub fn without_signals<T>(body: impl FnOnce() -> T) -> T {
    struct Restore(libc::sigset_t);
    impl Drop for Restore {
        fn drop(&mut self) {
            // SAFETY: this is the mask that the thread had.
            unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &self.0, null_mut()) };
        }
    }
    let (mut blocked, mut before) = (MaybeUninit::uninit(), MaybeUninit::zeroed());
    // SAFETY: each set is written before it is read.
    let _restore = unsafe {
        libc::sigfillset(blocked.as_mut_ptr());
        FAULTS.iter().for_each(|&fault| _ = libc::sigdelset(blocked.as_mut_ptr(), fault));
        libc::pthread_sigmask(libc::SIG_BLOCK, blocked.as_ptr(), before.as_mut_ptr());
        Restore(before.assume_init())
    };
    body()
}

/// Wakes one sleeping thread. Ringing costs one load while it is awake.
#[derive(Default)]
pub struct Bell(AtomicU32);

impl Bell {
    const QUIET: u32 = 0;
    const AWAITED: u32 = 1;

    pub fn ring(&self) {
        if self.0.load(SeqCst) == Self::AWAITED {
            self.0.store(Self::QUIET, SeqCst);
            self.futex(libc::FUTEX_WAKE, 1);
        }
    }

    /// No ring is missed if what `is_ready` reads is stored before it, in sequential order. This may
    /// also return for no reason.
    pub fn sleep_unless(&self, is_ready: impl FnOnce() -> bool) {
        self.0.store(Self::AWAITED, SeqCst);
        if !is_ready() {
            self.futex(libc::FUTEX_WAIT, Self::AWAITED);
        }
        self.0.store(Self::QUIET, SeqCst);
    }

    fn futex(&self, operation: c_int, value: u32) {
        let (operation, no_timeout) = (operation | libc::FUTEX_PRIVATE_FLAG, null::<c_void>());
        // SAFETY: the word outlives the call.
        unsafe { libc::syscall(libc::SYS_futex, self.0.as_ptr(), operation, value, no_timeout) };
    }
}
