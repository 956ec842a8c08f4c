//! Where a write's answer cannot say how it went. Only the API's owner knows what it means there.

use super::words::Words;
use crate::ast::Name;
use crate::diagnostic::{Diagnostics, Kind, Origin, quoted_list};
use crate::ir::{Meaning, Operation, OutputField, Path, Program, paths};

#[derive(Default)]
pub struct Gaps {
    /// The writes of whose payload nothing that tells is selected.
    pub blind: Vec<Path>,
    /// The members that the operation leaves out and no rule names, with the path to their union.
    pub left_out: Vec<(Path, Name)>,
}

pub fn report(program: &Program, operation: &Operation, gaps: &Gaps, diagnostics: &mut Diagnostics) {
    let Operation { name, tool_name, verdict_rules: verdict, definition, .. } = operation;
    let mut note = |kind, message, help| {
        let origin = Origin::source(&definition.file, definition.at);
        diagnostics.report_on_tools(&[tool_name], kind, origin, message, help);
    };

    if let Some(path) = unwatched_errors(program, operation) {
        let message = format!("`{tool_name}` selects `{path}`, which is a record's own and fails no call");
        let help = format!("if it tells of a refusal, set `tools.{name}.errorsAt: {path}`, and if not, `[]`");
        note(Kind::UnwatchedErrors, message, help);
    }
    if verdict.is_settled {
        return;
    }

    // Another selection of the same field may tell.
    let is_seen = |write: &Path| {
        let mut paths = verdict.evidence.iter().chain(verdict.rules.iter().map(|rule| &rule.path));
        paths.any(|path| path != write && path.is_within(write))
    };
    let blind: Vec<_> = gaps.blind.iter().filter(|write| !is_seen(write)).map(Path::written).collect();
    if !blind.is_empty() {
        let message = format!("`{tool_name}` selects nothing that can show that {} was applied", quoted_list(&blind));
        note(Kind::NoEvidence, message, "select the record or the count that it gives, or set `appliedWhen`".into());
    }

    let doubted = verdict.written(Meaning::Unconfirmed, &Path::default());
    let left_out = gaps.left_out.iter().map(|(path, member)| format!("{}.{member}", path.written()));
    let left_out: Vec<_> = left_out.filter(|member| doubted.binary_search(member).is_ok()).collect();
    if !left_out.is_empty() {
        let message = format!("`{tool_name}` neither selects nor watches {}", quoted_list(&left_out));
        let help = "select each member that is a success, and name the others in `errorsAt`, or set `appliedWhen`";
        note(Kind::UnwatchedMember, message, help.into());
    }
}

/// A list of errors in what looks like a record.
fn unwatched_errors(program: &Program, operation: &Operation) -> Option<String> {
    if operation.verdict_rules.rules(Meaning::Refused).next().is_some() {
        return None;
    }
    let is_list = |field: &OutputField| !field.wrapping.nullable_lists.is_empty();
    let fields = paths::resolve(program, operation.result, "*.*").unwrap_or_default();
    fields.into_iter().find(|(_, it)| is_list(it) && Words::of(&it.key).names_errors()).map(|(path, _)| path)
}
