//! A copy of the process that leaves no trace in it.
//!
//! It runs no handlers of `fork` and sends no SIGCHLD. Neither the program's `wait` nor a debugger
//! sees it. It has no files, and cannot write to memory that others share.

use std::ffi::c_int;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::ptr::{null_mut, without_provenance_mut};
use std::time::Duration;

use super::super::arrays;
use crate::guest;

/// The copy may wait for a lock that another thread held when it was made.
const LONGEST_WAIT: Duration = Duration::from_secs(10);
/// Enough for the list of most processes' mappings, so that the copy need not allocate.
const MAPS_BYTES: usize = 128 << 10;
/// The copy's exit status if it could not safely start.
const NOT_ISOLATED: c_int = 101;

/// Returns when the copy has run `body`, crashed, or computed for `time`. It may write to `results`.
pub fn run(time: Duration, results: Range<usize>, body: impl FnOnce()) -> io::Result<()> {
    let mut maps = Vec::with_capacity(MAPS_BYTES);
    // SAFETY: with no new stack and nothing shared, this is a `fork`.
    let clone = || unsafe { libc::syscall(libc::SYS_clone, libc::CLONE_UNTRACED, 0, 0, 0, 0) };
    let child = guest::without_signals(|| match arrays::while_unchanged(clone) {
        // SAFETY: this is the copy, which never returns.
        0 => unsafe {
            isolate(time);
            if protect_shared_mappings(&results, &mut maps).is_err() {
                libc::_exit(NOT_ISOLATED);
            }
            body();
            libc::_exit(0)
        },
        -1 => Err(io::Error::last_os_error()),
        child => Ok(child as libc::pid_t),
    })?;
    let mut status = 0;
    // SAFETY: the call only writes the status.
    while unsafe { libc::waitpid(child, &mut status, libc::__WCLONE) } < 0
        && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted
    {}
    if libc::WIFEXITED(status) && libc::WEXITSTATUS(status) == NOT_ISOLATED {
        return Err(io::Error::other("the process's shared mappings could not be protected"));
    }
    if libc::WIFSIGNALED(status) && libc::WTERMSIG(status) == libc::SIGALRM {
        return Err(io::Error::other("the copy of the process was stuck"));
    }
    Ok(())
}

/// Makes all but `results` read-only. The copy lists them itself, since in the original other threads
/// may map and unmap memory up to the moment of the copy.
///
/// # Safety
/// Only the copy may call it.
unsafe fn protect_shared_mappings(results: &Range<usize>, maps: &mut Vec<u8>) -> io::Result<()> {
    File::open("/proc/self/maps")?.read_to_end(maps)?;
    let shared = maps.split(|&byte| byte == b'\n').filter_map(writable_and_shared);
    for mapping in shared.filter(|mapping| !mapping.contains(&results.start)) {
        let start = without_provenance_mut(mapping.start);
        // SAFETY: the caller's contract.
        if unsafe { libc::mprotect(start, mapping.len(), libc::PROT_READ) } != 0 {
            return Err(io::Error::last_os_error());
        }
    }
    Ok(())
}

/// The addresses in a line of `/proc/self/maps`, if it is such a mapping.
fn writable_and_shared(line: &[u8]) -> Option<Range<usize>> {
    let mut fields = line.split(|&byte| byte == b' ');
    let (start, end) = str::from_utf8(fields.next()?).ok()?.split_once('-')?;
    let [start, end] = [start, end].map(|bound| usize::from_str_radix(bound, 16).ok());
    matches!(fields.next()?, [_, b'w', _, b's']).then_some(start?..end?)
}

/// # Safety
/// Only the copy may call it.
unsafe fn isolate(time: Duration) {
    use libc::{SIGABRT, SIGALRM, SIGBUS, SIGFPE, SIGILL, SIGPROF, SIGSEGV, SIGSYS, SIGTRAP};
    // SAFETY: the caller's contract.
    unsafe {
        // No core is dumped, and none of the program's handlers runs.
        libc::prctl(libc::PR_SET_DUMPABLE, 0);
        let mut fatal = std::mem::zeroed();
        for signal in [SIGABRT, SIGALRM, SIGBUS, SIGFPE, SIGILL, SIGPROF, SIGSEGV, SIGSYS, SIGTRAP]
        {
            libc::signal(signal, libc::SIG_DFL);
            libc::sigaddset(&mut fatal, signal);
        }
        libc::pthread_sigmask(libc::SIG_UNBLOCK, &fatal, null_mut());
        set_timer(libc::ITIMER_PROF, time);
        set_timer(libc::ITIMER_REAL, LONGEST_WAIT);

        // Linux has the first call from 5.9 on. A kernel prints only to the other two.
        libc::syscall(libc::SYS_close_range, 0, c_int::MAX, 0);
        libc::close(libc::STDOUT_FILENO);
        libc::close(libc::STDERR_FILENO);
    }
}

fn set_timer(clock: c_int, time: Duration) {
    let it_value =
        libc::timeval { tv_sec: time.as_secs() as _, tv_usec: time.subsec_micros() as _ };
    let timer = libc::itimerval { it_interval: libc::timeval { tv_sec: 0, tv_usec: 0 }, it_value };
    // SAFETY: the call only reads the timer.
    unsafe { libc::syscall(libc::SYS_setitimer, clock, &timer, 0) };
}
