//! OpenAI's strict mode: every object is closed, and every key is required.
//!
//! So null stands for an omitted key, and `{ "__json": TEXT }` for what cannot be said otherwise: a real null, an open
//! value, or the fields of an object that are not shown. npm/runtime/shape/strict-spelling.ts reads it back.

use super::Losses;
use crate::emit::json::Json;
use crate::emit::json_schema::{Bundle, Definition, of_type, top_level_reference};

/// OpenAI takes ten levels of objects. The root is one, and so is a stub.
pub const MAX_DEPTH: usize = 8;
const MAX_PROPERTIES: usize = 5000;
const MAX_ENUM_VALUES: usize = 1000;

const JSON_KEY: &str = "__json";
const NULL_DEFINITION: &str = "__Null";
const CONVENTION: &str = "Give null to leave a key out.";

const KEYWORDS: &[&str] = &[
    "type",
    "description",
    "enum",
    "const",
    "pattern",
    "format",
    "minimum",
    "maximum",
    "exclusiveMinimum",
    "exclusiveMaximum",
    "multipleOf",
];
const FORMATS: &[&str] = &["date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"];

pub fn rewrite<'p>(bundle: &Bundle<'p>, _limit: usize, losses: &mut Losses) -> Option<Json<'p>> {
    let mut writer = Writer { losses, properties: 0, enum_values: 0, uses_null: false };
    let note = bundle
        .root
        .get("description")
        .and_then(Json::as_str)
        .map_or(CONVENTION.into(), |note| format!("{CONVENTION} {note}"));
    let root = writer.object(&bundle.root, Some(bundle)).with("description", Some(note));
    let mut definitions: Vec<(String, Json)> = bundle
        .with_top_level_in_place()
        .definitions
        .iter()
        .map(|(definition, json)| (definition.key(), writer.definition(definition, json)))
        .collect();
    if writer.uses_null {
        let text = Json::object([("type", "string".into()), ("enum", Json::from_iter(["null"]))]);
        definitions.push((
            NULL_DEFINITION.into(),
            writer.closed(vec![(JSON_KEY, text)]).with("description", Some("A real null, to clear a value")),
        ));
    }
    let fits = writer.properties <= MAX_PROPERTIES && writer.enum_values < MAX_ENUM_VALUES;
    fits.then(|| root.with("$defs", (!definitions.is_empty()).then_some(Json::Map(definitions))))
}

struct Writer<'l> {
    losses: &'l mut Losses,
    properties: usize,
    enum_values: usize,
    uses_null: bool,
}

impl<'p> Writer<'_> {
    fn definition(&mut self, definition: &Definition, schema: &Json<'p>) -> Json<'p> {
        match definition {
            Definition::InputObject(_) if schema.get("properties").is_some() => self.object(schema, None),
            Definition::InputObject(_) => self.as_text(schema),
            Definition::Scalar(..) | Definition::Enum(..) | Definition::Fragment(_) | Definition::Shared(..) => {
                self.leaf(schema).unwrap_or_else(|| self.structured_scalar(schema))
            }
        }
    }

    /// Its strings, numbers and booleans are written as they are, and only the rest as text.
    fn structured_scalar(&mut self, schema: &Json<'p>) -> Json<'p> {
        let written = schema.items("anyOf");
        let mut options: Vec<_> = written.iter().filter_map(|option| self.leaf(option)).collect();
        if written.is_empty() || options.len() + written.iter().filter(|option| is_open(option)).count() < written.len()
        {
            self.losses.insert("a scalar that is not a string, number or boolean is passed as JSON text");
        }
        if options.is_empty() {
            return self.as_text(schema);
        }
        options.push(self.as_text(&Json::object([("description", "For an object or an array".into())])));
        any_of(options).with("description", schema.get("description").cloned())
    }

    /// With `in_place`, the type of each property is taken from there, and not referred to.
    fn object(&mut self, schema: &Json<'p>, in_place: Option<&Bundle<'p>>) -> Json<'p> {
        if schema.get("maxProperties").is_some() {
            self.losses.insert("the schema cannot say that a @oneOf input takes exactly one key");
        }
        let is_required = |key: &str| schema.items("required").iter().any(|name| name.as_str() == Some(key));
        let mut properties: Vec<_> = schema
            .entries("properties")
            .iter()
            .map(|(key, property)| (*key, self.property(property, is_required(key), in_place)))
            .collect();
        if schema.get("additionalProperties").is_none() {
            let text = any_of(vec![of_type("string"), of_type("null")]);
            properties
                .push((JSON_KEY, text.with("description", Some("The fields that are not shown, as a JSON object"))));
        }
        self.closed(properties).with("description", schema.get("description").cloned())
    }

    fn property(&mut self, schema: &Json<'p>, is_required: bool, in_place: Option<&Bundle<'p>>) -> Json<'p> {
        let nullable = schema.items("anyOf").first();
        let mut options = vec![match (in_place.zip(top_level_reference(schema)), nullable) {
            (Some((bundle, definition)), _) => self.definition(definition, &bundle.definitions[definition]),
            (None, Some(value)) => self.value(value),
            (None, None) => self.value(&schema.clone().without("description")),
        }];
        self.uses_null |= nullable.is_some();
        options.extend(nullable.map(|_| reference(NULL_DEFINITION)));
        options.extend((!is_required).then(|| of_type("null")));
        let is_described = schema.get("description").is_some();
        // OpenAI takes no keyword beside `$ref`.
        let written = match &options[..] {
            [only] if !is_described || only.get("$ref").is_none() => only.clone(),
            _ => any_of(options),
        };
        let texts = [schema, &written].map(|it| it.get("description").and_then(Json::as_str).map(str::to_owned));
        let description = texts.into_iter().flatten().chain(length_note(schema));
        written.with("description", description.reduce(|text, more| format!("{text}\n{more}")))
    }

    /// A list, a reference or a built-in scalar. In a list, null is itself.
    fn value(&mut self, schema: &Json<'p>) -> Json<'p> {
        if let Some(Json::Pointer(definition)) = schema.get("$ref") {
            return reference(&definition.key());
        }
        match (schema.items("anyOf"), schema.get("items")) {
            ([_, ..], _) => any_of(schema.items("anyOf").iter().map(|option| self.value(option)).collect()),
            (_, Some(items)) => of_type("array")
                .with("items", Some(self.value(items)))
                .with("maxItems", schema.get("maxItems").cloned()),
            _ => self
                .leaf(&schema.clone().without("minLength").without("maxLength"))
                .unwrap_or_else(|| self.as_text(schema)),
        }
    }

    fn leaf(&mut self, schema: &Json<'p>) -> Option<Json<'p>> {
        if let options @ [_, ..] = schema.items("anyOf") {
            let options = options.iter().map(|option| self.leaf(option)).collect::<Option<Vec<_>>>()?;
            return Some(any_of(options).with("description", schema.get("description").cloned()));
        }
        schema.get("type")?.as_str().filter(|name| !matches!(*name, "object" | "array"))?;
        let Json::Object(keywords) = schema else { return None };
        let is_taken = |(key, value): &&(&str, Json)| {
            KEYWORDS.contains(key) && (*key != "format" || FORMATS.contains(&value.as_str().unwrap_or_default()))
        };
        let mut taken: Vec<_> = keywords.iter().filter(is_taken).cloned().collect();
        if taken.len() < keywords.len() {
            self.losses.insert("some of a scalar's constraints are not shown");
        }
        // The bounds of decimal text are in its description too.
        let is_text = schema.get("type").and_then(Json::as_str) == Some("string");
        taken.retain(|(key, _)| !(is_text && matches!(*key, "minimum" | "maximum")));
        self.enum_values += schema.items("enum").len();
        Some(Json::Object(taken))
    }

    fn as_text(&mut self, schema: &Json<'p>) -> Json<'p> {
        let text = of_type("string").with("description", Some("The value as JSON"));
        self.closed(vec![(JSON_KEY, text)]).with("description", schema.get("description").cloned())
    }

    fn closed(&mut self, properties: Vec<(&'p str, Json<'p>)>) -> Json<'p> {
        self.properties += properties.len();
        let required = properties.iter().map(|(key, _)| *key).collect();
        Json::object([
            ("type", "object".into()),
            ("properties", Json::Object(properties)),
            ("required", required),
            ("additionalProperties", false.into()),
        ])
    }
}

/// Strict mode has no keyword for the length of a string.
fn length_note(schema: &Json) -> Option<String> {
    if let Some(inner) = schema.items("anyOf").first().or(schema.get("items")) {
        return length_note(inner);
    }
    match ["minLength", "maxLength"].map(|key| schema.get(key).map(Json::compact)) {
        [Some(least), Some(most)] => Some(format!("{least} to {most} characters")),
        [Some(least), None] => Some(format!("At least {least} characters")),
        [None, most] => most.map(|most| format!("At most {most} characters")),
    }
}

/// Whether it takes any object or any array, so that text leaves nothing unsaid.
fn is_open(schema: &Json) -> bool {
    *schema == of_type("object") || *schema == of_type("array").with("items", Some(Json::object([])))
}

fn any_of(options: Vec<Json>) -> Json {
    Json::object([("anyOf", Json::Array(options))])
}

/// As text, since it leads to this tool's own rewritten definition and not into the table.
fn reference<'p>(key: &str) -> Json<'p> {
    Json::object([("$ref", format!("#/$defs/{key}").into())])
}
