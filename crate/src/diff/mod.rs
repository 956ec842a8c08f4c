//! Compares two contract files by structure.

mod alternatives;
mod equality;
mod judge;
mod members;
mod render;
mod schemas;
mod tools;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub use self::render::{Format, render};

pub(crate) const FORMAT: &str = "graphql-codegen-mcp/contract";
pub(crate) const VERSION: i32 = 1;

#[derive(Clone, Copy, Debug, Serialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// A caller that worked may now fail.
    Breaking,
    /// An agent can do or see more, or is told something else.
    Review,
    Safe,
}

#[derive(Clone, Debug, Serialize, PartialEq, Eq, PartialOrd, Ord)]
pub struct Change {
    pub level: Level,
    pub tool: String,
    /// Such as `input.filter.tags[]`. Empty for the tool as a whole.
    pub path: String,
    pub kind: &'static str,
    pub message: String,
}

#[derive(Deserialize)]
pub struct Contract {
    tools: BTreeMap<String, Tool>,
    #[serde(rename = "$defs", default)]
    definitions: Value,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Tool {
    #[serde(rename = "type")]
    operation_type: String,
    title: Option<String>,
    description: Option<String>,
    #[serde(default)]
    annotations: Map<String, Value>,
    meta: Option<Value>,
    #[serde(default)]
    scopes: Vec<String>,
    #[serde(default)]
    errors_at: Vec<String>,
    #[serde(default)]
    bindings: Map<String, Value>,
    document_hash: String,
    input_schema: Value,
    output_schema: Value,
}

/// Well above what fields nested to their limit take.
const MAX_JSON_DEPTH: usize = 1500;

/// These hold values, in which `$ref` is a key like any other.
const DATA_KEYWORDS: [&str; 4] = ["const", "default", "enum", "examples"];

impl Contract {
    /// Fails with the reason, worded to follow the file's name.
    pub fn parse(text: &str) -> Result<Self, String> {
        if json_depth(text) > MAX_JSON_DEPTH {
            return Err(format!("nests deeper than the limit of {MAX_JSON_DEPTH}"));
        }
        let mut deserializer = serde_json::Deserializer::from_str(text);
        deserializer.disable_recursion_limit();
        let file = Value::deserialize(&mut deserializer)
            .and_then(|file| deserializer.end().map(|()| file))
            .map_err(|error| format!("is not JSON: {error}"))?;
        if file["format"] != FORMAT {
            return Err("is not a contract. Write one with `emit: contract`".into());
        }
        if file["version"] != VERSION {
            return Err(format!(
                "has version {}, and this release reads version {VERSION}. Upgrade graphql-codegen-mcp",
                file["version"]
            ));
        }
        let contract: Self = serde_json::from_value(file).map_err(|error| format!("is a damaged contract: {error}"))?;
        let roots = contract.tools.values().flat_map(|tool| [&tool.input_schema, &tool.output_schema]);
        if let Some(reference) = roots.chain([&contract.definitions]).find_map(|it| contract.broken_reference(it)) {
            return Err(format!("is a damaged contract: nothing is at {reference}"));
        }
        Ok(contract)
    }

    fn resolve(&self, reference: &str) -> Option<&Value> {
        self.definitions.pointer(reference.strip_prefix("#/$defs")?)
    }

    fn broken_reference<'v>(&self, json: &'v Value) -> Option<&'v str> {
        match json {
            Value::Array(items) => items.iter().find_map(|item| self.broken_reference(item)),
            Value::Object(entries) => match entries.get("$ref").and_then(Value::as_str) {
                Some(reference) if self.resolve(reference).is_none() => Some(reference),
                _ => entries
                    .iter()
                    .filter(|(keyword, _)| !DATA_KEYWORDS.contains(&keyword.as_str()))
                    .find_map(|(_, value)| self.broken_reference(value)),
            },
            _ => None,
        }
    }
}

fn json_depth(text: &str) -> usize {
    let (mut depth, mut deepest, mut in_string, mut is_escaped) = (0_usize, 0, false, false);
    for byte in text.bytes() {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' => is_escaped = true,
            b'"' => in_string = !in_string,
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}

/// Breaking changes first. Where it cannot tell that a change is safe, it calls it breaking.
pub fn compare(old: &Contract, new: &Contract) -> Vec<Change> {
    let mut changes = tools::compare(old, new);
    changes.sort();
    // A new mutation must not drown in the many lines that one edited fragment gives.
    changes.sort_by_key(|it| (it.level, it.kind == "document-changed", !it.path.is_empty()));
    changes.dedup();
    changes
}
