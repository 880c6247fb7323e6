use crate::support::{ADD, Folder, fixture_text};

fn with(name: &str) -> Folder {
    let folder = Folder::new();
    folder.write("a.rs", fixture_text(&format!("functions/{name}.rs")));
    folder
}

#[test]
fn rust_takes_every_plain_type_owned_or_borrowed() {
    let folder = with("takes_every_type");
    let input = r#"18446744073709551615, 2, "가", "q\"\\\n\u0001\u00a0😀", ["x"], [[], [-128]], [true], ["h"], "i""#;
    let expected = r#"["18446744073709551615 2 가 [\"x\"] [[], [-128]] [false] [\"h\"] i", "q\"\\\n\u0001\u00a0\ud83d\ude00"]"#;
    folder.case("1", input, expected).json("a.rs").gives("AC");
}

#[test]
fn rust_may_return_a_borrow_and_take_nothing() {
    let folder = Folder::new();
    folder.write("one/a.rs", "fn solution(a: &[f64]) -> &[f64] { &a[1..] }").case(
        "one/1",
        "[1, 2.5, 1e300]",
        "[2.5, 1e300]",
    );
    folder.write("none/a.rs", "fn solution() -> char { 'x' }").case("none/1", "", "'x'");
    folder.json("one none").gives("AC AC");
}

#[test]
fn every_case_starts_fresh_and_debug_text_shows_only_on_failure() {
    let folder = with("counts_its_calls");
    folder.case("1", "1", "1").case("2", "2", "1").case("3", "3", "9");
    folder.run("a.rs").says("1 failed, 2 passed").says("debug 3").omits("debug 1");
}

#[test]
fn a_function_that_exits_or_prints_for_ever_is_caught() {
    let folder = with("prints_and_exits");
    folder.case("1", "0", "0").case("2", "1000000", "0");
    folder
        .json("a.rs --output-limit 1MB")
        .gives("RE OLE")
        .says("exited before the function returned");
}

#[test]
fn a_main_of_its_own_decides_the_style_unless_that_is_set() {
    let folder = Folder::new();
    folder
        .write("a.rs", format!("{ADD} fn main() {{ println!(\"{{}}\", solution(1, 1)); }}"))
        .case("1", "2\n3", "5");
    folder.run("a.rs").exits(1).says("--style function");
    folder.run("a.rs --style function").exits(0);
}

#[test]
fn leetcodes_impl_solution_works() {
    let folder = with("leaves_a_helper_public");
    folder.case("1", "a = 1", "3").json("a.rs").gives("AC");
}

#[test]
fn an_unsupported_rust_type_is_named() {
    let folder = Folder::new();
    folder.write("a.rs", "fn solution(a: std::collections::HashSet<i32>) -> i32 { 0 }");
    folder
        .case("1", "[]", "0")
        .json("a.rs")
        .gives("CE")
        .says("the parameter type `HashSet<i32>` is not supported");
}
