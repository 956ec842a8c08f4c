//! Puts the definitions in order of name, one for each name.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::file_names;
use crate::ast::{Documents, Fragment, Name, Named, Operation};
use crate::diagnostic::{Diagnostics, Kind, Origin};
use crate::print;

pub struct Definitions<'a> {
    /// Anonymous and repeated ones stay, so that their other problems are reported in the same run.
    pub operations: Vec<(Option<Name>, &'a Operation)>,
    pub fragments: Named<&'a Fragment>,
}

pub fn collect<'a>(documents: &'a Documents, diagnostics: &mut Diagnostics) -> Definitions<'a> {
    let operations = operations(documents, diagnostics);
    Definitions { operations, fragments: unique_fragments(documents, diagnostics).into_iter().collect() }
}

fn operations<'a>(documents: &'a Documents, diagnostics: &mut Diagnostics) -> Vec<(Option<Name>, &'a Operation)> {
    let mut sorted: Vec<&Operation> = documents.operations.iter().collect();
    sorted.sort_by_key(|operation| (&operation.name, &operation.file, operation.at));
    // A file that two globs or an import bring in arrives twice.
    sorted.dedup_by_key(|operation| (&operation.name, &operation.file, operation.at));

    let mut first_of_name: Option<&Operation> = None;
    let mut named = Vec::new();
    for operation in sorted {
        let origin = Origin::source(&operation.file, operation.at);
        match (&operation.name, first_of_name) {
            (None, _) => {
                let (message, help) = file_names::explain(operation);
                diagnostics.report(Kind::InvalidDocument, origin, message, help);
                named.push((None, operation));
            }
            (Some(name), Some(first)) if first.name == operation.name => {
                let other = Origin::source(&first.file, first.at);
                let message = format!("two operations are named `{name}`: this one and the one at {other}");
                let help = match [first, operation].iter().any(|it| file_names::name_of(&it.file) == it.name) {
                    true => "rename or remove one of them. An operation with no name takes its file's",
                    false => "rename or remove one of them",
                };
                diagnostics.report(Kind::Duplicate, origin, message, help);
                named.push((None, operation));
            }
            (Some(name), _) => {
                first_of_name = Some(operation);
                named.push((Some(name.clone()), operation));
            }
        }
    }
    named
}

pub fn unique_fragments<'a>(documents: &'a Documents, diagnostics: &mut Diagnostics) -> BTreeMap<Name, &'a Fragment> {
    let mut sorted: Vec<&Fragment> = documents.fragments.iter().collect();
    sorted.sort_by_key(|fragment| (&fragment.file, fragment.at));
    let mut by_name = BTreeMap::<Name, &Fragment>::new();
    for fragment in sorted {
        match by_name.entry(fragment.name.clone()) {
            Entry::Vacant(entry) => _ = entry.insert(fragment),
            Entry::Occupied(mut entry) if print::fragment(entry.get()) == print::fragment(fragment) => {
                // Copies may differ in their comments. The choice must not depend on the names of files.
                let docs = |copy: &'a Fragment| (&copy.description, &copy.comment);
                if docs(fragment) > docs(entry.get()) {
                    entry.insert(fragment);
                }
            }
            Entry::Occupied(entry) => {
                let other = Origin::source(&entry.get().file, entry.get().at);
                diagnostics.report(
                    Kind::Duplicate,
                    Origin::source(&fragment.file, fragment.at),
                    format!("two different fragments are named `{}`: this one and the one at {other}", fragment.name),
                    "rename one of them, or make them the same",
                );
            }
        }
    }
    by_name
}
