//! Names for root fields' operations, and the patterns that choose among them.

use rustc_hash::FxHashSet;

use crate::ast::{Name, OperationType};
use crate::case::pascal_case;
use crate::graph::Link;

/// A name for each field whose PascalCase no other has, such as `pagesCreate` for `pages.create`. It depends on neither
/// the schema's order nor any pattern, and a namespace's field never takes the name of a root field.
pub fn operation_names(fields: &[(OperationType, Vec<Link>)]) -> Vec<Name> {
    let mut taken = FxHashSet::default();
    let mut names = Vec::from_iter(fields.iter().map(|(_, route)| joined(route)));
    let (roots, nested): (Vec<_>, Vec<_>) = (0..fields.len()).partition(|&index| fields[index].1.len() == 1);
    for order in [roots, nested] {
        settle(fields, order, &mut names, &mut taken);
    }
    names
}

fn joined(route: &[Link]) -> Name {
    let step = |(index, link): (usize, &Link)| if index == 0 { link.name.to_string() } else { pascal_case(&link.name) };
    route.iter().enumerate().map(step).collect::<String>().into()
}

fn settle(
    fields: &[(OperationType, Vec<Link>)],
    mut order: Vec<usize>,
    names: &mut [Name],
    taken: &mut FxHashSet<String>,
) {
    let is_mutation = |index: usize| fields[index].0 == OperationType::Mutation;
    order.sort_by_cached_key(|&index| {
        (fields[index].0 as u8, Vec::from_iter(fields[index].1.iter().map(|it| &it.name)))
    });
    let of_queries: FxHashSet<String> = order
        .iter()
        .filter(|&&index| fields[index].0 == OperationType::Query)
        .map(|&index| pascal_case(&names[index]))
        .collect();

    // Every field that can keep its name does, before any name is made up.
    order.retain(|&index| !taken.insert(pascal_case(&names[index])));
    for index in order {
        let is_like_query = is_mutation(index) && of_queries.contains(&pascal_case(&names[index]));
        let stem = format!("{}{}", names[index], if is_like_query { "Mutation" } else { "" });
        let mut candidates = std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}_{number}")));
        names[index] = candidates.find(|name| taken.insert(pascal_case(name))).unwrap_or_default().into();
    }
}

/// `*` stands for any characters.
pub fn matches(pattern: &str, name: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == name };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inner = name.strip_prefix(start).and_then(|name| name.strip_suffix(end));
    inner.and_then(|inner| middle.split('*').try_fold(inner, |left, part| Some(left.split_once(part)?.1))).is_some()
}
