//! `guard.rs` for a system that has no way to hold a program's calls.

use std::convert::Infallible;
use std::os::fd::{AsFd, BorrowedFd};
use std::path::PathBuf;

pub struct WriteGuard(Infallible);

pub struct WriteAttempt {
    pub paths: Vec<PathBuf>,
}

impl WriteGuard {
    pub fn install() -> Option<Self> {
        None
    }

    pub fn receive(&self) -> Option<WriteAttempt> {
        match self.0 {}
    }

    pub fn allow(&self, _: &WriteAttempt) {}
}

impl AsFd for WriteGuard {
    fn as_fd(&self) -> BorrowedFd<'_> {
        match self.0 {}
    }
}
