//! Scalars and enums.

use serde_json::Value;

use super::{Definition, int32, of_type, reference};
use crate::emit::json::Json;
use crate::ir::{Direction, Enum, Leaf, Program};
use crate::keywords;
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
    let values = definition.values.iter().map(|value| &*value.name).collect();
    Json::object([("type", "string".into()), (if is_closed { "enum" } else { "examples" }, values)])
        .with("description", is_described.then(|| describe_enum(definition)).flatten())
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

/// False only if no value of this kind of JSON fits. npm/runtime/shape/scalars.ts has its twin.
fn may_take(schema: &Value, kind: &str) -> bool {
    let list = |key| schema.get(key).map(|it| it.as_array().map_or(std::slice::from_ref(it), Vec::as_slice));
    let any = |key, test: &dyn Fn(&Value) -> bool| list(key).is_none_or(|all| all.iter().any(test));
    let is_of_kind = |value: &Value| match value {
        Value::String(_) => kind == "string",
        Value::Number(_) => kind == "number",
        Value::Bool(_) => kind == "boolean",
        Value::Object(_) => kind == "object",
        Value::Array(_) => kind == "array",
        Value::Null => false,
    };
    any("type", &|name| name == kind || (name == "integer" && kind == "number"))
        && any("enum", &is_of_kind)
        && schema.get("const").is_none_or(is_of_kind)
        && ["anyOf", "oneOf"].into_iter().all(|key| any(key, &|option| may_take(option, kind)))
        && list("allOf").unwrap_or_default().iter().all(|part| may_take(part, kind))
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
    schema.with("description", scalar.description.as_deref().filter(|_| is_described))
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
