//! JSON as TypeScript literals.

use super::Context;
use super::code::Code;
use crate::emit::json::Json;

impl Context<'_> {
    /// One line for each entry of `properties`, so that a changed field is a changed line.
    pub fn json(&self, code: &mut Code, json: &Json) {
        match json {
            Json::Null => code.push("null"),
            Json::Bool(flag) => code.push(if *flag { "true" } else { "false" }),
            Json::Number(number) => code.push(&number.to_string()),
            Json::String(text) => code.string(text),
            Json::Pointer(definition) => code.push(&self.json_definitions[definition]),
            Json::Array(items) => code.push("[").separated(items, ", ", |code, item| self.json(code, item)).push("]"),
            Json::Object(entries) if entries.is_empty() => code.push("{}"),
            Json::Object(entries) => {
                let entry = |code: &mut Code, (key, value): &(&str, Json)| match (*key, value) {
                    ("properties", Json::Object(properties)) => {
                        self.json_entries(code.push("properties: "), properties)
                    }
                    _ => self.json(code.key(key).push(": "), value),
                };
                code.push("{ ").separated(entries, ", ", entry).push(" }")
            }
        };
    }

    pub fn json_entries(&self, code: &mut Code, entries: &[(&str, Json)]) {
        code.block(|code| {
            for (key, value) in entries {
                self.json(code.line().key(key).push(": "), value);
                code.push(",");
            }
        });
    }
}
