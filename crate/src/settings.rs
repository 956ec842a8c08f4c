//! What the config states, and the IR carries as it is.

use serde_json::{Value, json};

use crate::ast::Text;

#[derive(Clone)]
pub enum Source {
    Claim(Text),
    Header(Text),
    Value(Value),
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
    /// Any JSON but null. The types are listed, since clients warn of a schema that says nothing.
    pub fn any_json() -> Self {
        let types = ["string", "number", "boolean", "object", "array"].map(|name| json!({ "type": name }));
        Self { json_schema: json!({ "anyOf": types }), zod: Some("z.json()".into()) }
    }
}
