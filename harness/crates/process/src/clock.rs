//! How long a program has slept, counted from its watcher's pulses and not from the wall clock. Time
//! that it spent waiting for a core, for the harness, or suspended is then never held against it.

use super::news::{Activity, PULSE};
use crate::{Ending, LONGEST_SUSPENSION};
use std::time::Duration;

#[derive(Default)]
pub struct Clock {
    cpu: Duration,
    idle: Duration,
    /// Without a break, up to now.
    held: Duration,
    is_asleep: bool,
    is_excused: bool,
}

impl Clock {
    /// Says that until the next pulse the program may be waiting through no fault of its own.
    pub fn excuse(&mut self) {
        self.is_excused = true;
    }

    pub fn is_asleep(&self) -> bool {
        self.is_asleep
    }

    pub fn cpu(&self) -> Duration {
        self.cpu
    }

    pub fn idle(&self) -> Duration {
        self.idle
    }

    pub(super) fn count(&mut self, cpu: Duration, activity: Activity) {
        (self.cpu, self.is_asleep) = (cpu, activity == Activity::Asleep);
        self.held = if activity == Activity::Held { self.held + PULSE } else { Duration::ZERO };
        if !std::mem::take(&mut self.is_excused) && self.is_asleep {
            self.idle += PULSE;
        }
    }

    pub(super) fn exceeded(&self, idle_limit: Duration) -> Option<Ending> {
        let suspended = (self.held > LONGEST_SUSPENSION).then_some(Ending::Suspended);
        suspended.or((self.idle > idle_limit).then_some(Ending::Idle))
    }
}
