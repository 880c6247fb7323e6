//! Starts a program in its job, watches it, and leaves nothing of it running.

use super::job::{self, Job};
use super::{exceptions, threads};
use crate::events::{Activity, HEARTBEAT, ProgramEvent, TICK};
use crate::{Ending, Limits, Readings};
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};
use windows_sys::Win32::Foundation::WAIT_TIMEOUT;
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, WaitForSingleObject,
};

/// How long to wait for killed processes to close their files.
const LONGEST_DEATH: Duration = Duration::from_secs(5);

/// Lets the harness stop a watched program.
pub struct StopHandle {
    job: Job,
    is_cancelled: AtomicBool,
}

impl StopHandle {
    pub fn cancel(&self) {
        self.is_cancelled.store(true, SeqCst);
        self.job.kill();
    }
}

pub struct Watcher {
    pub stop_handle: Arc<StopHandle>,
    name: String,
    process: Child,
    started: Instant,
}

impl Watcher {
    /// Takes the command, so that the program alone holds its ends of the pipes.
    pub fn start(mut command: Command) -> io::Result<Self> {
        let job = Job::new()?;
        // It must start nothing before it is in the job. In a new group, Ctrl-C does not reach it.
        let mut process =
            command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn()?;
        let released = job.admit(process.as_handle()).and_then(|()| threads::resume(process.id()));
        let started = released.inspect_err(|_| _ = process.kill())?;
        Ok(Self {
            stop_handle: Arc::new(StopHandle { job, is_cancelled: AtomicBool::new(false) }),
            name: command.get_program().display().to_string(),
            process,
            started,
        })
    }

    /// Passes each heartbeat to `tell`, and returns the last event once the whole tree is gone.
    pub fn supervise(mut self, limits: Limits, tell: impl Fn(ProgramEvent)) -> ProgramEvent {
        let mut readings = Readings::default();
        let stopped = self.watch(limits, &mut readings, tell);
        let wall = self.started.elapsed();
        let job = &self.stop_handle.job;
        let cancelled = self.stop_handle.is_cancelled.load(SeqCst).then_some(Ending::Cancelled);

        job.kill();
        let code = self.process.wait().ok().and_then(|status| status.code());
        let killed = Instant::now();
        while !job.members().is_empty() && killed.elapsed() < LONGEST_DEATH {
            std::thread::sleep(Duration::from_millis(1));
        }
        let last = Readings { cpu: job.cpu(), memory: job::peak(self.process.as_handle()) };
        match stopped.or(cancelled).map_or_else(|| exceptions::ending(code.unwrap_or(1)), Ok) {
            Ok(ending) => ProgramEvent::Ended(ending, last.or_more(readings).into_usage(wall)),
            Err(cause) => ProgramEvent::CannotStart(format!("cannot start {}: {cause}", self.name)),
        }
    }

    /// Returns when the program has ended, or with the reason to stop it.
    fn watch(
        &self,
        limits: Limits,
        readings: &mut Readings,
        tell: impl Fn(ProgramEvent),
    ) -> Option<Ending> {
        let job = &self.stop_handle.job;
        let mut last_heartbeat = Instant::now();
        let mut cpu_at_heartbeat = Duration::ZERO;
        let process = self.process.as_raw_handle();
        let tick = TICK.as_millis() as u32;
        // SAFETY: the handle is open.
        while unsafe { WaitForSingleObject(process, tick) } == WAIT_TIMEOUT {
            *readings = Readings { cpu: job.cpu(), memory: job.peak() }.or_more(*readings);
            if let Some(reason) = readings.exceeded(limits) {
                return Some(reason);
            } else if last_heartbeat.elapsed() >= HEARTBEAT {
                // Listing threads is slow, and one that computed most of the time is not asleep.
                let is_busy = readings.cpu - cpu_at_heartbeat > HEARTBEAT / 2;
                let activity =
                    if is_busy { Activity::Busy } else { threads::activity(&job.members()) };
                tell(ProgramEvent::Heartbeat(readings.cpu, activity));
                last_heartbeat = Instant::now();
                cpu_at_heartbeat = readings.cpu;
            }
        }
        None
    }
}
