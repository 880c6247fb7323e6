//! The one line on a terminal's standard error that says what is going on.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// The line is cleared when this is dropped.
pub struct Progress {
    bar: ProgressBar,
}

impl Progress {
    /// With a `total`, the line has a bar and a count.
    pub fn new(action: &'static str, total: Option<usize>) -> Self {
        let bar =
            ProgressBar::with_draw_target(total.map(|it| it as u64), ProgressDrawTarget::stderr());
        let template = match total {
            Some(_) => "{prefix} [{bar:24}] {human_pos}/{human_len} {wide_msg}",
            None => "{prefix} {wide_msg}",
        };
        let style = ProgressStyle::with_template(template).expect("a valid template");
        let bar = bar.with_style(style.progress_chars("=> ")).with_prefix(action);
        Self { bar: bar.with_finish(ProgressFinish::AndClear) }
    }

    pub fn advance(&self) {
        self.bar.inc(1);
    }

    /// The text is made only if there is a terminal to show it.
    pub fn say(&self, text: impl FnOnce() -> String) {
        if !self.bar.is_hidden() {
            self.bar.set_message(crate::base::text::printable(text()));
        }
    }
}
