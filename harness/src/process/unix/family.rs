//! A keeper's descendants, as `/proc` shows them.
//!
//! Only Linux has `/proc`. Elsewhere these find nothing, so a runaway is stopped by the clock and
//! judged by its final usage, and only its process group is killed.

use super::link::Activity;
use rustix::process::{Pid, Signal, WaitOptions};
use std::fs;
use std::path::Path;
use std::time::Duration;

/// Kills and reaps until this process has no child left.
pub fn kill_all() {
    while let Ok(reaped) = rustix::process::wait(WaitOptions::NOHANG) {
        if reaped.is_none() {
            for process in members() {
                _ = rustix::process::kill_process(process, Signal::KILL);
            }
            std::thread::sleep(Duration::from_micros(200));
        }
    }
}

pub fn members() -> Vec<Pid> {
    let processes = fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(|entry| {
        let process = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        Some((process, Status::read(&entry.path())?.parent))
    });
    let processes: Vec<_> = processes.collect();
    let mut family = vec![rustix::process::getpid()];
    let mut next = 0;
    while let Some(&parent) = family.get(next) {
        let children = processes.iter().filter(|(_, of)| *of == Some(parent));
        family.extend(children.map(|(child, _)| child));
        next += 1;
    }
    family.split_off(1)
}

/// The CPU time of some processes together, and the resident bytes of the largest. A sum of
/// those would count the pages that forked processes share once for each.
pub fn usage(processes: &[Pid]) -> (Duration, u64) {
    let statuses = processes.iter().filter_map(|&it| Status::read(folder_of(it).as_ref()));
    let (ticks, pages) =
        statuses.fold((0, 0), |(ticks, pages), one| (ticks + one.ticks, one.pages.max(pages)));
    let cpu = Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
    (cpu, pages * rustix::param::page_size() as u64)
}

/// What the most active thread of some processes is doing.
pub fn activity(processes: &[Pid]) -> Activity {
    let Ok(threads) = processes
        .iter()
        .map(|&it| fs::read_dir(folder_of(it) + "/task"))
        .collect::<Result<Vec<_>, _>>()
    else {
        // One has ended since it was listed, so the family is hardly asleep.
        return Activity::Busy;
    };
    let states = threads.into_iter().flatten().flatten().map(|thread| Status::read(&thread.path()));
    let activities = states.map(|status| match status.map(|it| it.state) {
        Some(b'R') => Activity::Busy,
        Some(b'D' | b'T' | b't') => Activity::Held,
        _ => Activity::Asleep,
    });
    activities.max().unwrap_or(Activity::Asleep)
}

fn folder_of(process: Pid) -> String {
    format!("/proc/{}", process.as_raw_nonzero())
}

struct Status {
    state: u8,
    parent: Option<Pid>,
    /// Its own CPU time and that of the children it has reaped.
    ticks: u64,
    pages: u64,
}

impl Status {
    fn read(folder: &Path) -> Option<Self> {
        let line = fs::read(folder.join("stat")).ok()?;
        // The second field is the program's name, which can hold any byte, `)` too.
        let after_name = str::from_utf8(&line[memchr::memrchr(b')', &line)? + 1..]).ok()?;
        let fields: Vec<&str> = after_name.split_ascii_whitespace().take(22).collect();
        // Numbered as in proc_pid_stat(5).
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        Some(Self {
            state: fields.first()?.bytes().next()?,
            parent: Pid::from_raw(field(4)? as i32),
            ticks: (14..=17).map(field).sum::<Option<u64>>()?,
            pages: field(24)?,
        })
    }
}
