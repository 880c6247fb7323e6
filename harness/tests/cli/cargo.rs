//! A Rust file in a package behaves as under `cargo run --release`.

use crate::support::{Folder, Run};
use std::process::Command;

fn manifest(name: &str, rest: &str) -> String {
    format!("[package]\nname = '{name}'\nversion = '1.2.3'\nedition = '2021'\n{rest}")
}

fn printing(values: &str) -> String {
    format!("fn main() {{ println!(\"{{:?}}\", ({values})) }}")
}

fn library(folder: &Folder, name: &str, code: &str) {
    folder.write(&format!("../{name}/Cargo.toml"), manifest(name, ""));
    folder.write(&format!("../{name}/src/lib.rs"), code);
}

/// Judges a source against what Cargo itself makes of it, with nothing written to the package.
#[track_caller]
fn assert_agrees_with_cargo(folder: &Folder, source: &str, target: &[&str]) {
    let mut cargo = Command::new("cargo");
    cargo
        .args(["run", "--release", "--quiet", "--offline", "--target-dir", "../built"])
        .args(target);
    let real = Run::from(cargo.current_dir(&folder.path).output().unwrap());
    std::fs::remove_file(folder.path.join("Cargo.lock")).unwrap();
    let before = folder.case("tests/1", "", &real.exits(0).out).files("");
    folder.json(source).gives("AC");
    assert_eq!(folder.files(""), before);
}

#[test]
fn a_package_without_dependencies_has_its_variables_features_profile_and_flags() {
    let folder = Folder::with_default_flags();
    let values = r#"env!("CARGO_PKG_NAME"), option_env!("CARGO_PKG_VERSION_MINOR"), env!("CARGO_BIN_NAME"),
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/data")), std::env::var("CARGO_MANIFEST_DIR"),
        cfg!(feature = "on"), cfg!(feature = "off"), cfg!(debug_assertions), cfg!(given)"#;
    folder.write("src/main.rs", printing(values)).write("data", "text");
    for rest in [
        "",
        "[features]\ndefault = ['on']\non = []\noff = []",
        "[profile.release]\ndebug-assertions = true",
    ] {
        folder.write("Cargo.toml", manifest("my-own", rest));
        assert_agrees_with_cargo(&folder, "src/main.rs", &[]);
    }
    let mut command = folder.command("src/main.rs");
    Run::from(command.env("RUSTFLAGS", "--cfg given").output().unwrap())
        .exits(1)
        .says("true, true)");
}

#[test]
fn a_configuration_that_appears_is_followed() {
    let folder = Folder::with_default_flags();
    folder.write("Cargo.toml", manifest("a", ""));
    folder
        .write("src/main.rs", printing(r#"cfg!(given), option_env!("SET"), std::env::var("SET")"#));
    assert_agrees_with_cargo(&folder, "src/main.rs", &[]);
    let host =
        Run::from(Command::new("rustc").args(["--print", "host-tuple"]).output().unwrap()).out;
    let build = format!("[build]\nrustflags = ['--cfg', 'given']\ntarget = '{}'\n", host.trim());
    folder.write(".cargo/config.toml", build + "[env]\nSET = { value = 'here', relative = true }");
    assert_agrees_with_cargo(&folder, "src/main.rs", &[]);
}

#[test]
fn an_example_has_every_kind_of_dependency_and_the_build_script() {
    let folder = Folder::with_default_flags();
    for (index, name) in
        ["inherited", "platform", "developing", "patched", "building"].iter().enumerate()
    {
        library(&folder, name, &format!("pub const V: usize = {index};"));
    }
    let rest = "[workspace.dependencies]\ninherited.path = '../inherited'\n\
        [dependencies]\ninherited.workspace = true\npatched = '1'\n\
        [target.'cfg(all())'.dependencies]\nplatform.path = '../platform'\n\
        [dev-dependencies]\ndeveloping.path = '../developing'\n\
        [build-dependencies]\nbuilding.path = '../building'\n\
        [patch.crates-io]\npatched.path = '../patched'";
    folder
        .write("Cargo.toml", manifest("a", rest))
        .write(".cargo/config.toml", "net.offline = true");
    folder.write("build.rs", r#"mod key; fn main() { println!("cargo:rustc-env={}={}{}", key::KEY, building::V, std::fs::read_to_string("data").unwrap()) }"#);
    folder.write("key.rs", "pub const KEY: &str = \"MADE\";").write("data", "1");
    folder.write(
        "examples/e.rs",
        printing(r#"inherited::V, platform::V, developing::V, patched::V, env!("MADE")"#),
    );
    folder.write("examples/broken.rs", "broken");
    assert_agrees_with_cargo(&folder, "examples/e.rs", &["--example", "e"]);
    folder.write("data", "2").json("examples/e.rs").gives("WA");
}

#[test]
fn a_dependency_that_is_replaced_by_an_older_one_is_noticed() {
    let folder = Folder::with_default_flags();
    library(&folder, "old", "pub const V: u8 = if cfg!(feature = \"on\") { 1 } else { 2 };");
    library(&folder, "used", "pub const V: u8 = 1;");
    folder.write("Cargo.toml", manifest("a", "[dependencies]\nused.path = '../used'"));
    folder.write("src/main.rs", printing("used::V")).case("tests/1", "", "1");
    let judge = || folder.json("src/main.rs");
    judge().gives("AC");
    std::fs::rename(folder.path.join("../old/src/lib.rs"), folder.path.join("../used/src/lib.rs"))
        .unwrap();
    judge().gives("WA");
    folder.write("../used/Cargo.toml", manifest("used", "[features]\ndefault = ['on']\non = []"));
    judge().gives("AC");
}

#[test]
fn an_overflow_in_the_packages_library_wraps_and_is_traced() {
    let folder = Folder::with_default_flags();
    folder.write("Cargo.toml", manifest("own", "[profile.release]\noverflow-checks = true"));
    folder.write("src/lib.rs", "pub fn next(n: u8) -> u8 { n + 1 }").case("tests/1", "", "0");
    folder.write("src/main.rs", printing("own::next(std::hint::black_box(255))"));
    folder.json("src/main.rs").gives("AC").says("with overflow, at src/lib.rs:1");
}
