//! Decides which operations are tools, and their names.

use rustc_hash::FxHashMap;
use sha2::{Digest, Sha256};

use super::{Operation, directives};
use crate::ast::{self, Name, OperationType};
use crate::case::pascal_case;
use crate::diagnostic::{Diagnostics, Kind, Origin, suggest};
use crate::limits::MAX_TOOL_NAME_LENGTH;
use crate::options::{ClientProfile, Include, Options, ToolSettings};

/// An operation's settings, the config winning over directives, and whether it is a tool.
pub fn settle(
    name: &Name,
    operation: &ast::Operation,
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> (ToolSettings, bool) {
    let (mut settings, mut is_marked) = directives::read_settings(operation, diagnostics);
    if let Some(configured) = options.tools.get(name) {
        let origin = |variable: &str| Origin::config(format_args!("tools.{name}.variables.{variable}"));
        check_variable_names(configured, operation, Kind::InvalidOption, origin, diagnostics);
        settings = configured.clone().or(settings);
        is_marked = true;
    }
    let is_wanted = (is_marked || options.include == Include::All) && settings.exclude != Some(true);
    (settings, is_wanted)
}

#[inline(never)]
pub fn check_variable_names(
    settings: &ToolSettings,
    operation: &ast::Operation,
    kind: Kind,
    origin: impl Fn(&str) -> Origin,
    diagnostics: &mut Diagnostics,
) {
    let declared = || operation.variables.iter().map(|variable| &variable.name);
    for name in settings.variables.keys().filter(|name| !declared().any(|declared| declared == *name)) {
        let message = format!("`{}` has no variable `{name}`", operation.name.as_deref().unwrap_or_default());
        diagnostics.report(kind, origin(name), message, suggest(name, declared()));
    }
}

pub fn name(
    operation: &str,
    settings: &ToolSettings,
    is_tool: bool,
    options: &Options,
    origin: &Origin,
    diagnostics: &mut Diagnostics,
) -> String {
    let mut name = settings.name.as_deref().map_or_else(|| pascal_case(operation), str::to_owned);
    if options.client_profile == ClientProfile::Gemini
        && !name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
    {
        let message = format!("Gemini takes no name that starts as `{name}` does, so the tool is `_{name}`");
        name.insert(0, '_');
        diagnostics.report_on_tools(
            &[&name],
            Kind::ProfileLoss,
            origin.clone(),
            message,
            "start the name with a letter",
        );
    }
    if name.len() <= MAX_TOOL_NAME_LENGTH {
        return name;
    }
    // The hash keeps apart names that start alike, and depends on no other operation.
    let hash = format!("{:.8x}", Sha256::digest(&name));
    let shortened = format!("{}_{hash}", &name[..MAX_TOOL_NAME_LENGTH - hash.len() - 1]);
    if is_tool {
        let message =
            format!("the tool name `{name}` is over {MAX_TOOL_NAME_LENGTH} characters, so it is `{shortened}`");
        diagnostics.report_on_tools(
            &[&shortened],
            Kind::ShortenedName,
            origin.clone(),
            message,
            format!("choose a shorter one in `tools.{operation}.name`"),
        );
    }
    shortened
}

/// Unlisted mutations count too: a policy that allows one name must not allow two operations.
pub fn check_names_differ(operations: &[Operation], diagnostics: &mut Diagnostics) {
    let needs_own_name = |operation: &&Operation| match operation.definition.operation_type {
        OperationType::Query => operation.is_tool,
        OperationType::Mutation => true,
        OperationType::Subscription => false,
    };
    let mut by_name = FxHashMap::<&str, &Operation>::default();
    for operation in operations.iter().filter(needs_own_name) {
        if let Some(other) = by_name.insert(&operation.tool_name, operation) {
            let message = format!(
                "two tools are named `{}`: `{}` here and `{}` at {}",
                operation.tool_name, operation.name, other.name, other.body.origin
            );
            let help = format!("rename one operation, or set `tools.{}.name`", operation.name);
            diagnostics.report(Kind::Duplicate, operation.body.origin.clone(), message, help);
        }
    }
}
