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

    pub fn into_json(self) -> Json<'p> {
        let entries: Vec<_> = self.definitions.into_iter().map(|(definition, json)| (definition.key(), json)).collect();
        self.root.with("$defs", (!entries.is_empty()).then_some(Json::Map(entries)))
    }
}
