//! Two exports that an option gives one name. If one gave way, an import of that name could mean the wrong one.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::scope::{Space, schema_name};
use super::wanted::Wanted;
use crate::diagnostic::{Diagnostics, Kind, Origin};
use crate::emit::OutputFile;
use crate::ir::Program;
use crate::options::ExportNames;

/// A definition's keyword and name.
type Owner<'p> = (&'static str, &'p str);

struct Export<'p> {
    space: Space,
    name: String,
    owner: Owner<'p>,
    origin: Option<Origin>,
}

pub fn report_clashes(program: &Program, file: &OutputFile, options: &ExportNames, diagnostics: &mut Diagnostics) {
    let Some(option) = options.strongest_option() else { return };
    let plain = ExportNames::default();
    let [exports, plain] = [options, &plain].map(|options| exports(&Wanted { program, file, options }));
    let (mut first_by_name, mut reported) = (FxHashMap::default(), FxHashSet::default());
    for (export, plain) in exports.iter().zip(&plain) {
        let (first, first_plain_name) = match first_by_name.entry((export.space, &export.name)) {
            Entry::Occupied(entry) => *entry.get(),
            Entry::Vacant(entry) => *entry.insert((export, &plain.name)),
        };
        // Names that are alike without the options too give way as they always do.
        if *first_plain_name != plain.name && reported.insert((first.owner, export.owner)) {
            let [one, other] = [first.owner, export.owner].map(|(keyword, name)| format!("{keyword} `{name}`"));
            diagnostics.report(
                Kind::Duplicate,
                export.origin.clone().or(first.origin.clone()).unwrap_or_else(|| Origin::config(option)),
                format!("with `{option}`, the {one} and the {other} both export `{}`", export.name),
                format!("rename one of them, or turn `{option}` off in this output's `config`"),
            );
        }
    }
}

#[inline(never)]
fn exports<'p>(wanted: &Wanted<'p>) -> Vec<Export<'p>> {
    let Program { operations, fragments, enums, input_objects, .. } = wanted.program;
    let mut all = Vec::new();
    let mut add = |owner, origin: Option<Origin>, types: &[String], values: &[String]| {
        let pairs = types.iter().flat_map(|name| [(Space::Type, name.clone()), (Space::Value, schema_name(name))]);
        let names = pairs.chain(values.iter().map(|name| (Space::Value, name.clone())));
        all.extend(names.map(|(space, name)| Export { space, name, owner, origin: origin.clone() }));
    };
    for operation in operations {
        add(
            (operation.operation_type.keyword(), &*operation.name),
            Some(Origin::source(&operation.definition.file, operation.definition.at)),
            &[wanted.result(operation), wanted.variables(operation)],
            &[wanted.document(operation), wanted.tool(operation)],
        );
    }
    for (name, fragment) in fragments {
        let origin = Origin::source(&fragment.definition.file, fragment.definition.at);
        add(("fragment", name), Some(origin), &[wanted.fragment(name)], &[wanted.fragment_document(name)]);
    }
    for (keyword, name) in
        enums.keys().map(|name| ("enum", name)).chain(input_objects.keys().map(|name| ("input", name)))
    {
        add((keyword, name), None, &[wanted.schema_type(name)], &[]);
    }
    all
}
