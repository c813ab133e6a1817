//! hipRAND's C API. Public items and their doc comments become `hiprand/hiprand.h`.

#![allow(non_camel_case_types)]

mod generate;
mod generator;
mod status;
mod tables;
mod types;
mod version;
