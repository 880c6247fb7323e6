use crate::support::Folder;

#[test]
fn a_plain_run_judges_whatever_the_size_of_the_declared_input() {
    let (folder, row) = (Folder::new(), ".#".repeat(1000) + "\n");
    folder.write("problem.toml", "[input]\ng = '2000 x 2000 chars of .#'");
    folder.case("1", row.repeat(2000), "2000").run("--command 'wc -l'").exits(0).omits("warning");
}

#[test]
fn stress_refuses_an_input_beyond_its_limit() {
    let folder = Folder::new();
    folder.write("problem.toml", "[input]\na = '1000 of 1000 x 1000 of 0..1'");
    let run = folder.run("stress . --command cat --against /bin/cat");
    run.exits(2).says("problem.toml:2: ").says("5,000,000 values");
}
