//! Whatever `rocfft_cache_deserialize` accepts is exactly what serializing its kernels gives.

#![no_main]

use std::sync::Arc;

use anyroc_fuzz::archive::{pack, unpack};
use anyroc_fuzz::sealed;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let archive = sealed(input, b"anyroc-kernels\x01\x00".len(), blake3::hash);
    if let Ok(kernels) = unpack(&archive) {
        let owned = kernels.into_iter().map(|(key, code)| (key, Arc::new(code.to_vec())));
        assert_eq!(pack(owned).unwrap(), archive);
    }
});
