//! A small package in each format, read again after it is damaged or saved another way.

use crate::Location;
use crate::survey::Survey;
use fuzz::{mutated, rounds};
use problem::{Settings, Subtask};
use std::path::Path;
use toolchain::language::Languages;

/// The files that describe a package, and the others, which are empty.
type Sample = (&'static [(&'static str, &'static str)], &'static str);

const KATTIS_FILES: &str = "data/sample/1.in data/sample/1.ans data/secret/a/1.in \
    data/secret/a/1.ans data/secret/b/1.in data/secret/b/1.ans submissions/accepted/a.c";
const SAMPLES: [Sample; 5] = [
    (
        &[
            ("problem.yaml", "name: Å\ntype: scoring\nvalidator_flags: float_tolerance 1e-4\n"),
            ("domjudge-problem.ini", "probid=A\ntimelimit='2.5'\n"),
            ("data/testdata.yaml", "range: 0 100\ngrader_flags: ignore_sample\n"),
            ("data/secret/testdata.yaml", "on_reject: continue\naccept_score: 50\n"),
        ],
        KATTIS_FILES,
    ),
    (
        &[
            (
                "problem.yaml",
                "problem_format_version: 2025-09\ntype: [scoring]\nlimits:\n  time_limit: 2\n  memory: 64\n",
            ),
            ("data/secret/a/test_group.yaml", "max_score: 40\nscore_aggregation: sum\n"),
            ("data/secret/b/test_group.yaml", "max_score: 60\nrequire_pass: [secret/a]\n"),
            (
                "submissions/submissions.yaml",
                "accepted/{a,b}.*: &rule\n  score: [0, 100]\n  secret/a: {required: [AC]}\nx: *rule\n",
            ),
        ],
        KATTIS_FILES,
    ),
    (
        &[("problem.xml", include_str!("../../../../tests/fixtures/scores/problem.xml"))],
        "tests/01 tests/01.a tests/02 tests/02.a tests/03 tests/03.a",
    ),
    (
        &[(
            "info.toml",
            "timelimit = 2.5\n[[tests]]\nname = 'a.cpp'\nnumber = 1\n[[solutions]]\nname = 'wa.cpp'\nexpect = 'WA'\nallow_tle = true\n",
        )],
        "in/a_00.in out/a_00.out sol/correct.cpp sol/wa.cpp",
    ),
    (
        &[
            (
                "task.yaml",
                "time_limit: 2\ninfile: ''\nscore_type: GroupMin\nscore_type_parameters: [[25, 1], [75, '00[01]']]\n",
            ),
            ("gen/GEN", "# ST: 40\n1 # one\n# ST: 60\n#COPY: a\n"),
        ],
        "input/input0.txt output/output0.txt input/input1.txt output/output1.txt sol/a.c",
    ),
];

fn laid_out((described, empty): Sample) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in empty.split(' ').map(|name| (name, "")).chain(described.iter().copied()) {
        std::fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

/// All that was read, and the full score.
fn open(folder: &Path, languages: &Languages) -> anyhow::Result<(String, Option<f64>)> {
    let problem = Location::of_folder(&Survey::new(languages), folder)
        .open(&Settings::default(), languages)?
        .problem;
    let read =
        format!("{:?}", (problem.settings, problem.cases, &problem.scoring, problem.solutions));
    Ok((read, problem.scoring.as_ref().and_then(Subtask::full_score)))
}

#[test]
fn a_package_reads_the_same_however_its_files_are_saved() {
    let languages = Languages::load().unwrap();
    for (sample, full) in SAMPLES.into_iter().zip([100.0, 100.0, 100.0, 0.0, 100.0]) {
        let folder = laid_out(sample);
        let plain = open(folder.path(), &languages).unwrap();
        assert_eq!(plain.1.unwrap_or(0.0), full);
        for (name, text) in sample.0 {
            let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
            let wide = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
            for bytes in [windows.into_bytes(), wide, text.trim_end().into()] {
                std::fs::write(folder.path().join(name), bytes).unwrap();
                assert_eq!(open(folder.path(), &languages).unwrap(), plain, "{name}");
            }
        }
    }
}

#[test]
fn a_damaged_package_is_read_or_refused_with_its_place() {
    let (languages, folders) = (Languages::load().unwrap(), SAMPLES.map(laid_out));
    for mut rng in rounds(300) {
        let which = rng.usize(..SAMPLES.len());
        let (folder, (name, text)) = (folders[which].path(), rng.choice(SAMPLES[which].0).unwrap());
        let damaged = mutated(text, &mut rng);
        std::fs::write(folder.join(name), &damaged).unwrap();
        match open(folder, &languages).map_err(|error| format!("{error:#}")) {
            Ok((_, full)) => {
                assert!(full.is_none_or(|score| score.is_finite() && score >= 0.0), "{damaged}")
            }
            Err(message) => {
                assert!(message.contains(&base::files::name(folder)), "{message}")
            }
        }
        std::fs::write(folder.join(name), text).unwrap();
    }
}
