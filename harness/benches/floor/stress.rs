//! How many inputs `stress` gets through.

use crate::bench::{BENCHES, Bench, PROJECT, is_installed};
use crate::race::{Cost, race};
use std::fs;

pub fn beside_stressed(bench: &Bench) {
    fs::copy(bench.path("add"), bench.path("reference")).expect("room to write");
    let distancing = format!("{PROJECT}/cases/distancing");
    // A folder of its own, as the other parts' cases would take a while to list.
    fs::create_dir(bench.path("three")).expect("room to write");
    let programs = ["three", "-s", "add", "--against", "reference", "--generator", "generate"];
    let works: [(&str, u32, &[&str]); 2] = [
        ("three C programs", 1000, &programs),
        ("Rust functions", 400_000, &[&distancing, "-s", "bfs"]),
    ];
    let has_peer = is_installed("stressed");
    for (kind, count, words) in works {
        let iterations = &count.to_string();
        let mut contenders = bench.builds(|build| {
            bench.run(&[&[build, "stress", "--iterations", iterations], words].concat(), 0)
        });
        if has_peer {
            let line = "stressed -s ./generate -c ./reference --no-progress -n 1000 ./add";
            let thousand = || bench.run(&line.split(' ').collect::<Vec<_>>(), 0);
            let as_many = move || thousand().scaled(f64::from(count) / 1000.0);
            contenders.push(("stressed, on three C programs", Box::new(as_many)));
        }
        let ours = race(&format!("stress of {kind}, {count} inputs"), 3, contenders)[0];
        println!("  {:.0} inputs a second", f64::from(count) / ours.seconds);
    }
}

/// Two small programs in one language, on inputs from `[input]`.
pub fn whole_programs(bench: &Bench) {
    bench.write("sum/problem.toml", "[input]\nn = '1..20'\na = 'n of 1..10^9'");
    for (source, toolchain) in
        [("sum.cpp", "g++"), ("sum.py", "python3"), ("Sum.java", "javac"), ("sum.cjs", "node")]
    {
        let text = fs::read(format!("{BENCHES}/programs/{source}")).expect("a program");
        let [one, other] = &["a", "b"].map(|side| format!("sum/{side}/{source}"));
        [one, other].iter().for_each(|path| bench.write(path, &text));
        let thousand = |build: &str| {
            let words = [build, "stress", "sum", "-s", one, "--against", other, "--duration", "5s"];
            let (_, report) = bench.report(&words);
            let number = |key: &str| report[key].as_f64().expect("a number");
            Cost { seconds: number("elapsed_ms") / number("iterations"), ..Cost::default() }
        };
        if is_installed(toolchain) {
            let ours =
                race(&format!("stress of {source}, 1000 inputs"), 1, bench.builds(thousand))[0];
            println!("  {:.0} inputs a second", 1000.0 / ours.seconds);
        }
    }
}
