//! Checks an operation's variables against their uses.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::values::{Slot, VariableUse};
use super::{Body, Fragment, filters, unknown};
use crate::ast::{self, Named, Text, Value};
use crate::diagnostic::{Diagnostics, Kind, Origin, nearest};
use crate::schema::{Schema, TypeDefinition};

pub struct Variable<'a> {
    pub definition: &'a ast::Variable,
    pub named_type: Rc<TypeDefinition>,
    /// What the schema says of the arguments and input fields that it feeds.
    pub fed_description: Option<Text>,
}

#[inline(never)]
pub fn check<'a>(
    operation: &'a ast::Operation,
    body: &Body,
    fragments: &Named<Fragment>,
    schema: &Schema,
    diagnostics: &mut Diagnostics,
) -> Vec<Variable<'a>> {
    let operation_name = operation.name.as_deref().unwrap_or(operation.operation_type.keyword());
    let declared: FxHashSet<&str> = operation.variables.iter().map(|variable| &*variable.name).collect();
    let mut fed = FxHashMap::<&str, Vec<&VariableUse>>::default();
    for used @ VariableUse { name, origin, .. } in reached_uses(body, fragments) {
        fed.entry(name).or_default().push(used);
        if !declared.contains(&**name) {
            let help = nearest(name, &declared).map_or_else(
                || format!("declare it, as in `{operation_name}(${name}: String!)`"),
                |near| format!("did you mean `${near}`?"),
            );
            diagnostics.report(
                Kind::InvalidDocument,
                origin.clone(),
                format!("`{operation_name}` does not declare `${name}`"),
                help,
            );
        }
    }

    let mut seen = FxHashSet::default();
    let mut variables = Vec::new();
    for definition in &operation.variables {
        let (name, type_name) = (&*definition.name, &definition.type_ref.name);
        let mut report = |kind, message: String, help: &str| {
            diagnostics.report(kind, Origin::source(&operation.file, definition.at), message, help);
        };
        if !seen.insert(name) {
            report(Kind::Duplicate, format!("`${name}` is declared twice"), "remove one of them");
        } else if name == "__proto__" {
            report(Kind::InvalidDocument, "JavaScript objects cannot carry a `$__proto__` safely".into(), "rename it");
        } else if !fed.contains_key(name) {
            let message = format!("`{operation_name}` never uses `${name}`, and most APIs refuse such an operation");
            report(Kind::UnusedVariable, message, "use it or remove it");
        }
        match schema.type_definition(type_name) {
            None => {
                let (message, help) = unknown::explain_type(type_name, schema);
                report(Kind::InvalidDocument, message, &help);
            }
            Some(named_type) if named_type.kind.is_composite() => {
                let message = format!("`${name}` has the output type `{type_name}`");
                report(Kind::InvalidDocument, message, "use a scalar, an enum or an input type");
            }
            Some(named_type) => {
                let uses = fed.get(name).map_or(&[][..], Vec::as_slice);
                uses.iter().for_each(|used| check_position(definition, used, operation_name, diagnostics));
                variables.push(Variable { definition, named_type, fed_description: describe(uses) });
            }
        }
    }
    variables
}

impl super::Operation<'_> {
    /// Whether null for this variable says no more than that its one argument is not given.
    pub fn may_unset(&self, name: &str, checked: &super::Checked) -> bool {
        let mut uses = reached_uses(&self.body, &checked.fragments).into_iter().filter(|it| &*it.name == name);
        let is_optional = |slot: &Slot| slot.type_ref.wrapping.is_nullable() && !slot.has_default;
        self.definition.variables.iter().any(|it| &*it.name == name && it.type_ref.wrapping.is_nullable())
            && uses.next().is_some_and(|it| it.slot.as_ref().is_some_and(is_optional))
            && uses.next().is_none()
    }
}

/// A variable that also feeds something else, such as a column that is set, is not called a filter.
fn describe(uses: &[&VariableUse]) -> Option<Text> {
    if uses.iter().any(|it| it.filter.is_none()) {
        return uses.iter().filter(|it| it.filter.is_none()).find_map(|it| it.description.clone());
    }
    let mut distinct = Vec::new();
    for filter in uses.iter().filter_map(|it| it.filter.as_ref()) {
        if !distinct.contains(&filter) {
            distinct.push(filter);
        }
    }
    filters::describe(&distinct, uses.first()?.description.clone())
}

/// The spec's "All Variable Usages Are Allowed".
fn check_position(variable: &ast::Variable, used: &VariableUse, operation_name: &str, diagnostics: &mut Diagnostics) {
    let Some(Slot { name: slot_name, type_ref: expected, has_default }) = &used.slot else { return };
    let ast::Variable { name, type_ref, default, .. } = variable;
    let mut wrapping = type_ref.wrapping.clone();
    if *has_default || !matches!(default, None | Some(Value::Null)) {
        wrapping.make_non_null();
    }
    if type_ref.name != expected.name || !wrapping.is_within(&expected.wrapping) {
        let message = format!("`{slot_name}` is given `${name}` of type `{type_ref}` where it takes `{expected}`");
        let help = format!("declare `${name}: {expected}` in `{operation_name}`");
        diagnostics.report(Kind::InvalidDocument, used.origin.clone(), message, help);
    }
}

/// The operation's own uses come first.
fn reached_uses<'b>(body: &'b Body, fragments: &'b Named<Fragment>) -> Vec<&'b VariableUse> {
    let mut seen = FxHashSet::default();
    let mut bodies = vec![body];
    let mut uses = Vec::new();
    while let Some(body) = bodies.pop() {
        uses.extend(&body.variable_uses);
        let unseen = body.spreads.iter().rev().filter(|name| seen.insert(*name));
        bodies.extend(unseen.filter_map(|name| fragments.get(name)).map(|fragment| &fragment.body));
    }
    uses
}
