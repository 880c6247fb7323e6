//! Folders as people keep them, and the problems that each must give.

use crate::case_names::{FileRole, classify, expected_path};
use crate::solution_signs::Signs;
use crate::survey::Survey;
use crate::{ProtectedFiles, Selection, layout, tool};
use anyhow::Result;
use base::files;
use check::{Answers, Mode, Tolerance};
use problem::{Selected, Settings};
use std::path::Path;
use std::time::Duration;
use toolchain::language::Languages;

const PYTHON: &str = "print(input())";
const CPH: &str = r#"{"timeLimit":1500,"memoryLimit":256,"input":{"type":"stdin"},
    "output":{"type":"file","fileName":"a.out"},"srcPath":"d:\\a.py",
    "tests":[{"id":1,"input":"1 2","output":"3\n"},{"input":"4","output":""},{"input":"","output":""}]}"#;
const OLYMPIC: &str = r#"[{"test":"1 2\n","correct_answers":["3"]},{"test":"4"}]"#;
const LEETGO: &str = "input:\n[1,2]\n3\noutput:\ntrue\n\ninput:\n[]\n0\noutput:\n\n";
const COMPETE: &str = "---\ntype: Batch\ntimelimit: 2s 500ms\nmatch: Lines\ncases:\n  - name: sample1\n    \
    in: |\n      1 2\n    out: Yes\n  - in: 007\nextend:\n  - {type: Text, path: ./a, in: /in/*.txt, out: /out/*.txt}\n";

struct Folder(tempfile::TempDir);

impl Folder {
    /// Each file holds what its kind of name calls for, and `NAME.io` is both files of a case.
    fn of(names: &str) -> Self {
        let folder = Self(tempfile::Builder::new().prefix("top").tempdir().unwrap());
        let texts = [
            (".py", PYTHON),
            (".prob", CPH),
            ("_tests", OLYMPIC),
            (".yml", COMPETE),
            ("testcases.txt", LEETGO),
        ];
        for name in names.split_whitespace() {
            if let Some(case) = name.strip_suffix(".io") {
                folder.write(&format!("{case}.in"), name).write(&format!("{case}.out"), "");
            } else {
                let text = texts.iter().find(|(ending, _)| name.ends_with(ending));
                folder.write(name, text.map_or("", |(_, text)| text));
            }
        }
        folder
    }

    fn write(&self, name: &str, text: &str) -> &Self {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(files::folder_of(&path)).unwrap();
        std::fs::write(path, text).unwrap();
        self
    }

    fn open(&self, target: &str) -> Vec<(String, Result<Selected>)> {
        let word = self.0.path().join(target).to_string_lossy().into_owned();
        Selection::default()
            .open(&[word], &Settings::default(), &Languages::load().unwrap())
            .unwrap()
    }

    /// `problem: solutions < cases` for each problem, with `top` for the folder's own name.
    fn outline(&self, target: &str) -> String {
        let lines = self.open(target).into_iter().map(|(name, selected)| {
            let Ok(Selected { problem, chosen, .. }) = selected else {
                return format!("{name}: error");
            };
            let solutions: Vec<_> = chosen.iter().map(|solution| &*solution.name).collect();
            let cases: Vec<_> = problem.cases.iter().map(|case| &*case.name).collect();
            format!("{name}: {} < {}", solutions.join(" "), cases.join(" "))
        });
        lines.collect::<Vec<_>>().join("; ").replace(&files::name(self.0.path()), "top")
    }
}

#[test]
fn each_layout_gives_its_problems_and_its_name() {
    let examples = [
        ("cases/p/1.io cases/q/2.io solutions/src/p/x.py q.py", "project", "p: x < 1; q: q < 2"),
        (
            "problem.yaml data/secret/1.io submissions/accepted/x.py",
            "package, in Kattis's format",
            "top: accepted/x.py < secret/1",
        ),
        ("x.py y.py tests/2.io tests/10.io", "one problem", "top: x y < tests/2 tests/10"),
        ("x.py inputs/input_1.txt outputs/output_1.txt", "one problem", "top: x < 1"),
        (
            "a.py a_slow.py b.py a_1.io tests/b/1.io",
            "a source for each problem",
            "a: a a_slow < a_1; b: b < 1",
        ),
        (
            "a.py Big.py tests/A/1.io tests/bIG/2.io",
            "a source for each problem",
            "a: a < 1; Big: Big < 2",
        ),
        ("a.py б.py tests/a/1.io tests/Б/2.io", "a source for each problem", "a: a < 1; б: б < 2"),
        (
            "100.py 1000.py 100_1.io 1000_1.io big.io",
            "a source for each problem",
            "100: 100 < 100_1 big; 1000: 1000 < 1000_1 big",
        ),
        (
            "r/a/x.py r/a/test/1.io r/b/y.py r/b/1.io",
            "a folder for each problem",
            "top/r/a: x < test/1; top/r/b: y < 1",
        ),
        (
            "A_One.py A_One_slow.py A_Two.py idle.py .cph/.A_One.py_0f.prob .cph/.A_Two.py_1e.prob .cph/.gone.py_2d.prob",
            "a source for each problem, with CPH's cases",
            "A_One: A_One A_One_slow < cph-1 cph-2; A_Two: A_Two < cph-1 cph-2",
        ),
        (
            "x.py x.py__tests input.txt output.txt r/y.py r/y.py__tests",
            "a source for each problem, with FastOlympicCoding's cases",
            "x: x < test-1 test-2; top/r/y: y < test-1 test-2",
        ),
        (
            "x.py in.txt out.txt r/y.py r/y.py__tests",
            "a source for each problem, with FastOlympicCoding's cases",
            "top/r/y: y < test-1 test-2",
        ),
        (
            "Cargo.toml src/bin/a.rs src/bin/b.rs testcases/a.yml testcases/b.yml testcases/a/in/9.txt",
            "a source for each problem, with cargo-compete's cases",
            "top/a: a < sample1 sample2 9; top/b: b < sample1 sample2",
        ),
        (
            "python/1.sum/solution.py python/1.sum/question.md python/1.sum/testcases.txt other/x.py other/testcases.txt",
            "a folder for each problem, with leetgo's cases",
            "1.sum: solution < leetgo-1 leetgo-2",
        ),
    ];
    for (names, layout, problems) in examples {
        let folder = Folder::of(names);
        assert_eq!(folder.outline(""), problems, "{names}");
        assert_eq!(folder.open("")[0].1.as_ref().unwrap().home.layout, layout, "{names}");
    }
}

#[test]
fn a_layout_needs_nothing_but_the_survey() {
    let (folder, languages) =
        (Folder::of("a.py b.py a_1.io tests/b/1.io"), Languages::load().unwrap());
    let (survey, path) = (Survey::new(&languages), folder.0.path().to_owned());
    let (_, before) = layout::problems_in(&survey, &path, true);
    drop(folder);
    assert_eq!(before.len(), 2);
    assert!(layout::problems_in(&survey, &path, true).1 == before);
}

#[test]
fn sources_with_a_tools_cases_take_no_case_that_is_not_named_after_them() {
    let folder = Folder::of(
        "x.py x.py__tests y.py y.py__tests y.c y.c__tests z.py 1.io x_1.io tests/y/2.io",
    );
    assert_eq!(
        folder.outline(""),
        "x: x < test-1 test-2 x_1; y.c: y < test-1 test-2 2; y.py: y < test-1 test-2 2"
    );
    let notes = &folder.open("").remove(0).1.unwrap().notes;
    assert!(notes.iter().any(|note| matches!(note, problem::Note::Unclaimed { count: 1, .. })));
    assert_eq!(folder.outline("x.py"), "top: x < test-1 test-2 x_1");
}

#[test]
fn a_damaged_file_is_named_and_spares_the_other_problems() {
    let folder = Folder::of("a.py b.py .cph/.b.py_0.prob");
    folder.write(".cph/.a.py_0.prob", "{\"tests\": [");
    assert_eq!(folder.outline(""), "a: error; b: b < cph-1 cph-2");
    let error = format!("{:#}", folder.open("").remove(0).1.err().unwrap());
    assert!(error.contains(".cph/.a.py_0.prob: ") && error.contains(" at line "), "{error}");
    folder.write(".cph/.b.py_0.prob", "{}");
    assert_eq!(folder.outline(""), "a: error; b: error");
}

#[test]
fn of_two_cph_files_the_one_for_the_sources_present_path_wins() {
    let folder = Folder::of("a.py");
    let own = serde_json::json!({"srcPath": folder.0.path().join("a.py"), "tests": [{"input": "1", "output": "1"}]});
    folder.write(".cph/.a.py_1.prob", &own.to_string());
    folder.write(".cph/.a.py_0.prob", CPH).write(".cph/.a.py_2.prob", CPH);
    assert_eq!(folder.outline(""), "a: a < cph-1");
}

fn parse(name: &str, text: &str) -> Result<tool::Contents> {
    let tool = tool::TOOLS.iter().find(|tool| tool.name == name).unwrap();
    (tool.parse)(text, Path::new("a.yml"))
}

const TOOL_FILES: [(&str, &str); 4] =
    [("CPH", CPH), ("FastOlympicCoding", OLYMPIC), ("leetgo", LEETGO), ("cargo-compete", COMPETE)];

#[test]
fn each_tools_file_gives_its_texts_as_they_are_spelled() {
    let wanted = [
        [("1 2\n", Some("3\n")), ("4\n", None)],
        [("1 2\n", Some("3\n")), ("4\n", None)],
        [("[1,2]\n3\n", Some("true\n")), ("[]\n0\n", None)],
        [("1 2\n", Some("Yes\n")), ("007\n", None)],
    ];
    for ((name, text), wanted) in TOOL_FILES.into_iter().zip(wanted) {
        let contents = parse(name, text).unwrap();
        assert_eq!((contents.cases.len(), contents.caveats.len()), (2, 0), "{name}");
        for (case, (input, answer)) in contents.cases.iter().zip(wanted) {
            let expected = case.expected.as_ref().map(|text| text.read_to_string().unwrap());
            assert_eq!(
                (&*case.input.read_to_string().unwrap(), expected.as_deref()),
                (input, answer)
            );
        }
    }
}

#[test]
fn a_tools_limits_and_rule_are_taken_and_what_cannot_be_checked_is_unjudged() {
    let cph = parse("CPH", CPH).unwrap().settings;
    assert_eq!(
        (cph.time_limit, cph.memory_limit),
        (Some(Duration::from_millis(1500)), Some(256 << 20))
    );
    assert_eq!(
        (cph.input_file.as_deref(), cph.output_file.as_deref()),
        (Some("stdin"), Some("a.out"))
    );
    let cph_with =
        |key: &str| parse("CPH", &CPH.replacen('{', &format!("{{{key},"), 1)).unwrap().settings;
    assert_eq!(cph_with(r#""local":true"#).time_limit, None);
    assert!(cph_with(r#""interactive":true"#).interactive);

    let compete = |rule| parse("cargo-compete", &COMPETE.replace("Lines", rule)).unwrap().settings;
    assert_eq!(compete("Lines").time_limit, Some(Duration::from_millis(2500)));
    assert_eq!(compete("SplitWhitespace").check, Some(Mode::Tokens));
    assert_eq!(
        compete("{Float: {relative_error: ~, absolute_error: 1e-6}}").tolerance,
        Some(Tolerance { absolute: 1e-6, ..Tolerance::default() })
    );

    let olympic =
        |answers| parse("FastOlympicCoding", &OLYMPIC.replace(r#""3""#, answers)).unwrap().settings;
    for settings in [
        cph_with(r#""customCheckerPath":"check.py""#),
        compete("{Checker: {cmd: 'true', shell: Bash}}"),
        olympic(r#""3","4""#),
        olympic(r#""*\n ***""#),
    ] {
        assert_eq!(settings.answers, Some(Answers::Several(Vec::new())));
    }
    assert_eq!(parse("cargo-compete", &COMPETE.replace("./a", "./more")).unwrap().caveats.len(), 1);
}

#[test]
fn what_a_tools_file_cannot_mean_is_refused() {
    for (name, text) in [
        ("CPH", CPH.replace("1500", "\"soon\"")),
        ("FastOlympicCoding", OLYMPIC.replace("\"test\"", "\"text\"")),
        ("leetgo", LEETGO.replace("true", "true\nfalse")),
        ("leetgo", LEETGO.replace("output:\ntrue", "output: true")),
        ("leetgo", LEETGO.replacen("input:", "", 1)),
        ("cargo-compete", COMPETE.replace("Lines", "Words")),
        ("cargo-compete", COMPETE.replace("out: Yes", "match: Exact")),
    ] {
        assert!(parse(name, &text).is_err(), "{text}");
    }
    for mut rng in fuzz::rounds(2000) {
        let (name, text) = rng.choice(TOOL_FILES).unwrap();
        if let Ok(contents) = parse(name, &fuzz::mutated(text, &mut rng)) {
            assert!(contents.cases.iter().all(|case| case.is_embedded()));
        }
    }
}

#[test]
fn only_code_marks_a_source() {
    let languages = Languages::load().unwrap();
    // Whether it is a solution beside the cases, and whether it is one anywhere.
    for (name, text, wanted) in [
        ("main.py", "# never call os.system\nprint(input())", [true, true]),
        ("main.py", "'''import subprocess'''\nprint('os.remove it', input())", [true, true]),
        ("main.py", "import os\nos . system(input())", [false, false]),
        ("main.py", "from shutil import copy\nprint(input())", [false, false]),
        ("util.py", "# print(input())\nLIMIT = 3", [false, false]),
        ("main.py", "print(open(0).read())", [true, true]),
        ("main.py", "print(input('sure?'))", [true, false]),
        ("main.py", "print(1, file=open('x', 'w'))", [false, false]),
        ("main.py", "print(1, file=open(x, 'w+'))", [false, false]),
        ("main.py", "print(open(a).read())", [true, false]),
        ("gen.py", PYTHON, [false, false]),
        ("a.js", "require('fs').readFileSync('/dev/stdin')", [true, true]),
        ("a.js", "require('node:child_process'); console.log(1)", [false, false]),
        ("a.c", "/* scanf */ int main() {}", [true, false]),
        ("a.cpp", "#define get(x) cin >> x\nint main() {}", [true, true]),
        ("A.java", "class A { Object a = System.in; }", [true, true]),
    ] {
        let signs = Signs::of(name.as_ref(), text, &languages);
        assert_eq!([true, false].map(|beside| signs.is_solution(beside, false)), wanted, "{text}");
    }
}

#[test]
fn an_inputs_expected_path_names_the_same_case() {
    for (input, case, expected) in [
        ("g/1.in", "g/1", "g/1.out"),
        ("in/x.txt", "x", "out/x.txt"),
        ("inputs/input_1.txt", "1", "outputs/output_1.txt"),
        ("g/Inputs/2.txt", "g/2", "g/outputs/2.txt"),
        ("a_input0.txt", "a_0", "a_output0.txt"),
        ("I.3", "3", "O.3"),
        ("01", "01", "01.a"),
    ] {
        let read = |path: &str| {
            let (folder, file) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
            classify(folder, file).map(|(name, role)| (name, role == FileRole::Input))
        };
        assert_eq!(expected_path(input.as_ref(), false), Path::new(expected));
        assert_eq!(
            [input, expected].map(read),
            [true, false].map(|is_input| Some((case.into(), is_input)))
        );
    }
    assert!(
        ["Makefile.in", "inputs.txt", "notes.txt"].iter().all(|name| classify("", name).is_none())
    );
}

#[test]
fn cases_and_their_missing_answers_are_protected_and_nothing_else() {
    let folder = Folder::of("a.py a.py__tests a_1.in lone.out data.txt");
    let protected = ProtectedFiles::of(folder.open("").iter().flat_map(|(_, selected)| selected));
    assert_eq!(protected.common_folder().as_deref(), Some(folder.0.path()));
    let mut names: Vec<String> = protected.list().iter().map(|path| files::name(path)).collect();
    names.sort();
    assert_eq!(names, ["a.py__tests", "a_1.ans", "a_1.in", "a_1.out"]);
}
