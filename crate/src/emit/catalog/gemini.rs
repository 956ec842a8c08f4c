//! Gemini refuses `$defs`, cycles and lists of types, so every type is written in place.

use super::{Losses, cut};
use crate::emit::json::Json;
use crate::emit::json_schema::{Bundle, Definition};

pub const RECURSION: &str = "a recursive input type is shown as an open value where it recurs";

/// Types within types. It bounds the recursion here, far above what a model can use.
const MAX_DEPTH: usize = 32;

const SCALAR_KEYWORDS: &[&str] =
    &["type", "description", "enum", "format", "pattern", "minimum", "maximum", "minLength", "maxLength"];

/// `None` once it is clear that the result would pass `limit` bytes: types in place can multiply at each level.
pub fn rewrite<'p>(bundle: &Bundle<'p>, limit: usize, losses: &mut Losses) -> Option<Json<'p>> {
    Inliner { bundle, losses, path: Vec::new(), room: limit }.schema(&bundle.root)
}

struct Inliner<'a, 'p> {
    bundle: &'a Bundle<'p>,
    losses: &'a mut Losses,
    path: Vec<Definition<'p>>,
    room: usize,
}

impl<'p> Inliner<'_, 'p> {
    fn schema(&mut self, schema: &Json<'p>) -> Option<Json<'p>> {
        self.room = self.room.checked_sub("{\"type\":0}".len())?;
        if let Some(Json::Pointer(definition)) = schema.get("$ref") {
            let inlined = self.definition(definition)?;
            let descriptions =
                [schema, &inlined].map(|it| it.get("description").and_then(Json::as_str).map(str::to_owned));
            return Some(inlined.with(
                "description",
                descriptions.into_iter().flatten().reduce(|own, of_type| format!("{own}\n{of_type}")),
            ));
        }
        let mut inlined = schema.clone();
        if let Some(items) = schema.get("items") {
            inlined = inlined.replacing("items", self.schema(items)?);
        }
        let options = schema.items("anyOf").iter().map(|option| self.schema(option)).collect::<Option<_>>()?;
        let properties = schema
            .entries("properties")
            .iter()
            .map(|(key, it)| Some((*key, self.schema(it)?)))
            .collect::<Option<_>>()?;
        Some(inlined.replacing("anyOf", options).replacing("properties", Json::Object(properties)))
    }

    fn definition(&mut self, definition: &Definition<'p>) -> Option<Json<'p>> {
        let schema = &self.bundle.definitions[definition];
        if matches!(definition, Definition::Scalar(..)) {
            return Some(self.scalar(schema));
        }
        if self.path.contains(definition) || self.path.len() >= MAX_DEPTH {
            self.losses.insert(RECURSION);
            return Some(cut::stub(definition, schema));
        }
        self.path.push(definition.clone());
        let inlined = self.schema(schema);
        self.path.pop();
        inlined
    }

    /// Leaving keywords out only loosens a schema.
    fn scalar(&mut self, schema: &Json<'p>) -> Json<'p> {
        let Json::Object(keywords) = schema else { return Json::object([]) };
        let mut taken = Vec::new();
        for (key, value) in keywords {
            match (*key, value) {
                ("anyOf", Json::Array(options)) => {
                    taken.push(("anyOf", options.iter().map(|it| self.scalar(it)).collect()))
                }
                ("type", Json::Array(names)) => taken.push((
                    "anyOf",
                    names.iter().map(|it| self.scalar(&Json::object([("type", it.clone())]))).collect(),
                )),
                ("items", Json::Object(constraints)) if constraints.is_empty() => {}
                _ if SCALAR_KEYWORDS.contains(key) => taken.push((key, value.clone())),
                _ => _ = self.losses.insert("some of a scalar's constraints are not shown"),
            }
        }
        taken.dedup_by_key(|(key, _)| *key);
        let is_list = schema.get("type").and_then(Json::as_str) == Some("array");
        Json::Object(taken).with("items", is_list.then(|| Json::object([])))
    }
}
