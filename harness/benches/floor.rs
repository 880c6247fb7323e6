//! The harness beside the bare machine, and beside oj and stressed where they are on `PATH`.
//!
//! `cargo bench -p harness --profile dev` runs every part; words after `--` choose some.
//! `HARNESS_BASELINE` names another build of the harness, which then takes turns with this one.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

const HARNESS: &str = env!("CARGO_BIN_EXE_harness");
const CRATE: &str = env!("CARGO_MANIFEST_DIR");

type Part = fn(&Bench);
/// Does the work once, and gives its peak memory in MB.
type Work<'a> = &'a dyn Fn() -> f64;

struct Bench {
    folder: tempfile::TempDir,
}

fn main() {
    // Cargo's long search path would slow the start of every program that is measured.
    // SAFETY: there is no other thread yet.
    unsafe { std::env::remove_var("LD_LIBRARY_PATH") };
    let parts: [(&str, Part); 8] = [
        ("tiny", Bench::tiny_cases),
        ("many", Bench::many_cases),
        ("output", Bench::large_output),
        ("stress", Bench::stress),
        ("programs", Bench::stress_programs),
        ("baseline", Bench::beside_baseline),
        ("warm", Bench::warm_run),
        ("first", Bench::first_run),
    ];
    let chosen: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let bench = Bench { folder: tempfile::tempdir().expect("a temporary folder") };
    for name in ["add", "generate", "flood"] {
        bench.run(&["cc", "-O2", "-o", name, &format!("{CRATE}/benches/programs/{name}.c")], 0);
    }
    for (_, part) in
        parts.iter().filter(|(name, _)| chosen.is_empty() || chosen.iter().any(|it| it == name))
    {
        part(&bench);
    }
}

/// The median seconds and the peak memory of each. They take turns, so all meet the same machine.
fn race(rounds: usize, runners: &[Work]) -> Vec<(f64, f64)> {
    let mut runs = vec![(Vec::new(), 0.0f64); runners.len()];
    for _ in 0..rounds {
        for (runner, (times, peak)) in runners.iter().zip(&mut runs) {
            let started = Instant::now();
            *peak = peak.max(runner());
            times.push(started.elapsed().as_secs_f64());
            times.sort_by(f64::total_cmp);
        }
    }
    runs.into_iter().map(|(times, peak)| (times[rounds / 2], peak)).collect()
}

/// This build, and the one to compare it with if there is one.
fn builds() -> Vec<String> {
    [HARNESS.into()].into_iter().chain(std::env::var("HARNESS_BASELINE")).collect()
}

fn is_installed(peer: &str) -> bool {
    let found = std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default())
        .any(|it| it.join(peer).is_file());
    if !found {
        println!("  {peer} is not installed");
    }
    found
}

impl Bench {
    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().expect("a folder")).expect("a writable folder");
        fs::write(self.path(name), contents).expect("room to write");
    }

    /// Runs a command that must exit with `code`, and gives its peak memory in MB.
    fn run(&self, words: &[&str], code: i32) -> f64 {
        let mut command = Command::new(words[0]);
        command
            .args(&words[1..])
            .current_dir(self.folder.path())
            .env("XDG_CACHE_HOME", self.path("cache"));
        command.stdout(Stdio::null()).stderr(Stdio::null());
        let child = command.spawn().expect("the command starts").id();
        let mut status = 0;
        // SAFETY: `rusage` is plain integers, and both pointers are to live locals.
        let usage = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            libc::wait4(child as i32, &mut status, 0, &mut usage);
            usage
        };
        assert_eq!(status, code << 8, "{words:?}");
        usage.ru_maxrss as f64 / 1024.0
    }

    fn write_sums(&self, count: usize) -> String {
        for number in 0..count {
            self.write(&format!("sums-{count}/{number}.in"), format!("{number} 1\n"));
            self.write(&format!("sums-{count}/{number}.out"), format!("{}\n", number + 1));
        }
        self.run(&["sync"], 0);
        format!("sums-{count}")
    }

    fn tiny_cases(&self) {
        let cases = self.write_sums(1000);
        let spawn = |number: usize| {
            let input = File::open(self.path(&format!("{cases}/{number}.in"))).expect("a case");
            let status = Command::new(self.path("add")).stdin(input).stdout(Stdio::null()).status();
            assert!(status.expect("it starts").success());
        };
        let floor = || {
            std::thread::scope(|scope| {
                (0..2).for_each(|first| {
                    _ = scope.spawn(move || (first..1000).step_by(2).for_each(spawn))
                })
            });
            0.0
        };
        let harness = || self.run(&[HARNESS, &cases, "--command", "./add", "-j", "2"], 0);
        let times = race(15, &[&floor, &harness]);
        let (floor, ours) = (times[0].0, times[1].0);
        println!(
            "1,000 tiny cases, 2 jobs: {ours:.3} s; posix_spawn floor {floor:.3} s; {:.2} times the floor",
            ours / floor
        );
        if is_installed("oj") {
            // With this file fresh, oj does not ask the network for a newer version.
            let now = std::time::UNIX_EPOCH.elapsed().expect("a set clock").as_secs();
            let entry = serde_json::json!({"time": now, "version": "0.0.0"});
            let known =
                serde_json::json!({"online-judge-tools": entry, "online-judge-api-client": entry});
            self.write("cache/online-judge-tools/pypi.json", known.to_string());
            let times = race(
                3,
                &[&harness, &|| {
                    self.run(&["oj", "test", "-c", "./add", "-d", &cases, "-j", "2"], 0)
                }],
            );
            println!(
                "  oj test -j 2: {:.2} s; the harness is {:.1} times faster",
                times[1].0,
                times[1].0 / times[0].0
            );
        }
    }

    fn many_cases(&self) {
        let [few, many] = [10_000, 100_000].map(|count| self.write_sums(count));
        let judge = |cases: &str| self.run(&[HARNESS, cases, "--command", "./add", "-j", "2"], 0);
        // Half of the small runs come before the large one and half after, as the machine drifts.
        let five_small = || (0..5).map(|_| judge(&few)).fold(0.0, f64::max);
        let times = race(1, &[&five_small, &|| judge(&many), &five_small]);
        let (small, large) = (times[0].0 + times[2].0, times[1].0);
        println!("10,000 cases: {:.0} µs a case, {:.0} MB", small * 10.0, times[0].1);
        println!("100,000 cases: {:.0} µs a case, {:.0} MB", large * 10.0, times[1].1);
    }

    fn write_large_case(&self) {
        self.write("large/1.in", "");
        self.run(&["sh", "-c", "./flood 1 > large/1.out; sync"], 0);
    }

    fn large_output(&self) {
        self.write_large_case();
        let floor = || self.run(&["sh", "-c", "./flood 1 | cmp - large/1.out"], 0);
        let judge = |command, code| self.run(&[HARNESS, "large", "--command", command], code);
        let times = race(15, &[&floor, &|| judge("./flood 1", 0), &|| judge("./flood 2", 1)]);
        for (kind, (time, memory)) in ["right", "all wrong"].iter().zip(&times[1..]) {
            let floor = times[0].0;
            println!(
                "50 MB of output, {kind}: {time:.3} s, {memory:.0} MB; pipe to cmp {floor:.3} s; {:.2} times the floor",
                time / floor
            );
        }
    }

    fn stress(&self) {
        fs::copy(self.path("add"), self.path("reference")).expect("room to write");
        let distancing = format!("{CRATE}/../cases/distancing");
        let functions = |count| {
            self.run(&[HARNESS, "stress", &distancing, "-s", "bfs", "--iterations", count], 0)
        };
        functions("1");
        let programs = [
            "stress",
            ".",
            "-s",
            "add",
            "--against",
            "reference",
            "--generator",
            "generate",
            "--iterations",
            "2000",
        ];
        let (programs, functions) =
            (|| self.run(&[&[HARNESS], &programs[..]].concat(), 0), || functions("400000"));
        let peer = || {
            self.run(
                &[
                    "stressed",
                    "-s",
                    "./generate",
                    "-c",
                    "./reference",
                    "--no-progress",
                    "-n",
                    "2000",
                    "./add",
                ],
                0,
            )
        };
        let runners: [Work; 3] = [&programs, &functions, &peer];
        let times = race(5, &runners[..2 + usize::from(is_installed("stressed"))]);
        for (kind, rate) in [
            ("three C programs", 2000.0 / times[0].0),
            ("Rust functions from [input]", 400_000.0 / times[1].0),
        ] {
            let peer = times.get(2).map(|(time, _)| {
                format!(
                    "; stressed {:.0}; {:.2} times as many",
                    2000.0 / time,
                    rate * time / 2000.0
                )
            });
            println!("stress, {kind}: {rate:.0} inputs a second{}", peer.unwrap_or_default());
        }
    }

    /// Two small whole programs in one language, on inputs from `[input]`.
    fn stress_programs(&self) {
        for (source, toolchain) in
            [("sum.cpp", "g++"), ("sum.py", "python3"), ("Sum.java", "javac"), ("sum.cjs", "node")]
        {
            let text = fs::read(format!("{CRATE}/benches/programs/{source}")).expect("a program");
            self.write("sum/problem.toml", "[input]\nn = '1..20'\na = 'n of 1..10^9'");
            ["a", "b"].iter().for_each(|side| self.write(&format!("sum/{side}/{source}"), &text));
            let rate = |build: &String, duration: &str| {
                let line = format!(
                    "exec \"$0\" stress sum -s sum/a/{source} --against sum/b/{source} --duration {duration} --format json > rate.json"
                );
                self.run(&["sh", "-c", &line, build], 0);
                let report = self.json("rate.json");
                let number = |key: &str| report[key].as_f64().expect("a number");
                number("iterations") / number("elapsed_ms") * 1e3
            };
            if is_installed(toolchain) {
                builds().iter().for_each(|build| _ = rate(build, "1ms"));
                let rates: Vec<f64> = builds().iter().map(|build| rate(build, "5s")).collect();
                let beside = rates
                    .get(1)
                    .map(|old| format!("; baseline {old:.0}; {:.1} times as many", rates[0] / old));
                println!(
                    "stress, {source}: {:.0} inputs a second{}",
                    rates[0],
                    beside.unwrap_or_default()
                );
            }
        }
    }

    /// The work of the other parts, by both builds in turn.
    fn beside_baseline(&self) {
        let [new, old] = &builds()[..] else { return };
        let (tiny, project) = (self.write_sums(1000), format!("{CRATE}/.."));
        self.write_large_case();
        fs::copy(self.path("add"), self.path("reference")).expect("room to write");
        let works = [
            ("1,000 tiny cases", format!("{tiny} --command ./add -j 2")),
            ("50 MB of output", "large --command './flood 1'".into()),
            (
                "stress, three C programs",
                "stress . -s add --against reference --generator generate --iterations 1000".into(),
            ),
            (
                "stress, Rust functions",
                format!("stress '{project}/cases/distancing' -s bfs --iterations 100000"),
            ),
            ("warm run of the whole project", format!("'{project}'")),
        ];
        for (name, line) in works {
            let words = shlex::split(&line).expect("closed quotes");
            let work = |build: &str| {
                self.run(
                    &[build]
                        .into_iter()
                        .chain(words.iter().map(String::as_str))
                        .collect::<Vec<_>>(),
                    0,
                )
            };
            _ = (work(new), work(old));
            let times = race(15, &[&|| work(new), &|| work(old)]);
            let [(ours, memory), (theirs, their_memory)] = [times[0], times[1]];
            println!(
                "{name}: {:.2} times the baseline's time; {memory:.0} MB to its {their_memory:.0}",
                ours / theirs
            );
        }
    }

    fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_slice(&fs::read(self.path(name)).expect("a report")).expect("JSON")
    }

    fn warm_run(&self) {
        let project = format!("{CRATE}/..");
        self.run(&[HARNESS, &project], 0);
        let (time, _) = race(21, &[&|| self.run(&[HARNESS, &project], 0)])[0];
        println!("warm run of the whole project: {:.0} ms", time * 1e3);

        // One job, so that the solutions' own times simply add up.
        let line = "exec \"$0\" \"$1/cases/distancing\" -j 1 --format json > warm.json";
        let overhead = |_| {
            let (time, _) = race(1, &[&|| self.run(&["sh", "-c", line, HARNESS, &project], 0)])[0];
            let report = self.json("warm.json");
            let rows = report["results"].as_array().into_iter().flatten();
            time * 1e3 - rows.filter_map(|row| row["wall_ms"].as_f64()).sum::<f64>()
        };
        let mut overheads: Vec<f64> = (0..21).map(overhead).collect();
        overheads.sort_by(f64::total_cmp);
        println!(
            "warm run of distancing: {:.0} ms on top of the solutions' own time",
            overheads[10]
        );
    }

    fn first_run(&self) {
        let workspace = Path::new(CRATE).join("..");
        self.run(&["git", "clone", &workspace.to_string_lossy(), "clone"], 0);
        let line = "cd clone && env -u CARGO_TARGET_DIR -u CARGO_MAKEFLAGS HARNESS_CACHE=../first cargo run --offline -p harness";
        println!(
            "first cargo run in a fresh clone: {:.0} s",
            race(1, &[&|| self.run(&["sh", "-c", line], 0)])[0].0
        );
    }
}
