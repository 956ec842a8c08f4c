//! Paths of response keys, such as `createClinic.userErrors`.

use std::collections::BTreeSet;

use super::{OutputField, OutputType, Program, ShapeId};

/// The first key of a path that nothing selects.
pub struct UnknownKey<'p> {
    pub key: &'p str,
    /// The keys that are selected in its place.
    pub selected: BTreeSet<&'p str>,
}

/// The fields at a path in which `*` stands for any one key, each with its full path.
pub fn resolve<'p>(
    program: &'p Program,
    root: ShapeId,
    path: &'p str,
) -> Result<Vec<(String, &'p OutputField)>, UnknownKey<'p>> {
    let mut parents = BTreeSet::from([(String::new(), root)]);
    let mut found = Vec::new();
    for key in path.split('.') {
        let fields = parents.iter().flat_map(|(prefix, id)| {
            program.possible_fields(program.shape(*id)).into_iter().map(move |field| (prefix, field))
        });
        let (matching, others): (Vec<_>, Vec<_>) = fields.partition(|(_, field)| key == "*" || key == &*field.key);
        if matching.is_empty() {
            return Err(UnknownKey { key, selected: others.iter().map(|(_, field)| &*field.key).collect() });
        }
        found = matching.into_iter().map(|(prefix, field)| ([prefix, &*field.key].concat(), field)).collect();
        let inner = |(path, field): &(String, &OutputField)| match field.item {
            OutputType::Shape(id) => Some(([path, "."].concat(), id)),
            OutputType::Leaf(_) | OutputType::Typename(_) => None,
        };
        parents = found.iter().filter_map(inner).collect();
    }
    Ok(found)
}
