//! The names that a tool is found by, and that its shapes do not have.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::summary;
use crate::ast::Name;
use crate::check::{self, Checked, Selection, SetId};

/// They lead to the records, and say nothing of them.
const WRAPPERS: &[&str] = &["Connection", "Edge", "Payload"];

/// The root fields that the result has under another key.
pub fn aliased(source: &check::Operation, checked: &Checked) -> Vec<Name> {
    let roots = summary::fields(&[source.body.set], checked).into_iter().map(|root| root.field);
    let names: IndexSet<_, FxBuildHasher> =
        roots.filter(|field| field.key != field.name).map(|field| field.name.clone()).collect();
    names.into_iter().collect()
}

/// The types of the fragments that the operation spreads, itself or through a wrapper's.
pub fn types(source: &check::Operation, checked: &Checked) -> Vec<Name> {
    let mut reached: IndexSet<&Name, FxBuildHasher> = shown_spreads(source.body.set, checked).into_iter().collect();
    let (mut types, mut next) = (IndexSet::<_, FxBuildHasher>::default(), 0);
    while let Some(&name) = reached.get_index(next) {
        let fragment = &checked.fragments[name];
        let on = &fragment.definition.on;
        if WRAPPERS.iter().any(|suffix| on.ends_with(suffix)) {
            reached.extend(shown_spreads(fragment.body.set, checked));
        } else {
            types.insert(on.clone());
        }
        next += 1;
    }
    types.into_iter().collect()
}

/// Those of one definition, but for any inside a private field.
fn shown_spreads<'c>(set: SetId, checked: &'c Checked) -> BTreeSet<&'c Name> {
    let (mut names, mut pending) = (BTreeSet::new(), vec![set]);
    while let Some(set) = pending.pop() {
        for selection in &checked.sets[set] {
            match selection {
                Selection::Field(field) => pending.extend(field.set.filter(|_| !field.marks.is_private)),
                Selection::Inline { set, .. } => pending.push(*set),
                Selection::Spread { name, .. } => _ = names.insert(name),
            }
        }
    }
    names
}
