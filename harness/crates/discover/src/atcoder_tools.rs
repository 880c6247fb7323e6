//! atcoder-tools keeps a problem's time limit and tolerance in `metadata.json`, beside its cases.

use anyhow::{Result, anyhow};
use base::text::units::parse_duration;
use base::{files, text};
use problem::{Note, Selected, Settings, parse_tolerance};
use serde_json::Value;
use std::path::Path;

/// Gives the problem those that it lacks. Any other file of that name is passed over.
pub fn add_settings(selected: &mut Selected, folder: &Path) -> Result<()> {
    let path = folder.join("metadata.json");
    let text = path.is_file().then(|| text::read_settings(&path).ok()).flatten();
    let metadata: Value = text.and_then(|it| serde_json::from_str(&it).ok()).unwrap_or_default();
    let (judge, own) = (&metadata["judge"], &selected.problem.settings);
    let time = metadata["timeout_ms"].as_u64().filter(|_| own.time_limit.is_none());
    let is_wanted = judge["judge_type"] == "decimal" && own.tolerance.is_none();
    let tolerance = judge["diff"].as_f64().filter(|_| is_wanted);
    let fault = |message| anyhow!("{}: {message}", files::shown(&path));
    if metadata["sample_in_pattern"].is_null() || time.is_none() && tolerance.is_none() {
        return Ok(());
    }
    let settings = Settings {
        time_limit: time.map(|ms| parse_duration(&format!("{ms}ms"))).transpose().map_err(fault)?,
        tolerance: tolerance
            .map(|it| parse_tolerance(&it.to_string()))
            .transpose()
            .map_err(fault)?,
        ..Settings::default()
    };
    let keys = settings.to_table().iter().map(|(key, _)| key.into()).collect();
    selected.problem.settings = own.clone().or(settings);
    selected.notes.push(Note::SettingsFrom { path, keys });
    Ok(())
}
