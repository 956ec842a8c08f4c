//! A JSON Schema as a list of alternatives, each of one JSON type, with `$ref`, `allOf` and `anyOf` worked out.
//! It looks one level down only, so recursive types cost nothing here.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::Contract;

/// Schemas that all hold of one value.
pub type Node<'c> = Vec<&'c Value>;

/// The most steps that one node may take. Past it the node is not understood, which counts as a breaking change.
const MAX_STEPS: usize = 200_000;
const MAX_DEPTH: usize = 1000;

pub const ANNOTATIONS: &[&str] =
    &["description", "title", "default", "examples", "deprecated", "readOnly", "writeOnly", "$comment", "$defs"];
/// Keywords whose meaning depends on those beside them. So does `additionalProperties`, which is understood when false.
const ENTANGLED: &[&str] = &[
    "prefixItems",
    "patternProperties",
    "unevaluatedItems",
    "unevaluatedProperties",
    "if",
    "then",
    "else",
    "contains",
];
/// Stands for a keyword in `Alternative::other`, beside a schema with an entangled one.
pub const WHOLE_SCHEMA: &str = "the schema";
const TYPES: [&str; 6] = ["null", "boolean", "number", "string", "array", "object"];

#[derive(Clone, Default)]
pub struct Alternative<'c> {
    pub json_type: &'static str,
    pub is_integer: bool,
    /// As JSON text. `None` allows any.
    pub values: Option<BTreeSet<String>>,
    pub refused_values: BTreeSet<String>,
    pub minimum: Option<f64>,
    pub maximum: Option<f64>,
    /// In characters of a string, or items of an array.
    pub min_size: Option<f64>,
    pub max_size: Option<f64>,
    pub items: Node<'c>,
    pub properties: BTreeMap<&'c str, Node<'c>>,
    pub required: BTreeSet<&'c str>,
    /// The only keys that it takes. `None` allows any.
    keys: Option<BTreeSet<&'c str>>,
    /// The last schema that listed its values or its properties.
    pub listed_at: Option<&'c Value>,
    /// Keywords that are compared only for equality.
    pub other: Vec<(&'c str, &'c Value)>,
}

#[derive(Default)]
pub struct Expanded<'c> {
    pub alternatives: Vec<Alternative<'c>>,
    pub descriptions: Vec<&'c Value>,
}

pub fn expand<'c>(contract: &'c Contract, node: &[&'c Value]) -> Option<Expanded<'c>> {
    let mut expander = Expander { contract, steps: 0, descriptions: Vec::new() };
    let any = TYPES.map(|json_type| Alternative { json_type, ..Alternative::default() }).to_vec();
    let mut alternatives =
        node.iter().try_fold(any, |alternatives, schema| expander.narrow(alternatives, schema, 0))?;
    for Alternative { keys, properties, items, .. } in &mut alternatives {
        properties.retain(|key, _| keys.as_ref().is_none_or(|keys| keys.contains(key)));
        properties.values_mut().chain([items]).for_each(drop_repeats);
    }
    Some(Expanded { alternatives, descriptions: expander.descriptions })
}

/// Or else the nodes below a recursive `allOf` would grow at each level, and never be known again.
fn drop_repeats(node: &mut Node) {
    if node.len() > 1 {
        let mut seen = FxHashSet::default();
        node.retain(|schema| seen.insert(std::ptr::from_ref(*schema)));
    }
}

struct Expander<'c> {
    contract: &'c Contract,
    steps: usize,
    descriptions: Vec<&'c Value>,
}

impl<'c> Expander<'c> {
    fn narrow(
        &mut self,
        mut alternatives: Vec<Alternative<'c>>,
        schema: &'c Value,
        depth: usize,
    ) -> Option<Vec<Alternative<'c>>> {
        self.steps += 1 + alternatives.len();
        if self.steps > MAX_STEPS || depth > MAX_DEPTH {
            return None;
        }
        let Some(keywords) = schema.as_object() else {
            return schema.as_bool().map(|allows| if allows { alternatives } else { Vec::new() });
        };
        self.descriptions.extend(keywords.get("description"));
        if keywords.iter().any(|(keyword, value)| is_entangled(keyword, value)) {
            if let Some(types) = keywords.get("type") {
                alternatives.retain_mut(|alternative| alternative.narrow("type", types, schema));
            }
            alternatives.iter_mut().for_each(|alternative| alternative.other.push((WHOLE_SCHEMA, schema)));
            return Some(alternatives);
        }
        for (keyword, value) in keywords {
            match (keyword.as_str(), value) {
                ("$ref", Value::String(reference)) => {
                    alternatives = self.narrow(alternatives, self.contract.resolve(reference)?, depth + 1)?
                }
                ("allOf", Value::Array(parts)) => {
                    alternatives = parts.iter().try_fold(alternatives, |all, part| self.narrow(all, part, depth + 1))?
                }
                ("anyOf", Value::Array(options)) => {
                    let each = options.iter().map(|option| self.narrow(alternatives.clone(), option, depth + 1));
                    alternatives = each.collect::<Option<Vec<_>>>()?.concat();
                }
                (keyword, _) if ANNOTATIONS.contains(&keyword) => {}
                (keyword, _) => alternatives.retain_mut(|alternative| alternative.narrow(keyword, value, schema)),
            }
        }
        Some(alternatives)
    }
}

fn is_entangled(keyword: &str, value: &Value) -> bool {
    ENTANGLED.contains(&keyword) || (keyword == "additionalProperties" && *value != false && !allows_all(value))
}

fn allows_all(schema: &Value) -> bool {
    *schema == true || schema.as_object().is_some_and(|keywords| keywords.is_empty())
}

impl<'c> Alternative<'c> {
    pub fn is_closed(&self) -> bool {
        self.keys.is_some()
    }

    /// The JSON texts that it allows or refuses by name.
    pub fn named_values(&self) -> impl Iterator<Item = &str> {
        self.values.iter().flatten().chain(&self.refused_values).map(String::as_str)
    }

    /// Whether its lists of values let this JSON text through.
    pub fn takes(&self, value: &str) -> bool {
        self.values.as_ref().map_or_else(|| !self.refused_values.contains(value), |values| values.contains(value))
    }

    /// Applies one keyword of `schema`, and tells whether any value is left.
    fn narrow(&mut self, keyword: &'c str, value: &'c Value, schema: &'c Value) -> bool {
        if matches!(keyword, "enum" | "properties") {
            self.listed_at = Some(schema);
        }
        let one_or_many = || value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        match (keyword, self.json_type) {
            ("type", _) => {
                let has = |name: &str| one_or_many().iter().any(|it| it == name);
                let is_integer = self.json_type == "number" && !has("number") && has("integer");
                self.is_integer |= is_integer;
                return is_integer || has(self.json_type);
            }
            ("const", _) => return self.allow_only(std::slice::from_ref(value)),
            ("enum", _) => return self.allow_only(one_or_many()),
            ("not", _) if *value == serde_json::json!({ "type": "null" }) => return self.json_type != "null",
            ("not", _) if value.as_object().is_some_and(|it| it.len() == 1) && value["enum"].is_array() => {
                let refused = value["enum"].as_array().into_iter().flatten();
                self.refused_values.extend(refused.filter(|it| type_of(it) == self.json_type).map(Value::to_string));
                return self.drop_refused();
            }
            // A tool holds decimal text to these too.
            ("minimum", "number" | "string") => {
                self.minimum = value.as_f64().into_iter().chain(self.minimum).reduce(f64::max)
            }
            ("maximum", "number" | "string") => {
                self.maximum = value.as_f64().into_iter().chain(self.maximum).reduce(f64::min)
            }
            ("minLength", "string") | ("minItems", "array") => {
                self.min_size = value.as_f64().into_iter().chain(self.min_size).reduce(f64::max);
            }
            ("maxLength", "string") | ("maxItems", "array") => {
                self.max_size = value.as_f64().into_iter().chain(self.max_size).reduce(f64::min);
            }
            ("minLength" | "maxLength" | "minItems" | "maxItems", _) => {}
            ("items", "array") => self.items.push(value),
            ("required", "object") => self.required.extend(one_or_many().iter().filter_map(Value::as_str)),
            ("additionalProperties", "object") if *value == false => {
                let listed = schema["properties"].as_object().into_iter().flatten().map(|(key, _)| key.as_str());
                self.keys = Some(listed.filter(|key| self.keys.as_ref().is_none_or(|own| own.contains(key))).collect());
            }
            ("properties", "object") => {
                value
                    .as_object()
                    .into_iter()
                    .flatten()
                    .for_each(|(key, schema)| self.properties.entry(key).or_default().push(schema));
            }
            ("minimum" | "maximum" | "items" | "required" | "properties" | "additionalProperties", _) => {}
            ("minProperties" | "maxProperties", json_type) if json_type != "object" => {}
            _ => self.other.push((keyword, value)),
        }
        true
    }

    fn allow_only(&mut self, values: &[Value]) -> bool {
        let is_new = |text: &String| self.values.as_ref().is_none_or(|own| own.contains(text));
        self.values = Some(
            values.iter().filter(|it| type_of(it) == self.json_type).map(Value::to_string).filter(is_new).collect(),
        );
        self.drop_refused()
    }

    fn drop_refused(&mut self) -> bool {
        self.values.as_mut().is_none_or(|values| {
            values.retain(|value| !self.refused_values.contains(value));
            !values.is_empty()
        })
    }
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}
