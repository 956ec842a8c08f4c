//! How an operation's result tells of a refusal.

use std::fmt;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde_json::Value;

use crate::ast::Name;

/// Starts the alias of each field that the engine adds to a document. No operation may use it.
pub const ADDED_PREFIX: &str = "_mcp_";

#[derive(Default)]
pub struct Outcome {
    pub refusals: Vec<Refusal>,
    /// The objects that have added fields, which are no part of the result.
    pub amended: IndexSet<Path, FxBuildHasher>,
    /// The objects whose fields are writes, as those of the root are.
    pub namespaces: IndexSet<Path, FxBuildHasher>,
}

pub struct Refusal {
    pub path: Path,
    pub sign: Sign,
    /// The keys that may say what went wrong: of the error, or of the object that has the value.
    pub messages: Vec<Name>,
    /// The other members or enum values. One that is in neither list is newer than the schema.
    pub passing: Vec<Name>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Sign {
    /// Anything that is not null or empty.
    Errors,
    Values(Vec<Value>),
    Members(Vec<Name>),
}

/// There may be lists and nulls on the way.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Path(pub Vec<Step>);

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Step {
    Key(Name),
    /// Only an object of this type goes on.
    Member(Name),
}

impl Path {
    pub fn and(&self, step: Step) -> Self {
        Self(self.0.iter().cloned().chain([step]).collect())
    }

    pub fn keys(&self) -> Self {
        Self(self.0.iter().filter(|step| matches!(step, Step::Key(_))).cloned().collect())
    }
}

/// As the runtimes read it: `pay.(Receipt).errors`.
impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let step = |step: &Step| match step {
            Step::Key(key) => key.to_string(),
            Step::Member(name) => format!("({name})"),
        };
        f.write_str(&self.0.iter().map(step).collect::<Vec<_>>().join("."))
    }
}

impl Outcome {
    /// Each rule as `errorsAt` would name it, in order. It is the same whether the operation or the engine selects it.
    pub fn rules(&self) -> Vec<String> {
        let name = |step: &Step| {
            let (Step::Key(name) | Step::Member(name)) = step;
            name.strip_prefix(ADDED_PREFIX).map_or(&**name, |it| it.trim_start_matches('_')).to_owned()
        };
        let mut rules = Vec::new();
        for Refusal { path, sign, .. } in &self.refusals {
            let path = path.0.iter().map(name).collect::<Vec<_>>().join(".");
            let value = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            match sign {
                Sign::Errors => rules.push(path),
                Sign::Values(values) => rules.extend(values.iter().map(|it| format!("{path}.{}", value(it)))),
                Sign::Members(members) => rules.extend(members.iter().map(|member| format!("{path}.{member}"))),
            }
        }
        rules.sort();
        rules.dedup();
        rules
    }
}
