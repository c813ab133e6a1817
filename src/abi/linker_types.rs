//! What a link or the load of a module may be told. `hip/linker_types.h` is generated from here.
#![allow(non_camel_case_types, clippy::enum_variant_names, reason = "these are the names in C")]
#![allow(dead_code, reason = "C constructs the enums")]

use super::boundary::c_enum;

/// Only the error log and its size have an effect, and only on hiprtc's linker.
#[repr(C)]
pub enum hipJitOption {
    hipJitOptionMaxRegisters,
    hipJitOptionThreadsPerBlock,
    hipJitOptionWallTime,
    hipJitOptionInfoLogBuffer,
    hipJitOptionInfoLogBufferSizeBytes,
    hipJitOptionErrorLogBuffer,
    hipJitOptionErrorLogBufferSizeBytes,
    hipJitOptionOptimizationLevel,
    hipJitOptionTargetFromContext,
    hipJitOptionTarget,
    hipJitOptionFallbackStrategy,
    hipJitOptionGenerateDebugInfo,
    hipJitOptionLogVerbose,
    hipJitOptionGenerateLineInfo,
    hipJitOptionCacheMode,
    hipJitOptionSm3xOpt,
    hipJitOptionFastCompile,
    hipJitOptionGlobalSymbolNames,
    hipJitOptionGlobalSymbolAddresses,
    hipJitOptionGlobalSymbolCount,
    hipJitOptionLto,
    hipJitOptionFtz,
    hipJitOptionPrecDiv,
    hipJitOptionPrecSqrt,
    hipJitOptionFma,
    hipJitOptionPositionIndependentCode,
    hipJitOptionMinCTAPerSM,
    hipJitOptionMaxThreadsPerBlock,
    hipJitOptionOverrideDirectiveValues,
    hipJitOptionNumOptions,
    hipJitOptionIRtoISAOptExt = 10000,
    hipJitOptionIRtoISAOptCountExt,
}

/// The code's own bytes tell what it is, whichever of these it is said to be.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum hipJitInputType {
    hipJitInputCubin,
    hipJitInputPtx,
    hipJitInputFatBinary,
    hipJitInputObject,
    hipJitInputLibrary,
    hipJitInputNvvm,
    hipJitNumLegacyInputTypes,
    hipJitNumInputTypes = 10,
    hipJitInputLLVMBitcode = 100,
    hipJitInputLLVMBundledBitcode,
    hipJitInputLLVMArchivesOfBundledBitcode,
    hipJitInputSpirv,
}

c_enum!(hipJitInputType:
    hipJitInputCubin, hipJitInputPtx, hipJitInputFatBinary, hipJitInputObject,
    hipJitInputLibrary, hipJitInputNvvm, hipJitInputLLVMBitcode,
    hipJitInputLLVMBundledBitcode, hipJitInputLLVMArchivesOfBundledBitcode,
    hipJitInputSpirv);
