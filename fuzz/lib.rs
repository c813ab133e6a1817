//! The library exports only its C ABI, so the readers are compiled again from its sources.

#[path = "../src/device/cache/archive.rs"]
pub mod archive;
#[path = "../src/device/cache/disk.rs"]
pub mod disk;
#[path = "../src/error.rs"]
pub mod error;
#[path = "../src/heap.rs"]
pub mod heap;

/// All that the readers take from the library's settings.
pub mod settings {
    use std::path::PathBuf;

    pub struct CachePlace {
        pub folder: PathBuf,
        pub rocfft_file: Option<PathBuf>,
    }
}

/// No fuzzer guesses a hash, so an input holds its checksum's difference from the right one. That
/// follows `signature_bytes`, and covers all after it.
pub fn sealed(input: &[u8], signature_bytes: usize, hash: fn(&[u8]) -> blake3::Hash) -> Vec<u8> {
    let mut bytes = input.to_vec();
    let rest = bytes.get_mut(signature_bytes..).unwrap_or_default();
    if let Some((checksum, body)) = rest.split_first_chunk_mut::<{ blake3::OUT_LEN }>() {
        checksum.iter_mut().zip(hash(body).as_bytes()).for_each(|(byte, right)| *byte ^= right);
    }
    bytes
}
