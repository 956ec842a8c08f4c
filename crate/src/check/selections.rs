//! Resolves selections against the schema.

use std::collections::BTreeSet;
use std::ops::Index;
use std::rc::Rc;

use super::directives;
use super::values::{Owner, Slot, ValueChecker, VariableUse};
use super::{Body, check_lists, unknown};
use crate::ast::{self, Argument, Directive, Name, Named, Position, Text, TypeRef, Value, Wrapping};
use crate::diagnostic::{Diagnostics, Kind, Origin, suggest};
use crate::directives::{Place, is_ours};
use crate::ir::{ADDED_PREFIX, Marks};
use crate::schema::{Coordinate, Docs, FieldDefinition, InputValue, Schema, TypeDefinition, TypeKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SetId(usize);

#[derive(Default)]
pub struct SelectionSets(Vec<Vec<Selection>>);

impl Index<SetId> for SelectionSets {
    type Output = [Selection];

    fn index(&self, id: SetId) -> &[Selection] {
        &self.0[id.0]
    }
}

/// Selections that a literal `@skip` or `@include` rules out are left out.
pub enum Selection {
    Field(SelectedField),
    Inline { on: Option<Rc<TypeDefinition>>, set: SetId, conditions: Vec<Condition> },
    Spread { name: Name, conditions: Vec<Condition> },
}

pub struct SelectedField {
    pub origin: Origin,
    pub key: Name,
    pub name: Name,
    /// The definition on the type where it is written. `__typename` has none.
    pub definition: Option<Rc<FieldDefinition>>,
    /// The name of that type.
    pub parent: Option<Name>,
    pub named_type: Option<Rc<TypeDefinition>>,
    pub arguments: Vec<Argument>,
    pub set: Option<SetId>,
    pub marks: Marks,
    pub conditions: Vec<Condition>,
}

/// The selection is made only when `variable` has this value.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Condition {
    variable: Name,
    value: bool,
}

pub struct SelectionChecker<'a> {
    schema: &'a Schema<'a>,
    fragments: &'a Named<&'a ast::Fragment>,
    declared_directives: Vec<Name>,
    diagnostics: &'a mut Diagnostics,
    sets: SelectionSets,
    // The definition in hand:
    file: Text,
    spreads: BTreeSet<Name>,
    variable_uses: Vec<VariableUse>,
}

type Parent<'t> = Option<&'t Rc<TypeDefinition>>;

impl<'a> SelectionChecker<'a> {
    pub fn new(
        schema: &'a Schema<'a>,
        fragments: &'a Named<&'a ast::Fragment>,
        diagnostics: &'a mut Diagnostics,
    ) -> Self {
        Self {
            schema,
            fragments,
            declared_directives: schema.source.directive_names(),
            diagnostics,
            sets: SelectionSets::default(),
            file: Text::default(),
            spreads: BTreeSet::new(),
            variable_uses: Vec::new(),
        }
    }

    pub fn finish(self) -> SelectionSets {
        self.sets
    }

    pub fn operation(&mut self, operation: &ast::Operation) -> Body {
        self.file = operation.file.clone();
        let root = self.schema.root_type(operation.operation_type);
        if root.is_none() {
            let message = format!("the schema has no {} type", operation.operation_type.keyword());
            self.report(operation.at, message, "remove this operation, or check that `schema` is the right one");
        }
        self.directives(
            &operation.directives,
            Place::Operation,
            &operation.operation_type.keyword().to_ascii_uppercase(),
        );
        for variable in &operation.variables {
            self.directives(&variable.directives, Place::Variable, "VARIABLE_DEFINITION");
            if let Some(default) = &variable.default {
                let name = format!("${}", variable.name).into();
                let slot = Slot { name, type_ref: variable.type_ref.clone(), has_default: false };
                self.values().value(default, Some(slot), None, variable.at);
            }
        }
        self.body(operation.at, root, &operation.selections)
    }

    pub fn fragment(&mut self, fragment: &ast::Fragment) -> Body {
        self.file = fragment.file.clone();
        self.directives(&fragment.directives, Place::Fragment, "FRAGMENT_DEFINITION");
        let parent = self.type_condition(&fragment.on, fragment.at);
        self.body(fragment.at, parent, &fragment.selections)
    }

    fn body(&mut self, at: Position, parent: Option<Rc<TypeDefinition>>, selections: &[ast::Selection]) -> Body {
        let set = self.selection_set(selections, parent.as_ref());
        let spreads = std::mem::take(&mut self.spreads).into_iter().collect();
        Body { origin: self.origin(at), parent, set, spreads, variable_uses: std::mem::take(&mut self.variable_uses) }
    }

    /// Below an unknown name there is no parent, and only what needs no type is checked.
    fn selection_set(&mut self, selections: &[ast::Selection], parent: Parent) -> SetId {
        if let Some(parent) = parent {
            let names = selections.iter().filter_map(|selection| match selection {
                ast::Selection::Field(field) => Some(&field.name),
                ast::Selection::Spread(_) | ast::Selection::Inline(_) => None,
            });
            self.schema.load_fields(&parent.name, names);
        }
        let mut resolved = Vec::with_capacity(selections.len());
        resolved.extend(selections.iter().filter_map(|selection| self.selection(selection, parent)));
        self.sets.0.push(resolved);
        SetId(self.sets.0.len() - 1)
    }

    fn selection(&mut self, selection: &ast::Selection, parent: Parent) -> Option<Selection> {
        match selection {
            ast::Selection::Field(field) => self.field(field, parent).map(Selection::Field),
            ast::Selection::Inline(inline) => {
                let on = inline.on.as_ref().and_then(|name| self.type_condition(name, inline.at));
                let set =
                    self.selection_set(&inline.selections, if inline.on.is_some() { on.as_ref() } else { parent });
                Some(Selection::Inline {
                    on,
                    set,
                    conditions: self.directives(&inline.directives, Place::Fragment, "INLINE_FRAGMENT")?,
                })
            }
            ast::Selection::Spread(ast::Spread { at, name, directives }) => {
                if !self.fragments.contains_key(name) {
                    unknown::report_unknown_fragment(name, self.fragments.keys(), self.origin(*at), self.diagnostics);
                }
                self.spreads.insert(name.clone());
                Some(Selection::Spread {
                    name: name.clone(),
                    conditions: self.directives(directives, Place::Fragment, "FRAGMENT_SPREAD")?,
                })
            }
        }
    }

    fn field(&mut self, field: &ast::Field, parent: Parent) -> Option<SelectedField> {
        let ast::Field { at, name, .. } = field;
        let is_typename = &**name == "__typename";
        let definition = parent.filter(|_| !is_typename).and_then(|parent| self.field_definition(parent, field));
        if let Some(definition) = &definition {
            let owner = || (name.to_string(), Origin::source(&self.file, *at));
            check_lists(&definition.type_ref.wrapping, owner, self.diagnostics);
        }
        let named_type = definition.as_ref().and_then(|it| self.schema.type_definition(&it.type_ref.name));
        let composite = named_type.as_ref().filter(|it| it.kind.is_composite());
        match (composite, field.selections.is_empty()) {
            (Some(composite), true) => {
                let message = format!("`{name}` is of type `{}`, which needs a selection", composite.name);
                self.report(*at, message, format!("choose its fields, as in `{name} {{ __typename }}`"));
            }
            (None, false) if is_typename || named_type.is_some() => {
                self.report(*at, format!("`{name}` has no fields to select"), "remove the braces after it");
            }
            _ => {}
        }
        if &**field.response_key() == "__proto__" {
            self.report(*at, "JavaScript objects cannot carry a `__proto__` key safely", "choose another alias");
        } else if field.response_key().starts_with(ADDED_PREFIX) {
            let message = format!("keys that start with `{ADDED_PREFIX}` are for what the plugin adds");
            self.report(*at, message, "choose another alias");
        }

        match parent.zip(definition.as_ref()) {
            Some((parent, definition)) => {
                let owner = Owner::Field { parent: &parent.name, name };
                let mut values = ValueChecker { field: Some((name, &parent.name)), ..self.values() };
                values.arguments(&field.arguments, &definition.arguments, owner);
                // A field with no position is the engine's own, which may be compiled for its result alone.
                if *at != Position::default() {
                    self.values().require(&field.arguments, &definition.arguments, owner, *at);
                }
            }
            None => self.values().untyped(&field.arguments),
        }
        let conditions = self.directives(&field.directives, Place::Field, "FIELD");
        let set = (!field.selections.is_empty()).then(|| self.selection_set(&field.selections, composite));
        let key = field.response_key().clone();
        let marks = if field.directives.is_empty() {
            Marks::default()
        } else {
            directives::read_marks(field, named_type.as_deref(), &self.file, self.diagnostics)
        };
        Some(SelectedField {
            arguments: field.arguments.clone(),
            origin: self.origin(*at),
            key,
            name: name.clone(),
            definition,
            parent: parent.map(|it| it.name.clone()),
            named_type,
            set,
            marks,
            conditions: conditions?,
        })
    }

    fn field_definition(&mut self, parent: &TypeDefinition, field: &ast::Field) -> Option<Rc<FieldDefinition>> {
        let definition = self.schema.field_definition(&parent.name, &field.name);
        if definition.is_none() {
            let help = match parent.members.first() {
                Some(member) if parent.kind == TypeKind::Union => {
                    format!("select it on a member, as in `... on {member} {{`")
                }
                _ => suggest(&field.name, self.schema.source.field_names(&parent.name)),
            };
            let absent = || (format!("`{}` has no field `{}`", parent.name, field.name), help);
            let (message, help) = unknown::explain(Coordinate::Member(&parent.name, &field.name), self.schema, absent);
            self.report(field.at, message, help);
        }
        definition
    }

    fn type_condition(&mut self, name: &Name, at: Position) -> Option<Rc<TypeDefinition>> {
        match self.schema.type_definition(name) {
            Some(definition) if definition.kind.is_composite() => return Some(definition),
            Some(_) => self.report(
                at,
                format!("a fragment cannot be on `{name}`"),
                "use an object type, an interface or a union",
            ),
            None => {
                let (message, help) = unknown::explain_type(name, self.schema);
                self.report(at, message, help);
            }
        }
        None
    }

    fn values(&mut self) -> ValueChecker<'_, 'a> {
        let Self { schema, file, diagnostics, variable_uses, .. } = self;
        ValueChecker { schema, file, diagnostics, variable_uses, field: None, steps: Vec::new() }
    }

    fn directive_arguments(&mut self, Directive { at, name, arguments }: &Directive) {
        let name: Name = format!("@{name}").into();
        if matches!(&*name, "@skip" | "@include") {
            // A schema need not declare these two.
            let condition = InputValue {
                name: "if".into(),
                is_inaccessible: false,
                type_ref: TypeRef { name: "Boolean".into(), wrapping: Wrapping::NON_NULL },
                docs: Docs::default(),
                default: None,
            };
            self.declared_arguments(arguments, &[condition], &name, *at);
        } else if let Some(declared) = self.schema.type_definition(&name) {
            self.declared_arguments(arguments, &declared.input_fields, &name, *at);
        } else {
            self.values().untyped(arguments);
        }
    }

    fn declared_arguments(&mut self, given: &[Argument], expected: &[InputValue], directive: &str, at: Position) {
        self.values().arguments(given, expected, Owner::Directive(directive));
        self.values().require(given, expected, Owner::Directive(directive), at);
    }

    /// The conditions that the directives set, or `None` if they rule the selection out.
    fn directives(&mut self, written: &[Directive], place: Place, location: &str) -> Option<Vec<Condition>> {
        let mut conditions = Vec::new();
        let mut is_ruled_out = false;
        for (index, directive) in written.iter().enumerate() {
            directives::check_name(directive, place, &self.file, &self.declared_directives, self.diagnostics);
            if !is_ours(&directive.name) {
                self.directive_arguments(directive);
                directives::check_use(
                    directive,
                    &written[..index],
                    location,
                    self.schema,
                    &self.file,
                    self.diagnostics,
                );
            }
            let value = match &*directive.name {
                "include" => true,
                "skip" => false,
                _ => continue,
            };
            match directive.argument("if") {
                Some(Value::Variable(variable)) => conditions.push(Condition { variable: variable.clone(), value }),
                Some(Value::Boolean(literal)) => is_ruled_out |= *literal != value,
                // It is reported with the directive's arguments.
                _ => {}
            }
        }
        (!is_ruled_out).then_some(conditions)
    }

    fn origin(&self, at: Position) -> Origin {
        Origin::source(&self.file, at)
    }

    fn report(&mut self, at: Position, message: impl Into<String>, help: impl Into<String>) {
        self.diagnostics.report(Kind::InvalidDocument, self.origin(at), message, help);
    }
}
