//! Host memory whose lack is an error, not an abort: for whatever grows with a caller's input.

use crate::error::{Error, Result};

/// An empty vector with room for `len` values.
pub fn reserved<V>(len: usize) -> Result<Vec<V>> {
    let mut vector = Vec::new();
    vector.try_reserve_exact(len).map_err(|_| lack::<V>(len))?;
    Ok(vector)
}

pub fn table<V>(len: usize, entry: impl FnMut(usize) -> V) -> Result<Vec<V>> {
    let mut table = reserved(len)?;
    table.extend((0..len).map(entry));
    Ok(table)
}

/// Makes room for `more` values, in steps that double.
pub fn grow<V>(vector: &mut Vec<V>, more: usize) -> Result<()> {
    vector.try_reserve(more).map_err(|_| lack::<V>(vector.len() + more))
}

pub fn collect<V>(values: impl IntoIterator<Item = V>) -> Result<Vec<V>> {
    let mut values = values.into_iter();
    let mut vector = reserved(values.size_hint().0)?;
    values.try_for_each(|value| grow(&mut vector, 1).map(|()| vector.push(value)))?;
    Ok(vector)
}

pub fn concat<V: Copy>(parts: &[&[V]]) -> Result<Vec<V>> {
    let mut whole = reserved(parts.iter().map(|part| part.len()).sum())?;
    parts.iter().for_each(|part| whole.extend_from_slice(part));
    Ok(whole)
}

pub fn text(parts: &[&str]) -> Result<String> {
    let (mut whole, len) = (String::new(), parts.iter().map(|part| part.len()).sum());
    whole.try_reserve_exact(len).map_err(|_| lack::<u8>(len))?;
    whole.extend(parts.iter().copied());
    Ok(whole)
}

fn lack<V>(len: usize) -> Error {
    Error::OutOfMemory(len.saturating_mul(size_of::<V>()))
}
