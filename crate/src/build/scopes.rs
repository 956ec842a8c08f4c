//! The scopes that `@requiresScopes` puts on what an operation sends, and whether a tool can be public.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use crate::ast::{Name, Selection};
use crate::check::{self, Checked};
use crate::diagnostic::{Diagnostics, Kind, Origin};
use crate::graph::Link;
use crate::ir::{Operation, Program, ScopeChoice, Source};
use crate::limits::MAX_SCOPE_CHOICES;
use crate::schema::{Schema, ScopeLists};
use crate::settings::is_scope_byte;

/// Runs once the verdict has added its fields, since the API asks for their scopes too.
pub fn require_scopes(program: &mut Program, checked: &Checked, schema: &Schema, diagnostics: &mut Diagnostics) {
    for source in &checked.operations {
        let Ok(index) = program.operations.binary_search_by_key(&&source.name, |it| &it.name) else { continue };
        let operation = &mut program.operations[index];
        if schema.has_scopes.get() {
            add_scopes(operation, source, checked, schema, diagnostics);
        }
        if operation.tool.as_ref().is_some_and(|tool| tool.is_public) {
            check_public(operation, &source.body.origin, diagnostics);
        }
    }
}

/// Those that every call of a root field needs, whatever it selects.
pub fn scopes_of_root_field(
    root: &Name,
    route: &[Link],
    schema: &Schema,
    diagnostics: &mut Diagnostics,
) -> Vec<ScopeChoice> {
    let mut needs = Needs::new(schema);
    needs.of_type(root);
    let parents = std::iter::once(root).chain(route.iter().map(|link| &link.target.name));
    parents.zip(route).for_each(|(parent, link)| _ = needs.of_field(parent, &link.name));
    needs.choices(&Origin::Project, diagnostics)
}

#[inline(never)]
fn add_scopes(
    operation: &mut Operation,
    source: &check::Operation,
    checked: &Checked,
    schema: &Schema,
    diagnostics: &mut Diagnostics,
) {
    let (Some(root), origin) = (&source.body.parent, &source.body.origin) else { return };
    for (selections, is_amended) in [(&source.definition.selections, false), (&operation.definition.selections, true)] {
        let mut needs = Needs::new(schema);
        needs.of_selections(&root.name, selections, checked);
        for choice in needs.choices(origin, diagnostics) {
            if operation.scopes.iter().any(|known| known.implies(&choice)) {
                continue;
            }
            if is_amended {
                let scope = choice.describe(|scope| format!("`{scope}`"));
                let message =
                    format!("`{}` needs the scope {scope} for a field that is added to see its verdict", source.name);
                let help = "list it in the tool's `scopes` to accept that, or set `errorsAt: []` to add no field";
                diagnostics.report(Kind::AddedScope, origin.clone(), message, help);
            }
            operation.scopes.push(choice);
        }
    }
    operation.scopes.sort();
}

#[inline(never)]
fn check_public(operation: &Operation, origin: &Origin, diagnostics: &mut Diagnostics) {
    let mut refuse = |reason: String, help: &str| {
        let message = format!("`{}` is public, but {reason}", operation.name);
        diagnostics.report(Kind::InvalidOption, origin.clone(), message, help);
    };
    if let Some(choice) = operation.scopes.first() {
        let reason = format!("it needs the scope {}", choice.describe(|scope| format!("`{scope}`")));
        refuse(reason, "remove `public`, or else its `scopes` and the fields that have `@requiresScopes`");
    }
    if let Some(binding) = operation.bindings.iter().find(|it| matches!(it.source, Source::Claim(_))) {
        let reason = format!("`${}` comes from a claim, which a caller with no token lacks", binding.variable.name);
        refuse(reason, "remove `public`, or the variable's `from`");
    }
}

struct Needs<'n> {
    schema: &'n Schema<'n>,
    /// Each with the coordinate that has it.
    found: BTreeSet<(String, ScopeLists)>,
    spread: FxHashSet<Name>,
}

impl<'n> Needs<'n> {
    fn new(schema: &'n Schema<'n>) -> Self {
        Self { schema, found: BTreeSet::new(), spread: FxHashSet::default() }
    }

    fn of_selections(&mut self, parent: &Name, selections: &[Selection], checked: &Checked) {
        self.of_type(parent);
        for selection in selections {
            match selection {
                Selection::Field(field) => {
                    if let Some(inner) = self.of_field(parent, &field.name) {
                        self.of_selections(&inner, &field.selections, checked);
                    }
                }
                Selection::Inline(inline) => {
                    self.of_selections(inline.on.as_ref().unwrap_or(parent), &inline.selections, checked)
                }
                Selection::Spread(spread) => {
                    if self.spread.insert(spread.name.clone()) {
                        let fragment = checked.fragments[&spread.name].definition;
                        self.of_selections(&fragment.on, &fragment.selections, checked);
                    }
                }
            }
        }
    }

    fn of_type(&mut self, name: &Name) {
        if let Some(definition) = self.schema.type_definition(name) {
            self.found.extend(definition.scopes.iter().map(|lists| (name.to_string(), lists.clone())));
        }
    }

    /// Gives the name of the field's type. Through an interface, the field is selected on each member too.
    fn of_field(&mut self, parent: &Name, name: &Name) -> Option<Name> {
        let type_name = self.schema.field_definition(parent, name)?.type_ref.name.clone();
        self.of_type(&type_name);
        for owner in std::iter::once(parent).chain(&self.schema.type_definition(parent)?.members) {
            if let Some(definition) = self.schema.field_definition(owner, name) {
                self.found.extend(definition.scopes.iter().map(|lists| (format!("{owner}.{name}"), lists.clone())));
            }
        }
        Some(type_name)
    }

    fn choices(self, origin: &Origin, diagnostics: &mut Diagnostics) -> Vec<ScopeChoice> {
        let mut all = Vec::new();
        for (coordinate, lists) in &self.found {
            let mut refuse = |fault: String, help: &str| {
                let message = format!("`@requiresScopes` on `{coordinate}` {fault}");
                diagnostics.report(Kind::InvalidDirective, origin.clone(), message, help);
            };
            if let Some(scope) = lists.iter().flatten().find(|it| it.is_empty() || !it.bytes().all(is_scope_byte)) {
                refuse(
                    format!("names {scope:?}, which no token can hold"),
                    "give each scope as a string of its own, with no space or quote",
                );
            } else if let Some(choices) = as_choices(lists) {
                choices.into_iter().for_each(|choice| add(&mut all, choice));
            } else {
                refuse(
                    format!("makes more choices than the limit of {MAX_SCOPE_CHOICES}"),
                    "give it fewer lists of several scopes",
                );
            }
        }
        all
    }
}

/// Turns "(a and b) or c" into "(a or c) and (b or c)", unless that is past the limit.
fn as_choices(lists: &ScopeLists) -> Option<Vec<ScopeChoice>> {
    let mut choices = if lists.is_empty() { Vec::new() } else { vec![ScopeChoice(Vec::new())] };
    for list in lists {
        for ScopeChoice(earlier) in std::mem::take(&mut choices) {
            for scope in list {
                let new = Some(scope).filter(|scope| !earlier.contains(scope));
                add(&mut choices, ScopeChoice(earlier.iter().chain(new).cloned().collect()));
            }
            if choices.len() > MAX_SCOPE_CHOICES {
                return None;
            }
        }
    }
    Some(choices)
}

/// Keeps no choice that another implies.
fn add(choices: &mut Vec<ScopeChoice>, choice: ScopeChoice) {
    if !choices.iter().any(|known| known.implies(&choice)) {
        choices.retain(|known| !choice.implies(known));
        choices.push(choice);
    }
}
