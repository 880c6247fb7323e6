//! `guard.rs` for a system that has no way to hold a program's calls.

use std::convert::Infallible;
use std::os::fd::{AsFd, BorrowedFd};
use std::path::PathBuf;

pub struct Guard(Infallible);

pub struct Attempt {
    pub paths: Vec<PathBuf>,
}

impl Guard {
    pub fn install() -> Option<Self> {
        None
    }

    pub fn receive(&self) -> Option<Attempt> {
        match self.0 {}
    }

    pub fn allow(&self, _: &Attempt) {}
}

impl AsFd for Guard {
    fn as_fd(&self) -> BorrowedFd<'_> {
        match self.0 {}
    }
}
