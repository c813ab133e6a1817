//! Events on the host. Work is done when its call returns, so an event is a time or a place in a
//! capture, and never has to be waited for.

use std::time::Instant;

use parking_lot::Mutex;

use super::capture::{self, Mark};
use crate::device::{Event, Stream};
use crate::error::{Error, Result};
use crate::registry::Registry;

#[derive(Clone)]
enum State {
    Unrecorded,
    Happened(Instant),
    Captured(Mark),
}

static EVENTS: Registry<Mutex<State>> = Registry::new("event");

fn state(event: Event) -> Result<State> {
    Ok(EVENTS.get(event.0)?.lock().clone())
}

pub fn create() -> Event {
    Event(EVENTS.add(State::Unrecorded.into()).pointer())
}

pub fn destroy(event: Event) -> Result<()> {
    EVENTS.remove(event.0).map(drop)
}

pub fn record(event: Event, stream: Stream) -> Result<()> {
    let state = capture::mark(stream).map_or(State::Happened(Instant::now()), State::Captured);
    *EVENTS.get(event.0)?.lock() = state;
    Ok(())
}

pub fn hold_back(stream: Stream, event: Event) -> Result<()> {
    if let State::Captured(mark) = state(event)? { capture::follow(stream, &mark) } else { Ok(()) }
}

pub fn wait(event: Event) -> Result<()> {
    let State::Captured(mark) = state(event)? else { return Ok(()) };
    capture::refuse_to_wait_for(&mark)
}

pub fn elapsed_ms(start: Event, stop: Event) -> Result<f32> {
    let (State::Happened(start), State::Happened(stop)) = (state(start)?, state(stop)?) else {
        return Err(Error::Untimed);
    };
    // One of the two differences saturates to zero.
    Ok(1e3 * ((stop - start).as_secs_f32() - (start - stop).as_secs_f32()))
}
