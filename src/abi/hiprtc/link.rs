//! The linker, which makes one module of several programs' bitcode.

use std::ffi::{CStr, OsStr, c_char, c_uint, c_void};
use std::mem::MaybeUninit;
use std::os::unix::ffi::OsStrExt;
use std::{fs, slice};

use parking_lot::Mutex;

use super::give;
use super::status::{boundary, hiprtcResult};
use crate::abi::boundary::{decode, non_null, out_param};
use crate::abi::linker_types::{hipJitInputType, hipJitOption};
use crate::device::{Bitcode, platform};
use crate::error::{Error, Refusal, Result};
use crate::registry::Registry;

pub struct ihiprtcLinkState;
pub type hiprtcLinkState = *mut ihiprtcLinkState;

#[derive(Default)]
struct Link {
    parts: Vec<Bitcode>,
    /// Each that has been handed out, since the program may still hold its address.
    modules: Vec<Vec<u8>>,
    /// The address of the program's buffer for the log, and its size.
    log: (usize, usize),
}

static LINKS: Registry<Mutex<Link>> = Registry::new("link");

/// AMD's hiprtc takes a bad link for a bad input.
fn with(
    call: &str,
    link: hiprtcLinkState,
    act: impl FnOnce(&mut Link) -> Result<()>,
) -> hiprtcResult {
    boundary(call, || act(&mut LINKS.get(link).map_err(as_input)?.lock()))
}

fn as_input(error: Error) -> Error {
    Error::Argument(error.to_string())
}

/// Begins a link. The buffer for the error log, if the options name one, must outlast it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hiprtcLinkCreate(
    option_count: c_uint,
    options: *mut hipJitOption,
    values: *mut *mut c_void,
    link: *mut hiprtcLinkState,
) -> hiprtcResult {
    use hipJitOption::{hipJitOptionErrorLogBuffer, hipJitOptionErrorLogBufferSizeBytes};
    boundary("hiprtcLinkCreate", || {
        let link = out_param(link, "link")?;
        if option_count > 0 {
            non_null(options, "options").and(non_null(values, "values"))?;
        }
        let value_of = |wanted: hipJitOption| {
            let wanted = wanted as i32;
            let is_it = |&index: &usize| *options.cast::<i32>().add(index) == wanted;
            (0..option_count as usize).find(is_it).map_or(0, |index| *values.add(index) as usize)
        };
        let bytes = value_of(hipJitOptionErrorLogBufferSizeBytes) as c_uint as usize;
        let log = (value_of(hipJitOptionErrorLogBuffer), bytes);
        link.write(LINKS.add(Link { log, ..Link::default() }.into()).pointer());
        Ok(())
    })
}

/// Copies what `hiprtcGetBitcode` gave. The name and the options are ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hiprtcLinkAddData(
    link: hiprtcLinkState,
    input_type: MaybeUninit<hipJitInputType>,
    image: *mut c_void,
    image_bytes: usize,
    _name: *const c_char,
    _option_count: c_uint,
    _options: *mut hipJitOption,
    _values: *mut *mut c_void,
) -> hiprtcResult {
    with("hiprtcLinkAddData", link, |link| {
        decode(input_type).and(non_null(image, "image"))?;
        if !(1..=isize::MAX as usize).contains(&image_bytes) {
            return Err(Error::Argument(format!("no code has {image_bytes} bytes")));
        }
        link.parts.push(Bitcode::copy_of(slice::from_raw_parts(image.cast(), image_bytes))?);
        Ok(())
    })
}

/// The same from a file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hiprtcLinkAddFile(
    link: hiprtcLinkState,
    input_type: MaybeUninit<hipJitInputType>,
    path: *const c_char,
    _option_count: c_uint,
    _options: *mut hipJitOption,
    _values: *mut *mut c_void,
) -> hiprtcResult {
    with("hiprtcLinkAddFile", link, |link| {
        decode(input_type).and(non_null(path, "path"))?;
        let path = OsStr::from_bytes(CStr::from_ptr(path).to_bytes());
        let code = fs::read(path).map_err(|it| Refusal::File.because(format!("{path:?}: {it}")))?;
        link.parts.push(Bitcode::copy_of(&code)?);
        Ok(())
    })
}

/// Links for this thread's device. The module, for `hipModuleLoadData`, lasts as long as the link.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyroc_hiprtcLinkComplete(
    link: hiprtcLinkState,
    module: *mut *mut c_void,
    bytes: *mut usize,
) -> hiprtcResult {
    with("hiprtcLinkComplete", link, |link| {
        non_null(module, "module").and(non_null(bytes, "bytes"))?;
        let linked = match link.parts.is_empty() {
            true => Err(Error::Link("nothing was added".into())),
            false => platform()?.link(&link.parts),
        };
        if let (Err(error), (start @ 1.., room @ 1..)) = (&linked, link.log) {
            let (log, text) = (start as *mut u8, error.to_string());
            let len = text.len().min(room - 1);
            log.copy_from(text.as_ptr(), len);
            log.add(len).write(0);
        }
        let mut code = linked?;
        give(module, code.as_mut_ptr().cast()).and(give(bytes, code.len()))?;
        link.modules.push(code);
        Ok(())
    })
}

/// Frees a link, and its module with it.
#[unsafe(no_mangle)]
pub extern "C" fn anyroc_hiprtcLinkDestroy(link: hiprtcLinkState) -> hiprtcResult {
    boundary("hiprtcLinkDestroy", || LINKS.remove(link).map(drop).map_err(as_input))
}
