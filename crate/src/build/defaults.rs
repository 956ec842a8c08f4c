//! A default as a model is shown it.

use crate::ast::{Argument, Name, TypeRef, Value};
use crate::print;
use crate::schema::Schema;

/// GraphQL reads the default `1` of an `[ID]` as `["1"]`. A tool takes only that form, and a model copies what it sees.
pub fn shown_default(default: Option<&Value>, type_ref: &TypeRef, schema: &Schema) -> Option<String> {
    Some(print::value(&coerce(default?, &type_ref.name, type_ref.wrapping.nullable_lists.len(), schema)))
}

fn coerce(value: &Value, type_name: &Name, lists: usize, schema: &Schema) -> Value {
    let item = |value| coerce(value, type_name, lists - 1, schema);
    match value {
        Value::Null => Value::Null,
        Value::List(items) if lists > 0 => Value::List(items.iter().map(item).collect()),
        _ if lists > 0 => Value::List(vec![item(value)]),
        Value::Int(digits) if &**type_name == "ID" => Value::String(digits.clone()),
        Value::Object(entries) => {
            let definition = schema.type_definition(type_name);
            let entry = |entry: &Argument| {
                let field = definition.iter().flat_map(|it| &it.input_fields).find(|it| it.name == entry.name);
                let value = match field.map(|it| &it.type_ref) {
                    Some(it) => coerce(&entry.value, &it.name, it.wrapping.nullable_lists.len(), schema),
                    None => entry.value.clone(),
                };
                Argument { at: entry.at, name: entry.name.clone(), value }
            };
            Value::Object(entries.iter().map(entry).collect())
        }
        _ => value.clone(),
    }
}
