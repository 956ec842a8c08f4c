//! What shows, for each write of a tool, how it went.

use super::text::escape;
use crate::ir::{Meaning, Path, VerdictRules};

pub fn facts(verdict: &VerdictRules) -> Vec<String> {
    let whole = Path::default();
    let rules = |meaning, label| {
        let names = verdict.written(meaning, &whole);
        (!names.is_empty()).then(|| format!("{label} {}", as_code(&names, ", ")))
    };
    let applied = match rules(Meaning::Applied, "applied when there is").filter(|_| verdict.is_settled) {
        Some(stated) => vec![stated],
        None if verdict.is_settled => vec!["applied unless it is refused".into()],
        None => verdict.writes.iter().map(|write| what_shows(verdict, write)).collect(),
    };
    let others = [rules(Meaning::Refused, "refused at"), rules(Meaning::Unconfirmed, "unconfirmed at")];
    applied.into_iter().chain(others.into_iter().flatten()).collect()
}

fn what_shows(verdict: &VerdictRules, write: &Path) -> String {
    let stated = verdict.written(Meaning::Applied, write);
    let signs = verdict.rules(Meaning::Refused).map(|rule| &rule.path).filter(|path| path.is_within(write));
    let signs: Vec<_> = signs.map(Path::written).collect();
    let evidence: Vec<_> = verdict.evidence.iter().filter(|path| path.is_within(write)).map(Path::written).collect();
    let ways = [
        (!signs.is_empty()).then(|| format!("{} tells of no refusal", as_code(&signs, " or "))),
        (!evidence.is_empty()).then(|| format!("{} is not empty", as_code(&evidence, " or "))),
    ];
    let when = if stated.is_empty() {
        ways.into_iter().flatten().collect::<Vec<_>>().join(", or ")
    } else {
        format!("there is {}", as_code(&stated, ", "))
    };
    format!("{} is applied when {when}", as_code(&[write.written()], ""))
}

fn as_code(names: &[String], separator: &str) -> String {
    names.iter().map(|name| format!("<code>{}</code>", escape(name))).collect::<Vec<_>>().join(separator)
}
