//! One schema with its `$defs`, as npm/runtime/shape/json-schema.ts assembles it.

use indexmap::{IndexMap, IndexSet};

use super::{Definition, Table};
use crate::emit::json::Json;

/// A root, and the definitions that it reaches in the order that they are met.
pub struct Bundle<'p> {
    pub root: Json<'p>,
    pub definitions: IndexMap<Definition<'p>, Json<'p>>,
}

impl<'p> Bundle<'p> {
    pub fn gather(root: Json<'p>, write: impl Fn(&Definition<'p>) -> Json<'p>) -> Self {
        let mut reached = IndexSet::new();
        root.visit_pointers(&mut |definition| _ = reached.insert(definition.clone()));
        let mut definitions = IndexMap::new();
        while let Some(definition) = reached.get_index(definitions.len()).cloned() {
            let json = write(&definition);
            json.visit_pointers(&mut |inner| _ = reached.insert(inner.clone()));
            definitions.insert(definition, json);
        }
        Self { root, definitions }
    }

    pub fn whole(root: &Json<'p>, table: &Table<'p>) -> Self {
        Self::gather(root.clone(), |definition| table.definitions[definition].clone())
    }

    /// For arguments. Some clients send a bare `$ref` as JSON text, and some model APIs refuse a `type` beside one.
    pub fn with_top_level_in_place(&self) -> Self {
        let mut recursive = Vec::new();
        let mut place = |property: &Json<'p>| {
            let Some(definition) = top_level_reference(property) else { return property.clone() };
            let schema = self.definitions[definition].clone();
            recursive.extend(refers_to_itself(definition, &schema).then(|| Json::Pointer(definition.clone())));
            if let [_, null] = property.items("anyOf") {
                return property.clone().replacing("anyOf", Json::Array(vec![schema, null.clone()]));
            }
            let texts = [property, &schema].map(|it| it.get("description").and_then(Json::as_str).map(str::to_owned));
            schema.with("description", texts.into_iter().flatten().reduce(|outer, own| format!("{outer}\n{own}")))
        };
        let properties = self.root.entries("properties").iter().map(|(key, it)| (*key, place(it))).collect();
        let root = self.root.clone().replacing("properties", Json::Object(properties));
        let reached = Json::Array([vec![root.clone()], recursive].concat());
        Self { root, ..Self::gather(reached, |definition| self.definitions[definition].clone()) }
    }

    /// For a result. A scalar comes whole or not at all, so its schema stays.
    pub fn require_nothing(&mut self) {
        let is_selection = |it: &Definition| matches!(it, Definition::Fragment(_) | Definition::Shared(..));
        require_nothing(&mut self.root);
        self.definitions.iter_mut().filter(|(it, _)| is_selection(it)).for_each(|(_, json)| require_nothing(json));
    }

    pub fn into_json(self) -> Json<'p> {
        let entries: Vec<_> = self.definitions.into_iter().map(|(definition, json)| (definition.key(), json)).collect();
        self.root.with("$defs", (!entries.is_empty()).then_some(Json::Map(entries)))
    }
}

/// The type of an argument that is no list.
pub fn top_level_reference<'j, 'p>(argument: &'j Json<'p>) -> Option<&'j Definition<'p>> {
    match argument.items("anyOf").first().unwrap_or(argument).get("$ref") {
        Some(Json::Pointer(definition)) => Some(definition),
        _ => None,
    }
}

/// Such a scalar's copy needs the definition too.
pub fn refers_to_itself(definition: &Definition, schema: &Json) -> bool {
    matches!(definition, Definition::Scalar(..)) && schema.compact().contains("\"$ref\":")
}

fn require_nothing(json: &mut Json) {
    if let Json::Array(items) = json {
        items.iter_mut().for_each(require_nothing);
    } else if let Json::Object(entries) = json {
        // A field that is named `required` has a schema, never a list.
        entries.retain(|(key, value)| !(*key == "required" && matches!(value, Json::Array(_))));
        entries.iter_mut().for_each(|(_, value)| require_nothing(value));
    }
}
