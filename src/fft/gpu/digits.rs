//! Where the digits of an axis's index lie in memory.

/// Which end of an axis's digits is the fast one.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Time,
    Frequency,
}

impl Order {
    /// What a step of one digit adds to the index along the whole axis.
    pub fn weight(self, digits: &[usize], digit: usize) -> usize {
        match self {
            Self::Time => digits[digit + 1..].iter().product(),
            Self::Frequency => digits[..digit].iter().product(),
        }
    }
}

/// The strides at which a dense array holds indices of these lengths, given in the order of `keys`.
pub fn dense_strides(lens: &[usize], keys: &[usize]) -> Vec<usize> {
    let rank = |index: usize| (lens[index] == 1, keys[index], index);
    let faster = |index: usize| (0..lens.len()).filter(move |&other| rank(other) < rank(index));
    (0..lens.len())
        .map(|index| 2 * faster(index).map(|other| lens[other]).product::<usize>())
        .collect()
}
