//! What is said of a drafted `[input]`.

use base::text::words::{counted, listed};
use base::text::{printable, quoted};
use input::draft::{Coverage, NotApplied};
use input::guesses::FROM_CASES;

/// How much of the statement a draft uses, and each guess and doubt in it.
pub fn reading(reading: &Coverage) {
    let (all, left) = (reading.lines, reading.unapplied.len());
    match left {
        _ if all == 0 => {}
        0 => super::note(&format!("the draft applies every constraint ({})", counted(all, "line"))),
        _ => super::note(&format!(
            "the draft applies {} of {} about the input, and lists the rest",
            all - left,
            counted(all, "line")
        )),
    }
    if all > 0 && !reading.from_cases.is_empty() {
        let names = listed(reading.from_cases.iter().map(quoted), 6);
        super::note(&format!(
            "the draft has only the cases to go by for {names}; see `{FROM_CASES}`"
        ));
    }
    if !reading.powers.is_empty() {
        let powers = reading.powers.iter().map(|(flat, power)| format!("{flat} as {power}"));
        super::note(&format!(
            "pasting loses superscripts, so the draft reads {}",
            listed(powers, 6)
        ));
    }
    for (line, refusal) in &reading.unapplied {
        if let NotApplied::Doubted(case, fault) = refusal {
            super::warning(&format!(
                "{} is in doubt, and left out: in {case}, {fault}",
                quoted(line)
            ));
        }
    }
}

/// On standard error, so that a report in JSON stays whole.
pub fn unsaved(text: &str) {
    super::note("there is no [input] and no generator, so the inputs come from this draft:");
    text.lines().for_each(|line| eprintln!("  {}", printable(line)));
}
