//! Many kernels as one run of bytes. `docs/maintainers/internals.md` gives the format.

use std::sync::Arc;

use blake3::{Hash, OUT_LEN};

use crate::error::{Error, Result};
use crate::heap;

const MAGIC: &[u8] = b"anyroc-kernels";
const VERSION: [u8; 2] = 1u16.to_le_bytes();

pub fn pack(kernels: impl Iterator<Item = (Hash, Arc<Vec<u8>>)>) -> Result<Vec<u8>> {
    let mut archive = [MAGIC, &VERSION, &[0; OUT_LEN]].concat();
    let header = archive.len();
    for (key, code) in kernels {
        for part in [key.as_bytes(), &(code.len() as u64).to_le_bytes()[..], &code] {
            heap::grow(&mut archive, part.len())?;
            archive.extend(part);
        }
    }
    let checksum = blake3::hash(&archive[header..]);
    archive[header - OUT_LEN..header].copy_from_slice(checksum.as_bytes());
    Ok(archive)
}

pub fn unpack(archive: &[u8]) -> Result<Vec<(Hash, &[u8])>> {
    const DAMAGED: Error = Error::Failure("the serialized cache is damaged");
    let rest = archive.strip_prefix(MAGIC);
    let rest = rest.ok_or(Error::Failure("this is not a serialized cache of anyroc's"))?;
    let (version, rest) = rest.split_first_chunk().ok_or(DAMAGED)?;
    if *version != VERSION {
        return Err(Error::Failure("the serialized cache is of an unknown version"));
    }
    let (checksum, mut entries) = rest.split_first_chunk::<OUT_LEN>().ok_or(DAMAGED)?;
    if blake3::hash(entries) != *checksum {
        return Err(DAMAGED);
    }
    let mut kernels = Vec::new();
    while !entries.is_empty() {
        let (key, rest) = entries.split_first_chunk().ok_or(DAMAGED)?;
        let (len, rest) = rest.split_first_chunk().ok_or(DAMAGED)?;
        let (code, rest) =
            rest.split_at_checked(u64::from_le_bytes(*len) as usize).ok_or(DAMAGED)?;
        heap::grow(&mut kernels, 1)?;
        kernels.push((Hash::from_bytes(*key), code));
        entries = rest;
    }
    Ok(kernels)
}
