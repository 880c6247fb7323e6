//! Starts a program in its job, watches it, and leaves nothing of it running.

use super::job::{self, Job};
use super::{exceptions, threads};
use crate::news::{Activity, News, PULSE, TICK};
use crate::{Ending, Limits, Seen};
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

/// How long killed processes are given to let go of their files.
const LONGEST_DEATH: Duration = Duration::from_secs(5);

/// The harness's hold on a watched program.
pub struct Leash {
    job: Job,
    is_dismissed: AtomicBool,
}

impl Leash {
    pub fn dismiss(&self) {
        self.is_dismissed.store(true, SeqCst);
        self.job.kill();
    }
}

pub struct Watcher {
    pub leash: Arc<Leash>,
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
            leash: Arc::new(Leash { job, is_dismissed: AtomicBool::new(false) }),
            name: command.get_program().display().to_string(),
            process,
            started,
        })
    }

    /// Tells of each pulse, and returns the last news once the whole tree is gone.
    pub fn supervise(mut self, limits: Limits, tell: impl Fn(News)) -> News {
        let mut seen = Seen::default();
        let stopped = self.watch(limits, &mut seen, tell);
        let (wall, job) = (self.started.elapsed(), &self.leash.job);
        let dismissed = self.leash.is_dismissed.load(SeqCst).then_some(Ending::Cancelled);

        job.kill();
        let (code, killed) = (self.process.wait().ok().and_then(|status| status.code()), Instant::now());
        while !job.members().is_empty() && killed.elapsed() < LONGEST_DEATH {
            std::thread::sleep(Duration::from_millis(1));
        }
        let last = Seen { cpu: job.cpu(), memory: job::peak(self.process.as_handle()) };
        match stopped.or(dismissed).map_or_else(|| exceptions::ending(code.unwrap_or(1)), Ok) {
            Ok(ending) => News::Ended(ending, last.or_more(seen).after(wall)),
            Err(cause) => News::CannotStart(format!("cannot start {}: {cause}", self.name)),
        }
    }

    /// Returns when the program has ended, or with the reason to stop it.
    fn watch(&self, limits: Limits, seen: &mut Seen, tell: impl Fn(News)) -> Option<Ending> {
        let (job, mut last_pulse) = (&self.leash.job, (Instant::now(), Duration::ZERO));
        let (process, tick) = (self.process.as_raw_handle(), TICK.as_millis() as u32);
        // SAFETY: the handle is open.
        while unsafe { WaitForSingleObject(process, tick) } == WAIT_TIMEOUT {
            *seen = Seen { cpu: job.cpu(), memory: job.peak() }.or_more(*seen);
            if let Some(reason) = seen.passes(limits) {
                return Some(reason);
            } else if last_pulse.0.elapsed() >= PULSE {
                // Listing threads is slow, and one that computed most of the time is not asleep.
                let is_busy = seen.cpu - last_pulse.1 > PULSE / 2;
                let activity =
                    if is_busy { Activity::Busy } else { threads::activity(&job.members()) };
                tell(News::Pulse(seen.cpu, activity));
                last_pulse = (Instant::now(), seen.cpu);
            }
        }
        None
    }
}
