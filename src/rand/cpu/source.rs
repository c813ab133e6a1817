//! What the engines of every family offer a generator.

use super::sink::Sink;
use crate::error::Result;
use crate::rand::Start;

pub trait Source: Send {
    fn fill(&mut self, sink: &Sink) -> Result<()>;

    /// Whether these engines serve from the new start as they are.
    fn suits(&self, _: &Start) -> bool {
        false
    }
}
