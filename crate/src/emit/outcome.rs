//! An operation's outcome as the runtimes read it: npm/runtime/answer/outcome.ts, and python/support/outcome.py.

use indexmap::IndexSet;

use super::json::Json;
use crate::ir::{Outcome, Path, Refusal, Sign};

/// Nothing if there is nothing to say.
pub fn json(Outcome { refusals, amended, namespaces }: &Outcome) -> Option<Json<'_>> {
    let paths = |paths: &IndexSet<Path, _>| Some(paths.iter().map(Path::to_string).collect::<Json>());
    let json = Json::object([])
        .with("refusals", Some(refusals.iter().map(refusal).collect::<Json>()))
        .with("amended", paths(amended))
        .with("namespaces", paths(namespaces));
    (json != Json::object([])).then_some(json)
}

fn refusal(Refusal { path, sign, messages, passing }: &Refusal) -> Json<'_> {
    let json = Json::object([("at", path.to_string().into())]);
    match sign {
        Sign::Errors => json,
        Sign::Values(values) => json.with("values", Some(values.iter().collect::<Json>())),
        Sign::Members(members) => json.with("members", Some(members.iter().map(|it| &**it).collect::<Json>())),
    }
    .with("passing", Some(passing.iter().map(|name| &**name).collect::<Json>()))
    .with("messages", Some(messages.iter().map(|it| &**it).collect::<Json>()))
}
