//! Modules for the host: shared objects with a table of their kernels, from hiprtc or `--genco`.
//!
//! A launch knows such a kernel only by its name, so it stays a plain function, and the table says
//! how to call it. `hip/detail/cpu/exports.h` describes the entries.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;
use std::{fs, io};

use crate::passes::DEVICE_MACRO;
use crate::tokens::Tokens;
use crate::{Result, common_passes};

/// The number is that of the entries' layout, since programs keep compiled code.
pub const TABLE: &str = "anyroc_exports_1";

/// The section in which objects that are yet to be linked have their entries.
const PARTS: &str = "anyroc_parts_1";

/// Besides [`crate::MACROS`], for the preprocessor. A module has only the device's pass.
pub const PRELUDE: [&str; 4] =
    ["-DANYROC_RTC", DEVICE_MACRO, "-include", "hip/detail/cpu/module.h"];

/// For the preprocessor and the compiler alike.
pub const FLAGS: [&str; 2] = ["-fPIC", "-fno-semantic-interposition"];

/// The loader would let modules share a template's static variables, `__shared__` ones included.
const HIDE_LOCAL_STATICS: &str = "{ local: _ZZ*; _ZGVZ*; };";

/// The flags that link a module. They name a file that is written in the folder.
pub fn link_flags(folder: &Path) -> io::Result<Vec<OsString>> {
    let script = folder.join("hidden.map");
    fs::write(&script, HIDE_LOCAL_STATICS)?;
    let flags =
        "-shared -Wl,-Bsymbolic,--no-undefined,--as-needed -Xlinker --version-script -Xlinker";
    Ok(flags.split(' ').map(OsString::from).chain([script.into()]).collect())
}

/// What follows the source, so that name expressions are preprocessed with it.
pub fn declare(expressions: &[String]) -> String {
    let declare = |(index, text)| format!("constexpr auto {} = ({text});\n", constant(index));
    let declarations: String = expressions.iter().enumerate().map(declare).collect();
    format!("\n#line 1 \"name expressions\"\n{declarations}")
}

fn constant(index: usize) -> String {
    format!("anyroc_expression_{index}")
}

/// The table holds the expressions that were [`declare`]d, and every kernel that a name alone tells
/// from all others. Each is known by its own text.
pub fn rewrite(text: &[u8], expressions: &[String]) -> Result<Vec<u8>> {
    with_table(text, expressions, |entries| {
        format!("extern \"C\" const anyroc::Export {TABLE}[] = {{\n{entries}{{}}}};")
    })
}

/// The same for one of several objects that a link will join, with [`table_of_parts`].
pub fn rewrite_part(text: &[u8], expressions: &[String]) -> Result<Vec<u8>> {
    // A stated alignment keeps the compiler from choosing a larger one, which would leave gaps.
    let placed = format!("[[gnu::used, gnu::aligned(8), gnu::section(\"{PARTS}\")]]");
    with_table(text, expressions, |entries| match entries {
        "" => String::new(),
        _ => format!("{placed} static anyroc::Export anyroc_part[] = {{\n{entries}}};"),
    })
}

/// The flags that name the parts' entries as one table, and end it. They name a file that is written
/// in the folder.
pub fn table_of_parts(folder: &Path) -> io::Result<[OsString; 2]> {
    let script = folder.join("table.ld");
    let table = format!("{PARTS} : ALIGN(8) {{ {TABLE} = .; KEEP(*({PARTS})) QUAD(0) }}");
    fs::write(&script, format!("SECTIONS {{ {table} }} INSERT AFTER .data;"))?;
    Ok(["-T".into(), script.into()])
}

fn with_table(
    text: &[u8],
    expressions: &[String],
    table: impl FnOnce(&str) -> String,
) -> Result<Vec<u8>> {
    let tokens = Tokens::of(text)?;
    let (edits, kernels) = common_passes(&tokens)?;
    let mut counts = BTreeMap::new();
    for name in kernels.iter().filter_map(|kernel| kernel.plain_name(&tokens)) {
        *counts.entry(name).or_insert(0) += 1;
    }
    let asked = expressions.iter().enumerate().map(|(index, text)| (text, constant(index)));
    let found =
        counts.iter().filter(|(_, count)| **count == 1).map(|(name, _)| (name, name.clone()));
    let entry = |(name, value): (&String, String)| {
        format!("anyroc::describe<{value}>(R\"name({name})name\", {value}),\n")
    };
    let entries: String = asked.chain(found).map(entry).collect();
    edits.apply(format!("\n# 1 \"table of kernels\"\n{}\n", table(&entries)).as_bytes())
}
