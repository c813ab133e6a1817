//! hiprtc, for machines without ROCm. `hip/hiprtc.h` is generated from here.
//!
//! The names have a prefix for the same reason as the runtime's.
//!
//! # Safety
//! Every pointer is null or valid for what the call describes, and an enum is initialised.
#![allow(non_camel_case_types, non_snake_case)]
#![allow(unsafe_op_in_unsafe_fn, reason = "entry points only pass on the contract above")]

mod link;
mod status;

use std::ffi::{CStr, c_char, c_int};
use std::iter::zip;

use parking_lot::Mutex;

use self::status::{boundary, hiprtcResult};
use super::boundary::{non_null, out_param};
use crate::error::{Error, Result};
use crate::heap;
use crate::registry::Registry;
use crate::runtime::Program;

pub struct _hiprtcProgram;
pub type hiprtcProgram = *mut _hiprtcProgram;

static PROGRAMS: Registry<Mutex<Program>> = Registry::new("program");

fn with(
    call: &str,
    program: hiprtcProgram,
    act: impl FnOnce(&mut Program) -> Result<()>,
) -> hiprtcResult {
    boundary(call, || act(&mut PROGRAMS.get(program)?.lock()))
}

unsafe fn text(string: *const c_char, name: &str) -> Result<String> {
    non_null(string, name)?;
    heap::text(&[&CStr::from_ptr(string).to_string_lossy()])
}

unsafe fn texts(strings: *const *const c_char, count: c_int, name: &str) -> Result<Vec<String>> {
    let count =
        usize::try_from(count).map_err(|_| Error::Argument(format!("{count} is no count")))?;
    (0..count)
        .map(|index| non_null(strings, name).and_then(|()| text(*strings.add(index), name)))
        .collect()
}

unsafe fn give<T>(out: *mut T, value: T) -> Result<()> {
    out_param(out, "the pointer for the result").map(|out| _ = out.write(value))
}

unsafe fn copy(bytes: &[u8], to: *mut c_char) -> Result<()> {
    non_null(to, "the buffer").map(|()| to.copy_from(bytes.as_ptr().cast(), bytes.len()))
}

/// As in AMD's hiprtc, an empty log has no bytes at all.
fn terminated_log(program: &Program) -> Vec<u8> {
    program.log().bytes().chain((!program.log().is_empty()).then_some(0)).collect()
}

/// Gives 9.0, as every hiprtc does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hiprtcVersion(
    major: *mut c_int,
    minor: *mut c_int,
) -> hiprtcResult {
    boundary("hiprtcVersion", || give(major, 9).and(give(minor, 0)))
}

/// Copies a program's source, and the headers that it may include by `header_names`. `name` is for
/// messages, and may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hiprtcCreateProgram(
    program: *mut hiprtcProgram,
    source: *const c_char,
    name: *const c_char,
    header_count: c_int,
    headers: *const *const c_char,
    header_names: *const *const c_char,
) -> hiprtcResult {
    boundary("hiprtcCreateProgram", || {
        let program = out_param(program, "program").map_err(|_| Error::Handle("program"))?;
        let names = texts(header_names, header_count, "a header's name")?;
        let headers = zip(names, texts(headers, header_count, "a header")?).collect();
        let name = text(name, "name").unwrap_or_else(|_| "program.hip".into());
        program.write(
            PROGRAMS.add(Program::new(name, text(source, "source")?, headers).into()).pointer(),
        );
        Ok(())
    })
}

/// Frees a program, and its lowered names with it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hiprtcDestroyProgram(program: *mut hiprtcProgram) -> hiprtcResult {
    boundary("hiprtcDestroyProgram", || {
        non_null(program, "program")?;
        PROGRAMS.remove(*program).map(drop)
    })
}

/// Asks for a kernel, such as `scale<float>`, or a variable, such as `&table`, before compiling.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hiprtcAddNameExpression(
    program: hiprtcProgram,
    expression: *const c_char,
) -> hiprtcResult {
    with("hiprtcAddNameExpression", program, |it| {
        it.add_expression(text(expression, "expression")?)
    })
}

/// Compiles for this thread's device, whichever GPU the options name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hiprtcCompileProgram(
    program: hiprtcProgram,
    option_count: c_int,
    options: *const *const c_char,
) -> hiprtcResult {
    with("hiprtcCompileProgram", program, |it| {
        it.compile(&texts(options, option_count, "an option")?)
    })
}

/// Gives the name by which the module knows an expression that was added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hiprtcGetLoweredName(
    program: hiprtcProgram,
    expression: *const c_char,
    name: *mut *const c_char,
) -> hiprtcResult {
    with("hiprtcGetLoweredName", program, |it| {
        give(name, it.lowered(&text(expression, "expression")?)?.as_ptr())
    })
}

/// Gives the size of the compiler's messages with a terminating zero, or 0 if there are none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hiprtcGetProgramLogSize(
    program: hiprtcProgram,
    bytes: *mut usize,
) -> hiprtcResult {
    with("hiprtcGetProgramLogSize", program, |it| give(bytes, terminated_log(it).len()))
}

/// Copies the compiler's messages.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hiprtcGetProgramLog(
    program: hiprtcProgram,
    log: *mut c_char,
) -> hiprtcResult {
    with("hiprtcGetProgramLog", program, |it| copy(&terminated_log(it), log))
}

/// Gives the size of the code.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hiprtcGetCodeSize(
    program: hiprtcProgram,
    bytes: *mut usize,
) -> hiprtcResult {
    with("hiprtcGetCodeSize", program, |it| give(bytes, it.code()?.len()))
}

/// Copies the code, for `hipModuleLoadData`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hiprtcGetCode(
    program: hiprtcProgram,
    code: *mut c_char,
) -> hiprtcResult {
    with("hiprtcGetCode", program, |it| copy(it.code()?, code))
}

/// Gives the size of the bitcode of a program that was compiled with `-fgpu-rdc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hiprtcGetBitcodeSize(
    program: hiprtcProgram,
    bytes: *mut usize,
) -> hiprtcResult {
    with("hiprtcGetBitcodeSize", program, |it| give(bytes, it.bitcode()?.len()))
}

/// Copies the bitcode, for `hiprtcLinkAddData` or as an FFT's callback. It is LTO-IR on NVIDIA, and a
/// relocatable object on the CPU.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hiprtcGetBitcode(
    program: hiprtcProgram,
    bitcode: *mut c_char,
) -> hiprtcResult {
    with("hiprtcGetBitcode", program, |it| copy(it.bitcode()?, bitcode))
}
