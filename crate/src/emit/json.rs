//! A JSON tree that borrows from the IR, and whose `$ref`s are still symbols.

use std::borrow::Cow;

use serde_json::Value;

use super::json_schema::Definition;

#[derive(Clone, PartialEq)]
pub enum Json<'p> {
    Null,
    Bool(bool),
    Number(serde_json::Number),
    String(Cow<'p, str>),
    Array(Vec<Json<'p>>),
    Object(Vec<(&'p str, Json<'p>)>),
    /// The value of a `$ref`.
    Pointer(Definition<'p>),
}

impl<'p> Json<'p> {
    pub fn object<const N: usize>(entries: [(&'p str, Json<'p>); N]) -> Self {
        Self::Object(entries.into())
    }

    /// Sets a key of an object, unless the value is absent or an empty list.
    pub fn with(mut self, key: &'p str, value: Option<impl Into<Self>>) -> Self {
        if let (Self::Object(entries), Some(value)) = (&mut self, value.map(Into::into))
            && value != Self::Array(Vec::new())
        {
            entries.retain(|(own, _)| *own != key);
            entries.push((key, value));
        }
        self
    }

    pub fn visit_pointers(&self, visit: &mut impl FnMut(&Definition<'p>)) {
        match self {
            Self::Array(items) => items.iter().for_each(|item| item.visit_pointers(visit)),
            Self::Object(entries) => entries.iter().for_each(|(_, value)| value.visit_pointers(visit)),
            Self::Pointer(definition) => visit(definition),
            _ => {}
        }
    }
}

impl<'p> From<&'p str> for Json<'p> {
    fn from(text: &'p str) -> Self {
        Self::String(text.into())
    }
}

impl From<String> for Json<'_> {
    fn from(text: String) -> Self {
        Self::String(text.into())
    }
}

impl<'p> From<Cow<'p, str>> for Json<'p> {
    fn from(text: Cow<'p, str>) -> Self {
        Self::String(text)
    }
}

impl From<bool> for Json<'_> {
    fn from(flag: bool) -> Self {
        Self::Bool(flag)
    }
}

impl From<i32> for Json<'_> {
    fn from(number: i32) -> Self {
        Self::Number(number.into())
    }
}

impl<'p> From<&'p Value> for Json<'p> {
    fn from(value: &'p Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Bool(flag) => Self::Bool(*flag),
            Value::Number(number) => Self::Number(number.clone()),
            Value::String(text) => text.as_str().into(),
            Value::Array(items) => items.iter().collect(),
            Value::Object(entries) => entries.into(),
        }
    }
}

impl<'p> From<&'p serde_json::Map<String, Value>> for Json<'p> {
    fn from(entries: &'p serde_json::Map<String, Value>) -> Self {
        Self::Object(entries.iter().map(|(key, value)| (key.as_str(), value.into())).collect())
    }
}

impl<'p, T: Into<Json<'p>>> FromIterator<T> for Json<'p> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::Array(items.into_iter().map(Into::into).collect())
    }
}
