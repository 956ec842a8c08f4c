//! Checks documents against the schema and the options, and resolves their names.
//!
//! The host's validation can be off, so this checks all that later stages rely on, and the type of each argument.

mod config;
mod definitions;
pub mod directives;
mod file_names;
mod filters;
mod nesting;
mod selections;
mod tools;
mod unknown;
mod values;
mod variables;

use std::rc::Rc;

pub use self::config::check_operation_names;
pub use self::definitions::unique_fragments;
pub use self::file_names::name_after_files;
pub use self::nesting::check_lists;
use self::selections::SelectionChecker;
pub use self::selections::{Condition, SelectedField, Selection, SelectionSets, SetId};
pub use self::tools::name as tool_name;
pub use self::unknown::report_unknown_fragment;
use self::values::VariableUse;
pub use self::variables::Variable;
use crate::ast::{self, Documents, Name, Named};
use crate::diagnostic::{Diagnostics, Origin};
use crate::options::{Options, ToolSettings};
use crate::schema::{Schema, TypeDefinition};

/// Documents with no errors: every name resolves, no fragment reaches itself, and nesting is within the limits.
pub struct Checked<'a> {
    pub operations: Vec<Operation<'a>>,
    pub fragments: Named<Fragment<'a>>,
    pub sets: SelectionSets,
}

pub struct Operation<'a> {
    pub name: Name,
    pub definition: &'a ast::Operation,
    pub body: Body,
    pub variables: Vec<Variable<'a>>,
    pub settings: ToolSettings,
    pub tool_name: String,
    pub is_tool: bool,
}

pub struct Fragment<'a> {
    pub definition: &'a ast::Fragment,
    pub body: Body,
}

/// The selections of one operation or fragment.
pub struct Body {
    pub origin: Origin,
    /// Absent only beside an error.
    pub parent: Option<Rc<TypeDefinition>>,
    pub set: SetId,
    /// The fragments that it spreads itself, in order of name.
    pub spreads: Vec<Name>,
    variable_uses: Vec<VariableUse>,
}

pub fn check<'a>(
    documents: &'a Documents,
    schema: &Schema,
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> Option<Checked<'a>> {
    let definitions = definitions::collect(documents, diagnostics);
    config::check_references(options, schema, diagnostics);
    nesting::check(&definitions, diagnostics);

    let mut checker = SelectionChecker::new(schema, &definitions.fragments, diagnostics);
    let fragments: Named<Fragment> = definitions
        .fragments
        .iter()
        .map(|(name, &definition)| (name.clone(), Fragment { definition, body: checker.fragment(definition) }))
        .collect();
    let bodies: Vec<Body> =
        definitions.operations.iter().map(|(_, definition)| checker.operation(definition)).collect();
    let sets = checker.finish();

    let mut operations = Vec::new();
    for ((name, definition), body) in definitions.operations.into_iter().zip(bodies) {
        let variables = variables::check(definition, &body, &fragments, schema, diagnostics);
        let Some(name) = name else { continue };
        let (settings, is_tool) = tools::settle(&name, definition, options, diagnostics);
        let tool_name = tools::name(&name, &settings, is_tool, options, &body.origin, diagnostics);
        operations.push(Operation { name, definition, body, variables, settings, tool_name, is_tool });
    }
    tools::check_names_differ(&operations, diagnostics);
    (!diagnostics.has_errors()).then_some(Checked { operations, fragments, sets })
}
