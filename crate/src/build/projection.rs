//! The argument with which a model picks among the fields that an operation selects.

use indexmap::IndexMap;

use crate::ast::{Name, Wrapping};
use crate::check;
use crate::diagnostic::suggest;
use crate::ir::{InputField, InputType, Leaf, Operation, OutputType, Program, Rules, ShapeId};
use crate::options::Options;
use crate::schema::Docs;

/// The most that the outline of a result adds to the argument's description.
const OUTLINE_BYTES: usize = 800;
const OUTLINE_DEPTH: usize = 8;

pub fn is_wanted(operation: &check::Operation, options: &Options) -> bool {
    operation.settings.projection.unwrap_or(options.projection)
}

/// Whether keys joined by dots lead to a field of the result. Fails with the help.
pub fn check_path(program: &Program, operation: &Operation, path: &str) -> Result<(), String> {
    let step = |shapes: Vec<ShapeId>, key: &str| {
        let known = keys(program, &shapes);
        let inner = known.iter().find_map(|(name, inner)| (***name == *key).then(|| inner.clone()));
        inner.ok_or_else(|| format!("the result has no `{key}` in `{path}`: {}", suggest(key, known.keys())))
    };
    path.split('.').try_fold(vec![operation.result], step).map(drop)
}

#[inline(never)]
pub fn argument(program: &Program, operation: &Operation) -> InputField {
    let mut name = "fields".to_owned();
    while operation.all_variables().any(|variable| *variable.name == name) {
        name.insert(0, '_');
    }
    let root = [operation.result];
    let listed = (1..=OUTLINE_DEPTH).rev().find_map(|depth| outline(program, &root, depth, OUTLINE_BYTES));
    let all = listed.map_or("all".into(), |listed| format!("all of {listed}"));
    let description = format!("Return only these paths, such as {}. Default: {all}", first_path(program, &root));
    InputField {
        name: name.into(),
        docs: Docs { description: Some(description.into()), deprecation: None },
        default: None,
        required: false,
        rules: Rules::default(),
        wrapping: Wrapping { nullable_item: false, nullable_lists: vec![false] },
        item: InputType::Leaf(Leaf::String),
    }
}

/// Each key that the model may see in some value, with the objects that it may hold.
fn keys<'p>(program: &'p Program, shapes: &[ShapeId]) -> IndexMap<&'p Name, Vec<ShapeId>> {
    let mut keys = IndexMap::<_, Vec<_>>::new();
    let mut private = Vec::new();
    for field in shapes.iter().flat_map(|id| program.possible_fields(program.shape(*id))) {
        private.extend(field.marks.is_private.then_some(&field.key));
        let inner = keys.entry(&field.key).or_default();
        if let OutputType::Shape(id) = field.item
            && !inner.contains(&id)
        {
            inner.push(id);
        }
    }
    // As at run time, a key that one branch marks is private in all.
    keys.retain(|key, _| !private.contains(key));
    keys
}

/// As in `books{id author{name}}`, which is far shorter than the paths. `None` if it takes more than `room`.
fn outline(program: &Program, shapes: &[ShapeId], depth: usize, room: usize) -> Option<String> {
    let mut text = String::new();
    for (key, inner) in keys(program, shapes) {
        if !text.is_empty() {
            text.push(' ');
        }
        text += key;
        let left = room.checked_sub(text.len())?;
        if !inner.is_empty() {
            let below = if depth > 1 { outline(program, &inner, depth - 1, left)? } else { "...".into() };
            if !below.is_empty() {
                text.extend(["{", &below, "}"]);
            }
        }
    }
    (text.len() <= room).then_some(text)
}

fn first_path(program: &Program, shapes: &[ShapeId]) -> String {
    match keys(program, shapes).into_iter().find(|(key, _)| !key.starts_with("__")) {
        None => "__typename".into(),
        Some((key, inner)) if inner.is_empty() => key.to_string(),
        Some((key, inner)) => format!("{key}.{}", first_path(program, &inner)),
    }
}
