//! Which root fields become tools.

use serde::{Deserialize, Serialize};

use super::{RootField, Run, names, namespaces};
use crate::ast::{Name, OperationType, Text};
use crate::diagnostic::{Diagnostics, Kind, Origin, quoted_list, suggest};
use crate::graph::Link;
use crate::options::{ToolSettings, scalars};
use crate::verdict::leads_to_writes;
use crate::{build, check};

/// Each is matched against a tool's name, its field's name, and `Query.field` or `Mutation.field`. One that matches a
/// namespace stands for all that is in it.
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

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "npm", derive(tsify::Tsify))]
pub struct Listing {
    pub fields: Vec<RootField>,
    /// Those that the patterns choose, but that can have no tool.
    pub skipped: Vec<SkippedField>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "npm", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct SkippedField {
    pub operation_type: OperationType,
    /// Such as `Mutation.upload`.
    pub coordinate: String,
    /// The name that its tool would have, by which a policy goes.
    pub tool_name: String,
    pub description: Option<Text>,
    /// As in `RootField`.
    pub scopes: Vec<Vec<String>>,
    /// It completes "It has no tool, because ...".
    pub reason: &'static str,
}

pub(super) fn list(run: &Run, patterns: &Patterns, diagnostics: &mut Diagnostics) -> Option<Listing> {
    let all = all_fields(run);
    warn_of_idle_patterns(patterns, &all, diagnostics);
    let (namespaces, mut fields): (Vec<_>, Vec<_>) =
        (0..all.len()).partition(|&at| all.get(at + 1).is_some_and(|next| holds(&all[at], next)));
    let matches_any = |patterns: &[String], field: &RootField| {
        let around = namespaces.iter().map(|&at| &all[at]).filter(|namespace| holds(namespace, field));
        around.chain([field]).any(|field| patterns.iter().any(|it| matches(it, field)))
    };
    fields.retain(|&at| {
        patterns.include.as_ref().is_none_or(|it| matches_any(it, &all[at]))
            && !matches_any(&patterns.exclude, &all[at])
    });
    let mut fields = Vec::from_iter(fields.into_iter().map(|at| all[at].clone()));
    for field in &mut fields {
        let root = run.schema.root_type(field.operation_type)?;
        let choices = build::scopes_of_root_field(&root.name, &run.route(field)?, run.schema, diagnostics);
        field.scopes = choices.iter().map(|choice| choice.0.iter().map(ToString::to_string).collect()).collect();
    }
    let mut listing = Listing { fields, skipped: Vec::new() };

    let is_subscription = |field: &RootField| field.operation_type == OperationType::Subscription;
    let count = listing.skip(run, "it is a subscription, and a tool call has one result", &is_subscription).len();
    if count > 0 {
        let message = format!("subscriptions are skipped, and the schema has {count}");
        let help = "a tool call has one result; poll with a query";
        diagnostics.report(Kind::Subscription, Origin::Project, message, help);
    }

    let mut tell = |what: &str, skipped: &[SkippedField]| {
        if !skipped.is_empty() {
            let names = quoted_list(skipped.iter().map(|field| &field.coordinate));
            let message = format!("fields that {what} are skipped: {names}");
            diagnostics.report(Kind::SkippedTool, Origin::Project, message, "exclude them to silence this");
        }
    };
    let leads_to_mutations =
        |field: &RootField| run.link(field).is_some_and(|it| run.graph.holds_mutations(&it.target));
    tell("return the mutation type", listing.skip(run, "it only leads to other mutations", &leads_to_mutations));
    let is_namespace = |field: &RootField| {
        field.operation_type == OperationType::Mutation
            && run.link(field).is_some_and(|it| leads_to_writes(&run.graph, &it))
    };
    tell(
        "are namespaces with no write in reach",
        listing.skip(run, "it is a namespace, which runs nothing itself", &is_namespace),
    );
    if !scalars::uncarried(&run.options.scalars, run.schema).is_empty() {
        let documents = run.bare_documents(&listing.fields)?;
        // Any error comes up again when the fields are described.
        if let Some((_, program)) = run.compile(&documents, &mut Diagnostics::default()) {
            let is_lost = |field: &RootField| field.index_in(&program).is_none();
            let skipped = listing.skip(run, "it requires a file, or another value that JSON cannot carry", &is_lost);
            tell("require a file or another value that JSON cannot carry", skipped);
        }
    }

    if listing.fields.is_empty() {
        let help = "check the patterns, and that the schema has a query or mutation type";
        diagnostics.report(Kind::SkippedTool, Origin::Project, "no root field is left, so there are no tools", help);
    }
    Some(listing)
}

impl Listing {
    /// Gives those that it skips.
    fn skip(&mut self, run: &Run, reason: &'static str, is_skipped: &dyn Fn(&RootField) -> bool) -> &[SkippedField] {
        let start = self.skipped.len();
        self.skipped.extend(self.fields.extract_if(.., |field| is_skipped(field)).map(|field| SkippedField {
            operation_type: field.operation_type,
            coordinate: field.coordinate(),
            description: run.link(&field).and_then(|link| link.definition.docs.description.clone()),
            tool_name: field.tool_name,
            scopes: field.scopes,
            reason,
        }));
        &self.skipped[start..]
    }
}

/// Each namespace comes right before its fields.
fn all_fields(run: &Run) -> Vec<RootField> {
    let mut pending = Vec::new();
    for operation_type in [OperationType::Subscription, OperationType::Mutation, OperationType::Query] {
        let links = run.schema.root_type(operation_type).map(|root| run.graph.links(&root)).unwrap_or_default();
        pending.extend(links.iter().rev().map(|link| (operation_type, vec![link.clone()])));
    }
    let mut fields = Vec::new();
    while let Some((operation_type, route)) = pending.pop() {
        let inner = namespaces::fields_in(&run.graph, operation_type, &route).into_iter().rev();
        pending.extend(inner.map(|link| (operation_type, [&route[..], &[link]].concat())));
        fields.push((operation_type, route));
    }
    let root_field = |((operation_type, route), operation_name): (&(OperationType, Vec<Link>), Name)| {
        let (link, namespaces) = route.split_last()?;
        let (settings, unheard) = (ToolSettings::default(), &mut Diagnostics::default());
        Some(RootField {
            operation_type: *operation_type,
            namespaces: namespaces.iter().map(|it| it.name.clone()).collect(),
            name: link.name.clone(),
            type_ref: link.definition.type_ref.to_string(),
            tool_name: check::tool_name(&operation_name, &settings, true, run.options, &Origin::Project, unheard),
            operation_name,
            scopes: Vec::new(),
        })
    };
    fields.iter().zip(names::operation_names(&fields)).filter_map(root_field).collect()
}

fn holds(namespace: &RootField, field: &RootField) -> bool {
    namespace.operation_type == field.operation_type
        && namespace.steps().eq(field.namespaces.iter().take(namespace.namespaces.len() + 1).map(|it| &**it))
}

fn matches(pattern: &str, field: &RootField) -> bool {
    // Otherwise `Query*` would match every query, and not just `QueryLogs`.
    if pattern.contains('.') {
        return names::matches(pattern, &field.coordinate()) || names::matches(pattern, &field.path());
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
