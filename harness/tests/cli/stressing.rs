use crate::support::{Folder, REFEREE, has};

fn problem(declaration: &str, reference: &str, solution: &str) -> Folder {
    let folder = Folder::new();
    folder.write("cases/p/problem.toml", format!("reference = 'right'\n[input]\n{declaration}"));
    folder.write("solutions/src/p/right.rs", reference).write("solutions/src/p/wrong.rs", solution);
    folder
}

/// A function, and the same with one mistake. Gives the input that stress ends with.
#[track_caller]
fn shrunk(declaration: &str, source: &str, mistake: (&str, &str), verdict: &str) -> String {
    assert!(source.contains(mistake.0));
    let folder = problem(declaration, source, &source.replace(mistake.0, mistake.1));
    let found = folder
        .json("stress p --seed 1 --iterations 20000 --save -t 500ms -m 128MB")
        .exits(1)
        .value();
    assert_eq!(found["verdict"], verdict);
    // The saved case is within the declaration, and catches the mistake.
    assert_eq!(folder.json("p -t 500ms -m 128MB").gives(&format!("AC {verdict}")).err, "");
    found["input"].as_str().unwrap().into()
}

/// The frame of a stdio program that reads numbers with `next()`.
fn program(body: &str) -> String {
    format!(
        "fn main() {{ let text = std::io::read_to_string(std::io::stdin()).unwrap(); \
        let mut words = text.split_whitespace(); let mut next = || words.next().unwrap().parse::<i64>().unwrap(); {body} }}"
    )
}

#[test]
fn maximum_subarray_fails_on_one_negative_number() {
    let source = "fn solution(a: Vec<i64>) -> i64 { let (mut best, mut run) = (a[0], 0); for x in a { run = x.max(run + x); best = best.max(run) } best }";
    assert_eq!(
        shrunk("a = '1..10^5 of -10^9..10^9'", source, ("(a[0], 0)", "(0, 0)"), "WA"),
        "[-1]\n"
    );
}

#[test]
fn binary_search_fails_on_a_repeat_in_a_sorted_list() {
    let source = "fn solution(a: &[i32], at: usize) -> usize { a.partition_point(|x| *x < a[at]) }";
    let mistake = ("a.partition_point(|x| *x < a[at])", "a.partition_point(|x| *x <= a[at]) - 1");
    assert_eq!(
        shrunk("a = '1..1000 sorted of 1..10^6'\nat = '0..len(a)-1'", source, mistake, "WA"),
        "[1, 1]\n0\n"
    );
}

#[test]
fn bracket_matching_fails_on_a_close_before_an_open() {
    let source = "fn solution(s: &str) -> bool { let mut depth = 0; s.chars().all(|c| { depth += if c == '(' { 1 } else { -1 }; depth >= 0 }) && depth == 0 }";
    assert_eq!(
        shrunk("s = \"1..10^5 chars of '()'\"", source, ("depth >= 0", "true"), "WA"),
        "\")(\"\n"
    );
}

#[test]
fn inversions_of_a_permutation_fail_beyond_neighbours() {
    let source = "fn solution(p: Vec<u32>) -> usize { (0..p.len()).map(|i| p[i..].iter().filter(|x| **x < p[i]).count()).sum() }";
    let input = shrunk(
        "n = '1..200'\np = 'permutation of 1..n'\ngiven = 'p'",
        source,
        (".filter(", ".take(2).filter("),
        "WA",
    );
    assert!(["[2, 3, 1]\n", "[3, 1, 2]\n", "[3, 2, 1]\n"].contains(&input.as_str()), "{input}");
}

#[test]
fn a_trees_greatest_degree_fails_at_three_neighbours() {
    let source = program(
        "let n = next(); let mut degree = vec![0; n as usize + 1]; for _ in 0..2 * (n - 1) { degree[next() as usize] += 1 } println!(\"{}\", degree.iter().max().unwrap());",
    );
    let input = shrunk(
        "n = '1..10^5'\nedges = 'tree on 1..n'",
        &source,
        ("max().unwrap())", "max().unwrap().min(&2))"),
        "WA",
    );
    assert!(input.starts_with("4\n") && input.lines().count() == 4, "{input}");
}

#[test]
fn shortest_paths_fail_when_roads_are_taken_as_one_way() {
    let source = program(
        "let (n, m) = (next() as usize, next()); let roads: Vec<_> = (0..m).map(|_| (next() as usize, next() as usize, next())).collect(); \
        let mut far = vec![1 << 60; n + 1]; far[1] = 0; for _ in 0..n { for &(a, b, w) in &roads { far[b] = far[b].min(far[a] + w); far[a] = far[a].min(far[b] + w); } } println!(\"{}\", far[n]);",
    );
    let declaration = "n = '2..100'\nm = 'n-1..n*(n-1)/2'\nroads = 'connected graph on 1..n with m edges weighted 1..10^9'\ngiven = 'n m, roads'";
    assert_eq!(
        shrunk(declaration, &source, ("far[a] = far[a].min(far[b] + w);", ""), "WA"),
        "2 1\n2 1 1\n"
    );

    // Vertices that do not matter must go, even from between the first and the last.
    let input = shrunk(declaration, &source, ("for _ in 0..n {", "for _ in 0..1 {"), "WA");
    assert!(input.starts_with("3 2\n"), "{input}");
}

#[test]
fn many_tests_in_one_input_fail_on_a_total_that_is_not_reset() {
    let source = program(
        "let mut sum = 0; for _ in 0..next() { sum = 0; for _ in 0..next() { sum += next() } println!(\"{sum}\") }",
    );
    let declaration = "t = '1..10^4'\ntests = 't of (n: 1..2e5, n of 1..10^9)'";
    assert_eq!(shrunk(declaration, &source, ("{ sum = 0;", "{"), "WA"), "2\n1\n1\n1\n1\n");
}

#[test]
fn a_grid_walk_crashes_when_rows_and_columns_are_mixed_up() {
    let source = "fn solution(grid: Vec<String>) -> usize { (0..grid[0].len()).filter(|x| grid[0].as_bytes()[*x] == b'#').count() + 0 }";
    let declaration = "h = '1..50'\nw = '1..50'\ngrid = 'h x w chars of .#'\ngiven = 'grid'";
    assert_eq!(
        shrunk(declaration, source, ("+ 0", "+ grid[grid[0].len() - 1].len() * 0"), "RE"),
        "[\"..\"]\n"
    );
}

#[test]
fn floats_and_choices_are_generated_and_shrunk() {
    let source = "fn solution(x: f64, way: &str) -> f64 { if way == \"up\" { x.ceil() } else { x.floor() } }";
    let declaration = "x = 'float -100..100 with 2 decimals'\nway = \"'up' or 'down'\"";
    assert_eq!(shrunk(declaration, source, ("x.floor()", "x.trunc()"), "WA"), "-0.01\n\"down\"\n");
}

#[test]
fn a_hang_and_a_memory_hog_are_caught_and_shrunk() {
    let source = "fn solution(a: Vec<u32>) -> usize { if a.contains(&3) { /**/ } a.len() }";
    let hang = "let now = std::time::Instant::now(); while now.elapsed().as_secs() < 60 {}";
    assert_eq!(shrunk("a = '1..9 of 1..5'", source, ("/**/", hang), "TLE"), "[3]\n");
    let folder = problem(
        "a = '1..9 of 1..5'",
        source,
        &source.replace("/**/", "std::hint::black_box(vec![1u8; 1 << 30]);"),
    );
    let found = folder.json("stress p --seed 1 -m 32MB -t 30").value();
    assert_eq!((&found["verdict"], &found["input"]), (&"MLE".into(), &"[3]\n".into()));
}

const SUM: &str = "fn solution(a: Vec<i64>) -> i64 { a.iter().sum() }";

#[test]
fn a_seed_gives_one_result_at_any_number_of_jobs() {
    let folder = problem(
        "a = '1..99 of 0..10^6'",
        SUM,
        "fn solution(a: Vec<i64>) -> i64 { a.iter().filter(|x| *x % 1009 != 77).sum() }",
    );
    let results = [1, 2, 7].map(|jobs| {
        let found = folder
            .json(&format!("stress p --seed 5 -j {jobs} --iterations 100000"))
            .exits(1)
            .value();
        (found["iterations"].clone(), found["input"].clone())
    });
    assert!(
        results[0].0.as_u64() > Some(20) && results.iter().all(|result| *result == results[0]),
        "{results:?}"
    );
}

#[test]
fn state_kept_between_calls_fools_nothing_on_either_side() {
    let stateful = "static mut ALL: Vec<i64> = Vec::new(); fn solution(a: Vec<i64>) -> i64 { unsafe { let all = &mut *&raw mut ALL; all.extend(a); all.iter().sum() } }";
    for folder in
        [problem("a = '1..9 of 1..9'", SUM, stateful), problem("a = '1..9 of 1..9'", stateful, SUM)]
    {
        folder
            .run("stress p --iterations 100")
            .exits(0)
            .says("answers differently after earlier calls");
    }
}

#[test]
fn saving_an_input_that_a_case_has_completes_the_case_and_replaces_nothing() {
    let folder = problem("a = '1 of 7'", SUM, "fn solution(_: Vec<i64>) -> i64 { 0 }");
    folder.write("cases/p/mine.in", "[7]").run("stress p --save").says("saved as cases/p/mine.in");
    assert_eq!(folder.read("cases/p/mine.out"), "7\n");
    let run = folder.write("cases/p/mine.out", "0").run("stress p --save");
    run.exits(1).says("with another answer").omits("saved as");
    assert_eq!((folder.files("cases/p").len(), folder.read("cases/p/mine.out")), (3, "0".into()));
}

#[test]
fn a_failing_reference_or_generator_is_an_error_that_says_so() {
    let folder = problem(
        "a = '0..9 of 1..9'",
        "fn solution(a: Vec<i64>) -> i64 { a[0] + a[1..].iter().sum::<i64>() }",
        SUM,
    );
    folder
        .run("stress p --save")
        .exits(2)
        .says("ERROR")
        .says("the reference failed with RE")
        .says("    []");
    assert_eq!(folder.files("cases"), ["p/problem.toml"]);
    folder
        .run("stress p --generator /bin/false --seed 4 -j 1")
        .exits(2)
        .says("the generator failed for the seed 4");
}

#[test]
fn a_generators_failure_is_shrunk_if_declared_and_else_the_shortest_is_shown() {
    let folder = problem(
        "a = '1..99 of 1..999'",
        SUM,
        "fn solution(a: Vec<i64>) -> i64 { a.iter().take(2).sum() }",
    );
    folder.write("gen.rs", "fn main() { let seed: usize = std::env::args().nth(1).unwrap().parse().unwrap(); println!(\"{:?}\", vec![500; 9 - seed % 9]) }");
    assert_eq!(
        folder.json("stress p --generator gen.rs --seed 0").exits(1).value()["input"],
        "[1, 1, 1]\n"
    );
    folder.write("cases/p/problem.toml", "");
    assert_eq!(
        folder.json("stress p --generator gen.rs --seed 0 --against right").exits(1).value()["input"],
        "[500, 500, 500]\n"
    );
}

#[test]
fn a_failure_is_kept_when_the_generator_breaks_later() {
    let folder = problem("a = '1..9 of 1..9'", SUM, "fn solution(a: Vec<i64>) -> i64 { 0 }");
    folder.write(
        "gen.rs",
        "fn main() { assert_eq!(std::env::args().nth(1).unwrap(), \"0\"); println!(\"[77]\") }",
    );
    folder
        .run("stress p --generator gen.rs --seed 0 --iterations 1")
        .exits(1)
        .says("[77]")
        .says("ended early");
}

#[test]
fn the_problems_own_check_decides() {
    let folder = problem(
        "a = '2..9 of 1..9'",
        "fn solution(a: Vec<i64>) -> Vec<i64> { a }",
        "fn solution(mut a: Vec<i64>) -> Vec<i64> { a.sort(); a }",
    );
    folder.run("stress p --iterations 200").exits(1);
    folder.run("stress p --iterations 200 --check unordered").exits(0);
}

#[test]
fn an_interactive_problem_needs_no_reference() {
    let folder = Folder::new();
    folder
        .write("problem.toml", "[input]\ntask = \"'guess'\"\nn = '1..1000'\ngiven = 'task n'")
        .write("script", crate::referees::GUESSER.replace("low=1 ", "low=3 "));
    let found = folder
        .json(&format!("stress . --command 'sh script' --interactor {REFEREE} --seed 1"))
        .exits(1)
        .value();
    assert_eq!(found["input"], "guess 1\n");
}

#[test]
fn every_drivers_session_finds_the_same_bug() {
    let sources = [
        (
            "g++",
            "a.cpp",
            "long long solution(std::vector<int> a) { return a[0] + (a.size() > 1 ? a[1] : 0); }",
        ),
        ("python3", "a.py", "def solution(a):\n    return sum(a[:2])"),
        (
            "javac",
            "a.java",
            "class Solution { long solution(int[] a) { return a[0] + (a.length > 1 ? a[1] : 0); } }",
        ),
        ("node", "a.js", "function solution(a) { return a[0] + (a[1] ?? 0); }"),
    ];
    let folder = problem("a = '1..9 of 0..9'", SUM, SUM);
    for (_, name, source) in sources.into_iter().filter(|(toolchain, ..)| has(toolchain)) {
        let run = folder.write(name, source).json(&format!("stress p -s {name} --seed 1"));
        assert_eq!((&run.exits(1).value()["input"], run.err.as_str()), (&"[0, 0, 1]\n".into(), ""));
    }
}

#[test]
fn a_case_out_of_bounds_is_judged_with_a_warning_that_names_the_value() {
    let folder = problem(
        "n = '2..3'\nland = 'n x n of 1..9'\ngiven = 'land'",
        "fn solution(a: Vec<Vec<i8>>) -> usize { a.len() }",
        "",
    );
    folder.case("cases/p/1", "[[1,1],[1,0]]", "2").case("cases/p/2", "[[1]]", "1").case(
        "cases/p/3",
        "[[1,1],[1]]",
        "2",
    );
    let run = folder.json("p -s right");
    run.gives("AC AC AC")
        .exits(0)
        .says("land[1][1] is 0, outside 1..9")
        .says("n is 1, outside 2..3")
        .says("land[1] has 1 item, not 2");
}

#[test]
fn a_mistake_in_a_declaration_gets_its_line_and_a_plain_message() {
    let mistakes = [
        ("a = 'count of 1..9'", "`count` is not declared above this"),
        ("a = 'n of 9..1'", "a range is empty"),
        ("a = 'n of'", "expected a number or a name at the end"),
        ("a = '1-10'", "did you mean `1..10`?"),
        ("a = '0..0.5'", "needs `float`"),
        ("a = 'n x 1..5 of 1..9'", "give it a name"),
        ("a = '9 distinct of 1..3'", "no value fits"),
        ("a = 'graph on 1..n'", "expected `with m edges`"),
        ("given = 'm'", "`m` is not declared"),
    ];
    for (line, message) in mistakes {
        let folder = problem(&format!("n = '1..9'\n{line}"), SUM, SUM);
        folder.run("stress p").exits(2).says("cases/p/problem.toml:4: ").says(message);
    }
}
