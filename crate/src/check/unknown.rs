//! What to say of a name that the schema does not offer.

use crate::diagnostic::suggest;
use crate::schema::{Coordinate, Schema};

/// A message and its help.
pub type Explanation = (String, String);

/// Says that the name is inaccessible if it is, and `otherwise` if not.
pub fn explain(coordinate: Coordinate, schema: &Schema, otherwise: impl FnOnce() -> Explanation) -> Explanation {
    if !schema.hides(coordinate) {
        return otherwise();
    }
    (
        format!("`{coordinate}` is `@inaccessible`, or needs what is, so a federation router would refuse it"),
        "remove it, or have the schema's owner make it accessible".into(),
    )
}

pub fn explain_type(name: &str, schema: &Schema) -> Explanation {
    let unknown = || (format!("unknown type `{name}`"), suggest(name, schema.source.type_names()));
    explain(Coordinate::Type(name), schema, unknown)
}
