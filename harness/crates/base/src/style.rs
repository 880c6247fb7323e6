//! The two ways in which a solution takes its input.

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Style {
    /// A whole program that reads standard input
    Stdio,
    /// A file that defines `solution(..)`, as on Programmers and LeetCode
    Function,
}

impl Style {
    /// The line of `problem.toml` that sets it.
    pub fn setting(self) -> String {
        format!("style = \"{}\"", if self == Self::Function { "function" } else { "stdio" })
    }
}
