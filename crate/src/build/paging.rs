//! The variables that make a result smaller, for the advice when one is too large.

use crate::ast::Name;
use crate::check;
use crate::ir::InputField;

/// What APIs call them, in lowercase and without underscores.
const PAGING_NAMES: &[&str] = &[
    "first",
    "last",
    "limit",
    "take",
    "top",
    "size",
    "pagesize",
    "perpage",
    "count",
    "max",
    "maxresults",
    "after",
    "before",
    "cursor",
    "offset",
    "skip",
    "page",
];

/// Those that have such a name, or feed an argument that does.
pub fn variables(operation: &check::Operation, free: &[InputField]) -> Vec<Name> {
    let is_paging = |name: &Name| PAGING_NAMES.contains(&name.to_ascii_lowercase().replace('_', "").as_str());
    let paging = operation.variables.iter().filter(|it| {
        &*it.named_type.name != "Boolean" && (is_paging(&it.definition.name) || it.fed_names.iter().any(is_paging))
    });
    paging.map(|it| it.definition.name.clone()).filter(|name| free.iter().any(|it| it.name == *name)).collect()
}
