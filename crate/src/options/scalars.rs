//! `scalarSchemas`, and what codegen's own `scalars` says about primitives.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::reader::Setting;
use super::{Emit, declared};
use crate::ast::Name;
use crate::diagnostic::Diagnostics;
use crate::host::Host;
use crate::keywords;
use crate::schema::{BUILT_IN_SCALARS, Schema, TypeKind};
use crate::settings::{Direction, ScalarForm};

#[derive(Clone, Default)]
pub enum Mapping {
    #[default]
    Unmapped,
    /// JSON cannot carry the scalar.
    Hidden,
    Form(ScalarForm),
}

#[derive(Clone, Default)]
pub struct ScalarMapping {
    pub input: Mapping,
    pub output: Mapping,
    /// Whether `scalarSchemas` names the scalar. `scalars` is shared with other plugins, so it is not held to the schema.
    pub is_own: bool,
}

/// By convention, a file in a multipart request.
const UPLOAD: &str = "Upload";
/// The mapping that sends a scalar as one.
const FILE: &str = "file";

/// What holds for a scalar in one direction, whether or not the config names it.
pub fn mapping<'m>(mappings: &'m BTreeMap<Name, ScalarMapping>, scalar: &str, direction: Direction) -> &'m Mapping {
    match mappings.get(scalar).map(|it| if direction == Direction::Input { &it.input } else { &it.output }) {
        None | Some(Mapping::Unmapped) if scalar == UPLOAD => &Mapping::Hidden,
        written => written.unwrap_or(&Mapping::Unmapped),
    }
}

/// The schema's scalars that no argument can carry.
pub fn uncarried(mappings: &BTreeMap<Name, ScalarMapping>, schema: &Schema) -> Vec<Name> {
    let is_hidden = |name: &Name| matches!(mapping(mappings, name, Direction::Input), Mapping::Hidden);
    let is_scalar = |name: &Name| schema.type_definition(name).is_some_and(|it| it.kind == TypeKind::Scalar);
    mappings.keys().cloned().chain([UPLOAD.into()]).filter(|name| is_hidden(name) && is_scalar(name)).collect()
}

pub fn read(
    config: &Setting,
    emit: Emit,
    host: &dyn Host,
    diagnostics: &mut Diagnostics,
) -> BTreeMap<Name, ScalarMapping> {
    let mut mappings = BTreeMap::<Name, ScalarMapping>::new();
    for (name, written) in config.value.get("scalars").and_then(Value::as_object).into_iter().flatten() {
        if !BUILT_IN_SCALARS.contains(&name.as_str()) {
            let side = |key| primitive_mapping(written.get(key).unwrap_or(written));
            mappings.insert(
                name.as_str().into(),
                ScalarMapping { input: side("input"), output: side("output"), is_own: false },
            );
        }
    }
    for (name, setting) in config.get("scalarSchemas").map(|it| it.entries(diagnostics)).unwrap_or_default() {
        let mapping = mappings.entry(name.into()).or_default();
        mapping.is_own = true;
        // Python sends only JSON, so there a file is a value that cannot be carried.
        let file = || if emit == Emit::Pydantic { Mapping::Hidden } else { Mapping::Form(ScalarForm::file()) };
        if setting.value == FILE {
            (mapping.input, mapping.output) = (file(), Mapping::Hidden);
            continue;
        }
        if setting.get("input").or(setting.get("output")).is_none() {
            mapping.input = read_mapping(&setting, host, diagnostics);
            mapping.output = mapping.input.clone();
            continue;
        }
        setting.allow_keys(declared::DIRECTIONS, diagnostics);
        for (key, side) in [("input", &mut mapping.input), ("output", &mut mapping.output)] {
            if let Some(setting) = setting.get(key) {
                let is_file = key == "input" && setting.value == FILE;
                *side = if is_file { file() } else { read_mapping(&setting, host, diagnostics) };
            }
        }
    }
    mappings
}

/// A TypeScript type counts if it is a primitive or a union of primitives.
fn primitive_mapping(written: &Value) -> Mapping {
    let types: Vec<&str> = written.as_str().unwrap_or_default().split('|').map(str::trim).collect();
    if types.iter().all(|name| matches!(*name, "string" | "number" | "boolean")) {
        Mapping::Form(primitives(&types))
    } else {
        Mapping::Unmapped
    }
}

pub fn primitives(types: &[&str]) -> ScalarForm {
    if let [only] = types {
        return ScalarForm { json_schema: json!({ "type": only }), zod: Some(format!("z.{only}()")) };
    }
    let options: Vec<Value> = types.iter().map(|name| json!({ "type": name })).collect();
    let schemas: Vec<String> = types.iter().map(|name| format!("z.{name}()")).collect();
    ScalarForm { json_schema: json!({ "anyOf": options }), zod: Some(format!("z.union([{}])", schemas.join(", "))) }
}

fn read_mapping(setting: &Setting, host: &dyn Host, diagnostics: &mut Diagnostics) -> Mapping {
    let form = match setting.value {
        Value::Bool(false) => return Mapping::Hidden,
        // Zod spells this as a recursive schema, which some clients refuse.
        Value::String(expression) if matches!(expression.trim(), "z.json()" | "z.any()" | "z.unknown()") => {
            Ok(ScalarForm::any_json())
        }
        Value::Object(keywords) if keywords.is_empty() => Ok(ScalarForm::any_json()),
        Value::String(expression) => host
            .zod_to_json_schema(expression)
            .map(|json_schema| ScalarForm { json_schema, zod: Some(expression.trim().to_owned()) }),
        Value::Object(_) => keywords::check_types(setting.value)
            .and_then(|()| host.check_json_schema(setting.value))
            .map(|()| ScalarForm { json_schema: setting.value.clone(), zod: None }),
        _ => {
            setting.expect(
                None::<()>,
                "a Zod expression as a string, a JSON Schema as a map, `file`, or false",
                diagnostics,
            );
            return Mapping::Unmapped;
        }
    };
    form.map(Mapping::Form).unwrap_or_else(|reason| {
        let help = "describe the JSON value as it travels, such as \"z.iso.datetime()\" or { type: string }";
        setting.report(reason, help, diagnostics);
        Mapping::Unmapped
    })
}
