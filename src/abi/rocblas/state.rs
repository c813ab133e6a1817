//! What a routine needs to know of its handle, whichever library made that.

use crate::blas::Queue;

#[derive(Clone, Copy)]
pub(super) struct State {
    pub(super) queue: Queue,
    pub(super) is_query: bool,
}
