//! Files and scripts that were written for the first release, commit b7d8ec5, keep working.
//! `fixtures/promises` is what that release took and printed, so it is never brought up to date.

use crate::support::{Folder, fixture_text};
use serde_json::Value;
use std::mem::discriminant;

/// Of these, only the type is promised: they are measured, or are words for a person.
fn may_vary(key: &str) -> bool {
    let measured = "cpu_ms wall_ms elapsed_ms memory_kib median_ns spread_ns largest_ns exponent \
        relative relative_margin clearly_slower";
    key == "message" || measured.split(' ').any(|it| it == key)
}

/// Keys may have been added, and nothing else.
#[track_caller]
fn assert_kept(old: &Value, new: &Value, place: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (key, old) in old {
                let place = format!("{place}.{key}");
                let new = new.get(key).unwrap_or_else(|| panic!("{place} has gone"));
                if may_vary(key) {
                    let kind = |it: &Value| (discriminant(it), it.is_u64());
                    assert_eq!(kind(old), kind(new), "{place}: {old} is now {new}");
                } else {
                    assert_kept(old, new, &place);
                }
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).for_each(|(old, new)| assert_kept(old, new, &format!("{place}[]")))
        }
        _ => assert_eq!(old, new, "{place}"),
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_project_with_every_setting_gives_the_same_json_and_exit_codes() {
    let project = Folder::of_fixture("promises/project");
    for (name, line, code) in [
        ("run", "run", 1),
        ("list", "list", 0),
        ("compare", "compare mean exact rounds_down --case 1 --duration 50ms", 1),
        ("scale", "compare mean exact --scale --duration 50ms", 0),
        ("found", "stress divisor --seed 0 --iterations 4 -j 1", 1),
        ("not_found", "stress divisor --seed 0 --iterations 1", 0),
    ] {
        let old = fixture_text(&format!("promises/printed/{name}.json")).parse().unwrap();
        assert_kept(&old, &project.json(line).exits(code).value(), name);
    }
}

#[test]
fn parameters_still_name_a_new_functions_arguments() {
    let folder = Folder::new();
    for name in ["problem.toml", "1.in", "1.out"] {
        let old = fixture_text(&format!("promises/project/cases/double/{name}"));
        folder.write(&format!("cases/p/{name}"), old);
    }
    folder.run("new p").exits(0);
    assert!(folder.read("solutions/src/p/solution.rs").contains("solution(numbers: Vec<"));
}

#[test]
fn every_command_has_the_flags_that_it_had() {
    for line in fixture_text("promises/flags.txt").lines() {
        let (command, flags) = line.split_once(' ').unwrap();
        let help = Folder::new().run(&format!("{command} --help")).exits(0).all();
        let heads = help.lines().map(str::trim).filter(|line| line.starts_with('-'));
        let offered: Vec<&str> = heads.flat_map(|line| line.split([' ', ',']).take(3)).collect();
        for flag in flags.split(' ') {
            assert!(offered.contains(&flag), "`{command}` has lost {flag}");
        }
    }
}
