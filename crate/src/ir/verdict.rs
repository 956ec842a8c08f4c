//! How an operation's result tells what the API did.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde_json::Value;

use crate::ast::Name;

/// Starts the alias of each field that the engine adds to a document. No operation may use it.
pub const ADDED_PREFIX: &str = "_mcp_";

pub type Paths = IndexSet<Path, FxBuildHasher>;

#[derive(Default)]
pub struct VerdictRules {
    pub rules: Vec<Rule>,
    /// The fields of the root and of its namespaces.
    pub writes: Paths,
    /// The leaves and records that show that a write was applied, where no rule is sure to.
    pub evidence: Paths,
    /// What shows, beside a refusal, that some items were done.
    pub items: Paths,
    /// The team has said that whatever is not refused is applied.
    pub is_settled: bool,
    /// The objects that have added fields, which are no part of the result.
    pub amended: Paths,
    /// The objects whose fields are writes, as those of the root are.
    pub namespaces: Paths,
}

pub struct Rule {
    pub meaning: Meaning,
    pub path: Path,
    pub sign: Sign,
    /// The keys that may say what went wrong: of the error, or of the object that has the value.
    pub messages: Vec<Name>,
    /// The other members or enum values. One that is in neither list is newer than the schema.
    pub passing: Vec<Name>,
    /// The key of an error's severity, and the values that make it a mere warning.
    pub unless: Option<(Name, Vec<Name>)>,
}

/// What it means when a rule's sign comes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Meaning {
    Refused,
    Unconfirmed,
    /// Anything else is a refusal. Only `appliedWhen` makes such a rule.
    Applied,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Sign {
    /// Anything but null, false, zero or an empty list.
    NotEmpty,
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

    pub fn is_within(&self, outer: &Self) -> bool {
        self.0.starts_with(&outer.0)
    }

    /// As `errorsAt` would name it. It is the same whether the operation or the engine selects it.
    pub fn written(&self) -> String {
        fn name(step: &Step) -> &str {
            let (Step::Key(name) | Step::Member(name)) = step;
            name.strip_prefix(ADDED_PREFIX).map_or(name, |it| it.trim_start_matches('_'))
        }
        self.0.iter().map(name).collect::<Vec<_>>().join(".")
    }
}

impl VerdictRules {
    pub fn rules(&self, meaning: Meaning) -> impl Iterator<Item = &Rule> {
        self.rules.iter().filter(move |rule| rule.meaning == meaning)
    }

    /// Those at or below `within`, in order, as `errorsAt` and `appliedWhen` would name them.
    pub fn written(&self, meaning: Meaning, within: &Path) -> Vec<String> {
        let mut names = Vec::new();
        for Rule { path, sign, unless, .. } in self.rules(meaning).filter(|rule| rule.path.is_within(within)) {
            let path = path.written();
            let value = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            match sign {
                Sign::NotEmpty => names.push(match unless {
                    Some((_, mild)) => format!("{path} (but for {})", mild.join(", ")),
                    None => path,
                }),
                Sign::Values(values) => names.extend(values.iter().map(|it| format!("{path}.{}", value(it)))),
                Sign::Members(members) => names.extend(members.iter().map(|member| format!("{path}.{member}"))),
            }
        }
        names.sort();
        names.dedup();
        names
    }
}
