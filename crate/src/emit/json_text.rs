//! JSON as text.

use serde::ser::{Serialize, Serializer};

use super::json::Json;
use super::json_schema::Definition;
use super::scan::notable_bytes;

/// A value that fits a line of this width stays on it.
const LINE_WIDTH: usize = 140;

/// Serializes with each `$ref` as `pointer` spells it.
struct WithPointers<'a, 'p> {
    json: &'a Json<'p>,
    pointer: &'a dyn Fn(&Definition) -> String,
}

impl Serialize for WithPointers<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let inner = |json| WithPointers { json, pointer: self.pointer };
        match self.json {
            Json::Null => serializer.serialize_unit(),
            Json::Bool(flag) => flag.serialize(serializer),
            Json::Number(number) => number.serialize(serializer),
            Json::String(text) => text.serialize(serializer),
            Json::Pointer(definition) => (self.pointer)(definition).serialize(serializer),
            Json::Array(items) => serializer.collect_seq(items.iter().map(inner)),
            Json::Object(entries) => serializer.collect_map(entries.iter().map(|(key, value)| (key, inner(value)))),
            Json::Map(entries) => serializer.collect_map(entries.iter().map(|(key, value)| (key, inner(value)))),
        }
    }
}

pub fn in_defs(definition: &Definition) -> String {
    ["#/$defs/", &definition.key()].concat()
}

impl Json<'_> {
    pub fn compact(&self) -> String {
        self.compact_with(&in_defs)
    }

    fn compact_with(&self, pointer: &dyn Fn(&Definition) -> String) -> String {
        serde_json::to_string(&WithPointers { json: self, pointer }).unwrap_or_default()
    }

    /// The bytes that it takes in a tool list.
    pub fn size(&self) -> usize {
        let list = |count: usize, members: usize| 2 + count.saturating_sub(1) + members;
        let entry = |key: &str, value: &Self| quoted_size(key) + 1 + value.size();
        match self {
            Json::String(text) => quoted_size(text),
            Json::Array(items) => list(items.len(), items.iter().map(Self::size).sum()),
            Json::Object(entries) => list(entries.len(), entries.iter().map(|(key, it)| entry(key, it)).sum()),
            Json::Map(entries) => list(entries.len(), entries.iter().map(|(key, it)| entry(key, it)).sum()),
            Json::Pointer(definition) => quoted_size(&in_defs(definition)),
            Json::Null => "null".len(),
            Json::Bool(flag) => if *flag { "true" } else { "false" }.len(),
            Json::Number(number) => number.to_string().len(),
        }
    }

    /// For files that people read in diffs: short values on one line, and each of `properties` on its own.
    pub fn pretty(&self, pointer: &dyn Fn(&Definition) -> String) -> String {
        let mut out = String::new();
        self.write_pretty(&mut out, 0, false, pointer);
        out + "\n"
    }

    fn write_pretty(&self, out: &mut String, depth: usize, is_table: bool, pointer: &dyn Fn(&Definition) -> String) {
        let (brackets, members): (_, Vec<(Option<&str>, &Json)>) = match self {
            Json::Array(items) => (['[', ']'], items.iter().map(|item| (None, item)).collect()),
            Json::Object(entries) => (['{', '}'], entries.iter().map(|(key, value)| (Some(*key), value)).collect()),
            Json::Map(entries) => {
                (['{', '}'], entries.iter().map(|(key, value)| (Some(key.as_str()), value)).collect())
            }
            Json::Null | Json::Bool(_) | Json::Number(_) | Json::String(_) | Json::Pointer(_) => {
                return out.push_str(&self.compact_with(pointer));
            }
        };
        let is_one_line = members.is_empty() || (!is_table && self.fits(&mut LINE_WIDTH.clone()));
        let new_line =
            |out: &mut String, depth| out.extend(std::iter::once("\n").chain(std::iter::repeat_n("  ", depth)));
        out.push(brackets[0]);
        for (index, (key, value)) in members.into_iter().enumerate() {
            out.push_str(if index == 0 {
                ""
            } else if is_one_line {
                ", "
            } else {
                ","
            });
            if !is_one_line {
                new_line(out, depth + 1);
            }
            if let Some(key) = key {
                out.extend([&Json::from(key).compact(), ": "]);
            }
            value.write_pretty(out, depth + 1, key == Some("properties"), pointer);
        }
        if !is_one_line {
            new_line(out, depth);
        }
        out.push(brackets[1]);
    }

    fn fits(&self, room: &mut usize) -> bool {
        let mut take = |width: usize| room.checked_sub(width).map(|rest| *room = rest).is_some();
        match self {
            Json::Map(_) => false,
            Json::String(text) => take(text.len() + 2),
            Json::Array(items) => take(2 * items.len()) && items.iter().all(|item| item.fits(room)),
            Json::Object(entries) => {
                take(entries.iter().map(|(key, _)| key.len() + 6).sum())
                    && entries.iter().all(|(key, value)| *key != "properties" && value.fits(room))
            }
            Json::Null | Json::Bool(_) | Json::Number(_) | Json::Pointer(_) => take(12),
        }
    }
}

/// Counts without writing, since a budget measures every input type.
fn quoted_size(text: &str) -> usize {
    let escape = |index: usize| match text.as_bytes()[index] {
        b'"' | b'\\' | b'\x08' | b'\t' | b'\n' | b'\x0c' | b'\r' => 1,
        ..b' ' => "u0000".len(),
        _ => 0,
    };
    2 + text.len() + notable_bytes(text, *b"\"\\").map(escape).sum::<usize>()
}

#[cfg(test)]
mod tests {
    use wasm_bindgen_test::wasm_bindgen_test;

    use super::Json;

    #[wasm_bindgen_test(unsupported = test)]
    fn the_size_is_that_of_the_text() {
        let text: String = ('\0'..'\u{100}').chain(['🙂']).collect();
        let value = serde_json::json!({ &text: [&text, null, true, -1.5, [], {}], "b": { "c": 1 } });
        assert_eq!(Json::from(&value).size(), value.to_string().len());
    }
}
