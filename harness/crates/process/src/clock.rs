//! How long a program has slept, counted from its supervisor's heartbeats and not from the wall
//! clock. Time that it spent suspended, or waiting for a core or for the harness, is then never
//! counted against it.

use super::events::{Activity, HEARTBEAT};
use crate::{Ending, LONGEST_SUSPENSION};
use std::time::Duration;

#[derive(Default)]
pub struct IdleClock {
    cpu: Duration,
    idle: Duration,
    /// How long it has been suspended or waiting for a disk, without a break up to now.
    blocked: Duration,
    is_asleep: bool,
    skips_next_sample: bool,
}

impl IdleClock {
    /// Leaves the time until the next heartbeat uncounted, as the program may be waiting for the
    /// harness.
    pub fn skip_next_sample(&mut self) {
        self.skips_next_sample = true;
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
        self.cpu = cpu;
        self.is_asleep = activity == Activity::Asleep;
        self.blocked =
            if activity == Activity::Blocked { self.blocked + HEARTBEAT } else { Duration::ZERO };
        if !std::mem::take(&mut self.skips_next_sample) && self.is_asleep {
            self.idle += HEARTBEAT;
        }
    }

    pub(super) fn exceeded(&self, idle_limit: Duration) -> Option<Ending> {
        let suspended = (self.blocked > LONGEST_SUSPENSION).then_some(Ending::Suspended);
        suspended.or((self.idle > idle_limit).then_some(Ending::Idle))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count(clock: &mut IdleClock, activity: Activity, heartbeats: u32) {
        (0..heartbeats).for_each(|_| clock.count(Duration::ZERO, activity));
    }

    #[test]
    fn only_sleep_that_is_not_skipped_is_idle() {
        let mut clock = IdleClock::default();
        count(&mut clock, Activity::Busy, 5);
        count(&mut clock, Activity::Blocked, 5);
        clock.skip_next_sample();
        count(&mut clock, Activity::Asleep, 4);
        assert_eq!(clock.exceeded(3 * HEARTBEAT), None);
        count(&mut clock, Activity::Asleep, 1);
        assert_eq!(clock.exceeded(3 * HEARTBEAT), Some(Ending::Idle));
    }

    #[test]
    fn a_suspension_counts_only_while_it_is_unbroken() {
        let allowed = (LONGEST_SUSPENSION.as_millis() / HEARTBEAT.as_millis()) as u32;
        let mut clock = IdleClock::default();
        count(&mut clock, Activity::Blocked, allowed);
        count(&mut clock, Activity::Busy, 1);
        count(&mut clock, Activity::Blocked, allowed);
        assert_eq!(clock.exceeded(Duration::ZERO), None);
        count(&mut clock, Activity::Blocked, 1);
        assert_eq!(clock.exceeded(Duration::ZERO), Some(Ending::Suspended));
    }
}
