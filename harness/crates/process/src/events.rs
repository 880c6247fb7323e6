//! What a program's supervisor tells the harness, and what the harness can tell it to do.

use super::{Ending, Usage};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::time::Duration;

/// The time between two readings of a program's CPU time and memory.
pub const TICK: Duration = Duration::from_millis(10);
/// The time between two heartbeats.
pub const HEARTBEAT: Duration = Duration::from_millis(100);

#[derive(Serialize, Deserialize)]
pub enum ProgramEvent {
    /// Its CPU time so far, and what it is doing just now.
    Heartbeat(Duration, Activity),
    /// It is about to change this file, and waits for a [`Directive`].
    Writes(OsString),
    Ended(Ending, Usage),
    CannotStart(String),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Activity {
    Asleep,
    /// Suspended, or waiting for a disk.
    Blocked,
    /// Computing, or waiting for a core.
    Busy,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Directive {
    Continue,
    Stop,
}
