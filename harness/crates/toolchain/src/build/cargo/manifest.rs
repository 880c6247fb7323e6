//! The manifest of the package that stands in for the user's own.

use super::{Package, items, string};
use base::files;
use serde_json::{Value, json};

/// `name` is that of the package and its one binary. Paths are from the manifest's folder.
pub fn write(
    package: &Package,
    name: &str,
    root: &str,
    script: Option<&str>,
    overflow_checks: bool,
) -> String {
    let own = &package.workspace_manifest;
    let mut manifest = package.dependencies.clone();
    manifest["package"] = json!({
        "name": name,
        "version": package.listed["version"],
        "edition": package.edition,
        "build": script.map_or(json!(false), Value::from),
    });
    manifest["bin"] = json!([{ "name": name, "path": root }]);
    manifest["features"] = package.listed["features"].clone();
    let resolver = own["workspace"]["resolver"].as_str().or(own["package"]["resolver"].as_str());
    manifest["workspace"] = json!({ "resolver": resolver });
    manifest["profile"]["release"] = own["profile"]["release"].clone();
    // Both kinds of build share the downloaded crates, and only the user's own get the checks.
    let profile = &mut manifest["profile"]["release"];
    profile["overflow-checks"] = false.into();
    let needed = package.dependencies["dependencies"].as_object().into_iter().flatten();
    for (key, own) in needed.filter(|(_, it)| overflow_checks && it["path"].is_string()) {
        profile["package"][own["package"].as_str().unwrap_or(key)]["overflow-checks"] = true.into();
    }
    for key in ["patch", "replace"] {
        manifest[key] = own[key].clone();
        anchor_paths(&mut manifest[key], package);
    }
    toml_entries(&manifest).join("\n")
}

fn anchor_paths(value: &mut Value, package: &Package) {
    for (key, value) in value.as_object_mut().into_iter().flatten() {
        match value.as_str() {
            Some(path) if key == "path" => {
                *value = files::absolute(package.workspace.join(path)).to_string_lossy().into();
            }
            _ => anchor_paths(value, package),
        }
    }
}

/// From how `cargo metadata` lists a dependency to how a manifest declares it.
pub fn declare(manifest: &mut Value, listed: &Value) {
    let tables = match listed["target"].as_str() {
        Some(platform) => &mut manifest["target"][platform],
        None => manifest,
    };
    // The stand-in is a binary, so an example's dev-dependencies become plain ones.
    let table = if listed["kind"] == "build" { "build-dependencies" } else { "dependencies" };
    let declared = &mut tables[table][listed["rename"].as_str().unwrap_or(string(&listed["name"]))];
    let features: Vec<_> = items(&declared["features"]).chain(items(&listed["features"])).collect();
    *declared = json!({
        // Naming the package renames its library too, even to the package's own name.
        "package": listed["rename"].as_str().map(|_| &listed["name"]),
        "features": features,
        "default-features": listed["uses_default_features"] != false || declared["default-features"] == true,
        "optional": listed["optional"] == true || declared["optional"] == true,
        "registry-index": listed["registry"],
    });
    if let Some(url) = string(&listed["source"]).strip_prefix("git+") {
        let (url, query) = url.split_once('?').unwrap_or((url, ""));
        declared["git"] = url.into();
        if let Some((branch_tag_or_rev, value)) = query.split_once('=') {
            declared[branch_tag_or_rev] = value.into();
        }
    } else if listed["path"].is_string() {
        declared["path"] = listed["path"].clone();
    } else {
        declared["version"] = listed["req"].clone();
    }
}

/// TOML's inline values are JSON's, but for the `=` and the lack of a null.
fn toml_entries(table: &Value) -> Vec<String> {
    fn inline(value: &Value) -> String {
        match value {
            Value::Object(_) => format!("{{{}}}", toml_entries(value).join(", ")),
            Value::Array(all) => {
                format!("[{}]", all.iter().map(inline).collect::<Vec<_>>().join(", "))
            }
            other => other.to_string(),
        }
    }
    let entries = table.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
    entries.map(|(key, value)| format!("{} = {}", json!(key), inline(value))).collect()
}
