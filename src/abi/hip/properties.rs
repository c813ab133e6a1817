//! The two layouts of `hipDeviceProp_t`. What we do not know or offer, such as textures, is zero.

use std::ffi::{c_char, c_int, c_uint};

use crate::runtime::Properties;

/// Bit-fields, which Rust cannot spell: `prologue.h` declares them.
#[repr(C)]
pub struct hipDeviceArch_t {
    bits: c_uint,
}

#[repr(C)]
pub struct hipUUID_t {
    pub bytes: [c_char; 16],
}

pub type hipUUID = hipUUID_t;

/// The layout since HIP 6.0.
#[repr(C)]
pub struct hipDeviceProp_tR0600 {
    pub name: [c_char; 256],
    pub uuid: hipUUID,
    pub luid: [c_char; 8],
    pub luidDeviceNodeMask: c_uint,
    pub totalGlobalMem: usize,
    pub sharedMemPerBlock: usize,
    pub regsPerBlock: c_int,
    pub warpSize: c_int,
    pub memPitch: usize,
    pub maxThreadsPerBlock: c_int,
    pub maxThreadsDim: [c_int; 3],
    pub maxGridSize: [c_int; 3],
    pub clockRate: c_int,
    pub totalConstMem: usize,
    pub major: c_int,
    pub minor: c_int,
    pub textureAlignment: usize,
    pub texturePitchAlignment: usize,
    pub deviceOverlap: c_int,
    pub multiProcessorCount: c_int,
    pub kernelExecTimeoutEnabled: c_int,
    pub integrated: c_int,
    pub canMapHostMemory: c_int,
    pub computeMode: c_int,
    pub maxTexture1D: c_int,
    pub maxTexture1DMipmap: c_int,
    pub maxTexture1DLinear: c_int,
    pub maxTexture2D: [c_int; 2],
    pub maxTexture2DMipmap: [c_int; 2],
    pub maxTexture2DLinear: [c_int; 3],
    pub maxTexture2DGather: [c_int; 2],
    pub maxTexture3D: [c_int; 3],
    pub maxTexture3DAlt: [c_int; 3],
    pub maxTextureCubemap: c_int,
    pub maxTexture1DLayered: [c_int; 2],
    pub maxTexture2DLayered: [c_int; 3],
    pub maxTextureCubemapLayered: [c_int; 2],
    pub maxSurface1D: c_int,
    pub maxSurface2D: [c_int; 2],
    pub maxSurface3D: [c_int; 3],
    pub maxSurface1DLayered: [c_int; 2],
    pub maxSurface2DLayered: [c_int; 3],
    pub maxSurfaceCubemap: c_int,
    pub maxSurfaceCubemapLayered: [c_int; 2],
    pub surfaceAlignment: usize,
    pub concurrentKernels: c_int,
    pub ECCEnabled: c_int,
    pub pciBusID: c_int,
    pub pciDeviceID: c_int,
    pub pciDomainID: c_int,
    pub tccDriver: c_int,
    pub asyncEngineCount: c_int,
    pub unifiedAddressing: c_int,
    pub memoryClockRate: c_int,
    pub memoryBusWidth: c_int,
    pub l2CacheSize: c_int,
    pub persistingL2CacheMaxSize: c_int,
    pub maxThreadsPerMultiProcessor: c_int,
    pub streamPrioritiesSupported: c_int,
    pub globalL1CacheSupported: c_int,
    pub localL1CacheSupported: c_int,
    pub sharedMemPerMultiprocessor: usize,
    pub regsPerMultiprocessor: c_int,
    pub managedMemory: c_int,
    pub isMultiGpuBoard: c_int,
    pub multiGpuBoardGroupID: c_int,
    pub hostNativeAtomicSupported: c_int,
    pub singleToDoublePrecisionPerfRatio: c_int,
    pub pageableMemoryAccess: c_int,
    pub concurrentManagedAccess: c_int,
    pub computePreemptionSupported: c_int,
    pub canUseHostPointerForRegisteredMem: c_int,
    pub cooperativeLaunch: c_int,
    pub cooperativeMultiDeviceLaunch: c_int,
    pub sharedMemPerBlockOptin: usize,
    pub pageableMemoryAccessUsesHostPageTables: c_int,
    pub directManagedMemAccessFromHost: c_int,
    pub maxBlocksPerMultiProcessor: c_int,
    pub accessPolicyMaxWindowSize: c_int,
    pub reservedSharedMemPerBlock: usize,
    pub hostRegisterSupported: c_int,
    pub sparseHipArraySupported: c_int,
    pub hostRegisterReadOnlySupported: c_int,
    pub timelineSemaphoreInteropSupported: c_int,
    pub memoryPoolsSupported: c_int,
    pub gpuDirectRDMASupported: c_int,
    pub gpuDirectRDMAFlushWritesOptions: c_uint,
    pub gpuDirectRDMAWritesOrdering: c_int,
    pub memoryPoolSupportedHandleTypes: c_uint,
    pub deferredMappingHipArraySupported: c_int,
    pub ipcEventSupported: c_int,
    pub clusterLaunch: c_int,
    pub unifiedFunctionPointers: c_int,
    pub reserved: [c_int; 63],
    pub hipReserved: [c_int; 32],
    pub gcnArchName: [c_char; 256],
    pub maxSharedMemoryPerMultiProcessor: usize,
    pub clockInstructionRate: c_int,
    pub arch: hipDeviceArch_t,
    pub hdpMemFlushCntl: *mut c_uint,
    pub hdpRegFlushCntl: *mut c_uint,
    pub cooperativeMultiDeviceUnmatchedFunc: c_int,
    pub cooperativeMultiDeviceUnmatchedGridDim: c_int,
    pub cooperativeMultiDeviceUnmatchedBlockDim: c_int,
    pub cooperativeMultiDeviceUnmatchedSharedMem: c_int,
    pub isLargeBar: c_int,
    pub asicRevision: c_int,
}

/// The layout before HIP 6.0.
#[repr(C)]
pub struct hipDeviceProp_tR0000 {
    pub name: [c_char; 256],
    pub totalGlobalMem: usize,
    pub sharedMemPerBlock: usize,
    pub regsPerBlock: c_int,
    pub warpSize: c_int,
    pub maxThreadsPerBlock: c_int,
    pub maxThreadsDim: [c_int; 3],
    pub maxGridSize: [c_int; 3],
    pub clockRate: c_int,
    pub memoryClockRate: c_int,
    pub memoryBusWidth: c_int,
    pub totalConstMem: usize,
    pub major: c_int,
    pub minor: c_int,
    pub multiProcessorCount: c_int,
    pub l2CacheSize: c_int,
    pub maxThreadsPerMultiProcessor: c_int,
    pub computeMode: c_int,
    pub clockInstructionRate: c_int,
    pub arch: hipDeviceArch_t,
    pub concurrentKernels: c_int,
    pub pciDomainID: c_int,
    pub pciBusID: c_int,
    pub pciDeviceID: c_int,
    pub maxSharedMemoryPerMultiProcessor: usize,
    pub isMultiGpuBoard: c_int,
    pub canMapHostMemory: c_int,
    pub gcnArch: c_int,
    pub gcnArchName: [c_char; 256],
    pub integrated: c_int,
    pub cooperativeLaunch: c_int,
    pub cooperativeMultiDeviceLaunch: c_int,
    pub maxTexture1DLinear: c_int,
    pub maxTexture1D: c_int,
    pub maxTexture2D: [c_int; 2],
    pub maxTexture3D: [c_int; 3],
    pub hdpMemFlushCntl: *mut c_uint,
    pub hdpRegFlushCntl: *mut c_uint,
    pub memPitch: usize,
    pub textureAlignment: usize,
    pub texturePitchAlignment: usize,
    pub kernelExecTimeoutEnabled: c_int,
    pub ECCEnabled: c_int,
    pub tccDriver: c_int,
    pub cooperativeMultiDeviceUnmatchedFunc: c_int,
    pub cooperativeMultiDeviceUnmatchedGridDim: c_int,
    pub cooperativeMultiDeviceUnmatchedBlockDim: c_int,
    pub cooperativeMultiDeviceUnmatchedSharedMem: c_int,
    pub isLargeBar: c_int,
    pub asicRevision: c_int,
    pub managedMemory: c_int,
    pub directManagedMemAccessFromHost: c_int,
    pub concurrentManagedAccess: c_int,
    pub pageableMemoryAccess: c_int,
    pub pageableMemoryAccessUsesHostPageTables: c_int,
}

/// Every feature but surfaces (bit 14) and dynamic parallelism (bit 16).
const FEATURES: hipDeviceArch_t = hipDeviceArch_t { bits: 0xbfff };

/// Fills the fields that both layouts have, and then those given.
macro_rules! lay_out {
    ($device:ident as $layout:ident { $($field:ident: $value:expr,)* }) => {{
        // SAFETY: every field is made of integers or raw pointers.
        let zero: $layout = unsafe { std::mem::zeroed() };
        let facts = &$device.facts;
        $layout {
            name: text_field(&$device.name),
            gcnArchName: text_field($device.architecture),
            major: facts.major,
            minor: facts.minor,
            arch: FEATURES,
            clockRate: facts.clock_khz,
            clockInstructionRate: facts.clock_khz,
            multiProcessorCount: facts.processors,
            warpSize: facts.warp_lanes,
            maxThreadsPerBlock: Properties::BLOCK_THREADS,
            maxThreadsDim: Properties::BLOCK_SHAPE,
            maxGridSize: Properties::GRID_SHAPE,
            maxThreadsPerMultiProcessor: facts.processor_threads,
            regsPerBlock: facts.block_registers,
            sharedMemPerBlock: facts.block_shared_bytes as usize,
            maxSharedMemoryPerMultiProcessor: facts.processor_shared_bytes as usize,
            totalGlobalMem: $device.memory_bytes,
            totalConstMem: facts.constant_bytes as usize,
            l2CacheSize: facts.l2_bytes,
            memoryClockRate: facts.memory_clock_khz,
            memoryBusWidth: facts.memory_bus_bits,
            memPitch: c_int::MAX as usize,
            textureAlignment: Properties::ALIGNMENT,
            texturePitchAlignment: Properties::ALIGNMENT,
            ECCEnabled: facts.ecc,
            integrated: facts.integrated,
            canMapHostMemory: 1,
            managedMemory: facts.managed_memory,
            concurrentManagedAccess: facts.concurrent_managed_access,
            directManagedMemAccessFromHost: facts.direct_managed_access,
            pageableMemoryAccess: facts.pageable_access,
            pageableMemoryAccessUsesHostPageTables: facts.shares_page_tables,
            concurrentKernels: facts.concurrent_kernels,
            kernelExecTimeoutEnabled: facts.kernel_timeout,
            computeMode: facts.compute_mode,
            pciDomainID: facts.pci_domain,
            pciBusID: facts.pci_bus,
            pciDeviceID: facts.pci_device,
            isMultiGpuBoard: facts.multi_gpu_board,
            $($field: $value,)*
            ..zero
        }
    }};
}

impl From<&Properties> for hipDeviceProp_tR0600 {
    fn from(device: &Properties) -> Self {
        let facts = &device.facts;
        lay_out!(device as hipDeviceProp_tR0600 {
            uuid: device.into(),
            singleToDoublePrecisionPerfRatio: facts.single_to_double_speed,
            maxBlocksPerMultiProcessor: facts.processor_blocks,
            regsPerMultiprocessor: facts.processor_registers,
            sharedMemPerBlockOptin: facts.block_shared_bytes_on_request as usize,
            sharedMemPerMultiprocessor: facts.processor_shared_bytes as usize,
            reservedSharedMemPerBlock: facts.reserved_shared_bytes as usize,
            globalL1CacheSupported: facts.l1_caches_global,
            localL1CacheSupported: facts.l1_caches_local,
            persistingL2CacheMaxSize: facts.persisting_l2_bytes,
            unifiedAddressing: 1,
            hostNativeAtomicSupported: facts.native_host_atomics,
            hostRegisterSupported: facts.registers_host_memory,
            canUseHostPointerForRegisteredMem: facts.keeps_registered_addresses,
            memoryPoolsSupported: facts.memory_pools,
            asyncEngineCount: facts.copy_engines,
            deviceOverlap: facts.copy_engines.min(1),
            streamPrioritiesSupported: facts.stream_priorities,
            computePreemptionSupported: facts.preemption,
            multiGpuBoardGroupID: facts.board,
        })
    }
}

impl From<&Properties> for hipDeviceProp_tR0000 {
    fn from(device: &Properties) -> Self {
        lay_out!(device as hipDeviceProp_tR0000 {})
    }
}

impl From<&Properties> for hipUUID {
    fn from(device: &Properties) -> Self {
        Self { bytes: device.uuid.map(|byte| byte as c_char) }
    }
}

/// As much of `text` as fits before a terminating zero.
fn text_field<const N: usize>(text: &str) -> [c_char; N] {
    let mut field = [0; N];
    for (slot, byte) in field[..N - 1].iter_mut().zip(text.bytes()) {
        *slot = byte as c_char;
    }
    field
}
