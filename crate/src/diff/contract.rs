//! Reads a contract file. emit/contract.rs writes it.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::migrate::{OLDEST_VERSION, migrate};
use super::permissions::Permissions;
use crate::contract_format::{FORMAT, VERSION};
use crate::keywords::{DATA_KEYWORDS, MAP_KEYWORDS};
use crate::settings::ScopeChoice;

pub struct Contract {
    /// Absent if the file does not say.
    pub(super) client_profile: Option<String>,
    pub(super) tools: BTreeMap<String, Tool>,
    /// The rules of operations that are not tools, by operation name.
    pub(super) other_permissions: BTreeMap<String, Permissions>,
    pub(super) definitions: Value,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Tool {
    pub operation: Option<String>,
    #[serde(rename = "type")]
    pub operation_type: String,
    pub title: Option<String>,
    pub description: Option<String>,
    #[serde(default)]
    pub annotations: Map<String, Value>,
    pub meta: Option<Value>,
    #[serde(default)]
    pub public: bool,
    #[serde(default)]
    pub private: Vec<String>,
    #[serde(default)]
    pub scopes: Vec<ScopeEntry>,
    #[serde(default)]
    pub errors_at: Vec<String>,
    #[serde(default)]
    pub applied_when: Vec<String>,
    #[serde(default)]
    pub unconfirmed_at: Vec<String>,
    #[serde(default)]
    pub settled: bool,
    #[serde(default)]
    pub bindings: Map<String, Value>,
    /// Absent if the file does not say.
    #[serde(default = "no_rules")]
    pub permissions: Option<Permissions>,
    pub document_hash: String,
    pub input_schema: Value,
    pub output_schema: Value,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a scope is neither a string nor an `anyOf` of strings")]
pub(super) enum ScopeEntry {
    One(String),
    Several {
        #[serde(rename = "anyOf")]
        any_of: Vec<String>,
    },
}

impl ScopeEntry {
    pub fn choice(&self) -> ScopeChoice {
        ScopeChoice(match self {
            Self::One(scope) => vec![scope.as_str().into()],
            Self::Several { any_of } => any_of.iter().map(|scope| scope.as_str().into()).collect(),
        })
    }
}

fn no_rules() -> Option<Permissions> {
    Some(Permissions::default())
}

/// Well above what fields nested to their limit take.
const MAX_JSON_DEPTH: usize = 1500;

const NOT_A_CONTRACT: &str = "is not a contract. Write one with `emit: contract`";

/// A file of any version. Other keys are skipped, since a tree of a large file that is something else would take gigabytes.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct File {
    format: String,
    version: Option<i32>,
    client_profile: Value,
    tools: Value,
    other_permissions: Value,
    #[serde(rename = "$defs")]
    definitions: Value,
}

impl Contract {
    /// Fails with the reason, worded to follow the file's name.
    pub fn parse(text: &str) -> Result<Self, String> {
        let file = read(text)?;
        let damaged = |reason: &str| format!("is a damaged contract: {reason}");
        let version = file.version.ok_or_else(|| damaged("it has no version"))?;
        if !(OLDEST_VERSION..=VERSION).contains(&version) {
            return Err(format!(
                "has version {version}, and this release reads versions {OLDEST_VERSION} to {VERSION}. Upgrade graphql-codegen-mcp"
            ));
        }
        Self::from_file(file, version).map_err(|reason| damaged(&reason))
    }

    fn from_file(file: File, version: i32) -> Result<Self, String> {
        let Value::Object(tools) = file.tools else { return Err("it has no map of tools".into()) };
        let read_tool = |(name, mut tool): (String, Value)| {
            if let Value::Object(keys) = &mut tool {
                migrate(keys, version);
            }
            typed(&name, tool).map(|tool| (name, tool))
        };
        let contract = Self {
            client_profile: typed("clientProfile", file.client_profile)?,
            tools: tools.into_iter().map(read_tool).collect::<Result<_, _>>()?,
            other_permissions: typed::<Option<_>>("otherPermissions", file.other_permissions)?.unwrap_or_default(),
            definitions: file.definitions,
        };
        let roots = contract.tools.values().flat_map(|tool| [&tool.input_schema, &tool.output_schema]);
        let broken = roots.chain(named(&contract.definitions)).find_map(|schema| contract.broken_reference(schema));
        match broken {
            Some(reference) => Err(format!("nothing is at {reference}")),
            None => Ok(contract),
        }
    }

    pub(super) fn resolve(&self, reference: &str) -> Option<&Value> {
        self.definitions.pointer(reference.strip_prefix("#/$defs")?)
    }

    fn broken_reference<'v>(&self, schema: &'v Value) -> Option<&'v str> {
        match schema {
            Value::Array(items) => items.iter().find_map(|item| self.broken_reference(item)),
            Value::Object(entries) => entries.iter().find_map(|(keyword, value)| match keyword.as_str() {
                "$ref" => value.as_str().filter(|reference| self.resolve(reference).is_none()),
                keyword if DATA_KEYWORDS.contains(&keyword) => None,
                keyword if MAP_KEYWORDS.contains(&keyword) => {
                    named(value).find_map(|inner| self.broken_reference(inner))
                }
                _ => self.broken_reference(value),
            }),
            _ => None,
        }
    }
}

/// The schemas in a map of them.
fn named(schemas: &Value) -> impl Iterator<Item = &Value> {
    schemas.as_object().into_iter().flat_map(Map::values)
}

fn typed<T: DeserializeOwned>(key: &str, value: Value) -> Result<T, String> {
    serde_json::from_value(value).map_err(|error| format!("in {key:?}, {error}"))
}

fn read(text: &str) -> Result<File, String> {
    if json_depth(text) > MAX_JSON_DEPTH {
        return Err(format!("nests deeper than the limit of {MAX_JSON_DEPTH}"));
    }
    let mut deserializer = serde_json::Deserializer::from_str(text);
    deserializer.disable_recursion_limit();
    match File::deserialize(&mut deserializer).and_then(|file| deserializer.end().map(|()| file)) {
        Ok(file) if file.format == FORMAT => Ok(file),
        Err(error) if !error.is_data() => Err(format!("is not JSON: {error}")),
        Ok(_) | Err(_) => Err(NOT_A_CONTRACT.into()),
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
