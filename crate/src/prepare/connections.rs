//! Selects the cursors that Relay's compiler adds to a connection, which an app therefore does not write.

use rustc_hash::FxHashSet;

use crate::ast::{Field, Fragment, Name, Position, Selection, Value};
use crate::schema::{InputValue, Schema};

const FORWARD: [&str; 2] = ["endCursor", "hasNextPage"];
const BACKWARD: [&str; 2] = ["startCursor", "hasPreviousPage"];

pub struct Connections<'a> {
    pub schema: &'a Schema<'a>,
    /// A fragment as it is sent.
    pub fragment: &'a dyn Fn(&Name) -> Option<&'a Fragment>,
}

/// A field of a selection set, or of a fragment in it.
struct Selected<'a> {
    field: &'a Field,
    /// No directive or type condition can leave it out.
    is_certain: bool,
}

impl<'a> Connections<'a> {
    /// Adds to the field's own selections alone, since its fragments may be spread elsewhere too.
    pub fn add_cursors(&self, connection: &mut Field, type_name: &Name) {
        let selected = self.selected([connection as &Field], type_name);
        let named = |name: &'static str| selected.iter().filter(move |it| &*it.field.name == name);
        let mut keys = FxHashSet::default();
        let edges = named("edges").filter(|it| keys.insert(it.field.response_key()));
        let mut wanted: Vec<_> = edges.map(|it| (without_selections(it.field), vec!["cursor"])).collect();
        let page_info = match named("pageInfo").find(|it| it.is_certain) {
            Some(it) => without_selections(it.field),
            None => new_field("pageInfo", connection.at, &selected),
        };
        wanted.push((page_info, page_info_fields(connection)));

        let additions: Vec<Field> = wanted
            .into_iter()
            .filter_map(|(field, names)| self.with_missing(field, &names, &selected, type_name))
            .collect();
        additions.into_iter().for_each(|addition| merge(addition, &mut connection.selections));
    }

    /// The field with those of `names` that its type has and that are not yet selected in it, if there are any.
    fn with_missing(&self, mut field: Field, names: &[&str], beside: &[Selected], parent: &Name) -> Option<Field> {
        let type_name = self.type_of(parent, &field.name)?;
        let same_key = beside.iter().filter(|it| it.field.response_key() == field.response_key());
        let taken = self.selected(same_key.clone().map(|it| it.field), &type_name);
        let is_alone = same_key.clone().count() == 1;
        let present = self.selected(same_key.filter(|it| it.is_certain || is_alone).map(|it| it.field), &type_name);
        for &name in names {
            let is_present = present.iter().any(|it| it.is_certain && &*it.field.name == name);
            if !is_present && self.is_leaf(&type_name, name) {
                field.selections.push(Selection::Field(new_field(name, field.at, &taken)));
            }
        }
        (!field.selections.is_empty()).then_some(field)
    }

    /// Of a field that can be selected with no arguments.
    fn type_of(&self, parent: &Name, name: &Name) -> Option<Name> {
        let definition = self.schema.field_definition(parent, name)?;
        (!definition.arguments.iter().any(InputValue::is_required)).then(|| definition.type_ref.name.clone())
    }

    fn is_leaf(&self, parent: &Name, name: &str) -> bool {
        let definition = self.type_of(parent, &name.into()).and_then(|it| self.schema.type_definition(&it));
        definition.is_some_and(|it| !it.kind.is_composite())
    }

    fn selected<'s>(&self, parents: impl IntoIterator<Item = &'s Field>, type_name: &Name) -> Vec<Selected<'s>>
    where
        'a: 's,
    {
        let mut pending: Vec<_> = parents.into_iter().map(|parent| (&parent.selections, true)).collect();
        let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some((selections, is_certain)) = pending.pop() {
            for selection in selections {
                let is_certain = is_certain && selection.directives().is_empty();
                match selection {
                    Selection::Field(field) => found.push(Selected { field, is_certain }),
                    Selection::Inline(inline) => {
                        let always_applies = inline.on.as_ref().is_none_or(|on| on == type_name);
                        pending.push((&inline.selections, is_certain && always_applies));
                    }
                    Selection::Spread(spread) => {
                        let fragment = (self.fragment)(&spread.name).filter(|it| seen.insert((&it.name, is_certain)));
                        pending.extend(fragment.map(|it| (&it.selections, is_certain && it.on == *type_name)));
                    }
                }
            }
        }
        found
    }
}

/// For the directions that its arguments can page in.
fn page_info_fields(connection: &Field) -> Vec<&'static str> {
    let has_any = |names: [&str; 2]| {
        connection.arguments.iter().any(|it| names.contains(&&*it.name) && !matches!(it.value, Value::Null))
    };
    match (has_any(["first", "after"]), has_any(["last", "before"])) {
        (true, true) => [FORWARD, BACKWARD].concat(),
        (false, true) => BACKWARD.into(),
        (_, false) => FORWARD.into(),
    }
}

fn without_selections(field: &Field) -> Field {
    Field { selections: Vec::new(), ..field.clone() }
}

/// It has an alias if its name is the key of something else.
fn new_field(name: &str, at: Position, beside: &[Selected]) -> Field {
    let is_other = |field: &Field| &*field.name != name || !field.arguments.is_empty();
    let mut key = name.to_owned();
    while beside.iter().any(|it| **it.field.response_key() == key && is_other(it.field)) {
        key.push('_');
    }
    let alias = (key != name).then(|| key.into());
    Field { at, alias, name: name.into(), arguments: Vec::new(), directives: Vec::new(), selections: Vec::new() }
}

/// Into the field that it was copied from, or an unconditional one of its key, if that is written right here.
fn merge(addition: Field, selections: &mut Vec<Selection>) {
    for selection in selections.iter_mut() {
        if let Selection::Field(field) = selection
            && field.response_key() == addition.response_key()
            && (field.directives.is_empty() || !addition.directives.is_empty())
        {
            return field.selections.extend(addition.selections);
        }
    }
    selections.push(Selection::Field(addition));
}
