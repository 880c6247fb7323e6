//! Abandoning work early: at Ctrl-C, or when a watched file makes the results stale.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

static CTRL_C: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static CANCELLED: AtomicBool = AtomicBool::new(false);

#[derive(Debug)]
pub struct Interrupted;

impl std::fmt::Display for Interrupted {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}

/// From here on, Ctrl-C makes [`check`] fail. The process ends at a second one, or else three
/// seconds after the first.
pub fn catch_ctrl_c() -> std::io::Result<()> {
    let signal = signal_hook::consts::SIGINT;
    signal_hook::flag::register_conditional_shutdown(signal, 130, CTRL_C.clone())?;
    super::unix::end_soon_after_ctrl_c(3, 130)?;
    signal_hook::flag::register(signal, CTRL_C.clone()).map(drop)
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
