//! Finds the optional filters in a query that absent variables would leave as `{}`, where the API refuses that.
//!
//! A call cuts them out of the text. To pass such an object as a variable instead would keep one text, but an
//! allow-list with that text would let any client send any filter.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ast::{Argument, Directive, Name, OperationType, Selection, TypeRef, Value};
use crate::ir::{Omission, Operation, Program};
use crate::print::{self, Node};
use crate::schema::{InputValue, Schema, TypeDefinition, TypeKind};

/// The variables that must all be absent.
type Absent<'p> = BTreeSet<&'p Name>;

/// It comes after all that changes the text that is sent.
#[inline(never)]
pub fn find_omissions(program: &mut Program, schema: &Schema) {
    let with_objects = program.fragments.values().filter(|it| has_object(&it.definition.selections));
    let with_objects: FxHashSet<Name> = with_objects.map(|it| it.definition.name.clone()).collect();
    for index in 0..program.operations.len() {
        let operation = &program.operations[index];
        // In a write, a filter chooses the rows that are changed.
        let may_omit = operation.operation_type == OperationType::Query;
        let reaches_object = || {
            has_object(&operation.definition.selections)
                || (!with_objects.is_empty()
                    && program.fragments_of(operation).into_iter().any(|name| with_objects.contains(name)))
        };
        if may_omit && operation.variables.iter().any(|it| !it.required) && reaches_object() {
            program.operations[index].omissions = of_operation(program, operation, schema).unwrap_or_default();
        }
    }
}

fn has_object(selections: &[Selection]) -> bool {
    let is_composite = |argument: &Argument| matches!(argument.value, Value::Object(_) | Value::List(_));
    selections.iter().any(|selection| {
        matches!(selection, Selection::Field(field) if field.arguments.iter().any(is_composite))
            || has_object(selection.selections())
    })
}

#[inline(never)]
fn of_operation(program: &Program, operation: &Operation, schema: &Schema) -> Option<Vec<Omission>> {
    let definition = &*operation.definition;
    let is_bound = |name: &Name| operation.bindings.iter().any(|binding| binding.variable.name == *name);
    let optional = definition.variables.iter().filter(|it| it.type_ref.wrapping.is_nullable() && it.default.is_none());
    let optional = optional.map(|it| &it.name).filter(|name| !is_bound(name)).collect();
    let mut finder = Finder { schema, optional, cuts: FxHashMap::default(), uses: FxHashMap::default() };

    let fragments = Vec::from_iter(program.fragments_of(operation).iter().map(|it| program.fragments[*it].definition));
    finder.directives(&definition.directives);
    finder.selections(&definition.selections, Some(&schema.root_type(OperationType::Query)?.name));
    for fragment in &fragments {
        finder.directives(&fragment.directives);
        finder.selections(&fragment.selections, Some(&fragment.on));
    }
    if finder.cuts.is_empty() {
        return None;
    }
    // An API refuses a variable that is declared and not used.
    let unused = Vec::from_iter(definition.variables.iter().map(|it| finder.uses.remove(&it.name).flatten()));
    finder.cut_from_parentheses(&definition.variables, unused);

    let places = print::places(definition, &fragments).into_iter();
    let omission = |(node, range)| {
        Some(Omission { range, absent: finder.cuts.get(&node)?.iter().map(|name| (*name).clone()).collect() })
    };
    Some(places.filter_map(omission).collect())
}

struct Finder<'p> {
    schema: &'p Schema<'p>,
    /// The variables that can be absent.
    optional: Absent<'p>,
    cuts: FxHashMap<Node, Absent<'p>>,
    /// What must be absent for every use of a variable to be cut. `None` if one of them always stays.
    uses: FxHashMap<&'p Name, Option<Absent<'p>>>,
}

impl<'p> Finder<'p> {
    fn selections(&mut self, selections: &'p [Selection], parent: Option<&Name>) {
        for selection in selections {
            self.directives(selection.directives());
            match selection {
                Selection::Field(field) => {
                    let definition = parent.and_then(|parent| self.schema.field_definition(parent, &field.name));
                    let expected = definition.as_ref().map_or(&[][..], |it| &it.arguments);
                    let cuts = field.arguments.iter().map(|it| self.argument(it, expected, None)).collect();
                    self.cut_from_parentheses(&field.arguments, cuts);
                    self.selections(&field.selections, definition.as_ref().map(|it| &it.type_ref.name));
                }
                Selection::Inline(inline) => self.selections(&inline.selections, inline.on.as_ref().or(parent)),
                Selection::Spread(_) => {}
            }
        }
    }

    fn directives(&mut self, directives: &'p [Directive]) {
        directives.iter().flat_map(|it| &it.arguments).for_each(|argument| self.note_uses(&argument.value, None));
    }

    /// GraphQL has no empty parentheses, so they go with the last of their items.
    fn cut_from_parentheses<T>(&mut self, items: &[T], cuts: Vec<Option<Absent<'p>>>) {
        if !items.is_empty() && cuts.iter().all(Option::is_some) {
            self.cuts.insert(Node::all(items), cuts.iter().flatten().flatten().copied().collect());
        }
        if items.len() > 1 {
            self.cuts.extend(items.iter().zip(cuts).filter_map(|(item, absent)| Some((Node::one(item), absent?))));
        }
    }

    /// When an argument or an input field is cut. `outer` says that of the nearest one around it.
    fn argument(
        &mut self,
        argument: &'p Argument,
        expected: &[InputValue],
        outer: Option<&Absent<'p>>,
    ) -> Option<Absent<'p>> {
        let Some(slot) = slot_of(argument, expected) else {
            self.note_uses(&argument.value, outer);
            return None;
        };
        // With a default, to leave it out says something else than `{}`.
        let is_optional = slot.type_ref.wrapping.is_nullable() && slot.default.is_none();
        let own = self.emptied_by(&argument.value, &slot.type_ref).filter(|_| is_optional);
        let nearest = own.as_ref().or(outer);
        match &argument.value {
            Value::List(items) => {
                for item in items {
                    let absent = self.emptied_by(item, &slot.type_ref);
                    self.object(item, &slot.type_ref, absent.as_ref().or(nearest));
                    self.cuts.extend(absent.map(|absent| (Node::one(item), absent)));
                }
            }
            value if slot.type_ref.wrapping.nullable_lists.is_empty() => self.object(value, &slot.type_ref, nearest),
            value => self.note_uses(value, nearest),
        }
        own
    }

    fn object(&mut self, value: &'p Value, type_ref: &TypeRef, outer: Option<&Absent<'p>>) {
        let (Value::Object(fields), Some(definition)) = (value, self.schema.type_definition(&type_ref.name)) else {
            return self.note_uses(value, outer);
        };
        for field in fields {
            // A cut of the one field of a `@oneOf` would leave it invalid.
            let expected = if definition.one_of { &[][..] } else { &definition.input_fields };
            let absent = self.argument(field, expected, outer).filter(|absent| Some(absent) != outer);
            self.cuts.extend(absent.map(|absent| (Node::one(field), absent)));
        }
    }

    /// The variables of an input object, or of a list of them, if it says nothing without them.
    fn emptied_by(&self, value: &'p Value, type_ref: &TypeRef) -> Option<Absent<'p>> {
        let parts: Option<Vec<Absent>> = match value {
            Value::List(items) => items.iter().map(|item| self.emptied_by(item, type_ref)).collect(),
            Value::Object(fields) => {
                let definition = self.schema.type_definition(&type_ref.name).filter(|it| it.kind == TypeKind::Input)?;
                // The API fills such an object in, so it is never empty there.
                if definition.input_fields.iter().any(|field| field.default.is_some()) {
                    return None;
                }
                let of_field = |field: &'p Argument| {
                    let type_ref = &slot_of(field, &definition.input_fields)?.type_ref;
                    let Value::Variable(name) = &field.value else { return self.emptied_by(&field.value, type_ref) };
                    let is_filter = || {
                        refuses_empty(&definition)
                            || self.schema.type_definition(&type_ref.name).is_some_and(|it| refuses_empty(&it))
                    };
                    (self.optional.contains(name) && is_filter()).then(|| [name].into())
                };
                fields.iter().map(of_field).collect()
            }
            _ => None,
        };
        Some(parts?.into_iter().flatten().collect()).filter(|absent: &Absent| !absent.is_empty())
    }

    fn note_uses(&mut self, value: &'p Value, cut: Option<&Absent<'p>>) {
        match value {
            Value::Variable(name) => match (self.uses.entry(name).or_insert(Some(Absent::new())), cut) {
                (Some(absent), Some(cut)) => absent.extend(cut),
                (uses, _) => *uses = None,
            },
            Value::List(items) => items.iter().for_each(|item| self.note_uses(item, cut)),
            Value::Object(fields) => fields.iter().for_each(|field| self.note_uses(&field.value, cut)),
            _ => {}
        }
    }
}

/// Whether it is a type of PostGraphile's connection filter, whose operators can be renamed and whose descriptions can
/// be stripped. To another API, `{}` may mean something else than no object, so it gets what the team wrote.
fn refuses_empty(input: &TypeDefinition) -> bool {
    input.description.as_deref().is_some_and(|text| text.ends_with("All fields are combined with a logical ‘and.’"))
        || input.input_fields.iter().any(|field| matches!(&*field.name, "equalTo" | "includes" | "includesInsensitive"))
}

fn slot_of<'s>(argument: &Argument, expected: &'s [InputValue]) -> Option<&'s InputValue> {
    expected.iter().find(|it| it.name == argument.name)
}
