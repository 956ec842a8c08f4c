//! What a selection set already selects, and the fields that the engine adds to it.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ast::{Argument, Field, InlineFragment, Name, Named, Position, Selection, Value};
use crate::check::Fragment;
use crate::graph::{Graph, Link};
use crate::ir::ADDED_PREFIX;
use crate::schema::TypeDefinition;

pub const TYPENAME: &str = "__typename";

pub type Fragments<'f> = Named<Fragment<'f>>;

/// As many errors as a model is shown.
const PAGE_SIZE: &str = "10";

/// Whether it is in the answer whatever the variables are.
pub fn is_certain(selection: &Selection) -> bool {
    let directives = match selection {
        Selection::Field(field) => &field.directives,
        Selection::Inline(inline) => &inline.directives,
        Selection::Spread(spread) => &spread.directives,
    };
    !directives.iter().any(|it| matches!(&*it.name, "skip" | "include"))
}

/// The fields that a value of this type has whatever the variables are, as pairs of a name and a response key.
pub fn certain_fields(
    graph: &Graph,
    fragments: &Fragments,
    selections: &[Selection],
    object: &TypeDefinition,
) -> Vec<(Name, Name)> {
    fields(graph, fragments, selections, object, is_certain)
}

/// The same with those that the variables may leave out.
pub fn possible_fields(
    graph: &Graph,
    fragments: &Fragments,
    selections: &[Selection],
    object: &TypeDefinition,
) -> Vec<(Name, Name)> {
    fields(graph, fragments, selections, object, |_| true)
}

fn fields(
    graph: &Graph,
    fragments: &Fragments,
    selections: &[Selection],
    object: &TypeDefinition,
    counts: fn(&Selection) -> bool,
) -> Vec<(Name, Name)> {
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    let mut pending: Vec<&Selection> = selections.iter().rev().collect();
    while let Some(selection) = pending.pop() {
        let (on, inner) = match selection {
            Selection::Field(field) if counts(selection) => {
                found.push((field.name.clone(), field.response_key().clone()));
                continue;
            }
            Selection::Inline(inline) if counts(selection) => (inline.on.as_ref(), &inline.selections),
            Selection::Spread(spread) if counts(selection) && seen.insert(&spread.name) => {
                let definition = fragments[&spread.name].definition;
                (Some(&definition.on), &definition.selections)
            }
            Selection::Field(_) | Selection::Inline(_) | Selection::Spread(_) => continue,
        };
        if on.is_none_or(|on| graph.is_a(object, on)) {
            pending.extend(inner.iter().rev());
        }
    }
    found
}

/// Whether the selections ask for this member: by a fragment on it, or by a field that all members have.
pub fn picks(graph: &Graph, fragments: &Fragments, selections: &[Selection], member: &TypeDefinition) -> bool {
    let (mut pending, mut seen) = (Vec::from_iter(selections), FxHashSet::default());
    while let Some(selection) = pending.pop() {
        let (on, inner) = match selection {
            Selection::Field(field) if &*field.name != TYPENAME => return true,
            Selection::Inline(inline) => (inline.on.as_ref(), &inline.selections),
            Selection::Spread(spread) if seen.insert(&spread.name) => {
                let definition = fragments[&spread.name].definition;
                (Some(&definition.on), &definition.selections)
            }
            Selection::Field(_) | Selection::Spread(_) => continue,
        };
        match on {
            Some(on) if *on == member.name => return true,
            Some(on) if !graph.is_a(member, on) => {}
            _ => pending.extend(inner),
        }
    }
    false
}

/// One that is selected here, and not in a fragment.
pub fn field_named<'s>(selections: &'s mut [Selection], name: &str) -> Option<&'s mut Field> {
    selections.iter_mut().filter(|selection| is_certain(selection)).find_map(|selection| match selection {
        Selection::Field(field) if &*field.name == name => Some(field),
        Selection::Field(_) | Selection::Inline(_) | Selection::Spread(_) => None,
    })
}

/// Many APIs refuse a connection that is given no size.
pub fn page_size(link: &Link) -> Vec<Argument> {
    let sizes = link.definition.arguments.iter().filter(|it| &*it.name == "first" && &*it.type_ref.name == "Int");
    sizes
        .map(|it| Argument { at: Position::default(), name: it.name.clone(), value: Value::Int(PAGE_SIZE.into()) })
        .collect()
}

/// The fragments that the selections spread themselves, in order of name.
pub fn spreads(selections: &[Selection]) -> Vec<Name> {
    let mut names = BTreeSet::new();
    let mut pending: Vec<&Selection> = selections.iter().collect();
    while let Some(selection) = pending.pop() {
        match selection {
            Selection::Field(Field { selections, .. }) | Selection::Inline(InlineFragment { selections, .. }) => {
                pending.extend(selections);
            }
            Selection::Spread(spread) => _ = names.insert(spread.name.clone()),
        }
    }
    names.into_iter().collect()
}

/// One operation's aliases. GraphQL refuses one key with two types, even in different members, so each type has its own.
#[derive(Default)]
pub struct Aliases(FxHashMap<Name, String>);

impl Aliases {
    pub fn of(&mut self, link: &Link) -> Name {
        let wanted = link.definition.type_ref.to_string();
        let candidates = (0..).map(|more| Name::from([ADDED_PREFIX, &"_".repeat(more), &link.name].concat()));
        let mut free =
            candidates.filter(|alias| *self.0.entry(alias.clone()).or_insert_with(|| wanted.clone()) == wanted);
        free.next().unwrap_or_default()
    }
}

pub fn field(name: Name, alias: Option<Name>) -> Field {
    Field {
        at: Position::default(),
        alias,
        name,
        arguments: Vec::new(),
        directives: Vec::new(),
        selections: Vec::new(),
    }
}

/// Adds a field for values of the type `on`, or for all.
pub fn add(selections: &mut Vec<Selection>, on: Option<&Name>, field: Field) {
    let field = Selection::Field(field);
    let Some(on) = on else { return selections.push(field) };
    let existing = selections.iter_mut().find_map(|selection| match selection {
        Selection::Inline(inline) if inline.on.as_ref() == Some(on) && inline.directives.is_empty() => Some(inline),
        Selection::Inline(_) | Selection::Field(_) | Selection::Spread(_) => None,
    });
    match existing {
        Some(inline) => inline.selections.push(field),
        None => selections.push(Selection::Inline(InlineFragment {
            at: Position::default(),
            on: Some(on.clone()),
            directives: Vec::new(),
            selections: vec![field],
        })),
    }
}
