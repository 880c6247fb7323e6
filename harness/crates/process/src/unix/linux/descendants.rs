//! A supervisor's descendants, as `/proc` shows them.

use crate::events::Activity;
use rustix::process::Pid;
use std::fs;
use std::path::Path;
use std::time::Duration;

/// All the descendants of this process. It adopts orphans, so the program's own id is not needed.
pub fn members(_: Pid) -> Vec<Pid> {
    let mut family = vec![rustix::process::getpid()];
    // Some kernels do not list children, and then every process has to be asked for its parent.
    let parents = (!Path::new("/proc/thread-self/children").exists()).then(all_with_parents);
    let mut next = 0;
    while let Some(&parent) = family.get(next) {
        match &parents {
            Some(all) => {
                let own = all.iter().filter(|(_, its_parent)| *its_parent == parent);
                family.extend(own.map(|(child, _)| child));
            }
            None => family.extend(children(parent)),
        }
        next += 1;
    }
    family.split_off(1)
}

fn children(parent: Pid) -> Vec<Pid> {
    let threads = fs::read_dir(folder_of(parent) + "/task").into_iter().flatten().flatten();
    let lists: String =
        threads.flat_map(|thread| fs::read_to_string(thread.path().join("children"))).collect();
    lists.split_ascii_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?)).collect()
}

fn all_with_parents() -> Vec<(Pid, Pid)> {
    let with_parent = |entry: fs::DirEntry| {
        let process = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        Some((process, ProcStat::read(&entry.path())?.parent?))
    };
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(with_parent).collect()
}

/// The CPU time of some processes together, and the resident bytes of the largest. A sum of
/// those would count the pages that forked processes share once for each.
pub fn usage(processes: &[Pid]) -> (Duration, u64) {
    let statuses =
        processes.iter().filter_map(|&process| ProcStat::read(folder_of(process).as_ref()));
    let (ticks, pages) =
        statuses.fold((0, 0), |(ticks, pages), one| (ticks + one.ticks, one.pages.max(pages)));
    let cpu = Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
    (cpu, pages * rustix::param::page_size() as u64)
}

/// What the most active thread of some processes is doing.
pub fn activity(processes: &[Pid]) -> Activity {
    let Ok(threads) = processes
        .iter()
        .map(|&process| fs::read_dir(folder_of(process) + "/task"))
        .collect::<Result<Vec<_>, _>>()
    else {
        // A process has ended since it was listed, so the program cannot have been asleep.
        return Activity::Busy;
    };
    let states =
        threads.into_iter().flatten().flatten().map(|thread| ProcStat::read(&thread.path()));
    let activities = states.map(|status| match status.map(|status| status.state) {
        Some(b'R') => Activity::Busy,
        Some(b'D' | b'T' | b't') => Activity::Blocked,
        _ => Activity::Asleep,
    });
    activities.max().unwrap_or(Activity::Asleep)
}

fn folder_of(process: Pid) -> String {
    format!("/proc/{}", process.as_raw_nonzero())
}

struct ProcStat {
    state: u8,
    parent: Option<Pid>,
    /// Its own CPU time and that of the children it has reaped.
    ticks: u64,
    pages: u64,
}

impl ProcStat {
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
