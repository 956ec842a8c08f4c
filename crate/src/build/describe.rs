//! Where descriptions come from, and warnings about those that would not help a model choose.

use std::iter::successors;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::{comments, contrast, examples, search_terms, summary};
use crate::ast::{self, Text};
use crate::check::{self, Checked};
use crate::diagnostic::{Diagnostics, Kind, Origin};
use crate::host::Host;
use crate::ir::{Operation, Program};
use crate::options::Options;

/// A definition's description, else its comment.
pub fn written(description: &Option<Text>, comment: &[Text]) -> Option<Text> {
    description.clone().or_else(|| (!comment.is_empty()).then(|| comments::prose(comment))?)
}

/// The schema's words for an input that is given another default, without a sentence such as "Defaults to 50."
pub fn without_default(description: &str) -> Option<Text> {
    let states_default = |sentence: &&str| {
        let sentence = sentence.trim_start();
        ["Defaults to ", "Default is ", "Default: ", "The default is "].iter().any(|lead| sentence.starts_with(lead))
    };
    let sentences = description.split_inclusive('\n').flat_map(|line| line.split_inclusive(". "));
    let kept = String::from_iter(sentences.filter(|sentence| !states_default(sentence)));
    Some(kept.trim()).filter(|text| !text.is_empty()).map(Text::from)
}

pub fn of_operation(operation: &check::Operation) -> Option<Text> {
    let definition = operation.definition;
    operation.settings.description.clone().or_else(|| written(&definition.description, &definition.comment))
}

pub fn of_root_fields(operation: &check::Operation, checked: &Checked) -> Option<Text> {
    let roots = summary::fields(&[operation.body.set], checked).into_iter();
    let roots = roots.filter_map(|root| successors(Some(root), |it| summary::within_namespace(it, checked)).last());
    let found: IndexSet<&str, FxBuildHasher> =
        roots.filter_map(|root| root.field.definition.as_ref()?.docs.description.as_deref()).collect();
    (!found.is_empty()).then(|| Vec::from_iter(found).join("\n\n").into())
}

pub fn background(own: &str, operation: &check::Operation, checked: &Checked) -> Option<Text> {
    if only_passes_through(&operation.definition.selections) {
        return None;
    }
    let unwrapped = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
    of_root_fields(operation, checked).filter(|text| !unwrapped(own).contains(&unwrapped(text)))
}

/// In `issue(id: $id) { comments(first: $first) { ... } }`, the root field is only the way to what the tool is about.
fn only_passes_through(selections: &[ast::Selection]) -> bool {
    let [ast::Selection::Field(root)] = selections else { return false };
    matches!(&root.selections[..], [ast::Selection::Field(inner)] if !inner.arguments.is_empty())
}

#[inline(never)]
pub fn describe_tools(
    program: &mut Program,
    checked: &Checked,
    options: &Options,
    host: &dyn Host,
    diagnostics: &mut Diagnostics,
) {
    let index_of = |source: &check::Operation| program.operations.binary_search_by(|it| it.name.cmp(&source.name)).ok();
    let sources = Vec::from_iter(checked.operations.iter().filter_map(|source| Some((index_of(source)?, source))));
    let tools = sources.iter().map(|&(index, source)| contrast::Tool { operation: &program.operations[index], source });
    let summarized =
        Vec::from_iter(tools.filter(|it| it.operation.tool.is_some() && !it.operation.has_own_description));
    let mut contrasts = contrast::sentences(&summarized, checked);
    let mut described = Vec::new();
    for (index, source) in sources {
        let operation = &program.operations[index];
        let lines = match operation.description.as_ref().filter(|_| operation.has_own_description) {
            Some(own) => vec![own.to_string()],
            None => summary::of(operation, source, contrasts.swap_remove(&source.name), checked),
        };
        let (shown, plain): (Vec<_>, Vec<_>) =
            examples::lines(program, operation, source, options, host, diagnostics).into_iter().unzip();
        let with = |examples: &[String]| Some([&lines, examples].concat().join("\n")).filter(|text| !text.is_empty());
        let types = search_terms::types(source, checked);
        if let Some(tool) = &mut program.operations[index].tool {
            tool.description = with(&shown);
            tool.plain_description = (plain != shown).then(|| with(&plain)).flatten();
            tool.aliased = search_terms::aliased(source, checked);
            tool.types = types;
            described.push((index, lines.join("\n")));
        }
    }
    warn_of_unhelpful(&program.operations, &described, diagnostics);
}

/// `described` has each tool's index, and its description without the examples.
fn warn_of_unhelpful(operations: &[Operation], described: &[(usize, String)], diagnostics: &mut Diagnostics) {
    let mut by_description = IndexMap::<&str, Vec<&str>, FxBuildHasher>::default();
    for (index, text) in described {
        let Operation { description, tool_name, .. } = &operations[*index];
        let is_bare = description.as_deref().is_none_or(|it| it.trim().is_empty());
        by_description.entry(if is_bare { "" } else { text.trim() }).or_default().push(tool_name);
    }
    let help = "write a `#` comment above each operation, or set `description` in `tools`";
    let bare = by_description.shift_remove("").unwrap_or_default();
    let lead = "a tool with no description is described only by the names in it";
    diagnostics.report_tool_names(&[bare], Kind::NoDescription, Origin::Project, lead, help);
    let alike: Vec<_> = by_description.into_values().filter(|names| names.len() > 1).collect();
    let lead = "a model cannot tell apart tools with the same description";
    diagnostics.report_tool_names(&alike, Kind::SameDescription, Origin::Project, lead, help);
}
