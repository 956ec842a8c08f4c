//! Names for root fields' operations, and the patterns that choose among them.

use rustc_hash::FxHashSet;

use crate::ast::{Name, OperationType};
use crate::case::pascal_case;

/// A name for each field whose PascalCase no other has. It depends on neither the schema's order nor any pattern.
pub fn operation_names(fields: &[(OperationType, Name)]) -> Vec<Name> {
    let is_mutation = |index: usize| fields[index].0 == OperationType::Mutation;
    let mut order: Vec<usize> = (0..fields.len()).collect();
    order.sort_by_key(|&index| (fields[index].0 as u8, &fields[index].1));
    let of_queries: FxHashSet<String> =
        fields.iter().filter(|(it, _)| *it == OperationType::Query).map(|(_, name)| pascal_case(name)).collect();

    let mut taken = FxHashSet::default();
    let mut names: Vec<Name> = fields.iter().map(|(_, name)| name.clone()).collect();
    // Every field that can keep its name does, before any name is made up.
    order.retain(|&index| !taken.insert(pascal_case(&names[index])));
    for index in order {
        let is_like_query = is_mutation(index) && of_queries.contains(&pascal_case(&names[index]));
        let stem = format!("{}{}", names[index], if is_like_query { "Mutation" } else { "" });
        let mut candidates = std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}_{number}")));
        names[index] = candidates.find(|name| taken.insert(pascal_case(name))).unwrap_or_default().into();
    }
    names
}

/// `*` stands for any characters.
pub fn matches(pattern: &str, name: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == name };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inner = name.strip_prefix(start).and_then(|name| name.strip_suffix(end));
    inner.and_then(|inner| middle.split('*').try_fold(inner, |left, part| Some(left.split_once(part)?.1))).is_some()
}
