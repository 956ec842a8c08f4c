//! How each operation can be refused in its own result, and what its document must select to tell.

mod document;
mod patterns;
mod roles;
mod signs;
mod walk;
mod words;

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use self::patterns::Pattern;
pub use self::roles::leads_to_writes;
use self::walk::Walk;
use self::words::Words;
use crate::ast::OperationType;
use crate::check::Checked;
use crate::diagnostic::{Diagnostics, Kind, Origin};
use crate::graph::Graph;
use crate::ir::paths;
use crate::ir::{Operation, OutputField, Program};
use crate::limits::MAX_OUTCOME_FIELDS;
use crate::options::{Located, Options};

pub fn derive(
    program: &mut Program,
    checked: &Checked,
    graph: &Graph,
    options: &Options,
    diagnostics: &mut Diagnostics,
) {
    let shared = options.errors_at.as_deref();
    let mut matched = FxHashSet::default();
    for source in &checked.operations {
        let Ok(index) = program.operations.binary_search_by_key(&&source.name, |it| &it.name) else { continue };
        let own = source.settings.errors_at.as_deref();
        let configured = own.or(shared).unwrap_or_default();
        let is_off = [own, shared].into_iter().flatten().any(<[Located]>::is_empty);
        let derives = source.definition.operation_type == OperationType::Mutation && !is_off;
        let Some(root) = source.body.parent.as_ref().filter(|_| derives || !configured.is_empty()) else { continue };

        let mut walk = Walk::new(graph, &checked.fragments);
        let mut sent = source.definition.clone();
        if walk.operation(&mut sent, root, derives, configured.iter().map(|it| Pattern::new(&it.text))).is_err() {
            let message =
                format!("`{}` has more ways to be refused than the limit of {MAX_OUTCOME_FIELDS}", source.name);
            diagnostics.report(Kind::LimitExceeded, source.body.origin.clone(), message, "split it in two operations");
            continue;
        }
        match own {
            Some(own) => {
                for it in own.iter().filter(|it| !walk.matched.contains(&*it.text)) {
                    let message = format!("`{}` has nothing at `{}` that can tell of a refusal", source.name, it.text);
                    let help = patterns::help(program, program.operations[index].result, &it.text);
                    diagnostics.report(Kind::InvalidOption, it.origin.clone(), message, help);
                }
            }
            None => matched.extend(walk.matched),
        }
        if derives && walk.outcome.refusals.is_empty() {
            report_unwatched(program, &program.operations[index], diagnostics);
        }
        let operation = &mut program.operations[index];
        operation.outcome = walk.outcome;
        if walk.additions > 0 {
            operation.spreads = document::spreads(&sent.selections);
            operation.definition = Cow::Owned(sent);
        }
    }
    report_unmatched(shared.unwrap_or_default().iter().filter(|it| !matched.contains(&*it.text)), diagnostics);
}

/// Such a list is in what looks like a record. Only the API's owner knows whether it speaks of the write.
fn report_unwatched(program: &Program, operation: &Operation, diagnostics: &mut Diagnostics) {
    let fields = paths::resolve(program, operation.result, "*.*").unwrap_or_default();
    let is_list = |field: &OutputField| !field.wrapping.nullable_lists.is_empty();
    if let Some((path, _)) = fields.iter().find(|(_, it)| is_list(it) && Words::of(&it.key).names_errors()) {
        let message = format!("`{}` selects `{path}`, which is a record's own and fails no call", operation.tool_name);
        let help =
            format!("if it tells of a refusal, set `tools.{}.errorsAt: {path}`, and if not, `[]`", operation.name);
        let origin = Origin::source(&operation.definition.file, operation.definition.at);
        diagnostics.report_on_tools(&[&operation.tool_name], Kind::UnwatchedErrors, origin, message, help);
    }
}

fn report_unmatched<'l>(unmatched: impl Iterator<Item = &'l Located>, diagnostics: &mut Diagnostics) {
    for Located { text, origin } in unmatched {
        let message = format!("no operation has anything at `{text}` that can tell of a refusal");
        diagnostics.report(Kind::InvalidOption, Origin::clone(origin), message, patterns::SYNTAX);
    }
}
