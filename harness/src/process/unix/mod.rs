//! Linux and macOS.

mod clock;
pub mod errand;
mod family;
#[cfg_attr(
    not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))),
    path = "unguarded.rs"
)]
mod guard;
pub mod keeper;
mod link;
mod relay;
mod running;
mod system;

pub use relay::relayed;
pub use running::{Running, Wiring};
pub use system::{
    Ceiling, allow_more_open_files, can_preload, end_soon_after_ctrl_c, preloading,
    signal_in_words, user_id,
};
