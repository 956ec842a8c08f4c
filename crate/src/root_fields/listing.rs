//! Which root fields become tools.

use serde::Deserialize;

use super::{RootField, Run, names};
use crate::ast::{Name, OperationType};
use crate::diagnostic::{Diagnostics, Kind, Origin, quoted_list, suggest};
use crate::options::{ToolSettings, scalars};
use crate::{build, check};

/// Each is matched against a tool's name, its field's name, and `Query.field` or `Mutation.field`.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "npm", derive(tsify::Tsify))]
#[serde(default)]
pub struct Patterns {
    /// Absent for every field.
    #[cfg_attr(feature = "npm", tsify(type = "readonly string[] | undefined"))]
    pub include: Option<Vec<String>>,
    #[cfg_attr(feature = "npm", tsify(type = "readonly string[] | undefined"))]
    pub exclude: Vec<String>,
}

pub(super) fn list(run: &Run, patterns: &Patterns, diagnostics: &mut Diagnostics) -> Option<Vec<RootField>> {
    let mut fields = all_fields(run);
    warn_of_idle_patterns(patterns, &fields, diagnostics);
    let matches_any = |patterns: &[String], field: &RootField| patterns.iter().any(|it| matches(it, field));
    fields.retain(|field| {
        patterns.include.as_ref().is_none_or(|it| matches_any(it, field)) && !matches_any(&patterns.exclude, field)
    });

    let mut skip = |fields: &mut Vec<RootField>, reason: &str, is_skipped: &dyn Fn(&RootField) -> bool| {
        let names = quoted_list(fields.extract_if(.., |field| is_skipped(field)).map(|field| field.coordinate()));
        if !names.is_empty() {
            let message = format!("fields that {reason} are skipped: {names}");
            diagnostics.report(Kind::SkippedTool, Origin::Project, message, "exclude them to silence this");
        }
    };
    let leads_to_mutations =
        |field: &RootField| run.link(field).is_some_and(|it| run.graph.holds_mutations(&it.target));
    skip(&mut fields, "return the mutation type", &leads_to_mutations);
    if !scalars::uncarried(&run.options.scalars, run.schema).is_empty() {
        let documents = run.bare_documents(&fields)?;
        // Any error comes up again when the fields are described.
        if let Some((_, program)) = run.compile(&documents, &mut Diagnostics::default()) {
            let is_lost = |field: &RootField| {
                program.operations.binary_search_by_key(&&field.operation_name, |it| &it.name).is_err()
            };
            skip(&mut fields, "require a file or another value that JSON cannot carry", &is_lost);
        }
    }

    for field in &mut fields {
        let root = run.schema.root_type(field.operation_type)?;
        let choices = build::scopes_of_root_field(&root.name, &field.name, run.schema, diagnostics);
        field.scopes = choices.iter().map(|choice| choice.0.iter().map(ToString::to_string).collect()).collect();
    }

    if fields.is_empty() {
        let help = "check the patterns, and that the schema has a query or mutation type";
        diagnostics.report(Kind::SkippedTool, Origin::Project, "no root field is left, so there are no tools", help);
    }

    let subscriptions = field_names(run, OperationType::Subscription).len();
    if subscriptions > 0 {
        let message = format!("subscriptions are skipped, and the schema has {subscriptions}");
        diagnostics.report(
            Kind::Subscription,
            Origin::Project,
            message,
            "a tool call has one result; poll with a query",
        );
    }
    Some(fields)
}

fn field_names(run: &Run, operation_type: OperationType) -> Vec<Name> {
    let source = run.schema.source;
    source.root_type(operation_type).map(|root| source.field_names(&root)).unwrap_or_default()
}

fn all_fields(run: &Run) -> Vec<RootField> {
    let of_type = |it| field_names(run, it).into_iter().map(move |name| (it, name));
    let fields: Vec<_> = of_type(OperationType::Query).chain(of_type(OperationType::Mutation)).collect();
    let root_field = |((operation_type, name), operation_name): (&(OperationType, Name), Name)| {
        let link = run.graph.root_link(*operation_type, name)?;
        let (settings, unheard) = (ToolSettings::default(), &mut Diagnostics::default());
        Some(RootField {
            operation_type: *operation_type,
            name: name.clone(),
            type_ref: link.definition.type_ref.to_string(),
            tool_name: check::tool_name(&operation_name, &settings, true, run.options, &Origin::Project, unheard),
            operation_name,
            scopes: Vec::new(),
        })
    };
    fields.iter().zip(names::operation_names(&fields)).filter_map(root_field).collect()
}

fn matches(pattern: &str, field: &RootField) -> bool {
    // Otherwise `Query*` would match every query, and not just `QueryLogs`.
    if pattern.contains('.') {
        return names::matches(pattern, &field.coordinate());
    }
    names::matches(pattern, &field.tool_name) || names::matches(pattern, &field.name)
}

fn warn_of_idle_patterns(patterns: &Patterns, fields: &[RootField], diagnostics: &mut Diagnostics) {
    for pattern in patterns.include.iter().flatten().chain(&patterns.exclude) {
        if !fields.iter().any(|field| matches(pattern, field)) {
            let help = suggest(pattern, fields.iter().map(|field| &field.tool_name));
            diagnostics.report(
                Kind::UnknownOption,
                Origin::Project,
                format!("no root field matches `{pattern}`"),
                help,
            );
        }
    }
}
