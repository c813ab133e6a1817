//! Naming the crate puts its C functions in the archive.

use core_math_sys as _;
