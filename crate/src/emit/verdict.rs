//! An operation's verdict rules as the runtimes read it: `VerdictRules` in npm/runtime/operation/operation.ts, and
//! python/support/verdict.py.

use super::json::Json;
use crate::ir::{Meaning, Path, Paths, Rule, Sign, Step, VerdictRules};

/// Nothing if there is nothing to say.
pub fn json(verdict: &VerdictRules) -> Option<Json<'_>> {
    let rules = |meaning| Some(verdict.rules(meaning).map(rule).collect::<Json>());
    // A write's own value counts without being named.
    let evidence = verdict.evidence.iter().filter(|path| !verdict.writes.contains(*path));
    let json = Json::object([])
        .with("refusals", rules(Meaning::Refused))
        .with("appliedWhen", rules(Meaning::Applied))
        .with("doubts", rules(Meaning::Unconfirmed))
        .with("evidence", Some(evidence.map(steps).collect::<Json>()))
        .with("items", paths(&verdict.items))
        .with("isSettled", verdict.is_settled.then_some(true))
        .with("amended", paths(&verdict.amended))
        .with("namespaces", paths(&verdict.namespaces));
    (json != Json::object([])).then_some(json)
}

fn paths(paths: &Paths) -> Option<Json<'_>> {
    Some(paths.iter().map(steps).collect())
}

fn steps(Path(steps): &Path) -> Json<'_> {
    let steps = steps.iter().map(|step| match step {
        Step::Key(key) => Json::from(&**key),
        Step::Member(name) => Json::object([("on", (&**name).into())]),
    });
    steps.collect()
}

fn rule(Rule { meaning, path, sign, messages, passing, unless }: &Rule) -> Json<'_> {
    let values = match sign {
        Sign::NotEmpty => None,
        Sign::Values(values) => Some(values.iter().collect::<Json>()),
        // Each member that does not pass is doubted, also one that is newer than the schema.
        Sign::Members(_) if *meaning == Meaning::Unconfirmed && !passing.is_empty() => None,
        Sign::Members(members) => Some(members.iter().map(|it| &**it).collect::<Json>()),
    };
    Json::object([("at", steps(path))])
        .with("values", values)
        .with("passing", Some(passing.iter().map(|name| &**name).collect::<Json>()))
        .with(
            "unless",
            unless.as_ref().map(|(key, mild)| {
                Json::object([("key", (&**key).into()), ("values", mild.iter().map(|it| &**it).collect())])
            }),
        )
        .with("messages", Some(messages.iter().map(|it| &**it).collect::<Json>()))
}
