//! atcoder-tools keeps a problem's time limit and tolerance in `metadata.json`, beside its cases.

use anyhow::Result;
use base::text;
use problem::{Note, Selected};
use serde_json::Value;
use std::path::Path;

/// Gives the problem those that it lacks. Any other file of that name is passed over.
pub fn add_settings(selected: &mut Selected, folder: &Path) -> Result<()> {
    let path = folder.join("metadata.json");
    let text = path.is_file().then(|| text::read_settings(&path).ok()).flatten();
    let metadata: Value = text.and_then(|it| serde_json::from_str(&it).ok()).unwrap_or_default();
    let (judge, mut settings) = (&metadata["judge"], Vec::new());
    let own = &selected.problem.settings;
    if let Some(time) = metadata["timeout_ms"].as_u64().filter(|_| own.time_limit.is_none()) {
        settings.push(("time-limit", format!("\"{time}ms\"")));
    }
    if let Some(tolerance) = judge["diff"].as_f64().filter(|_| own.tolerance.is_none()) {
        settings.extend(
            (judge["judge_type"] == "decimal").then(|| ("tolerance", format!("{tolerance:e}"))),
        );
    }
    if metadata["sample_in_pattern"].is_null() || settings.is_empty() {
        return Ok(());
    }
    let keys = settings.iter().map(|(key, _)| *key).collect();
    selected.problem.settings.fill_in(settings, &path)?;
    selected.notes.push(Note::SettingsFrom { path, keys });
    Ok(())
}
