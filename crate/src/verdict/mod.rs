//! How each operation's result tells what the API did, and what its document must select to tell.

mod document;
mod findings;
mod members;
mod patterns;
mod payload;
mod private;
mod roles;
mod signs;
mod tidy;
mod walk;
mod words;

use std::borrow::Cow;

use rustc_hash::FxHashSet;

pub use self::members::is_error;
use self::patterns::Pattern;
pub use self::roles::{Role, is_flag_of_write, is_surely_payload, leads_to_writes, may_be_namespace, role};
pub use self::signs::{Write, is_sign, is_warning};
use self::walk::Walk;
pub use self::words::Words;
use crate::ast::OperationType;
use crate::check::Checked;
use crate::diagnostic::{Diagnostics, Kind};
use crate::graph::Graph;
use crate::ir::{Meaning, Program, Shape};
use crate::limits::MAX_VERDICT_FIELDS;
use crate::options::{Located, Options};

pub fn derive(
    program: &mut Program,
    checked: &Checked,
    graph: &Graph,
    options: &Options,
    diagnostics: &mut Diagnostics,
) {
    let (shared_errors, shared_applied) = (options.errors_at.as_deref(), options.applied_when.as_deref());
    let is_empty = |paths: Option<&[Located]>| paths.is_some_and(<[Located]>::is_empty);
    let has_private =
        program.shapes.iter().flat_map(Shape::records).flat_map(|it| &it.fields).any(|it| it.marks.is_private);
    let mut matched = FxHashSet::default();
    for source in &checked.operations {
        let Ok(index) = program.operations.binary_search_by_key(&&source.name, |it| &it.name) else { continue };
        let is_mutation = source.definition.operation_type == OperationType::Mutation;
        let (errors, applied) = (source.settings.errors_at.as_deref(), source.settings.applied_when.as_deref());
        let derives = is_mutation && !is_empty(errors) && !is_empty(shared_errors);
        let is_settled = is_mutation && (!derives || applied.is_some() || is_empty(shared_applied));
        let required = applied.or(shared_applied.filter(|_| !is_empty(errors))).filter(|_| is_mutation);
        let stated: Vec<_> = patterns_of(errors.or(shared_errors), required).map(|(pattern, _)| pattern).collect();

        let mut walk = Walk::new(graph, &checked.fragments, is_settled);
        if let Some(root) = source.body.parent.as_ref().filter(|_| derives || !stated.is_empty()) {
            let mut sent = source.definition.clone();
            if walk.operation(&mut sent, root, derives, stated).is_err() {
                let message =
                    format!("`{}` has more ways to be refused than the limit of {MAX_VERDICT_FIELDS}", source.name);
                let origin = source.body.origin.clone();
                diagnostics.report(Kind::LimitExceeded, origin, message, "split it in two operations");
                continue;
            }
            if walk.additions > 0 {
                program.operations[index].spreads = document::spreads(&sent.selections);
                program.operations[index].definition = Cow::Owned(sent);
            }
        }

        for (pattern, located) in patterns_of(errors, applied).filter(|(it, _)| !walk.matched.contains(&it.key())) {
            let message = format!("`{}` has nothing at `{}` that can {}", source.name, located.text, pattern.purpose());
            let help = pattern.help(program, &program.operations[index]);
            diagnostics.report(Kind::InvalidOption, located.origin.clone(), message, help);
        }
        let is_shared = |meaning: &Meaning| if *meaning == Meaning::Applied { applied } else { errors }.is_none();
        matched.extend(walk.matched.iter().copied().filter(|(meaning, _)| is_shared(meaning)));

        program.operations[index].verdict_rules = walk.verdict;
        if has_private {
            private::check(program, &program.operations[index], &source.body.origin, diagnostics);
        }
        if derives {
            findings::report(program, &program.operations[index], &walk.gaps, diagnostics);
        }
    }
    for (pattern, located) in patterns_of(shared_errors, shared_applied).filter(|(it, _)| !matched.contains(&it.key()))
    {
        let message = format!("no operation has anything at `{}` that can {}", located.text, pattern.purpose());
        diagnostics.report(Kind::InvalidOption, located.origin.clone(), message, pattern.syntax());
    }
}

fn patterns_of<'l>(
    errors_at: Option<&'l [Located]>,
    applied_when: Option<&'l [Located]>,
) -> impl Iterator<Item = (Pattern<'l>, &'l Located)> {
    [(Meaning::Refused, errors_at), (Meaning::Applied, applied_when)].into_iter().flat_map(|(meaning, paths)| {
        paths.into_iter().flatten().map(move |located| (Pattern::new(meaning, &located.text), located))
    })
}
