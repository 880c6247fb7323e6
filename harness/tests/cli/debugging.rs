use crate::support::{ADD, ADD_PROGRAM, Folder, fixture_text, has};

fn with(name: &str, as_name: &str) -> Folder {
    let folder = Folder::new();
    folder.write(as_name, fixture_text(&format!("debugging/{name}")));
    folder
}

#[test]
fn a_crash_names_its_line_and_the_debug_variant_finds_more() {
    if !has("g++") {
        return;
    }
    let folder = with("many_crashes.cpp", "my a.cpp");
    for (number, answer) in ["", "", "", "ok", "judge"].iter().enumerate() {
        folder.case(&(number + 1).to_string(), (number + 1).to_string(), answer);
    }
    folder.json("").gives("RE RE RE AC AC");
    for (case, line) in
        [(1, "null pointer, at my a.cpp:13"), (2, "at my a.cpp:7"), (3, "at my a.cpp:15")]
    {
        folder.run(&format!("--case {case}")).says(line).omits("unused");
    }

    let run = folder.json("--debug");
    run.gives("RE RE RE RE WA").says("unused variable").says("got `local`");
    assert!(run.column("message")[3].starts_with("signed integer overflow"));
    let run = folder.run("--debug --case 2");
    run.says("index 2000000000, but container only holds 2 elements, at my a.cpp:7");
    run.says("called from my a.cpp:14").says("--case 2 --debug").omits("/usr/").omits("0x");
}

#[test]
fn a_sanitizers_finding_is_shown_on_a_pass_and_stress_finds_one() {
    if !has("gcc") {
        return;
    }
    let folder = with("one_past_the_end.c", "a.c");
    folder.write("problem.toml", "[input]\nn = '0..8'").write(
        "copy.rs",
        "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()); }",
    );
    let run = folder.run("stress a.c --against copy.rs --debug --iterations 200 --seed 1");
    run.exits(1).says("index 8 out of bounds for type 'int [8]', at a.c:8");
    folder.write("harness.toml", "language.c.flags = '-fsanitize=bounds'").case("1", "8", "8");
    folder.json("a.c").gives("AC").says("a sanitizer").says("index 8").says("at a.c:8");
}

#[test]
fn an_input_that_is_no_case_shows_what_each_solution_gives() {
    let folder = Folder::new();
    folder
        .write("add.rs", ADD)
        .write("div.rs", ADD.replace("a + b", "println!(\"by {b}\"); a / b"));
    let run = folder.run("--input 6 --input -2");
    run.exits(0).says("\n4\n").says("\n-3\n").says("by -2");
    let run = folder.paste("div.rs add.rs --input - --format json", "6, 0");
    assert_eq!(run.exits(1).gives("UNJUDGED RE").column("output")[0].trim(), "6");
    folder.run("add.rs --input '[6'").exits(2).says("input:");
    assert_eq!(folder.files("").len(), 2);

    folder.case("first", "6 3", "2").run("div.rs").omits("by 3").omits("first");
    folder.run("div.rs -v").exits(0).says("AC  first").says("by 3");
}

#[test]
fn an_answer_that_wrapped_around_or_is_out_of_order_gets_a_hint() {
    Folder::judge_output("1410065408", "10000000000", "").says("looks like an overflow");
    Folder::judge_output("1 -1294967296", "1 3000000000", "").says("looks like an overflow");
    Folder::judge_output("1410065409", "10000000000", "").omits("overflow");
    Folder::judge_output("b\na", "a\nb", "").says("--check unordered");
}

#[test]
fn a_missing_answer_is_left_to_the_reference() {
    let folder = Folder::new();
    folder.write("add.rs", ADD_PROGRAM).write("wrong.rs", ADD_PROGRAM.replace('+', "-"));
    folder.write("1.in", "3 1");
    let run = folder.write("problem.toml", "reference = 'add'").run("-s wrong");
    folder.run(&run.offered("answer: harness ")).exits(0);
    assert_eq!(folder.read("1.out"), "4\n");
}

#[test]
fn a_rust_overflow_gets_the_judges_verdict_and_its_line_whatever_the_flags() {
    let folder = Folder::with_default_flags();
    let source = "pub fn solution(a: i32) -> i32 {\n    (a * a) & 255\n}";
    // 65,537 squared is 2^32 + 2^17 + 1.
    folder
        .write("a.rs", source)
        .case("1", "65537", "1")
        .case("2", "65537", "2")
        .case("3", "3", "9");
    let line = "attempt to multiply with overflow, at a.rs:2";
    for settings in ["", "language.rust.flags = '--cfg unrelated'"] {
        folder.write("harness.toml", settings).json("a.rs").gives("AC WA AC");
        folder.run("a.rs --case 1").exits(0).says(line);
        folder.run("a.rs --case 2").exits(1).says(line);
        folder.run("a.rs --case 3").exits(0).omits("overflow");
    }
    folder.run("a.rs --input 65537").exits(0).says(line);
    folder.json("a.rs --case 1 --debug").gives("RE");
    folder.write("a.rs", source.replace("(a * a)", "[a, a].iter().product::<i32>()"));
    folder.run("a.rs --case 1").exits(0).says(line);
}
