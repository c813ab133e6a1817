//! Transforms of contiguous lines: one kind for each `Recipe`.

mod across;
mod bluestein;
mod correlation;
mod interface;
mod nested;
mod rader;
mod real_split;
mod short;
mod split;

pub use self::interface::{Line, Use, spectrum};
pub use self::short::Short;
use super::number::Real;
use super::recipe::Recipe;
use super::tuning::Tuning;
use crate::error::Result;

pub fn build<T: Real>(recipe: &Recipe, usage: Use, tuning: &Tuning<T>) -> Result<Box<dyn Line<T>>> {
    let forward = |inner| build(inner, Use { inverse: false, in_place: false, ..usage }, tuning);
    Ok(match recipe {
        Recipe::Short(kernel) => Box::new(Short::new(*kernel, usage.inverse, tuning.kernels)?),
        Recipe::Across(radices) => Box::new(across::Across::new(radices, usage, tuning)),
        Recipe::Split(halves) => Box::new(split::Split::new(halves, usage, tuning)?),
        Recipe::RealSplit(halves) => Box::new(real_split::RealSplit::new(halves, usage, tuning)?),
        Recipe::Rader { inner, .. } => {
            Box::new(rader::Rader::new(recipe, forward(inner)?, usage, tuning)?)
        }
        Recipe::Bluestein { inner, .. } => {
            Box::new(bluestein::Bluestein::new(recipe, forward(inner)?, usage, tuning)?)
        }
        Recipe::Nested(len) => Box::new(nested::Nested::new(*len, usage, tuning)?),
    })
}
