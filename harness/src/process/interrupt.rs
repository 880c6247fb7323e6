//! Abandoning work early: at Ctrl-C, or when a watched file makes the results stale.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

pub(super) const EXIT_CODE: i32 = 130;
pub(super) const GRACE: Duration = Duration::from_secs(3);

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

/// From here on, Ctrl-C makes [`check`] fail. The process ends at a second one, or else
/// [`GRACE`] after the first, whatever it is stuck in.
pub fn catch_ctrl_c() -> std::io::Result<()> {
    super::system::on_ctrl_c(|| CTRL_C.swap(true, Relaxed))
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
