use crate::statements::statement;
use crate::support::{Folder, Run, has};

const ECHO: &str = "def solution(answer): return answer";

/// A folder in which `echo.py` gives each answer where the other of its pair is expected.
fn answering(settings: &str, pairs: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    folder.write("problem.toml", settings).write("echo.py", ECHO);
    for (number, (expected, actual)) in (1..).zip(pairs) {
        folder.case(&format!("{number}"), actual, expected);
    }
    folder
}

fn judged(settings: &str, pairs: &[(&str, &str)]) -> Run {
    answering(settings, pairs).json(".")
}

#[test]
fn each_order_check_frees_what_it_names() {
    if !has("python3") {
        return;
    }
    let groups = "[[1, 2], [3]]";
    let pairs = [
        (groups, "[[3], [1, 2]]"),
        (groups, "[[2, 1], [3]]"),
        (groups, "[[3], [2, 1]]"),
        (groups, "[[1, 3], [2]]"),
        ("[[1, 2], [2, 1]]", "[[1, 2], [1, 2]]"),
    ];
    judged("check = 'unordered'", &pairs).gives("AC WA WA WA WA");
    judged("check = 'unordered-deep'", &pairs).gives("AC AC AC WA WA");
    judged("check = 'unordered-inside'", &pairs[..4]).gives("WA AC WA WA");
    judged("answers = 'reordered'", &pairs).gives("UNJUDGED UNJUDGED UNJUDGED WA WA");
    answering("", &pairs[..1]).run(".").exits(1).says("--check unordered ");
    answering("", &pairs[2..3]).run(".").exits(1).says("--check unordered-deep");

    Folder::judge_output("3\n10 2\n", "2 10\n3\n", "--check unordered-deep").exits(0);
    Folder::judge_output("3\n10 2\n", "2 10\n3\n", "--check unordered-inside").exits(1);
}

#[test]
fn either_step_settles_an_order_in_doubt() {
    if !has("python3") {
        return;
    }
    let folder = answering("answers = 'reordered'", &[("[1, 2]", "[2, 1]")]);
    let (free, fixed) = ("check = \"unordered\"", "answers = \"one\"");
    folder.run(".").exits(3).says(free).says(fixed);
    folder.write("problem.toml", format!("answers = 'reordered'\n{free}")).json(".").gives("AC");
    folder.write("problem.toml", fixed).json(".").gives("WA");
}

#[test]
fn another_answer_is_neither_right_nor_wrong() {
    if !has("python3") {
        return;
    }
    let pairs = [("'ab'", "'ab'"), ("'ab'", "'ba'"), ("[1]", "[]"), ("'ab'", "null"), ("[1]", "1")];
    judged("answers = 'several'", &pairs).gives("AC UNJUDGED UNJUDGED WA WA");

    let folder = answering("answers = 'several'", &pairs[..2]);
    folder.run(".").exits(3).says("UNJUDGED").says("def check(arg1, answer):").omits("bless");
    let run = folder.run("bless . --against echo --force");
    run.exits(3).says("agrees on 1 case, and gives another answer on 1").says("to settle it");
    assert_eq!(folder.read("2.out"), "'ab'");
    folder.write("same.py", "def solution(answer): return 'ab'").write("3.in", "'c'");
    folder.run("compare . --duration 10ms").exits(3).says("to settle it").omits("disagree");
}

#[test]
fn a_number_closer_than_a_rounded_example_is_not_called_wrong() {
    if !has("python3") {
        return;
    }
    let folder = Folder::new();
    folder.paste("add p", &statement("Return it.", "x = 0.6666666", "0.66667")).exits(0);
    folder.case("cases/p/wrong", "0.6666", "0.66667").write("solutions/src/p/echo.py", ECHO);
    folder.json("p").gives("UNJUDGED WA").omits("outside the declared");
}

#[test]
fn digits_in_a_table_without_quotes_may_be_a_string() {
    if !has("python3") {
        return;
    }
    let verdicts = |table: &str, source: &str| {
        let folder = Folder::new();
        folder.paste("add p", table).exits(0);
        folder.write("solutions/src/p/a.py", source).json("p").column("verdict").join(" ")
    };
    let spell = "def solution(n): return str(n)";
    assert_eq!(verdicts("n\tresult\n1\t1\n3\t4", spell), "UNJUDGED WA");
    assert_eq!(verdicts("개수를 return 하세요.\n입출력 예\nn\tresult\n1\t1", spell), "WA");
    assert_eq!(verdicts("n\tresult\n\"1\"\t1", spell), "WA");
    assert_eq!(verdicts("Input: n = 1\nOutput: 1", spell), "WA");
    let table = "문자열 s가 주어집니다.\n입출력 예\ns\tresult\n120\t3";
    assert_eq!(verdicts(table, "def solution(s): return len(s)"), "AC");
}

#[test]
fn a_tolerance_is_not_stretched() {
    let folder = Folder::new();
    folder.write("problem.yaml", "validator_flags: float_absolute_tolerance 1");
    for (name, actual) in [("1", "11.0"), ("2", "11.000000001"), ("3", "8.999999999")] {
        folder.write(&format!("data/secret/{name}.in"), actual);
        folder.write(&format!("data/secret/{name}.ans"), "10");
    }
    folder.json(". --command cat").gives("AC WA WA");
    Folder::judge_output("0.300001", "0.3", "--tolerance 1e-6").exits(0);
}

#[test]
fn a_class_fails_at_its_first_surely_wrong_call() {
    if !has("python3") {
        return;
    }
    let task =
        "Bag(int size) Makes it.\nint add(int item) Adds it.\nint pick() Returns a random item.";
    let input = "[\"Bag\", \"add\", \"pick\", \"add\"]\n[[9], [1], [], [2]]";
    let class = include_str!("../fixtures/functions/always_picks_seven.py");
    let folder = Folder::new();
    folder.paste("add p", &statement(task, input, "[null, 1, 1, 2]")).exits(0);
    folder.write("solutions/src/p/a.py", class).json("p").gives("UNJUDGED");
    let run =
        folder.write("solutions/src/p/a.py", class.replace("return item", "return 1")).run("p");
    run.exits(1).says("call 3, add(2)");
}
