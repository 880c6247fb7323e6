//! What a program's watcher tells the harness, and what the harness can order.

use super::{Ending, Usage};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::time::Duration;

/// The time between two looks at a program's figures.
pub const TICK: Duration = Duration::from_millis(10);
/// The time between two pulses.
pub const PULSE: Duration = Duration::from_millis(100);

#[derive(Serialize, Deserialize)]
pub enum News {
    /// Its CPU time so far, and what it is doing just now.
    Pulse(Duration, Activity),
    /// It is about to change this file, and waits for an [`Order`].
    Writes(OsString),
    Ended(Ending, Usage),
    CannotStart(String),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Activity {
    Asleep,
    /// Suspended, or waiting for a disk.
    Held,
    /// Computing, or waiting for a core.
    Busy,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    GoOn,
    Stop,
}
