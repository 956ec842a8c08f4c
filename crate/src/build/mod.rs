//! Builds the IR from checked documents. Every mapping decision is made here.

mod bindings;
mod comments;
mod contrast;
mod decimals;
mod describe;
mod examples;
mod inputs;
mod leaves;
mod omissions;
mod page_defaults;
mod pages;
mod permissions;
mod projection;
mod rules;
mod scopes;
mod search_terms;
mod shapes;
mod summary;
mod values;

use std::borrow::Cow;
use std::collections::BTreeMap;

pub use self::describe::{describe_tools, without_default};
use self::inputs::Inputs;
pub use self::omissions::find_omissions;
pub use self::rules::bound;
pub use self::scopes::{require_scopes, scopes_of_root_field};
use self::shapes::Shapes;
use crate::ast::{Name, Named, OperationType, Text};
use crate::case::sentence_case;
use crate::check::{self, Checked};
use crate::diagnostic::{Diagnostics, Kind, Origin};
use crate::host::Host;
use crate::ir::{Annotations, Fragment, InputField, Operation, Program, Tool, VerdictRules, View};
use crate::options::{Emit, Include, Options};
use crate::schema::Schema;

pub fn build<'a>(
    checked: &Checked<'a>,
    schema: &Schema,
    options: &Options,
    host: &dyn Host,
    diagnostics: &mut Diagnostics,
) -> Option<Program<'a>> {
    let inputs = Inputs::new(&checked.operations, schema, options);
    let with_variables =
        |it| Some((it, bindings::split(variables(it, &inputs, options, diagnostics)?, it, diagnostics)));
    let (callable, variables): (Vec<_>, Vec<_>) = checked.operations.iter().filter_map(with_variables).unzip();

    let mut shapes = Shapes::new(checked, schema, options, diagnostics);
    let mut operations = Vec::new();
    for (operation, (variables, bindings)) in callable.iter().zip(variables) {
        let written = describe::of_operation(operation);
        operations.push(Operation {
            name: operation.name.clone(),
            operation_type: operation.definition.operation_type,
            background: written.as_deref().and_then(|written| describe::background(written, operation, checked)),
            has_own_description: written.is_some(),
            description: written.or_else(|| describe::of_root_fields(operation, checked)),
            tool_name: operation.tool_name.clone(),
            tool: tool(operation, options),
            scopes: operation.settings.scopes.clone().unwrap_or_default(),
            pages: pages::find(operation, &variables, checked, schema),
            projection: None,
            permissions: permissions::of(operation),
            defaults: inputs.defaults(operation, &variables),
            variables,
            bindings,
            verdict_rules: VerdictRules::default(),
            result: shapes.of_definition(&operation.body)?,
            spreads: operation.body.spreads.clone(),
            definition: Cow::Borrowed(operation.definition),
            omissions: Vec::new(),
        });
    }
    let fragments = reached_fragments(&operations, checked, &mut shapes)?;
    let shapes = shapes.finish();

    let input_objects = inputs.objects(operations.iter().flat_map(Operation::all_variables));
    for (name, object) in &input_objects {
        for field in &object.fields {
            check::check_lists(&field.wrapping, || (format!("{name}.{}", field.name), Origin::Project), diagnostics);
        }
    }
    let mut program =
        Program { operations, fragments, input_objects, enums: BTreeMap::new(), scalars: BTreeMap::new(), shapes };
    leaves::define(&mut program, schema, options, diagnostics);
    add_projections(&mut program, &callable, options);
    rules::apply(&mut program, &callable, schema, host, diagnostics);
    page_defaults::settle(&mut program, &callable, checked);
    bindings::check_values(&program, &callable, host, diagnostics);
    permissions::check_paths(checked, diagnostics);
    warn_of_subscriptions(checked, diagnostics);
    report_exposure(&program, options, diagnostics);
    (!diagnostics.has_errors()).then_some(program)
}

fn variables(
    operation: &check::Operation,
    inputs: &Inputs,
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<InputField>> {
    let warn = |(variable, scalar): (Name, Name)| {
        if operation.is_tool {
            let python = if options.emit == Emit::Pydantic { ", and Python sends no files" } else { "" };
            let message = format!(
                "`{}` is skipped: `${variable}` needs a `{scalar}`, which JSON cannot carry{python}",
                operation.name
            );
            let help = format!("make it optional, or silence this with `tools.{}.exclude`", operation.name);
            diagnostics.report(Kind::SkippedTool, operation.body.origin.clone(), message, help);
        }
    };
    inputs.variables(operation).map_err(warn).ok()
}

fn tool(operation: &check::Operation, options: &Options) -> Option<Tool> {
    let is_query = match operation.definition.operation_type {
        OperationType::Subscription => return None,
        operation_type => operation_type == OperationType::Query,
    };
    let (settings, hints) = (&operation.settings, &operation.settings.annotations);
    let title: Text = settings.title.clone().unwrap_or_else(|| sentence_case(&operation.name).into());
    let annotations = Annotations {
        title: hints.title.clone().unwrap_or_else(|| title.clone()),
        read_only: hints.read_only.unwrap_or(is_query),
        destructive: hints.destructive.unwrap_or(!is_query),
        idempotent: hints.idempotent,
        open_world: hints.open_world,
    };
    operation.is_tool.then(|| Tool {
        title,
        annotations,
        meta: settings.meta.clone(),
        is_public: settings.public == Some(true),
        timeout_ms: settings.timeout_ms,
        view: settings.view.clone().or(options.view.then_some(View::BuiltIn)),
        ..Tool::default()
    })
}

/// Python's tools only describe a call, so nothing there could apply a projection.
fn add_projections(program: &mut Program, operations: &[&check::Operation], options: &Options) {
    for (index, operation) in operations.iter().enumerate() {
        let is_wanted = projection::is_wanted(operation, options);
        if is_wanted && program.operations[index].tool.is_some() && options.emit != Emit::Pydantic {
            program.operations[index].projection = Some(projection::argument(program, &program.operations[index]));
        }
    }
}

fn reached_fragments<'a>(
    operations: &[Operation],
    checked: &Checked<'a>,
    shapes: &mut Shapes,
) -> Option<Named<Fragment<'a>>> {
    let mut pending: Vec<&Name> = operations.iter().flat_map(|operation| &operation.spreads).collect();
    let mut fragments = Named::default();
    while let Some(name) = pending.pop() {
        if !fragments.contains_key(name) {
            let check::Fragment { definition, body } = &checked.fragments[name];
            pending.extend(&body.spreads);
            let description = describe::written(&definition.description, &definition.comment);
            fragments.insert(
                name.clone(),
                Fragment { description, shape: shapes.of_definition(body)?, spreads: body.spreads.clone(), definition },
            );
        }
    }
    Some(checked.fragments.keys().filter_map(|name| fragments.swap_remove_entry(name)).collect())
}

fn warn_of_subscriptions(checked: &Checked, diagnostics: &mut Diagnostics) {
    let wanted = checked
        .operations
        .iter()
        .filter(|it| it.is_tool && it.definition.operation_type == OperationType::Subscription);
    let names = wanted.map(|operation| &*operation.name).collect();
    let (lead, help) = ("a subscription gets types and schemas, but no tool", "set `exclude` on each to silence this");
    diagnostics.report_names(&[names], Kind::Subscription, Origin::Project, lead, help);
}

fn report_exposure(program: &Program, options: &Options, diagnostics: &mut Diagnostics) {
    let count = |operation_type, one, many| {
        let count =
            program.operations.iter().filter(|it| it.tool.is_some() && it.operation_type == operation_type).count();
        format!("{count} {}", if count == 1 { one } else { many })
    };
    if options.include == Include::All {
        let (queries, mutations) =
            (count(OperationType::Query, "query", "queries"), count(OperationType::Mutation, "mutation", "mutations"));
        let message = format!("exposed {queries} and {mutations} as tools");
        diagnostics.report(
            Kind::Exposed,
            Origin::Project,
            message,
            "`include: marked` exposes only those that you choose",
        );
    } else if program.operations.iter().all(|operation| operation.tool.is_none()) {
        let help = "add `@mcpTool` to an operation, or list it in `tools`";
        diagnostics.report(
            Kind::SkippedTool,
            Origin::config("include"),
            "no operation is marked, so there are no tools",
            help,
        );
    }
}
