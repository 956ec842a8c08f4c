//! A tool's examples. They go in its description, the one place that every client shows to the model.

use serde_json::{Map, Value, json};

use super::projection;
use super::values::Values;
use crate::check;
use crate::diagnostic::{Diagnostics, Kind};
use crate::host::Host;
use crate::ir::{Direction, InputField, InputType, Operation, Program, Scalar, ScalarForm};
use crate::options::{ClientProfile, Options};

/// A line for each example: as clients are to spell it, and plain.
pub fn lines(
    program: &Program,
    operation: &Operation,
    source: &check::Operation,
    options: &Options,
    host: &dyn Host,
    diagnostics: &mut Diagnostics,
) -> Vec<(String, String)> {
    let check_scalar = |scalar: &Scalar, value: &Value| match &scalar.forms[&Direction::Input] {
        form if *form == ScalarForm::any_json() => Ok(()),
        form => host.check_scalar_value(form.zod.as_deref(), &form.json_schema, value),
    };
    let values = Values { program, host, check_scalar: &check_scalar };
    let Some(examples) = &source.settings.examples else { return Vec::new() };
    // One config serves every output, so the paths are checked also where no tool takes them, and then left out.
    let paths = projection::is_wanted(source, options).then(|| projection::argument(program, operation));
    let with = |argument: &Option<InputField>| Vec::from_iter(operation.variables.iter().chain(argument).cloned());
    let (accepted, taken) = (with(&paths), with(&operation.projection));
    let line = |(example, origin): &(Map<String, Value>, _)| {
        let mut report = |message, help| diagnostics.report(Kind::InvalidOption, Clone::clone(origin), message, help);
        if let Err(fault) = values.check_fields(&accepted, example) {
            report(format!("`{}` would refuse this example", operation.tool_name), fault.help);
            return None;
        }
        let chosen = paths.as_ref().and_then(|argument| example.get(&*argument.name)?.as_array());
        for path in chosen.into_iter().flatten().filter_map(Value::as_str) {
            if let Err(help) = projection::check_path(program, operation, path) {
                report(
                    format!(
                        "a path in an example of `{}` is not keys of its result, joined by dots",
                        operation.tool_name
                    ),
                    help,
                );
            }
        }
        let is_taken = |(key, _): &(String, Value)| taken.iter().any(|field| *field.name == **key);
        let plain: Value = example.clone().into_iter().filter(is_taken).collect();
        let shown = match options.client_profile {
            ClientProfile::OpenAiStrict => strict_fields(program, &taken, example),
            ClientProfile::Default | ClientProfile::Gemini => plain.clone(),
        };
        Some((format!("Example arguments: {shown}"), format!("Example arguments: {plain}")))
    };
    examples.iter().filter_map(line).collect()
}

/// In the spelling that emit/catalog/openai_strict.rs advertises.
fn strict_fields(program: &Program, fields: &[InputField], given: &Map<String, Value>) -> Value {
    let entry = |field: &InputField| match given.get(&*field.name) {
        None => Value::Null,
        Some(Value::Null) => as_text(&Value::Null),
        Some(value) => strict_value(program, &field.item, field.wrapping.nullable_lists.len(), value),
    };
    fields.iter().map(|field| (field.name.to_string(), entry(field))).collect()
}

fn strict_value(program: &Program, item: &InputType, lists: usize, value: &Value) -> Value {
    match (value, item) {
        (Value::Array(items), _) if lists > 0 => {
            items.iter().map(|inner| strict_value(program, item, lists - 1, inner)).collect()
        }
        (Value::Object(given), InputType::Object(name)) => {
            strict_fields(program, &program.input_objects[name].fields, given)
        }
        (Value::Array(_) | Value::Object(_), _) => as_text(value),
        (Value::Null | Value::Bool(_) | Value::Number(_) | Value::String(_), _) => value.clone(),
    }
}

fn as_text(value: &Value) -> Value {
    json!({ "__json": value.to_string() })
}
