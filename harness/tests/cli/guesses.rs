//! What is inferred from a statement never acquits and never convicts.

use crate::statements::statement;
use crate::support::{Folder, has};

/// The verdict of a program that prints `actual` where the sample has `expected`.
#[track_caller]
fn verdict_of_program(page: &str, expected: &str, actual: &str) -> (String, i32) {
    let folder = Folder::new();
    let sample = format!("예제 입력 1\n{actual}\n예제 출력 1\n{expected}\n");
    folder.paste("add p", &page.replace("{sample}", &sample)).exits(0);
    let run = folder.json("p --command cat");
    (run.column("verdict").join(" "), run.code)
}

/// The same for a function.
#[track_caller]
fn verdict_of_function(task: &str, expected: &str, actual: &str) -> String {
    let folder = Folder::new();
    folder.paste("add p", &statement(task, &format!("x = {actual}"), expected)).exits(0);
    folder.write("solutions/src/p/echo.py", "def solution(x): return x");
    folder.json("p").column("verdict").join(" ")
}

#[test]
fn a_phrase_in_a_story_or_a_footer_loosens_nothing() {
    let pages = [
        "문제\n합을 구하자.\n출력\n합을 출력한다.\n{sample}출처\n대회\n도움말\n스페셜 저지 제작",
        "문제\n철수는 아무거나 잘 먹는다.\n출력\n무게를 출력한다.\n{sample}",
        "문제\n이 저울의 오차는 0.1 그램이다.\n출력\n무게를 출력한다.\n{sample}",
        "Print the minimum cost to visit all the cities in any order.\n{sample}",
        "You must not print any other number.\n{sample}",
    ];
    for page in pages {
        assert_eq!(verdict_of_program(page, "100.50", "109.00"), ("WA".into(), 1), "{page}");
    }
}

#[test]
fn a_choice_of_answers_is_unjudged_and_never_exits_with_zero() {
    let pages = [
        "합 스페셜 저지\n문제\n수를 찾자.\n출력\n수를 출력한다.\n{sample}",
        "Output\nPrint a pair. If there are many, any one of them is accepted.\n{sample}",
        "Output\nPrint a pair. If there are several pairs, you can find any.\n{sample}",
        "Print a pair. Any valid pair is fine.\n{sample}",
        "Print a pair. If there are several, any will do.\n{sample}",
        "Output\nPrint the two numbers in any order.\n{sample}",
    ];
    for page in pages {
        assert_eq!(verdict_of_program(page, "1 2", "2 1"), ("UNJUDGED".into(), 3), "{page}");
        assert_eq!(verdict_of_program(page, "1 2", "1 2"), ("AC".into(), 0), "{page}");
    }
}

#[test]
fn a_tolerance_is_of_the_kind_that_was_stated() {
    let page = |kind: &str| format!("Output\nAn {kind} error of 1e-2 is accepted.\n{{sample}}");
    let verdict = |kind, actual| verdict_of_program(&page(kind), "100.50", actual).0;
    assert_eq!(verdict("absolute", "100.505"), "AC");
    assert_eq!(verdict("absolute", "101.00"), "WA");
    assert_eq!(verdict("absolute or relative", "101.00"), "AC");
    let pasted =
        "Output\nIt is correct if its error is at most \n1\n0\n−\n3\n10 \n−3\n .\n{sample}";
    assert_eq!(verdict_of_program(pasted, "0.5", "0.5004").0, "AC");
    assert_eq!(verdict_of_program(pasted, "0.5", "0.504").0, "WA");
}

#[test]
fn a_free_case_of_yes_does_not_free_the_string_after_it() {
    let page = "Output\nPrint YES and a string, or NO. You may print YES in any case.\n{sample}";
    assert_eq!(verdict_of_program(page, "YES", "yes").0, "AC");
    assert_eq!(verdict_of_program(page, "YES\nabC", "YES\nABC").0, "UNJUDGED");
}

#[test]
fn an_order_is_free_only_where_the_statement_plainly_says_so() {
    if !has("python3") {
        return;
    }
    let tasks = [
        ("Return the divisors. You may return the answer in any order.", "AC"),
        ("Return the divisors. The order is irrelevant.", "AC"),
        ("In the easy version you could return them in any order.", "UNJUDGED"),
        ("Return all the divisors.", "UNJUDGED"),
        ("Return the items by count. Ties may be returned in any order.", "UNJUDGED"),
        ("Return all the divisors from smallest to largest.", "WA"),
        ("You must not return them in any order other than the original.", "WA"),
        ("You can do the steps in any order. Return what is left.", "WA"),
    ];
    for (task, verdict) in tasks {
        assert_eq!(verdict_of_function(task, "[1,2,4]", "[4,2,1]"), verdict, "{task}");
    }
    let task = "Return all the triplets [value, left, right] in any order.";
    assert_eq!(verdict_of_function(task, "[[3,1,2]]", "[[1,2,3]]"), "WA");
}

#[test]
fn either_offered_setting_settles_an_inferred_freedom() {
    if !has("python3") {
        return;
    }
    let folder = Folder::new();
    folder.paste("add p", "n\tresult\n12345\t[5,4,3,2,1]").exits(0);
    folder.write("solutions/src/p/a.py", "def solution(n): return list(str(n))[::-1]");
    let step = folder.run("p").exits(3).says("UNJUDGED").offered("to settle it, set ");
    let (allowing, rest) = step.split_once(" in problem.toml").unwrap();
    let (added, forbidding) = (folder.read("cases/p/problem.toml"), rest.split("or else ").last());
    for (setting, verdict) in [(allowing, "AC"), (forbidding.unwrap(), "WA")] {
        folder
            .write("cases/p/problem.toml", format!("{setting}\n{added}"))
            .json("p")
            .gives(verdict);
    }
}

#[test]
fn declare_sets_the_rule_for_answers_too() {
    let folder = Folder::new();
    folder.case("1", "2\n", "7\n");
    let page =
        "Constraints\n1 <= n <= 9\nOutput\nIf there are multiple answers, print any of them.";
    folder.paste("declare . - --save", page).exits(0);
    folder.json("--command cat").gives("UNJUDGED").exits(3);
}

#[test]
fn an_interactive_problems_dialogue_is_not_diffed() {
    let folder = Folder::new();
    let page = "This is an interactive problem.\nSample Input 1\n5\n<\nSample Output 1\n? 3\n! 2";
    folder.paste("add p", page).exits(0);
    folder.json("p --command cat").gives("UNJUDGED").exits(3);
    folder.run("p --command cat").says("--interactor");
    folder.run("stress p --command cat").exits(3).says("INCONCLUSIVE").says("--interactor");
}

#[test]
fn a_sample_whose_block_is_never_closed_is_kept() {
    let page = "<h3>Sample Input 1</h3><pre>1\n</pre><h3>Sample Output 1</h3><pre>2\n\
        <h3>Sample Input 2</h3><pre>3\n</pre><h3>Sample Output 2</h3><pre>4\n";
    let folder = Folder::new();
    folder.paste("add p", page).exits(0);
    let files = ["1.in", "1.out", "2.in", "2.out"];
    let texts = files.map(|name| folder.read(&format!("cases/p/sample-{name}")));
    assert_eq!(texts, ["1\n", "2\n", "3\n", "4\n"]);
}

#[test]
fn the_rerun_line_of_a_case_named_like_a_flag_works() {
    let folder = Folder::new();
    folder.case("-1", "1", "2").case("2", "2", "2");
    let line = folder.run("--command cat").exits(1).offered("rerun: harness ");
    folder.json(&line).gives("WA");
}

#[test]
fn a_failure_on_a_case_whose_encoding_was_guessed_is_an_error() {
    if !has("python3") {
        return;
    }
    let folder = Folder::new();
    // "你好" in GBK, which is also two Hangul syllables in CP949.
    folder.case("1", b"\"\xc4\xe3\xba\xc3\"", "true");
    folder.write("a.py", "def solution(word): return word == '你好'");
    folder.run("a.py").exits(2).says("ERROR").says("save it as UTF-8");
    folder.write("1.in", "\"你好\"").run("a.py").exits(0);
}
