//! What the config states, and the IR carries as it is.

use serde_json::{Map, Value, json};

use crate::ast::Text;
use crate::keywords;

#[derive(Clone)]
pub enum Source {
    Claim(Text),
    Header(Text),
    Value(Value),
}

/// One entry of a tool's `scopes`. A caller needs any one of its scopes, and is asked for the first.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct ScopeChoice(pub Vec<Text>);

impl ScopeChoice {
    /// Whether every caller who meets this meets `other` too.
    pub fn implies(&self, other: &Self) -> bool {
        self.0.iter().all(|scope| other.0.contains(scope))
    }

    pub fn describe(&self, show: impl Fn(&str) -> String) -> String {
        self.0.iter().map(|scope| show(scope)).collect::<Vec<_>>().join(" or ")
    }
}

/// A scope goes into a `WWW-Authenticate` header, so it is held to RFC 6749's characters.
pub fn is_scope_byte(byte: u8) -> bool {
    byte.is_ascii_graphic() && !matches!(byte, b'"' | b'\\')
}

#[derive(Clone)]
pub enum View {
    Off,
    BuiltIn,
    /// The path of the team's own page, as it is written.
    File(Text),
}

/// What directives say of a selected field.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Marks {
    pub is_private: bool,
    /// The MIME type of the file that its text holds in base64.
    pub file: Option<Text>,
}

impl Marks {
    /// Of two selections that merge. One `@private` is enough.
    pub fn and(self, other: &Self) -> Self {
        Self { is_private: self.is_private || other.is_private, file: self.file.or_else(|| other.file.clone()) }
    }
}

#[derive(Clone)]
pub struct CheckSelect {
    pub condition: Text,
    pub type_name: Option<Text>,
    pub description: Option<Text>,
}

#[derive(Clone)]
pub struct PathCondition {
    pub path: Text,
    pub condition: Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    Input,
    Output,
}

#[derive(Clone, PartialEq)]
pub struct ScalarForm {
    pub json_schema: Value,
    /// A Zod expression that takes the same values, if one is known.
    pub zod: Option<String>,
}

impl ScalarForm {
    /// Whether it has patterns as data. An expression is the team's own code, and runs as it is written.
    pub fn has_patterns(&self) -> bool {
        self.zod.is_none() && keywords::has_patterns(&self.json_schema)
    }

    /// An upload. The server decides whether a path is allowed.
    pub fn file() -> Self {
        let object = |keys: &[&str]| {
            let properties: Map<_, _> = keys.iter().map(|key| ((*key).into(), json!({ "type": "string" }))).collect();
            json!({ "type": "object", "properties": properties, "required": keys, "additionalProperties": false })
        };
        let forms = [object(&["name", "mimeType", "text"]), object(&["name", "mimeType", "base64"]), object(&["path"])];
        // It names the keys, since a client profile may leave the forms out.
        let description = "A file: {name, mimeType, text} or {name, mimeType, base64}, or {path} if the server is local and allows that.";
        Self { json_schema: json!({ "description": description, "anyOf": forms }), zod: None }
    }

    pub fn is_file(&self) -> bool {
        self.zod.is_none() && *self == Self::file()
    }

    /// Any JSON but null. The types are listed, since clients warn of a schema that says nothing.
    pub fn any_json() -> Self {
        let types = ["string", "number", "boolean", "object", "array"].map(|name| json!({ "type": name }));
        Self { json_schema: json!({ "anyOf": types }), zod: Some("z.json()".into()) }
    }
}

/// What a team narrows a variable or an input field to. `max_items` is of its outermost list, and the rest of each item.
#[derive(Clone, Default)]
pub struct Rules {
    pub minimum: Option<f64>,
    pub maximum: Option<f64>,
    /// In code points, as JSON Schema counts.
    pub min_length: Option<u32>,
    pub max_length: Option<u32>,
    pub pattern: Option<Text>,
    pub max_items: Option<u32>,
    /// Empty for any.
    pub values: Vec<Value>,
}

impl Rules {
    pub fn or(self, fallback: Self) -> Self {
        Self {
            minimum: self.minimum.or(fallback.minimum),
            maximum: self.maximum.or(fallback.maximum),
            min_length: self.min_length.or(fallback.min_length),
            max_length: self.max_length.or(fallback.max_length),
            pattern: self.pattern.or(fallback.pattern),
            max_items: self.max_items.or(fallback.max_items),
            values: if self.values.is_empty() { fallback.values } else { self.values },
        }
    }
}
