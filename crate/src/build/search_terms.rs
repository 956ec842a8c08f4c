//! The names that a tool is found by, and that its shapes do not have.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::summary;
use crate::ast::Name;
use crate::check::{self, Checked};
use crate::ir::{Operation, Program};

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
pub fn types(operation: &Operation, program: &Program) -> Vec<Name> {
    let mut reached: IndexSet<&Name, FxBuildHasher> = operation.spreads.iter().collect();
    let (mut types, mut next) = (IndexSet::<_, FxBuildHasher>::default(), 0);
    while let Some(&name) = reached.get_index(next) {
        let fragment = &program.fragments[name];
        let on = &fragment.definition.on;
        if WRAPPERS.iter().any(|suffix| on.ends_with(suffix)) {
            reached.extend(&fragment.spreads);
        } else {
            types.insert(on.clone());
        }
        next += 1;
    }
    types.into_iter().collect()
}
