//! `errorsAt`: the lists in a result that mean failure when they are not empty.

use std::collections::BTreeSet;

use super::paths;
use crate::ast::OperationType;
use crate::check;
use crate::diagnostic::{Diagnostics, Kind, Origin, quoted_list};
use crate::ir::{Operation, Program};
use crate::options::{Located, Options};

/// Where APIs keep such lists: in a mutation's payload, or one wrapper further down.
const USUAL_PLACES: [&str; 2] = ["*.*", "*.*.*"];

/// `checked` has the source of each of the program's operations.
pub fn resolve(program: &mut Program, checked: &[&check::Operation], options: &Options, diagnostics: &mut Diagnostics) {
    let mut unmatched: Vec<&Located> = options.errors_at.iter().collect();
    let mut unwatched = Vec::new();
    for (index, source) in checked.iter().enumerate() {
        let operation = &program.operations[index];
        let own = source.settings.errors_at.as_ref();
        let mut found = BTreeSet::new();
        for pattern in own.unwrap_or(&options.errors_at) {
            match lists_at(program, operation, &pattern.text) {
                Ok(lists) => {
                    found.extend(lists);
                    unmatched.retain(|other| other.text != pattern.text);
                }
                Err(help) if own.is_some() => {
                    let message = format!("`{}` selects no list at `{}`", operation.name, pattern.text);
                    diagnostics.report(Kind::InvalidOption, pattern.origin.clone(), message, help);
                }
                Err(_) => {}
            }
        }
        if found.is_empty() && own.is_none() && operation.operation_type == OperationType::Mutation {
            unwatched.extend(likely_list(program, operation).map(|path| (operation.name.clone(), path)));
        }
        program.operations[index].errors_at = found.into_iter().collect();
    }

    for Located { text, origin } in unmatched {
        let help = "give response keys joined by dots, with `*` for any one key, as in `*.errors`";
        diagnostics.report(
            Kind::InvalidOption,
            origin.clone(),
            format!("no operation selects a list at `{text}`"),
            help,
        );
    }
    if let Some((_, example)) = unwatched.first() {
        let names = quoted_list(unwatched.iter().map(|(name, _)| name));
        let pattern = example.split_once('.').map(|(_, rest)| rest).unwrap_or_default();
        diagnostics.report(
            Kind::UnwatchedErrors,
            Origin::config("errorsAt"),
            format!("a mutation that selects a list of errors, such as `{example}`, succeeds even if it is not empty: {names}"),
            format!("set `errorsAt: \"*.{pattern}\"`, or a tool's own `errorsAt` (`[]` to keep the list as data)"),
        );
    }
}

fn lists_at(program: &Program, operation: &Operation, pattern: &str) -> Result<Vec<String>, String> {
    let fields = paths::resolve(program, operation.result, pattern)?;
    let lists: Vec<String> =
        fields.into_iter().filter(|(_, it)| !it.wrapping.nullable_lists.is_empty()).map(|(path, _)| path).collect();
    if lists.is_empty() { Err("give the path of a field whose type is a list".into()) } else { Ok(lists) }
}

fn likely_list(program: &Program, operation: &Operation) -> Option<String> {
    let lists = USUAL_PLACES.iter().flat_map(|pattern| lists_at(program, operation, pattern).unwrap_or_default());
    lists.into_iter().find(|path| path.to_ascii_lowercase().ends_with("errors"))
}
