//! What a program may use, and what it did use.

use super::{Ending, system};
use serde::{Deserialize, Serialize};
use std::time::Duration;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    /// How long the program may sleep. Waiting for a core does not count.
    pub idle: Duration,
    /// Peak resident bytes, and the size of the stack.
    pub memory: u64,
    pub output: u64,
}

impl Limits {
    /// For a program that is not being judged, such as a compiler or a checker.
    pub fn generous(time: Duration) -> Self {
        Self { cpu: time, idle: time, memory: 4 << 30, output: 1 << 30 }
    }
}

/// The most that this machine can give a program, whatever the problem allows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ceiling {
    /// This and the next two are hard limits inherited from the shell.
    Stack(u64),
    AddressSpace(u64),
    Cpu(Duration),
    /// The largest stack that the system gives this particular program.
    OwnStack(u64),
}

/// A figure is `None` if the system did not give it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    /// User plus system time.
    pub cpu: Option<Duration>,
    pub wall: Duration,
    /// Peak resident bytes.
    pub memory: Option<u64>,
}

impl Usage {
    /// How long the program computed: its CPU time, or its wall time where the CPU clock is too
    /// coarse.
    pub fn time(self) -> Duration {
        self.cpu.filter(|_| system::HAS_FINE_CPU_CLOCK).unwrap_or(self.wall)
    }

    /// The larger of each figure.
    pub fn or_more(self, other: Self) -> Self {
        Self {
            cpu: self.cpu.max(other.cpu),
            wall: self.wall.max(other.wall),
            memory: self.memory.max(other.memory),
        }
    }
}

/// A supervisor's readings of a running program. Each is 0 until the system gives one.
#[derive(Clone, Copy, Default)]
pub(super) struct Readings {
    pub cpu: Duration,
    pub memory: u64,
}

impl Readings {
    pub fn or_more(self, other: Self) -> Self {
        Self { cpu: self.cpu.max(other.cpu), memory: self.memory.max(other.memory) }
    }

    /// The limit that the program has exceeded, if any.
    pub fn exceeded(self, limits: Limits) -> Option<Ending> {
        let memory = (self.memory > limits.memory).then_some(Ending::OutOfMemory);
        memory.or((self.cpu > limits.cpu).then_some(Ending::OutOfCpu))
    }

    pub fn into_usage(self, wall: Duration) -> Usage {
        let cpu = Some(self.cpu).filter(|cpu| !cpu.is_zero());
        Usage { cpu, wall, memory: Some(self.memory).filter(|bytes| *bytes > 0) }
    }
}
