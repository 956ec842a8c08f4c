//! What the config states, and the IR carries as it is.

use serde_json::{Value, json};

use crate::ast::Text;
use crate::keywords;

#[derive(Clone)]
pub enum Source {
    Claim(Text),
    Header(Text),
    Value(Value),
}

/// One entry of a tool's `scopes`. A caller needs any one of its scopes, and is asked for the first.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct ScopeChoice(pub Vec<Text>);

impl ScopeChoice {
    /// Whether every caller who meets this meets `other` too.
    pub fn implies(&self, other: &Self) -> bool {
        self.0.iter().all(|scope| other.0.contains(scope))
    }

    pub fn describe(&self, show: impl Fn(&str) -> String) -> String {
        self.0.iter().map(|scope| show(scope)).collect::<Vec<_>>().join(" or ")
    }
}

#[derive(Clone)]
pub struct CheckSelect {
    pub condition: Text,
    pub type_name: Option<Text>,
    pub description: Option<Text>,
}

#[derive(Clone)]
pub struct PathCondition {
    pub path: Text,
    pub condition: Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    Input,
    Output,
}

#[derive(Clone, PartialEq)]
pub struct ScalarForm {
    pub json_schema: Value,
    /// A Zod expression that takes the same values, if one is known.
    pub zod: Option<String>,
}

impl ScalarForm {
    /// Whether it has patterns as data. An expression is the team's own code, and runs as it is written.
    pub fn has_patterns(&self) -> bool {
        self.zod.is_none() && keywords::has_patterns(&self.json_schema)
    }

    /// Any JSON but null. The types are listed, since clients warn of a schema that says nothing.
    pub fn any_json() -> Self {
        let types = ["string", "number", "boolean", "object", "array"].map(|name| json!({ "type": name }));
        Self { json_schema: json!({ "anyOf": types }), zod: Some("z.json()".into()) }
    }
}

/// What a team narrows a variable or an input field to. `max_items` is of its outermost list, and the rest of each item.
#[derive(Clone, Default)]
pub struct Rules {
    pub minimum: Option<f64>,
    pub maximum: Option<f64>,
    /// In code points, as JSON Schema counts.
    pub min_length: Option<u32>,
    pub max_length: Option<u32>,
    pub pattern: Option<Text>,
    pub max_items: Option<u32>,
    /// Empty for any.
    pub values: Vec<Value>,
}

impl Rules {
    pub fn or(self, fallback: Self) -> Self {
        Self {
            minimum: self.minimum.or(fallback.minimum),
            maximum: self.maximum.or(fallback.maximum),
            min_length: self.min_length.or(fallback.min_length),
            max_length: self.max_length.or(fallback.max_length),
            pattern: self.pattern.or(fallback.pattern),
            max_items: self.max_items.or(fallback.max_items),
            values: if self.values.is_empty() { fallback.values } else { self.values },
        }
    }
}
