//! Running one instruction at a time. Of our processors, only x86-64 lets a process do so to itself.

use std::ffi::{c_int, c_void};
use std::sync::LazyLock;

use super::races::Kind;

pub const IS_POSSIBLE: bool = cfg!(target_arch = "x86_64");

/// Indices into `mcontext_t`, which starts with an array of registers.
const INSTRUCTION: usize = 16;
const FLAGS: usize = 17;
const FAULT_CODE: usize = 19;
const TRAP_FLAG: usize = 1 << 8;
const FAULT_OF_WRITE: usize = 1 << 1;

/// Where a thread's area for restartable sequences lies, from the thread's handle.
static RSEQ_OFFSET: LazyLock<Option<isize>> = LazyLock::new(|| {
    // SAFETY: the symbol is such an offset.
    unsafe {
        libc::dlsym(libc::RTLD_DEFAULT, c"__rseq_offset".as_ptr()).cast::<isize>().as_ref().copied()
    }
});

type Handler = unsafe extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void);

pub struct Fault {
    pub address: usize,
    pub code: usize,
    pub kind: Kind,
}

/// Does beforehand what takes the loader's lock. A copy of the process would wait for that in vain,
/// if another thread was opening a library when it was made.
pub fn prepare() {
    LazyLock::force(&RSEQ_OFFSET);
}

/// # Safety
/// The process is ours alone, and the stack lasts as long as it does.
pub unsafe fn begin(on_fault: Handler, on_trap: Handler, stack: &mut [u8]) -> bool {
    let stack =
        libc::stack_t { ss_sp: stack.as_mut_ptr().cast(), ss_flags: 0, ss_size: stack.len() };
    // SAFETY: the caller's contract.
    unsafe {
        leave_restartable_sequences();
        let install = |signal, handler: Handler| {
            let mut action: libc::sigaction = std::mem::zeroed();
            action.sa_sigaction = handler as usize;
            action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
            libc::sigaction(signal, &action, std::ptr::null_mut()) == 0
        };
        libc::sigaltstack(&stack, std::ptr::null_mut()) == 0
            && install(libc::SIGSEGV, on_fault)
            && install(libc::SIGTRAP, on_trap)
    }
}

/// From glibc 2.35 on, Linux writes beside a thread's variables at each signal, and kills a process
/// in which it cannot.
unsafe fn leave_restartable_sequences() {
    const AREA_BYTES: usize = 32;
    const UNREGISTER: c_int = 1;
    const SIGNATURE: u32 = 0x5305_3053;
    // SAFETY: a thread's handle is its address.
    unsafe {
        if let Some(offset) = *RSEQ_OFFSET {
            let area = (libc::pthread_self() as usize).wrapping_add_signed(offset);
            libc::syscall(libc::SYS_rseq, area, AREA_BYTES, UNREGISTER, SIGNATURE);
        }
    }
}

/// Asks for a trap once the instruction that faulted has run.
///
/// # Safety
/// The arguments are those of a handler of SIGSEGV.
pub unsafe fn step_over(fault: *mut libc::siginfo_t, context: *mut c_void) -> Fault {
    // SAFETY: the caller's contract.
    unsafe {
        *register(context, FLAGS) |= TRAP_FLAG;
        let code = *register(context, INSTRUCTION);
        let kind = match *register(context, FAULT_CODE) & FAULT_OF_WRITE {
            0 => Kind::Read,
            _ if is_atomic(std::ptr::with_exposed_provenance(code)) => Kind::Atomic,
            _ => Kind::Write,
        };
        Fault { address: (*fault).si_addr().addr(), code, kind }
    }
}

/// # Safety
/// The context is a handler's.
pub unsafe fn run_on(context: *mut c_void) {
    // SAFETY: the caller's contract.
    unsafe { *register(context, FLAGS) &= !TRAP_FLAG };
}

unsafe fn register(context: *mut c_void, index: usize) -> *mut usize {
    // SAFETY: the contract of the callers.
    unsafe {
        (&raw mut (*context.cast::<libc::ucontext_t>()).uc_mcontext).cast::<usize>().add(index)
    }
}

/// Whether it has the prefix `lock`, or is an `xchg`.
unsafe fn is_atomic(instruction: *const u8) -> bool {
    // SAFETY: the search stops within the instruction.
    let mut bytes = (0..).map(|index| unsafe { *instruction.add(index) });
    let is_other_prefix = |byte: &u8| matches!(byte, 0x2e | 0x3e | 0x40..=0x4f | 0x64..=0x67);
    matches!(bytes.find(|byte| !is_other_prefix(byte)), Some(0xf0 | 0x86 | 0x87))
}
