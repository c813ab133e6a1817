//! Switches from one stack to another.
//!
//! Coroutine libraries go back through a scheduler, and leave calls and returns unpaired, so that
//! each switch is mispredicted twice. This jumps straight from fiber to fiber.

use std::arch::asm;
use std::ffi::c_void;

use super::stack::Stack;

/// Where a fiber goes on from.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Context {
    stack: usize,
    code: usize,
}

impl Context {
    pub fn starting(stack: &Stack, entry: unsafe extern "C" fn(*const c_void) -> !) -> Self {
        // A call pushes a return address. This one is never written, so backtraces end at a zero.
        let pushed = if cfg!(target_arch = "x86_64") { size_of::<usize>() } else { 0 };
        Self { stack: stack.top() - pushed, code: entry as usize }
    }
}

/// Saves the caller in `from`, then goes on from `to`. A context that is starting gets `argument`.
///
/// # Safety
/// `to` is `from`, is starting on an unused stack, or was saved on this thread and not used since.
#[inline(always)]
pub unsafe fn switch(from: *mut Context, to: *const Context, argument: *const c_void) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the caller's contract. Every register is either pushed or declared lost.
    unsafe {
        asm!(
            "push rbx",
            "push rbp",
            "lea rax, [rip + 2f]",
            "mov [rsi], rsp",
            "mov [rsi + 8], rax",
            "mov rsp, [rdx]",
            "jmp [rdx + 8]",
            "2:",
            "pop rbp",
            "pop rbx",
            in("rdi") argument, in("rsi") from, in("rdx") to,
            out("r12") _, out("r13") _, out("r14") _, out("r15") _,
            clobber_abi("C"),
        );
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: as above.
    unsafe {
        asm!(
            "stp x19, x29, [sp, #-16]!",
            "mov x16, sp",
            "adr x17, 2f",
            "stp x16, x17, [x1]",
            "ldp x16, x17, [x2]",
            "mov sp, x16",
            "mov x30, xzr",
            "br x17",
            "2:",
            "hint 36",
            "ldp x19, x29, [sp], #16",
            in("x0") argument, in("x1") from, in("x2") to,
            out("x20") _, out("x21") _, out("x22") _, out("x23") _, out("x24") _,
            out("x25") _, out("x26") _, out("x27") _, out("x28") _,
            clobber_abi("C"),
        );
    }
}
