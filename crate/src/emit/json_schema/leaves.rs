//! Scalars and enums.

use serde_json::Value;

use super::{Definition, int32, of_type, reference};
use crate::emit::json::Json;
use crate::ir::{Bounds, Direction, Enum, Leaf, Program};
use crate::keywords::{self, may_take};
use crate::schema::EnumValue;

pub fn leaf<'p>(program: &'p Program, leaf: &'p Leaf, direction: Direction) -> Json<'p> {
    match leaf {
        Leaf::String | Leaf::Id => of_type("string"),
        Leaf::Float => of_type("number"),
        Leaf::Boolean => of_type("boolean"),
        Leaf::Int => int32(),
        Leaf::Enum(name) if program.enums[name].is_open(direction) => of_type("string"),
        Leaf::Enum(name) => reference(Definition::Enum(name, direction)),
        Leaf::Scalar(name) if is_bare(program, name, direction) => scalar(program, name, direction, false),
        Leaf::Scalar(name) => reference(Definition::Scalar(name, direction)),
    }
}

/// Whether a scalar is just a primitive, which is shorter than a reference to it.
pub fn is_bare(program: &Program, name: &str, direction: Direction) -> bool {
    let written = program.scalars[name].forms[&direction].json_schema.get("type").and_then(Value::as_str);
    let primitive = written.filter(|name| !matches!(*name, "array" | "object"));
    primitive.is_some_and(|it| of_type(it) == scalar(program, name, direction, direction == Direction::Input))
}

pub fn enumeration(definition: &Enum, is_closed: bool, is_described: bool) -> Json<'_> {
    let count = definition.excerpt().filter(|_| !is_closed).unwrap_or(usize::MAX);
    let values = definition.values.iter().take(count).map(|value| &*value.name).collect();
    Json::object([("type", "string".into()), (if is_closed { "enum" } else { "examples" }, values)])
        .with("description", is_described.then(|| describe_enum(definition)).flatten())
}

/// A long enum as an argument. It takes any string, so that no client refuses a value that is not shown.
/// npm/runtime/shape/json-schema.ts has the same words.
pub fn excerpt<'p>(name: &str, definition: &Enum) -> Option<Json<'p>> {
    let count = definition.excerpt()?;
    let shown: Vec<_> = definition.values.iter().take(count).map(|value| &*value.name).collect();
    let note = format!(
        "{name}, {count} of {} values: {}. The rest are not shown. The error for a wrong value names the nearest.",
        definition.values.len(),
        shown.join(", ")
    );
    Some(of_type("string").with("description", Some(note)))
}

/// With a line for each value that has something to say.
pub fn describe_enum(definition: &Enum) -> Option<String> {
    let own = definition.description.iter().map(ToString::to_string);
    own.chain(definition.values.iter().filter_map(value_line)).reduce(|text, line| text + "\n" + &line)
}

fn value_line(EnumValue { name, docs, .. }: &EnumValue) -> Option<String> {
    match (&docs.description, &docs.deprecation) {
        (None, None) => None,
        (Some(description), None) => Some([name, ": ", description].concat()),
        (None, Some(reason)) => Some(format!("{name}: Deprecated: {reason}")),
        (Some(description), Some(reason)) => Some(format!("{name}: {description} Deprecated: {reason}")),
    }
}

/// What a module and a manifest hold of a scalar, which is what clients are shown.
pub fn listed_scalar<'p>(program: &'p Program, name: &str, direction: Direction, is_described: bool) -> Json<'p> {
    if direction == Direction::Input {
        return scalar(program, name, direction, is_described);
    }
    // A tool passes on any value of the right kind, and a client would throw away one that breaks a listed rule.
    let scalar = &program.scalars[name];
    let written = &scalar.forms[&direction].json_schema;
    let outline = outline(written);
    let has_structure =
        keywords::parts(written).iter().any(|part| part.get("properties").or(part.get("items")).is_some());
    let kinds = JSON_KINDS.into_iter().filter(|kind| may_take(written, kind)).map(of_type);
    let options: Vec<_> =
        has_structure.then(|| outline.clone().without("description")).into_iter().chain(kinds).collect();
    let schema = match <[Json; 1]>::try_from(options) {
        Ok([only]) => only.with("examples", outline.get("enum").cloned()),
        Err(options) if options.is_empty() => of_type("null"),
        Err(options) => Json::object([("anyOf", Json::Array(options))]),
    };
    let own = scalar.description.as_deref().filter(|_| is_described).map(Json::from);
    schema.with("description", outline.get("description").cloned().or(own))
}

/// The schema's description of a scalar whose `listed` form has none. A script's types show it all the same.
pub fn unlisted_description<'p>(program: &'p Program, name: &str, listed: &Json) -> Option<&'p str> {
    program.scalars[name].description.as_deref().filter(|_| listed.get("description").is_none())
}

const JSON_KINDS: [&str; 5] = ["string", "number", "boolean", "object", "array"];

/// A schema's structure and words, without its rules and references.
fn outline(schema: &Value) -> Json<'_> {
    let keywords = schema.as_object().into_iter().flatten().filter_map(|(keyword, value)| match (&**keyword, value) {
        ("type" | "description" | "required" | "enum" | "const", _) => Some((&**keyword, value.into())),
        ("items", _) => Some(("items", outline(value))),
        ("anyOf" | "oneOf", Value::Array(options)) => Some(("anyOf", options.iter().map(outline).collect())),
        ("properties", Value::Object(named)) => {
            Some(("properties", Json::Object(named.iter().map(|(key, inner)| (&**key, outline(inner))).collect())))
        }
        _ => None,
    });
    Json::Object(keywords.collect())
}

/// The mapping itself, as an input and a contract have it.
pub fn scalar<'p>(program: &'p Program, name: &str, direction: Direction, is_described: bool) -> Json<'p> {
    let scalar = &program.scalars[name];
    let written = &scalar.forms[&direction].json_schema;
    let mut schema = Json::from(written);
    if let Json::Object(entries) = &mut schema {
        // The pattern says exactly what the `format` beside it means.
        let has_exact_pattern = direction == Direction::Output && written.get("pattern").is_some();
        entries.retain(|(key, _)| !(matches!(*key, "$schema" | "$id") || (*key == "format" && has_exact_pattern)));
    }
    if direction == Direction::Input {
        schema = with_items(schema);
    }
    // Whether null is valid is for GraphQL's `!` to say. A schema that refers to itself still takes it further down.
    if may_take_null(written) {
        schema.move_references("#", &format!("#/$defs/{name}/allOf/0"));
        schema = Json::object([("allOf", Json::Array(vec![schema])), ("not", of_type("null"))]);
    } else {
        schema.move_references("#", &format!("#/$defs/{name}"));
    }
    let is_described = is_described && written.get("description").is_none();
    let schema = schema.with("description", scalar.description.as_deref().filter(|_| is_described));
    match scalar.bounds {
        Some(bounds) => bounded(schema, written, bounds),
        None => schema,
    }
}

/// JSON Schema bounds only numbers, so for text the description says it too.
fn bounded<'p>(schema: Json<'p>, written: &Value, Bounds { minimum, maximum }: Bounds) -> Json<'p> {
    let tightest = |key, bound: Option<f64>, pick: fn(f64, f64) -> f64| {
        bound.map(|bound| written[key].as_f64().map_or(bound, |own| pick(own, bound)))
    };
    let (minimum, maximum) = (tightest("minimum", minimum, f64::max), tightest("maximum", maximum, f64::min));
    let schema = schema.with("minimum", minimum).with("maximum", maximum);
    if matches!(written["type"].as_str(), Some("number" | "integer")) {
        return schema;
    }
    let limits = [("at least", minimum), ("at most", maximum)].into_iter();
    let limits = Vec::from_iter(limits.filter_map(|(words, bound)| Some(format!("{words} {}", bound?))));
    let own = schema.get("description").and_then(Json::as_str).map(|text| format!("\n{text}")).unwrap_or_default();
    schema.with("description", Some(format!("A decimal number in plain digits, {}.{own}", limits.join(" and "))))
}

/// Several clients refuse a whole tool whose input has an array with no `items`.
fn with_items(schema: Json) -> Json {
    if schema.get("type").and_then(Json::as_str) == Some("array") && schema.get("items").is_none() {
        return schema.with("items", Some(Json::object([])));
    }
    let options = schema.items("anyOf").iter().cloned().map(with_items).collect();
    schema.replacing("anyOf", options)
}

fn may_take_null(schema: &Value) -> bool {
    let any = |key, test: fn(&Value) -> bool| {
        schema.get(key).map(|it| it.as_array().map_or_else(|| test(it), |all| all.iter().any(test)))
    };
    let verdicts = [
        any("type", |it| it == "null"),
        any("enum", Value::is_null),
        any("anyOf", may_take_null),
        any("oneOf", may_take_null),
    ];
    !verdicts.contains(&Some(false)) && schema.get("const").is_none_or(Value::is_null)
}
