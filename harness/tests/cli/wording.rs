//! Whole reports as users see them. Each test is held in `wording/NAME.txt`, with what varies from
//! run to run redacted. After rewording a message, run `SNAPSHOTS=overwrite cargo test wording` and
//! read the diff. Other tests assert behaviour, and name only the file, value or flag at stake.

use crate::stressing::{problem, sum};
use crate::support::{ADD, Folder, JUDGE_PROGRAM, MISBEHAVE, Run, fixture, fixture_text, has};
use regex_lite::Regex;
use std::path::{MAIN_SEPARATOR, Path};
use std::sync::LazyLock;

/// Commands, each with what it printed and its exit code.
#[derive(Default)]
struct Transcript(String);

impl Transcript {
    fn run(&mut self, folder: &Folder, line: &str) -> &mut Self {
        self.add(folder, line, folder.run(line))
    }

    fn paste(&mut self, folder: &Folder, line: &str, text: &str) -> &mut Self {
        self.add(folder, &format!("{line} < pasted"), folder.paste(line, text))
    }

    /// Judges `cat` on one case, so that the input is the answer.
    fn answer(&mut self, actual: &str, expected: &str, flags: &str) -> &mut Self {
        let line = format!("--command cat {flags}");
        self.run(Folder::new().case("1", actual, expected), line.trim_end())
    }

    fn add(&mut self, folder: &Folder, line: &str, run: Run) -> &mut Self {
        let errors: String = run.err.lines().map(|line| format!("2> {line}\n")).collect();
        let mut text = format!("$ harness {line}\n{errors}{}exit {}\n\n", run.out, run.code);
        let slashes = |text: &str| text.replace(MAIN_SEPARATOR, "/");
        text = slashes(&text).replace(&slashes(&fixture("")), "[FIXTURES]/");
        self.0 += &text.replace(&slashes(folder.path.to_str().unwrap()), "[FOLDER]");
        self
    }

    #[track_caller]
    fn is(&self, name: &str) {
        let path =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/cli/wording/{name}.txt"));
        let actual: String = self.0.lines().map(|line| redact(line) + "\n").collect();
        snapbox::Assert::new()
            .action_env("SNAPSHOTS")
            .eq(actual, snapbox::Data::read_from(&path, None).raw());
    }
}

#[cfg(not(windows))]
const TIME: &str = r"[\d.,]+ (?:ns|µs|ms|s)\b";
/// Wine gives no CPU time, so a dash stands in its place.
#[cfg(windows)]
const TIME: &str = r"(?:[\d.,]+ (?:ns|µs|ms|s)\b|–)";
const SIZE: &str = r"(?:[\d.,]+ (?:B|KB|MB|GB)\b|–)";

/// What is measured, or follows from a seed. Limits stay, as they are part of the wording.
static VARYING: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    let patterns = [
        (format!(", of which {TIME} was building"), ""),
        (format!(r"(\d+/\d+|AC  \S+) +{TIME} +{SIZE}"), "$1  [TIME]  [MEMORY]"),
        (format!("  {TIME}, {SIZE}$"), "  [TIME], [MEMORY]"),
        (format!(r" +{TIME} +± {TIME} +(fastest|[\d.]+× ± [\d.]+)? +{SIZE} +█+ *"), "  [TIMING]  "),
        (format!(r"\| {TIME} \| ± {TIME} \| [^|]* \| {SIZE} \| █+ \|"), "| [TIMING] |"),
        // A busy machine can make either remark appear.
        (format!("(; )?(with {TIME} outside the call|may keep state, so [a-z ]*process)"), ""),
        (r#"['"](\[FIXTURES\][^'" ]*)['"]"#.into(), "$1"),
        (r"median of \d+".into(), "median of [N]"),
        (
            format!(r"[\d,]+ inputs? in {TIME}, .* (a second|each),"),
            "[N] inputs in [TIME], [RATE],",
        ),
        (format!(r"^found at input [\d,]+ in {TIME}"), "found at input [N] in [TIME]"),
        (
            format!("( passed| failed| unjudged| judged| expected| part| declared) in {TIME}$"),
            "$1 in [TIME]",
        ),
        (format!("^slowest: {TIME}(.*?), on .*"), "slowest: [TIME]$1, on [INPUT]"),
        (format!(" shrunk from {SIZE}"), ""),
        (r"\b(in|on) [\d,]+ (different )?inputs".into(), "$1 [N] ${2}inputs"),
        // The labels of a table move with the width of its figures.
        (r"passed +time +memory$".into(), "passed  time  memory"),
        (
            r"solution +median +spread +relative +memory$".into(),
            "solution  median  spread  relative  memory",
        ),
    ];
    patterns.map(|(pattern, with)| (Regex::new(&pattern).unwrap(), with)).into()
});

fn redact(line: &str) -> String {
    let mut line = line.to_owned();
    for (pattern, with) in &*VARYING {
        line = pattern.replace_all(&line, *with).into_owned();
    }
    line.trim_end().into()
}

#[test]
fn a_passing_run() {
    let folder = Folder::new();
    folder.case("1", "a\n", "a\n").case("2", "b\n", "b\n");
    Transcript::default()
        .run(&folder, "--command cat")
        .run(&folder, "--command cat -v")
        .run(&folder, "--command cat --input hello")
        .is("passing");
}

#[test]
fn diffs() {
    let numbers =
        |count: usize, end: &str| -> String { (1..=count).map(|n| format!("{n}{end}")).collect() };
    let (long_line, many_lines) = (numbers(2000, " "), numbers(50, "\n"));
    Transcript::default()
        .answer("1 2\n3 5\n6\n", "1 2\n3 4\n7\n", "")
        .answer("NO\nYES\nNO\nYES\n", "YES\nNO\nYES\nNO\n", "")
        .answer(&long_line.replace(" 1200 ", " 1207 "), &long_line, "")
        .answer(&many_lines.replace("\n20\n", "\n"), &many_lines, "")
        .answer("", "1\n", "")
        .answer("[[1,2],[3,9]]", "[[1,2],[3,4]]", "--check value")
        .answer("[[1],[3]]", "[[1,2],[3]]", "--check value")
        .is("diffs");
}

#[cfg(target_os = "linux")]
#[test]
fn hints() {
    Transcript::default()
        .answer("1  2\n", "1 2\n", "")
        .answer("1 \n", "1\n", "--check exact")
        .answer("Yes\n", "YES\n", "")
        .answer("0.333334\n", "0.333333\n", "")
        .answer("705032704\n", "5000000000\n", "")
        .answer("[2, 1]", "[1, 2]", "--check value")
        .answer("[[3], [2, 1]]", "[[1, 2], [3]]", "--check value")
        .is("hints");
}

#[test]
fn unjudged_answers() {
    Transcript::default()
        .run(Folder::new().write("1.in", "a\n"), "--command cat")
        .answer("2\n", "1\n", "--answers several")
        .answer("2\n1\n", "1\n2\n", "--answers reordered")
        .is("unjudged");
}

#[cfg(target_os = "linux")]
#[test]
fn failed_runs() {
    let mut transcript = Transcript::default();
    let faults = [
        ("spin", "-t 100ms"),
        ("sleep", "-t 100ms"),
        ("allocate-mb 200", "-m 64MB"),
        ("ok", "--output-limit 2B"),
        ("exit 3", ""),
        ("segfault", ""),
    ];
    for (fault, flags) in faults {
        transcript.run(Folder::new().case("1", fault, "ok\n"), &format!("-s {MISBEHAVE} {flags}"));
    }
    let folder = Folder::new();
    folder.case("1", "", "");
    folder.write(
        "harness.toml",
        "[language.toy]\nextensions = ['toy']\ncompile = 'sh {source}'\nrun = 'true'",
    );
    folder.write("a.toy", "echo 'a.toy:1: expected a value' >&2; exit 1");
    transcript
        .run(&folder, "a.toy")
        .run(&folder, "-s a.toy --command no-such-program")
        .is("failed_runs");
}

#[cfg(target_os = "linux")]
#[test]
fn checkers_and_interactors() {
    let judged = |role: &str| format!("--command 'echo 2000' --{role} {JUDGE_PROGRAM}");
    Transcript::default()
        .run(Folder::new().case("1", "divide 9", "3"), &judged("checker"))
        .run(Folder::new().case("1", "exit 42", ""), &judged("checker"))
        .run(Folder::new().case("1", "guess 9", ""), &judged("interactor"))
        .is("checkers_and_interactors");
}

#[test]
fn trees_and_calls() {
    if !has("python3") {
        return;
    }
    let trees = Folder::new();
    trees.write("problem.toml", "signature = '(root: TreeNode) -> TreeNode'");
    trees.write("echo.py", "def solution(root): return root");
    trees.case("1", "[4,2,7,1,3,9,6]", "[4,2,7,1,3,6,9]").case("2", "[1,null,2]", "[1,null,2,3]");
    let calls = Folder::new();
    calls.write(
        "bag.py",
        fixture_text("functions/always_picks_seven.py").replace("return item", "return 1"),
    );
    calls.case(
        "1",
        "[\"Bag\", \"add\", \"pick\", \"add\"]\n[[9], [1], [], [2]]",
        "[null, 1, 7, 2]",
    );
    Transcript::default().run(&trees, "echo.py").run(&calls, "bag.py").is("trees_and_calls");
}

#[cfg(target_os = "linux")]
#[test]
fn scores() {
    let shell = crate::scores::SHELL;
    let groups = Folder::new();
    groups.write("harness.toml", shell).write("solutions/src/p/echo.sh", "cat");
    groups.case("cases/p/a/1", "1", "1").case("cases/p/b/1", "0", "1").case(
        "cases/p/b/2",
        "1",
        "1",
    );
    let mut transcript = Transcript::default();
    for expect in ["", "expect.echo = 'WA'\n", "expect.echo = 100\n", "expect.echo = 'TLE'\n"] {
        groups.write("cases/p/problem.toml", format!("{expect}[groups]\na = 30\nb = 70"));
        transcript.run(&groups, "p");
    }
    let partial = Folder::new();
    partial
        .write("harness.toml", shell)
        .write("check.sh", "echo 'points 10 so so' >&2; exit 7")
        .case("1", "1", "1");
    let contest = crate::scores::contest("max");
    contest.write("five.sh", "read n; echo 5");
    contest.write("flaky.sh", "read n; [ $n = 1 ] && exit 1; echo $((4 * n))");
    transcript
        .run(&contest, "add . --seeds 1..10")
        .run(&contest, "add . --seeds 1..10")
        .run(&contest, "once.sh")
        .run(&contest, "compare . once twice")
        .run(&contest, "compare . once twice --format markdown")
        .run(&contest, "compare . once five")
        .run(&contest, "compare . flaky once")
        .run(&partial, "--command cat --checker check.sh")
        .run(&partial, "--command cat --checker check.sh --full-score 40")
        .is("scores");
}

#[test]
fn the_headlines_of_stress() {
    let search = |solution: &str, flags: &str| {
        let (solution, reference) = (sum(solution), sum("right"));
        format!("stress p -s {solution} --against {reference} --seed 1 --iterations 200 {flags}")
    };
    let wrong = "skips_threes_and_sevens";
    let declared = problem("a = '1..3 increasing of 1..3'");
    let drafted = Folder::new();
    let statement = "Example 1:\nInput: a = [1,2]\nOutput: 3\nConstraints:\n\
        1 <= a.length <= 3\n1 <= a[i] <= 3\nNo item is unlucky.";
    let undeclared = Folder::new();
    undeclared.case("cases/p/1", "[1, 20, 3]", "24").case("cases/p/2", "[9]", "9");
    Transcript::default()
        .run(&declared, &search(wrong, ""))
        .paste(&drafted, "add p", statement)
        .run(&drafted, &search(wrong, ""))
        .run(&declared, &search("crashes_on_none", ""))
        .run(&declared, &format!("stress p -s {} --seed 1 --iterations 200", sum("right")))
        .run(&declared, &search(wrong, "--answers several"))
        .run(&undeclared, &search("crashes_on_none", ""))
        .is("stress");
}

#[test]
fn compare() {
    let folder = Folder::new();
    folder.case("1", "[1, 1, 1]", "3").case("2", "[5]", "5");
    let line = format!("compare . {} {} --duration 10ms", sum("right"), sum("stops_after_two"));
    Transcript::default()
        .run(&folder, &line)
        .run(&folder, &format!("{line} --format markdown"))
        .run(&folder, &format!("{line} --answers several"))
        .is("compare");
}

#[test]
fn list_add_and_bless() {
    let folder = Folder::new();
    folder.write("solutions/src/p/right.rs", ADD).write("solutions/src/p/wrong.rs", ADD);
    folder.write(
        "cases/p/problem.toml",
        "time-limit = '500ms'\nreference = 'right'\nexpect.wrong = 'WA'\n",
    );
    folder.case("cases/p/old", "1\n2", "4").write("cases/p/new.in", "2\n2");
    Transcript::default()
        .run(&folder, "list")
        .paste(&folder, "add p", "a\tb\tresult\n1\t2\t3\n5\t5\t10")
        .run(&folder, "bless p")
        .run(&folder, "bless p --force")
        .run(&folder, "add p --input 20 --input 22")
        .run(&folder, "new q --lang rs --style stdio")
        .is("list_add_and_bless");
}

#[test]
fn errors() {
    let mut transcript = Transcript::default();
    transcript.run(&Folder::new(), "run");
    let folder = Folder::new();
    folder.case("cases/sum/small", "1\n2", "3");
    transcript.run(&folder, "sum");
    folder.write("solutions/src/sum/add.rs", ADD);
    for line in ["smu", "sum -s ad", "sum --case smal", "comapre sum", "sum --checker gone.cpp"] {
        transcript.run(&folder, line);
    }
    transcript.paste(&folder, "add p", "s\tresult\nab\t1\ncd 2\nef\t3");
    for setting in ["time_limit = 2", "time-limit = 2000", "tolerance = 1e6", "check = 'token'"] {
        transcript.run(folder.write("cases/sum/problem.toml", setting), "sum");
    }
    transcript.is("errors");
}
