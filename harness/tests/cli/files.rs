use crate::support::{ADD, ADD_PROGRAM, Folder};

fn utf16(text: &str, mark: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    mark.encode_utf16().chain(text.encode_utf16()).flat_map(order).collect()
}

pub fn spellings(text: &str) -> Vec<Vec<u8>> {
    let crlf = text.replace('\n', "\r\n");
    vec![
        text.trim_end().into(),
        text.replace('\n', "\r").into(),
        format!("\u{feff}{crlf}").into(),
        utf16(&crlf, "\u{feff}", u16::to_le_bytes),
        utf16(text, "\u{feff}", u16::to_be_bytes),
        crlf.into(),
    ]
}

#[cfg(target_os = "linux")]
#[test]
fn the_solution_gets_clean_text_however_the_files_were_saved() {
    let folder = Folder::new();
    for (size, text) in [("small", "가 1\nb\n".to_owned()), ("large", "가 1\nb\n".repeat(150_000))]
    {
        folder.write(&format!("{size}.clean"), &text);
        for (number, bytes) in spellings(&text).iter().enumerate() {
            folder.case(&format!("{size}/{number}"), bytes, bytes);
        }
        let command =
            format!("{size} --command \"sh -c 'cmp - {size}.clean && cat {size}.clean'\"");
        folder.json(&command).gives("AC AC AC AC AC AC");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn exact_passes_bytes_untouched() {
    let folder = Folder::new();
    folder.case("1", "a\r\nb", "a\r\nb").case("2", "a\r\n", "a\n").case("3", "a", "a\n");
    folder.json("--command cat --check exact").gives("AC WA WA");
}

#[cfg(target_os = "linux")]
#[test]
fn a_failure_on_utf16_without_a_mark_is_an_error_that_names_it() {
    let folder = Folder::new();
    folder.case("1", utf16("1 2\n", "", u16::to_le_bytes), "1 2\n");
    folder.json("--command cat").gives("ERROR").says("UTF-16 without a byte order mark");
}

#[test]
fn cp949_in_a_function_case_is_read_as_korean_with_a_note() {
    let folder = Folder::new();
    folder.write("a.rs", "fn solution(text: &str) -> String { text.chars().rev().collect() }");
    folder
        .case("1", b"\"\xc7\xd1\xb1\xdb\"", "\"글한\"")
        .json("a.rs")
        .gives("AC")
        .says("1.in")
        .says("Korean");
}

#[test]
fn literals_read_the_same_however_they_are_spelled() {
    let folder = Folder::new();
    folder.write("a.rs", r#"fn solution(a: Vec<String>, b: bool, c: f64) -> String { format!("{}/{b}/{c}", a.join("+")) }"#);
    let inputs = [
        "[\"a b\", \"it's\"]\ntrue\n-0.5",
        "['a b', 'it\\'s',], True, -.5,",
        "[“a\u{a0}b”,\u{a0}“it's”]\tTRUE\t−5e-1",
        "words = [\n  \"a b\",\n  \"it\\u0027s\"\n]\n\nflag=true, x = -0.50",
        "(‘a b’, \"it's\") true -0.5",
    ];
    for (number, input) in inputs.iter().enumerate() {
        folder.case(&number.to_string(), input, "'a b+it\\'s/true/-0.5'");
    }
    folder.json("a.rs").gives("AC AC AC AC AC");
}

#[test]
fn a_bad_case_is_an_error_with_its_place_and_the_others_still_run() {
    let folder = Folder::new();
    folder.write("a.rs", "fn solution(a: Vec<u8>, b: i32) -> i32 { a.len() as i32 + b }");
    let cases = [
        ("[1,\n 2 3]\n1", "3", "1.in:2:4: expected `,` or `]`, found `3`"),
        ("[1]", "1", "2.in:1:4: the solution takes 2 arguments, but this case has 1"),
        ("[1]\n2\n3", "1", "3.in:3:1: the solution takes 2 arguments, but this case has 3"),
        ("[1,\n  '가', 2]\n1", "1", "4.in:2:3: expected an integer (u8), found `\\\"가\\\"`"),
        ("[256]\n1", "1", "5.in:1:2: expected an integer (u8), found `256`"),
        ("[1]\n1", "leo", "6.out:1:1: `leo` is not a value; a string needs quotes"),
        ("[1]\n1", "", "7.out:1:1: expected the one value that is returned, found 0 values"),
        (&"[".repeat(100_000), "1", "8.in:1:129: lists nest deeper than the limit of 128"),
    ];
    for (number, (input, expected, _)) in (1..).zip(&cases) {
        folder.case(&number.to_string(), input, expected);
    }
    let run = folder.case("9", "[1]\n1", "2").json("a.rs");
    run.exits(2).gives("ERROR ERROR ERROR ERROR ERROR ERROR ERROR ERROR AC");
    cases.iter().for_each(|(.., message)| _ = run.says(message));
}

#[test]
fn a_file_over_a_gibibyte_is_refused_by_name() {
    let folder = Folder::new();
    folder.case("1", "", "");
    std::fs::File::create(folder.path.join("1.in")).unwrap().set_len((1 << 30) + 1).unwrap();
    folder.json("--command cat").gives("ERROR").says("1.in").says("1 GiB");
}

#[test]
fn an_input_alone_is_unjudged_and_the_command_shown_keeps_its_output() {
    let folder = Folder::new();
    folder.write("cases/sum/new.in", "20\n22").write("solutions/src/sum/a.rs", ADD);
    let run = folder.run("");
    run.exits(2).says("UNJUDGED").says("    42\n").says("nothing was judged");
    folder.run(&run.offered("to keep it: harness ")).exits(0);
    assert_eq!(folder.read("cases/sum/new.out"), "42\n");
    folder.write("cases/sum/other.in", "1, 1").json("").gives("AC UNJUDGED").exits(0);
}

#[test]
fn a_stray_expected_file_is_a_warning_and_clutter_is_ignored() {
    let folder = Folder::new();
    folder.case("1", "x", "x").write("2.out", "x");
    for name in [
        "README.md",
        ".DS_Store",
        "1.in~",
        "._1.in",
        "#1.in#",
        "1.in.bak",
        "__MACOSX/3.in",
        "notes.txt",
    ] {
        folder.write(name, "y");
    }
    let run = folder.json("--command cat");
    assert_eq!(run.gives("AC").err, "warning: no input file goes with 2.out\n");
}

#[test]
fn letter_case_is_ignored_and_ans_wins() {
    let folder = Folder::new();
    folder.write("1.IN", "x").write("1.OUT", "x").case("2", "y", "stale").write("2.ans", "y");
    folder.json("--command cat").gives("AC AC").says(".ans wins; ignoring 2.out");
}

#[test]
fn cases_run_in_natural_order() {
    let folder = Folder::new();
    let names = ["1", "2", "10", "big/9", "big/11", "sample-3"];
    names.iter().rev().for_each(|name| _ = folder.case(name, "x", "x"));
    assert_eq!(folder.json("--command cat").column("case"), names);
}

#[test]
fn every_layout_is_paired_and_can_be_blessed() {
    let layouts = [
        ("test/sample-1.in", "test/sample-1.out"),
        ("in/a.txt", "out/a.txt"),
        ("in/sample", "out/sample"),
        ("in/max_00.in", "out/max_00.out"),
        ("tests/01", "tests/01.a"),
        ("I.1", "O.1"),
        ("input1.txt", "output1.txt"),
        ("main_input0.txt", "main_output0.txt"),
        ("input/input00.txt", "output/output00.txt"),
        ("1.in.txt", "1.out.txt"),
    ];
    for (input, expected) in layouts {
        let folder = Folder::new();
        folder.write(input, "x\n").run("bless . --command cat").exits(0);
        assert_eq!(folder.read(expected), "x\n");
        assert_eq!(folder.json("--command cat").gives("AC").err, "", "{input}");
    }
}

#[test]
fn hangul_and_spaces_work_in_any_path_and_columns_align() {
    let folder = Folder::new();
    folder.case("cases/두 수\u{2005}합/예제 1", "1 2", "3");
    folder
        .write("solutions/src/두 수\u{2005}합/내 풀이.rs", ADD)
        .write("solutions/src/두 수\u{2005}합/a.rs", ADD_PROGRAM);
    folder.run("").exits(0).says("  AC  a           1/1").says("  AC  내 풀이     1/1");
}

#[cfg(target_os = "linux")]
#[test]
fn a_symlink_loop_is_a_warning() {
    let folder = Folder::new();
    folder.case("set/1", "x", "x");
    std::os::unix::fs::symlink("..", folder.path.join("set/loop")).unwrap();
    folder.json("--command cat").gives("AC").says("skipped set/loop");
}
