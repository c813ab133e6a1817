//! A kernel's file gives its code if the signature and the checksum are right, and else nothing.

#![no_main]

use std::fs::File;
use std::io::Write;
use std::sync::LazyLock;

use anyroc_fuzz::disk::Disk;
use anyroc_fuzz::sealed;
use anyroc_fuzz::settings::CachePlace;
use blake3::{Hash, OUT_LEN};

const SIGNATURE: &[u8] = b"anyroc\x01\x00";
const KEY: Hash = Hash::from_bytes([7; OUT_LEN]);

/// The library makes the folder and the file, so that it trusts both.
static DISK: LazyLock<Disk> = LazyLock::new(|| {
    let disk = Disk::private(CachePlace { folder: "kernels".into(), rocfft_file: None }, 1 << 30);
    disk.write(&KEY, b"").unwrap();
    disk
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let bytes = sealed(input, SIGNATURE.len(), |code| blake3::keyed_hash(KEY.as_bytes(), code));
    // Some file systems flush a file that is emptied and written again, which takes milliseconds.
    let mut file = File::options().write(true).open(DISK.path(&KEY)).unwrap();
    file.write_all(&bytes).and_then(|()| file.set_len(bytes.len() as u64)).unwrap();
    let code = input.strip_prefix(SIGNATURE).and_then(|rest| rest.strip_prefix(&[0; OUT_LEN]));
    assert_eq!(DISK.read(&KEY).as_deref(), code);
});
