//! Judging cases: tiny ones, many, a large one, and the project's own.

use crate::bench::{Bench, HARNESS, PROJECT, is_installed};
use crate::race::{Cost, median, race};
use std::fs::File;
use std::process::{Command, Stdio};

pub fn tiny(bench: &Bench) {
    let cases = &write_sums(bench, 1000);
    let spawn = |number: usize| {
        let input = File::open(bench.path(&format!("{cases}/{number}.in"))).expect("a case");
        let status = Command::new(bench.path("add")).stdin(input).stdout(Stdio::null()).status();
        assert!(status.expect("it starts").success());
    };
    let spawn_all = || {
        std::thread::scope(|scope| {
            for first in 0..2 {
                scope.spawn(move || (first..1000).step_by(2).for_each(spawn));
            }
        })
    };
    let mut contenders = bench.builds(|build| judge_sums(bench, build, cases));
    contenders.push(("a bare spawn and wait", Box::new(|| Cost::of(spawn_all))));
    let ours = race("1,000 tiny cases, 2 jobs", 15, contenders)[0];

    if is_installed("oj") {
        // With this file fresh, oj does not ask the network for a newer version.
        let now = std::time::UNIX_EPOCH.elapsed().expect("a set clock").as_secs();
        let entry = serde_json::json!({"time": now, "version": "0.0.0"});
        let known =
            serde_json::json!({"online-judge-tools": entry, "online-judge-api-client": entry});
        bench.write("cache/online-judge-tools/pypi.json", known.to_string());
        let oj = bench.run(&["oj", "test", "-c", "./add", "-d", cases, "-j", "2"], 0);
        ours.print_beside("oj test", oj);
    }
}

pub fn many(bench: &Bench) {
    for (count, rounds) in [(10_000, 3), (100_000, 1)] {
        let cases = &write_sums(bench, count);
        let builds = bench.builds(|build| judge_sums(bench, build, cases));
        let ours = race(&format!("{count} cases"), rounds, builds)[0];
        println!("  {:.0} µs a case", ours.seconds * 1e6 / count as f64);
    }
}

pub fn large_output(bench: &Bench) {
    bench.write("large/1.in", "");
    bench.run(&["sh", "-c", "./flood 1 > large/1.out; sync"], 0);
    for (kind, command, code) in [("right", "./flood 1", 0), ("all wrong", "./flood 2", 1)] {
        let pipe = || bench.run(&["sh", "-c", "./flood 1 | cmp - large/1.out"], 0);
        let mut contenders =
            bench.builds(|build| bench.run(&[build, "large", "--command", command], code));
        contenders.push(("a pipe to cmp", Box::new(pipe)));
        race(&format!("50 MB of output, {kind}"), 15, contenders);
    }
}

pub fn warm_run(bench: &Bench) {
    race("a warm run of the whole project", 15, bench.builds(|it| bench.run(&[it, PROJECT], 0)));

    // One job, so that the solutions' own times simply add up.
    let overhead = |_| {
        let (cost, report) =
            bench.report(&[HARNESS, &format!("{PROJECT}/cases/distancing"), "-j", "1"]);
        let rows = report["results"].as_array().into_iter().flatten();
        cost.seconds * 1e3 - rows.filter_map(|row| row["wall_ms"].as_f64()).sum::<f64>()
    };
    let overhead = median((0..15).map(overhead));
    println!("a warm run of distancing: {overhead:.0} ms on top of the solutions' own time");
}

fn write_sums(bench: &Bench, count: usize) -> String {
    for number in 0..count {
        bench.write(&format!("sums-{count}/{number}.in"), format!("{number} 1\n"));
        bench.write(&format!("sums-{count}/{number}.out"), format!("{}\n", number + 1));
    }
    bench.run(&["sync"], 0);
    format!("sums-{count}")
}

fn judge_sums(bench: &Bench, build: &str, cases: &str) -> Cost {
    bench.run(&[build, cases, "--command", "./add", "-j", "2"], 0)
}
