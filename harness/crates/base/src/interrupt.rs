//! Abandoning work early: at Ctrl-C, or when a watched file makes the results stale.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static CTRL_C: AtomicBool = AtomicBool::new(false);
static CANCELLED: AtomicBool = AtomicBool::new(false);

#[derive(Debug)]
pub struct Interrupted;

impl std::fmt::Display for Interrupted {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}

/// Makes [`check`] fail from now on, and tells whether Ctrl-C had been pressed before.
pub fn press_ctrl_c() -> bool {
    CTRL_C.swap(true, Relaxed)
}

pub fn ctrl_c_pressed() -> bool {
    CTRL_C.load(Relaxed)
}

pub fn set_cancelled(cancelled: bool) {
    CANCELLED.store(cancelled, Relaxed);
}

pub fn check() -> Result<(), Interrupted> {
    if ctrl_c_pressed() || CANCELLED.load(Relaxed) { Err(Interrupted) } else { Ok(()) }
}
