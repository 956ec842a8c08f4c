//! An operation with no name takes its file's, if it is the only operation there.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::unknown::Explanation;
use crate::ast::{Documents, Name, Operation, Position};

/// Copies nothing of a project whose operations all have names.
pub fn name_after_files(documents: &Documents) -> Cow<'_, Documents> {
    if documents.operations.iter().all(|operation| operation.name.is_some()) {
        return Cow::Borrowed(documents);
    }
    // A file that two globs bring in arrives twice, so its operations are told apart by their places.
    let mut only_place = FxHashMap::<&str, Option<Position>>::default();
    for Operation { file, at, .. } in &documents.operations {
        only_place.entry(file).or_insert(Some(*at)).take_if(|first| first != at);
    }
    let mut named = documents.clone();
    for operation in named.operations.iter_mut().filter(|it| it.name.is_none() && only_place[&*it.file].is_some()) {
        operation.name = name_of(&operation.file);
    }
    Cow::Owned(named)
}

/// `graph/pages-query.list.gql` gives `pagesQueryList`.
pub fn name_of(file: &str) -> Option<Name> {
    let (stem, _) = base_name(file).rsplit_once('.')?;
    let mut name = String::new();
    for word in stem.split(['-', '.', ' ']).filter(|word| !word.is_empty()) {
        let (first, rest) = word.split_at_checked(1)?;
        name.extend([&if name.is_empty() { first.into() } else { first.to_ascii_uppercase() }, rest]);
    }
    let is_valid = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && name.starts_with(|first: char| !first.is_ascii_digit());
    is_valid.then(|| name.into())
}

/// Why an operation is still without a name.
pub fn explain(operation: &Operation) -> Explanation {
    let (keyword, file) = (operation.operation_type.keyword(), base_name(&operation.file));
    let (reason, other_way) = match name_of(file) {
        Some(_) => (format!("is not the only operation in `{file}`"), "move it to a file of its own"),
        None => (
            format!("`{file}` gives no valid one"),
            "rename the file so that it starts with a letter and has only ASCII letters, digits, `_`, `-` and `.`",
        ),
    };
    let help = format!("name it, as in `{keyword} getThing {{`, or {other_way}");
    (format!("this {keyword} has no name, and {reason}"), help)
}

fn base_name(file: &str) -> &str {
    file.rsplit(['/', '\\']).next().unwrap_or(file)
}
