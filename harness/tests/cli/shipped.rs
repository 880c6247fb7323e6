use crate::support::Folder;

#[test]
fn every_shipped_solution_does_as_expected_on_cases_within_bounds() {
    let run = Folder::shipped().json("distancing terrain");
    assert_eq!(run.exits(0).err, "");
    assert!(run.column("verdict").len() >= 126);
}

#[test]
fn the_readmes_picture_is_a_real_failing_run() {
    let folder = Folder::shipped();
    let line = "distancing -s bfs_shared_visited";
    let mut command = folder.command(&format!("{line} --case 'table-*' --color always"));
    let run = crate::support::Run::from(command.env("CARGO_PKG_NAME", "harness").output().unwrap());
    // Times vary, so the picture ends with the block that explains the failure.
    let block = &run.exits(1).out[..run.out.rfind("\n\n\x1b[1mdistancing").unwrap()];
    let picture = anstyle_svg::Term::new()
        .palette(anstyle_svg::WIN10_CONSOLE)
        .render_svg(&format!("$ cargo run -p harness -- {line}\n{block}\n"));
    if std::env::var_os("UPDATE_PICTURE").is_some() {
        folder.write("docs/failing-run.svg", &picture);
    }
    assert!(picture == folder.read("docs/failing-run.svg"), "run with UPDATE_PICTURE=1");
}

#[test]
fn the_shared_visited_bug_shrinks_to_three_cells() {
    let is_minimal = |seed: &u32| {
        let run = Folder::shipped().json(&format!(
            "stress distancing -s bfs_shared_visited --seed {seed} --iterations 100000"
        ));
        let rooms: Vec<Vec<String>> =
            serde_json::from_str(run.exits(1).value()["input"].as_str().unwrap()).unwrap();
        assert!(
            rooms.len() == 5
                && rooms
                    .iter()
                    .all(|room| room.len() == 5 && room.iter().all(|row| row.len() == 5))
        );
        rooms.concat().concat().replace('O', "").len() == 3
    };
    assert!((1..=4).filter(is_minimal).count() >= 3);
}

#[test]
fn the_right_solutions_survive_stress() {
    for problem in ["distancing", "terrain"] {
        let found = Folder::shipped()
            .json(&format!("stress {problem} --seed 1 --iterations 2000 --max-size 30"))
            .exits(0)
            .value();
        assert_eq!((&found["found"], &found["iterations"]), (&false.into(), &2000.into()));
    }
}
