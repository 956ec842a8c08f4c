//! What a review should see but every run need not say. The report lists these, and `failOn` can make them errors.

use std::collections::{BTreeSet, VecDeque};

use rustc_hash::FxHashSet;

use super::catalog::Catalog;
use crate::diagnostic::{Diagnostics, Kind, Origin, quoted_list};
use crate::ir::{Operation, OutputType, Program};

/// The most tools that each client takes, by its documentation.
const CLIENT_LIMITS: [(&str, usize); 4] =
    [("Claude's strict mode", 20), ("Cursor", 80), ("VS Code", 128), ("Gemini", 512)];

#[inline(never)]
pub fn find(catalog: &Catalog, diagnostics: &mut Diagnostics) {
    let cut: Vec<_> =
        catalog.tools().filter(|(entry, _)| entry.is_cut()).map(|(entry, _)| &*entry.operation.tool_name).collect();
    if !cut.is_empty() {
        let help = "build large inputs inside the operation from a few plain variables, or raise `inputSchemaBudget`";
        diagnostics.report_on_tools(
            &cut,
            Kind::CutInput,
            Origin::Project,
            format!("a model sees only part of the input of {}", quoted_list(&cut)),
            help,
        );
    }

    for (entry, _) in catalog.tools() {
        let (operation, fields) = (entry.operation, deprecated_fields(catalog.program, entry.operation));
        if !fields.is_empty() {
            let message = format!("`{}` selects deprecated fields: {}", operation.tool_name, quoted_list(fields));
            let origin = Origin::source(&operation.definition.file, operation.definition.at);
            diagnostics.report_on_tools(
                &[&operation.tool_name],
                Kind::DeprecatedField,
                origin,
                message,
                "select their replacements before the API drops them",
            );
        }
    }

    let count = catalog.tools().count();
    let passed: Vec<String> = CLIENT_LIMITS
        .iter()
        .filter(|(_, limit)| count > *limit)
        .map(|(client, limit)| format!("{client} ({limit})"))
        .collect();
    if !passed.is_empty() {
        let help = "expose fewer with `include: marked`, or serve them with `discovery: 'search'`";
        diagnostics.report(
            Kind::TooManyTools,
            Origin::Project,
            format!("{count} tools are too many for {}", passed.join(", ")),
            help,
        );
    }
}

/// Each by a path of response keys. One in a selection that repeats is named once.
fn deprecated_fields(program: &Program, operation: &Operation) -> BTreeSet<String> {
    let (mut seen, mut pending) = (FxHashSet::default(), VecDeque::from([(String::new(), operation.result)]));
    let mut paths = BTreeSet::new();
    while let Some((prefix, id)) = pending.pop_front() {
        for field in program.possible_fields(program.shape(id)) {
            if field.docs.deprecation.is_some() {
                paths.insert(format!("{prefix}{}", field.key));
            }
            if let OutputType::Shape(inner) = field.item
                && seen.insert(inner)
            {
                pending.push_back((format!("{prefix}{}.", field.key), inner));
            }
        }
    }
    paths
}
