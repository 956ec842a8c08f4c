//! What a budget leaves of an input schema. It only ever loosens, so no valid value is refused.
//!
//! npm/runtime/shape/cut.ts applies a cut in the same way, so that a module need not spell out each result.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::emit::json::Json;
use crate::emit::json_schema::{Bundle, Definition, Table};

pub const ROOT_NOTE: &str =
    "Some parts are not shown, and are accepted all the same. The error for an unknown key lists the valid ones.";

/// How much of one object or leaf type is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Extent {
    /// Required fields come first, then the others in order.
    pub fields: usize,
    /// The longest description that is kept, in UTF-16 units.
    pub description: usize,
}

impl Extent {
    pub const ALL: usize = usize::MAX;
    pub const WHOLE: Self = Self { fields: Self::ALL, description: Self::ALL };
}

/// A type that is not listed is shown as an open value with its name.
#[derive(Clone)]
pub struct Cut<'p> {
    pub root: Extent,
    pub types: IndexMap<Definition<'p>, Extent, FxBuildHasher>,
}

impl<'p> Cut<'p> {
    pub fn apply(&self, root: &Json<'p>, table: &Table<'p>) -> Bundle<'p> {
        let root = trim(root, self.root, String::new()).with("description", Some(ROOT_NOTE));
        Bundle::gather(root, |definition| {
            let whole = &table.definitions[definition];
            match self.types.get(definition) {
                Some(extent) if matches!(definition, Definition::InputObject(_)) => {
                    trim(whole, *extent, partial_note(definition))
                }
                Some(_) if is_excerpt(definition, whole) => whole.clone(),
                Some(extent) => shorten(whole, *extent),
                None => stub(definition, whole),
            }
        })
    }
}

/// Whether it is a long enum, whose description has the values that are shown, and so is never left out.
pub fn is_excerpt(definition: &Definition, schema: &Json) -> bool {
    matches!(definition, Definition::Enum(..)) && schema.get("enum").is_none()
}

pub fn partial_note(definition: &Definition) -> String {
    format!("{}, with more fields not shown", definition.key())
}

pub fn stub<'p>(definition: &Definition, whole: &Json<'p>) -> Json<'p> {
    Json::object([])
        .with("type", whole.get("type").cloned())
        .with("description", Some(format!("{}, not shown", definition.key())))
}

/// An object's fields in the order that they are kept, each with whether it is required.
pub fn fields<'j, 'p>(schema: &'j Json<'p>) -> Vec<(&'p str, &'j Json<'p>, bool)> {
    let required: FxHashSet<&str> = schema.items("required").iter().filter_map(Json::as_str).collect();
    let all = schema.entries("properties").iter().map(|(key, it)| (*key, it, required.contains(key)));
    let (mut fields, optional): (Vec<_>, Vec<_>) = all.partition(|(_, _, is_required)| *is_required);
    fields.extend(optional);
    fields
}

pub fn description_length(schema: &Json) -> usize {
    schema
        .get("description")
        .and_then(Json::as_str)
        .map_or(0, |text| if text.is_ascii() { text.len() } else { text.encode_utf16().count() })
}

fn shorten<'p>(schema: &Json<'p>, extent: Extent) -> Json<'p> {
    if description_length(schema) > extent.description { schema.clone().without("description") } else { schema.clone() }
}

fn trim<'p>(schema: &Json<'p>, extent: Extent, note: String) -> Json<'p> {
    let mut fields = fields(schema);
    let is_partial = extent.fields < fields.len();
    fields.truncate(extent.fields);
    let properties = Json::Object(fields.iter().map(|(key, property, _)| (*key, shorten(property, extent))).collect());
    let trimmed = shorten(schema, extent).replacing("properties", properties);
    if !is_partial {
        return trimmed;
    }
    let required: Json = fields.iter().filter(|(_, _, is_required)| *is_required).map(|(key, ..)| *key).collect();
    trimmed
        .without("required")
        .without("additionalProperties")
        .with("required", Some(required))
        .with("description", Some(note))
}
