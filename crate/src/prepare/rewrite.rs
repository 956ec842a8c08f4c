//! Does to each operation what its client does before it sends it.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::arguments::{Parameters, Scope};
use super::clients::{Clients, OR_LEAVE_OUT, Role, STORE_ID};
use super::connections::Connections;
use super::marked;
use super::reach::{Definition, reach};
use crate::ast::{
    Argument, Directive, Documents, Field, Fragment, InlineFragment, Name, Operation, Position, Selection, Spread,
    Value,
};
use crate::check;
use crate::diagnostic::{Diagnostics, Kind, Origin};
use crate::limits::{MAX_FRAGMENT_COPIES, MAX_NESTING};
use crate::options::Options;
use crate::schema::Schema;

const TYPENAME: &str = "__typename";
const SUPPORTED: &str = "supported";

/// The operations that have something to send, and the fragments that they still reach.
#[inline(never)]
pub fn rewrite<'a>(
    documents: &'a Documents,
    clients: &'a Clients<'a>,
    schema: &'a Schema<'a>,
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> Documents {
    let written = check::unique_fragments(documents, diagnostics);
    let mut rewriter = Rewriter { clients, schema, written, sent: BTreeMap::new(), copies: 0, depth: 0, diagnostics };
    let mut operations = Vec::new();
    for operation in &documents.operations {
        match rewriter.operation(operation) {
            Some(sent) => operations.push(sent),
            None if marked::is_asked_for(operation, options) => {
                let name = operation.name.as_deref().unwrap_or(operation.operation_type.keyword());
                let message = format!("`{name}` is skipped: the app's client answers all of it, and sends nothing");
                let origin = Origin::source(&operation.file, operation.at);
                rewriter.diagnostics.report(
                    Kind::SkippedTool,
                    origin,
                    message,
                    "select a field of the API, or unmark it",
                );
            }
            None => {}
        }
    }
    let fragments = rewriter.sent.into_values().filter_map(|sent| match sent {
        Sent::Fragment(fragment) => Some(fragment),
        Sent::Pending | Sent::Nothing => None,
    });
    Documents { operations, fragments: fragments.collect() }
}

/// What became of a fragment, with one set of arguments.
enum Sent {
    /// A spread that meets this is in a cycle, which `check` reports.
    Pending,
    Nothing,
    Fragment(Fragment),
}

/// The way to a selection set's type, which is looked up only when it is needed.
#[derive(Clone, Copy)]
enum Parent<'p> {
    Root(&'p Operation),
    Named(&'p Name),
    Field(&'p Parent<'p>, &'p Name),
}

impl Parent<'_> {
    fn name(self, schema: &Schema) -> Option<Name> {
        match self {
            Self::Root(operation) => Some(schema.root_type(operation.operation_type)?.name.clone()),
            Self::Named(name) => Some(name.clone()),
            Self::Field(parent, name) => {
                Some(schema.field_definition(&parent.name(schema)?, name)?.type_ref.name.clone())
            }
        }
    }
}

struct Rewriter<'a, 'd> {
    clients: &'a Clients<'a>,
    schema: &'a Schema<'a>,
    written: BTreeMap<Name, &'a Fragment>,
    sent: BTreeMap<Name, Sent>,
    copies: usize,
    depth: usize,
    diagnostics: &'d mut Diagnostics,
}

impl Rewriter<'_, '_> {
    fn operation(&mut self, operation: &Operation) -> Option<Operation> {
        let clients = self.clients;
        if clients.is_local(&operation.directives) {
            return None;
        }
        let scope = Scope::of_operation(&operation.file);
        let selections = self.selections(&operation.selections, Parent::Root(operation), &scope);
        let directives = self.directives(&operation.directives, &scope);
        let mut sent = Operation { selections, directives, ..operation.clone() };
        for variable in &mut sent.variables {
            variable.directives = self.directives(&variable.directives, &scope);
        }

        let written = reach(vec![operation.into()], |name| self.written.get(name).copied());
        if !written.iter().any(|definition| clients.appear_within(*definition)) {
            return Some(sent);
        }
        let used = self.variables_to_send(&sent)?;
        sent.variables.retain(|variable| used.contains(&variable.name));
        for definition in written {
            refuse_exports(definition, &used, clients, self.diagnostics);
        }
        Some(sent)
    }

    /// The variables that the operation still uses, or `None` if it asks the API for nothing.
    fn variables_to_send(&self, operation: &Operation) -> Option<FxHashSet<Name>> {
        let (mut used, mut has_field) = (FxHashSet::default(), false);
        let reached = reach(vec![operation.into()], |name| self.sent_fragment(name));
        for definition in reached {
            definition.each_variable(&mut |name| _ = used.insert(name.clone()));
            definition.each_selection(&mut |selection| {
                has_field |= matches!(selection, Selection::Field(field) if &*field.name != TYPENAME);
            });
        }
        has_field.then_some(used)
    }

    fn sent_fragment(&self, name: &Name) -> Option<&Fragment> {
        match self.sent.get(name)? {
            Sent::Fragment(fragment) => Some(fragment),
            Sent::Pending | Sent::Nothing => None,
        }
    }

    fn selections(&mut self, written: &[Selection], parent: Parent, scope: &Scope) -> Vec<Selection> {
        self.depth += 1;
        let mut sent = Vec::with_capacity(written.len());
        for selection in written {
            if !self.clients.is_local(selection.directives()) {
                sent.extend(match selection {
                    Selection::Field(field) => self.field(field, parent, scope).map(Selection::Field),
                    Selection::Inline(inline) => self.inline(inline, parent, scope).map(Selection::Inline),
                    Selection::Spread(spread) => self.spread(spread, scope).map(Selection::Spread),
                });
            }
        }
        self.depth -= 1;
        sent
    }

    fn field(&mut self, field: &Field, parent: Parent, scope: &Scope) -> Option<Field> {
        let directives = self.directives(&field.directives, scope);
        let is_refused = |directive| matches!(self.clients.role(directive), Some(Role::Refused { .. }));
        if &*field.name == STORE_ID || field.directives.iter().any(is_refused) {
            return None;
        }
        let mut selections = self.selections(&field.selections, Parent::Field(&parent, &field.name), scope);
        // The field itself is still the API's: it may be a write, or null.
        if selections.is_empty() && !field.selections.is_empty() {
            selections.push(typename(field.at));
        }
        let mut arguments = scope.apply(&field.arguments, self.diagnostics);
        arguments.extend(self.supported_types(field, parent));
        let (alias, name) = (field.alias.clone(), field.name.clone());
        let mut sent = Field { at: field.at, alias, name, arguments, directives, selections };
        if self.clients.find(&field.directives, Role::Connection).is_some()
            && !sent.selections.is_empty()
            && let Some(type_name) = Parent::Field(&parent, &field.name).name(self.schema)
        {
            let fragment = |name: &Name| self.sent_fragment(name);
            Connections { schema: self.schema, fragment: &fragment }.add_cursors(&mut sent, &type_name);
        }
        Some(sent)
    }

    /// The argument that Relay's compiler writes for a `@match` field.
    fn supported_types(&self, field: &Field, parent: Parent) -> Option<Argument> {
        let module_type = |selection: &Selection| {
            let Selection::Spread(spread) = selection else { return None };
            self.clients.find(&spread.directives, Role::Module)?;
            Some(Value::String(self.written.get(&spread.name)?.on.clone()))
        };
        let types: Vec<Value> = field.selections.iter().filter_map(module_type).collect();
        if types.is_empty() || field.arguments.iter().any(|argument| &*argument.name == SUPPORTED) {
            return None;
        }
        let definition = self.schema.field_definition(&parent.name(self.schema)?, &field.name)?;
        let argument = definition.arguments.iter().find(|argument| &*argument.name == SUPPORTED)?;
        Some(Argument { at: field.at, name: argument.name.clone(), value: Value::List(types) })
    }

    fn inline(&mut self, inline: &InlineFragment, parent: Parent, scope: &Scope) -> Option<InlineFragment> {
        let selections = self.selections(&inline.selections, inline.on.as_ref().map_or(parent, Parent::Named), scope);
        (!selections.is_empty()).then(|| InlineFragment {
            at: inline.at,
            on: inline.on.clone(),
            directives: self.directives(&inline.directives, scope),
            selections,
        })
    }

    fn spread(&mut self, spread: &Spread, scope: &Scope) -> Option<Spread> {
        let origin = Origin::source(&scope.file, spread.at);
        let Some(&fragment) = self.written.get(&spread.name) else {
            // Only here are all the fragments still known, for a suggestion.
            check::report_unknown_fragment(&spread.name, self.written.keys(), origin, self.diagnostics);
            return None;
        };
        if self.clients.is_local(&fragment.directives) {
            return None;
        }
        let (name, inner) = self.bind(fragment, spread, &origin, scope);
        if !self.sent.contains_key(&name) {
            self.copies += usize::from(name != fragment.name);
            if let Some((message, help)) = self.passed_limit(&fragment.name) {
                self.diagnostics.report(Kind::LimitExceeded, origin, message, help);
                return None;
            }
            self.sent.insert(name.clone(), Sent::Pending);
            let sent = self.fragment(fragment, &name, &inner);
            self.sent.insert(name.clone(), sent);
        }
        let is_sent = !matches!(self.sent[&name], Sent::Nothing);
        is_sent.then(|| Spread { at: spread.at, name, directives: self.directives(&spread.directives, scope) })
    }

    fn passed_limit(&self, fragment: &str) -> Option<(String, &'static str)> {
        if self.depth > MAX_NESTING {
            let message = format!("`{fragment}` is nested deeper than the limit of {MAX_NESTING}");
            Some((message, "select less depth, or split it in two operations"))
        } else if self.copies > MAX_FRAGMENT_COPIES {
            let message = format!("arguments make more copies of fragments than the limit of {MAX_FRAGMENT_COPIES}");
            Some((message, "pass fewer different values"))
        } else {
            None
        }
    }

    fn bind(&mut self, fragment: &Fragment, spread: &Spread, origin: &Origin, scope: &Scope) -> (Name, Scope) {
        let definitions = self.clients.find(&fragment.directives, Role::ArgumentDefinitions);
        let parameters = Parameters::read(fragment, definitions, self.diagnostics);
        let with_role = |role| {
            let directives = spread.directives.iter().filter(|directive| self.clients.role(directive) == Some(role));
            Vec::from_iter(directives.flat_map(|directive| &directive.arguments).cloned())
        };
        let (checked, unchecked) = (with_role(Role::Arguments), with_role(Role::UncheckedArguments));
        parameters.check_names(&checked, &scope.file, self.diagnostics);
        let given = scope.apply(&[checked, unchecked].concat(), self.diagnostics);
        parameters.bind(&given, origin, self.diagnostics)
    }

    fn fragment(&mut self, fragment: &Fragment, name: &Name, scope: &Scope) -> Sent {
        let selections = self.selections(&fragment.selections, Parent::Named(&fragment.on), scope);
        if selections.is_empty() {
            return Sent::Nothing;
        }
        let directives = self.directives(&fragment.directives, scope);
        Sent::Fragment(Fragment { name: name.clone(), directives, selections, ..fragment.clone() })
    }

    /// The directives that stay, of something that is not local.
    fn directives(&mut self, written: &[Directive], scope: &Scope) -> Vec<Directive> {
        let mut sent = Vec::new();
        for directive @ Directive { at, name, arguments } in written {
            let (reason, fix) = match self.clients.role(directive) {
                None => {
                    sent.push(Directive {
                        at: *at,
                        name: name.clone(),
                        arguments: scope.apply(arguments, self.diagnostics),
                    });
                    continue;
                }
                Some(Role::Refused { reason, fix }) => (reason, fix),
                Some(
                    Role::Hint
                    | Role::Connection
                    | Role::Local
                    | Role::Export
                    | Role::Arguments
                    | Role::UncheckedArguments
                    | Role::ArgumentDefinitions
                    | Role::Module,
                ) => continue,
            };
            refuse(directive, Origin::source(&scope.file, *at), reason, fix, self.diagnostics);
        }
        sent
    }
}

/// Without its `@export`, a variable that the app fills would be the model's to choose.
fn refuse_exports(definition: Definition, used: &FxHashSet<Name>, clients: &Clients, diagnostics: &mut Diagnostics) {
    definition.each_directive(&mut |directive| {
        if clients.role(directive) == Some(Role::Export)
            && let Some(Value::String(variable)) = directive.argument("as")
            && used.contains(variable)
        {
            let reason = format!("it fills `${variable}` from state that only the app has");
            let fix = format!("write an operation that takes `${variable}` as an argument");
            refuse(directive, Origin::source(definition.file, directive.at), &reason, &fix, diagnostics);
        }
    });
}

fn refuse(directive: &Directive, origin: Origin, reason: &str, fix: &str, diagnostics: &mut Diagnostics) {
    let message = format!("a tool cannot use `@{}`: {reason}", directive.name);
    diagnostics.report(Kind::InvalidDirective, origin, message, format!("{fix}, {OR_LEAVE_OUT}"));
}

fn typename(at: Position) -> Selection {
    Selection::Field(Field {
        at,
        alias: None,
        name: TYPENAME.into(),
        arguments: Vec::new(),
        directives: Vec::new(),
        selections: Vec::new(),
    })
}
