//! What the keywords of JSON Schema 2020-12 hold.

use serde_json::Value;

/// These hold values, in which `$ref` or `type` is a key like any other.
pub const DATA_KEYWORDS: [&str; 4] = ["const", "default", "enum", "examples"];

/// These hold schemas under names, which may look like keywords.
pub const MAP_KEYWORDS: [&str; 5] = ["properties", "patternProperties", "dependentSchemas", "$defs", "definitions"];

/// Those of a schema, and of every schema in it.
pub fn patterns(schema: &Value) -> Vec<&str> {
    let mut found = Vec::new();
    for part in parts(schema) {
        found.extend(part.get("pattern").and_then(Value::as_str));
        found.extend(part.get("patternProperties").and_then(Value::as_object).into_iter().flatten().map(|it| &**it.0));
    }
    found
}

pub fn has_patterns(schema: &Value) -> bool {
    !patterns(schema).is_empty()
}

/// False only if no value of this kind of JSON fits. npm/runtime/shape/scalars.ts has its twin.
pub fn may_take(schema: &Value, kind: &str) -> bool {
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

/// A schema, and every schema in it.
pub fn parts(schema: &Value) -> Vec<&Value> {
    let mut all = vec![schema];
    for (keyword, value) in schema.as_object().into_iter().flatten() {
        match value {
            _ if DATA_KEYWORDS.contains(&keyword.as_str()) => {}
            Value::Object(named) if MAP_KEYWORDS.contains(&keyword.as_str()) => {
                all.extend(named.values().flat_map(parts))
            }
            Value::Array(items) => all.extend(items.iter().flat_map(parts)),
            _ => all.extend(parts(value)),
        }
    }
    all
}

/// Names a keyword whose value has the wrong type. Zod would ignore it, and a client may refuse the whole tool list.
pub fn check_types(schema: &Value) -> Result<(), String> {
    for (keyword, value) in schema.as_object().into_iter().flatten() {
        let (is_valid, expected) = match keyword.as_str() {
            "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" | "multipleOf" => {
                (value.is_number(), "a number")
            }
            "minLength" | "maxLength" | "minItems" | "maxItems" | "minProperties" | "maxProperties" | "minContains"
            | "maxContains" => (value.is_u64(), "a whole number"),
            "pattern" | "format" | "title" | "description" | "$ref" | "$id" | "$schema" => {
                (value.is_string(), "a string")
            }
            "uniqueItems" | "deprecated" | "readOnly" | "writeOnly" => (value.is_boolean(), "true or false"),
            "enum" | "examples" => (value.is_array(), "a list"),
            "required" => (value.as_array().is_some_and(|keys| keys.iter().all(Value::is_string)), "a list of keys"),
            "items" if value.is_array() => (false, "a schema. Write a tuple with `prefixItems`"),
            "items" | "additionalProperties" | "propertyNames" | "contains" | "not" => {
                (are_schemas([value])?, "a schema")
            }
            "anyOf" | "oneOf" | "allOf" | "prefixItems" => {
                (value.as_array().map_or(Ok(false), are_schemas)?, "a list of schemas")
            }
            keyword if MAP_KEYWORDS.contains(&keyword) => {
                (value.as_object().map_or(Ok(false), |named| are_schemas(named.values()))?, "a map of schemas")
            }
            _ => continue,
        };
        if !is_valid {
            return Err(format!("in a JSON Schema, `{keyword}` takes {expected}"));
        }
    }
    Ok(())
}

fn are_schemas<'v>(values: impl IntoIterator<Item = &'v Value>) -> Result<bool, String> {
    values.into_iter().try_fold(true, |are_all, value| {
        check_types(value)?;
        Ok(are_all && (value.is_object() || value.is_boolean()))
    })
}
