//! What sets a tool apart from others that have the same root fields, and so the same words from the schema.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::pages;
use super::summary::{self, Selected};
use crate::ast::{Argument, Name, OperationType, Value};
use crate::case::words;
use crate::check::{self, Checked};
use crate::ir::Operation;
use crate::print;

const MAX_SHOWN: usize = 3;
const MAX_DEPTH: usize = 10;
/// Fragments can multiply the paths of one depth.
const MAX_PATHS: usize = 200;
const MAX_VALUE_BYTES: usize = 40;
const ORDERS: &[&str] = &["orderby", "sortby", "sort", "distincton"];
/// The value of an argument with one of these in its name is not for a model to read.
const SECRETS: &[&str] =
    &["key", "apikey", "token", "secret", "password", "passphrase", "auth", "authorization", "pin"];

/// A way in which operations can differ.
#[derive(Clone, Copy, PartialEq)]
enum Facet {
    /// The telling literals in the root fields' arguments.
    Fixed,
    Variables,
    /// The paths at this depth below the root fields, with their literals.
    Selection(usize),
    /// The other literals of the root fields.
    Minor,
    /// The arguments of the root fields that variables feed.
    Fed,
}

type Facts = IndexSet<String, FxBuildHasher>;

pub struct Tool<'t> {
    pub operation: &'t Operation<'t>,
    pub source: &'t check::Operation<'t>,
}

/// Sentences, by the name of the operation. Only tools that are still alike are compared further, so a new operation
/// changes the words of few others.
#[inline(never)]
pub fn sentences(tools: &[Tool], checked: &Checked) -> IndexMap<Name, String, FxBuildHasher> {
    let mut groups = IndexMap::<_, Vec<usize>, FxBuildHasher>::default();
    for (index, Tool { operation, source }) in tools.iter().enumerate() {
        let roots = summary::fields(&[source.body.set], checked);
        let mut names = Vec::from_iter(roots.iter().map(|root| &root.field.name));
        names.sort();
        names.dedup();
        let is_query = operation.operation_type == OperationType::Query;
        let is_namespace = roots.iter().all(|root| root.definition.arguments.is_empty());
        groups.entry((is_query, is_namespace, names)).or_default().push(index);
    }
    let mut told: Vec<Vec<(Facet, String)>> = vec![Vec::new(); tools.len()];
    for ((is_query, is_namespace, _), group) in groups.into_iter().filter(|(_, group)| group.len() > 1) {
        // A read is for what it gives, and a write for what it takes. In a namespace, the write is a level down.
        let mut facets = vec![Facet::Fixed];
        facets.extend((1..=MAX_DEPTH).map(Facet::Selection));
        facets.insert(if is_query { facets.len() } else { 1 + usize::from(is_namespace) }, Facet::Variables);
        facets.extend([Facet::Minor, Facet::Fed]);

        let mut alike = vec![group];
        for facet in facets {
            let with_facts = |index: usize| (index, facts(&tools[index], facet, checked));
            let mut split_group =
                |group: Vec<usize>| split(group.into_iter().map(with_facts).collect(), facet, &mut told);
            alike = alike.into_iter().flat_map(&mut split_group).collect();
        }
    }
    let named = tools.iter().zip(told).filter(|(_, told)| !told.is_empty());
    named.map(|(tool, told)| (tool.operation.name.clone(), in_words(&told))).collect()
}

/// Tells each tool some facts that not all have. Gives the groups that this facet cannot tell apart.
fn split(group: Vec<(usize, Facts)>, facet: Facet, told: &mut [Vec<(Facet, String)>]) -> Vec<Vec<usize>> {
    let (mut pending, mut alike) = (vec![group], Vec::new());
    while let Some(group) = pending.pop() {
        let is_shared = |fact: &String| group.iter().all(|(_, facts)| facts.contains(fact));
        let shown = |facts: &Facts| Vec::from_iter(facts.iter().filter(|it| !is_shared(it)).take(MAX_SHOWN).cloned());
        let shown = Vec::from_iter(group.iter().map(|(_, facts)| shown(facts)));
        if shown.iter().all(Vec::is_empty) {
            alike.push(group.into_iter().map(|(index, _)| index).collect());
            continue;
        }
        let mut by_shown = IndexMap::<_, Vec<_>, FxBuildHasher>::default();
        for (tool, mut shown) in group.into_iter().zip(shown) {
            told[tool.0].extend(shown.iter().map(|fact| (facet, fact.clone())));
            shown.sort();
            by_shown.entry(shown).or_default().push(tool);
        }
        pending.extend(by_shown.into_values().filter(|group| group.len() > 1));
    }
    alike
}

fn facts(Tool { operation, source }: &Tool, facet: Facet, checked: &Checked) -> Facts {
    let roots = summary::fields(&[source.body.set], checked);
    let leaves = || roots.iter().flat_map(|root| leaves(&root.field.arguments, ""));
    match facet {
        Facet::Fixed => leaves().filter(is_telling).filter_map(fixed).collect(),
        Facet::Minor => leaves().filter(|leaf| !is_telling(leaf)).filter_map(fixed).collect(),
        Facet::Variables => operation.variables.iter().map(|variable| variable.name.to_string()).collect(),
        Facet::Selection(depth) => paths(&roots, depth, checked),
        Facet::Fed => leaves().filter(|(_, value)| matches!(value, Value::Variable(_))).map(|(path, _)| path).collect(),
    }
}

fn paths(roots: &[Selected], depth: usize, checked: &Checked) -> Facts {
    let mut level = Vec::from_iter(roots.iter().map(|root| (String::new(), root.sets.clone())));
    for _ in 0..depth {
        let below = level.iter().flat_map(|(above, sets)| {
            summary::fields(sets, checked).into_iter().filter(|it| &*it.field.name != "pageInfo").map(
                move |Selected { field, sets, .. }| {
                    let literals =
                        Vec::from_iter(leaves(&field.arguments, "").into_iter().filter(is_telling).filter_map(fixed))
                            .join(", ");
                    let literals = if literals.is_empty() { literals } else { format!("({literals})") };
                    ([above.as_str(), if above.is_empty() { "" } else { "." }, &field.name, &literals].concat(), sets)
                },
            )
        });
        level = below.take(MAX_PATHS).collect();
    }
    // A relation says more of a tool's purpose than one more column does.
    level.sort_by_key(|(_, sets)| sets.is_empty());
    level.into_iter().map(|(path, _)| path).collect()
}

/// The values that hold no object, with their paths.
fn leaves<'a>(arguments: &'a [Argument], above: &str) -> Vec<(String, &'a Value)> {
    fn within<'a>(value: &'a Value, path: &str) -> Vec<(String, &'a Value)> {
        match value {
            Value::Object(fields) => leaves(fields, &format!("{path}.")),
            Value::List(items)
                if items.iter().any(|it| matches!(it, Value::Object(_) | Value::List(_) | Value::Variable(_))) =>
            {
                items.iter().flat_map(|item| within(item, path)).collect()
            }
            _ => vec![(path.to_owned(), value)],
        }
    }
    arguments.iter().flat_map(|it| within(&it.value, &[above, &it.name].concat())).collect()
}

/// How many records come, and in what order, says little of which they are.
fn is_telling((path, _): &(String, &Value)) -> bool {
    !path.split('.').map(pages::word).any(|word| pages::SIZES.contains(&&*word) || ORDERS.contains(&&*word))
}

fn fixed((path, value): (String, &Value)) -> Option<String> {
    if matches!(value, Value::Variable(_)) {
        return None;
    }
    let text = print::value(value);
    let is_secret = path.split(['.', '_']).flat_map(words).any(|word| SECRETS.contains(&&*word.to_ascii_lowercase()));
    // Text is shown only if it reads as words, which an identifier, an address or a credential does not.
    let is_words = !text.contains('"') || text.chars().all(|it| it.is_alphabetic() || "\"[], _-".contains(it));
    let is_shown = !is_secret && is_words && text.len() <= MAX_VALUE_BYTES;
    Some(if is_shown { format!("{path}: {text}") } else { format!("a fixed {path}") })
}

fn in_words(told: &[(Facet, String)]) -> String {
    let lead = |facet: Facet| match facet {
        Facet::Fixed | Facet::Minor => "With",
        Facet::Variables => "Takes",
        Facet::Selection(_) => "Includes",
        Facet::Fed => "Sets",
    };
    let is_way_to_another =
        |path: &str| told.iter().any(|(_, other)| other.strip_prefix(path).is_some_and(|rest| rest.starts_with('.')));
    let mut by_lead = IndexMap::<_, Vec<&str>, FxBuildHasher>::default();
    for (facet, fact) in
        told.iter().filter(|(facet, it)| !matches!(facet, Facet::Selection(_)) || !is_way_to_another(it))
    {
        by_lead.entry(lead(*facet)).or_default().push(fact);
    }
    Vec::from_iter(by_lead.iter().map(|(lead, facts)| format!("{lead} {}.", facts.join(", ")))).join(" ")
}
