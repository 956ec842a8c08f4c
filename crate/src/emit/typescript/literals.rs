//! JSON as TypeScript literals.
//!
//! A JSON Schema is written with the runtime's shorthand for its commonest forms, which halves it.
//! npm/runtime/module/json-schema.ts expands each form to exactly what is matched here.

use super::Context;
use super::code::Code;
use crate::emit::json::Json;
use crate::emit::json_schema::int32;

type Entries<'j, 'p> = &'j [(&'p str, Json<'p>)];

impl Context<'_> {
    pub fn json(&self, code: &mut Code, json: &Json) {
        match json {
            Json::Null => code.push("null"),
            Json::Bool(flag) => code.push(if *flag { "true" } else { "false" }),
            Json::Number(number) => code.push(&number.to_string()),
            Json::String(text) => code.string(text),
            Json::Pointer(definition) => code.push(&self.json_definitions[definition]),
            Json::Array(items) => code.push("[").separated(items, ", ", |code, item| self.json(code, item)).push("]"),
            Json::Map(entries) => {
                code.members(entries, ",", false, |code, (key, value)| self.json(code.key(key).push(": "), value))
            }
            Json::Object(entries) if entries.is_empty() => code.push("{}"),
            Json::Object(entries) => {
                let entry = |code: &mut Code, (key, value): &(&str, Json)| self.json(code.key(key).push(": "), value);
                code.push("{ ").separated(entries, ", ", entry).push(" }")
            }
        };
    }

    /// A function from the shorthand to the schema.
    pub fn json_schema_writer(&self, code: &mut Code, schema: &Json) {
        let start = code.text.len();
        self.uses_shorthand.set(false);
        self.json_schema(code, schema);
        if code.text[start..].starts_with('{') {
            code.text.insert(start, '(');
            code.push(")");
        }
        code.text.insert_str(start, if self.uses_shorthand.get() { "(s) => " } else { "() => " });
    }

    /// The values are already in the module, in the Zod schema.
    pub fn enum_json_schema_writer(&self, code: &mut Code, schema: &Json, zod_schema: &str) {
        code.all(["(s) => s.enumOf(", zod_schema]);
        if let Json::Object(entries) = schema
            && let [.., ("description", description)] = &entries[..]
        {
            self.json(code.push(", "), description);
        }
        code.push(")");
    }

    fn shorthand<'c>(&self, code: &'c mut Code, form: &str) -> &'c mut Code {
        self.uses_shorthand.set(true);
        code.all(["s.", form])
    }

    fn json_schema(&self, code: &mut Code, schema: &Json) {
        match schema {
            Json::Object(entries) => self.keywords(code, entries),
            other => self.json(code, other),
        }
    }

    fn keywords(&self, code: &mut Code, entries: Entries) {
        if let Some(name) = leaf_keywords(entries) {
            self.shorthand(code, name);
            return;
        }
        let call = |code: &mut Code, form, inner| {
            self.json_schema(self.shorthand(code, form).push("("), inner);
            code.push(")");
        };
        match entries {
            [("$ref", pointer @ Json::Pointer(_))] => self.json(code, pointer),
            [("type", Json::String(name)), ("items", item)] if name == "array" => call(code, "list", item),
            [("anyOf", Json::Array(options))] if options.len() == 2 && is_null(&options[1]) => {
                match leaf_name(&options[0]) {
                    Some(name) => _ = self.shorthand(code, name).push("OrNull"),
                    None => call(code, "orNull", &options[0]),
                }
            }
            [("type", Json::String(name)), ("properties", Json::Object(properties)), rest @ ..] if name == "object" => {
                self.object(code, properties, rest);
            }
            _ => self.plain_keywords(code, entries.iter()),
        }
    }

    fn plain_keywords<'j, 'p: 'j>(&self, code: &mut Code, entries: impl Iterator<Item = &'j (&'p str, Json<'p>)>) {
        let entry = |code: &mut Code, (key, value): &(&str, Json)| match (*key, value, code.key(key).push(": ")) {
            ("anyOf" | "allOf", Json::Array(options), code) => {
                code.push("[").separated(options, ", ", |code, option| self.json_schema(code, option)).push("]");
            }
            (_, _, code) => self.json(code, value),
        };
        code.push("{ ").separated(entries, ", ", entry).push(" }");
    }

    fn object(&self, code: &mut Code, properties: Entries, rest: Entries) {
        let find = |wanted| rest.iter().find(|(key, _)| *key == wanted).map(|(_, value)| value);
        let is_closed = find("additionalProperties") == Some(&Json::Bool(false));
        let requires_all = !is_closed
            && matches!(find("required"), Some(Json::Array(keys)) if keys.iter().map(Json::as_str).eq(properties.iter().map(|(key, _)| Some(*key))));
        let (form, implied) = match (is_closed, requires_all) {
            (true, _) => ("closed(", "additionalProperties"),
            (_, true) => ("full(", "required"),
            _ => ("open(", ""),
        };
        let is_brief = !is_closed && properties.len() <= 3 && properties.iter().all(|(_, property)| is_flat(property));
        self.shorthand(code, form).members(properties, ",", is_brief, |code, (key, property)| {
            self.property(code.key(key).push(": "), property);
        });
        let mut rest = rest.iter().filter(|(key, _)| *key != implied).peekable();
        if rest.peek().is_some() {
            self.plain_keywords(code.push(", "), rest);
        }
        code.push(")");
    }

    fn property(&self, code: &mut Code, property: &Json) {
        if let Json::Object(entries) = property
            && let [keywords @ .., ("description", description)] = &entries[..]
        {
            self.keywords(code.push("["), keywords);
            self.json(code.push(", "), description);
            code.push("]");
        } else {
            self.json_schema(code, property);
        }
    }
}

fn is_flat(schema: &Json) -> bool {
    match schema {
        Json::Array(items) => items.iter().all(is_flat),
        Json::Object(entries) => {
            entries.iter().all(|(key, value)| !matches!(*key, "properties" | "description") && is_flat(value))
        }
        _ => true,
    }
}

fn is_null(schema: &Json) -> bool {
    matches!(schema, Json::Object(entries) if matches!(&entries[..], [("type", Json::String(name))] if name == "null"))
}

fn leaf_name<'j>(schema: &'j Json) -> Option<&'j str> {
    if let Json::Object(entries) = schema { leaf_keywords(entries) } else { None }
}

fn leaf_keywords<'j>(entries: Entries<'j, '_>) -> Option<&'j str> {
    match entries {
        [("type", Json::String(name))] if matches!(&**name, "string" | "number" | "boolean") => Some(name),
        [("type", _), ("minimum", _), ("maximum", _)] if Json::Object(entries.to_vec()) == int32() => Some("int32"),
        _ => None,
    }
}
