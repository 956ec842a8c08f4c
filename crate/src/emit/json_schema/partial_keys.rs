//! Keys that only some forms of an object select. The other forms would take any value there as one the server added.

use indexmap::{IndexMap, IndexSet};

use crate::ast::Wrapping;
use crate::ir::{OutputField, OutputType, Program, ShapeId};

/// These checks cannot be shared by name, so they would double at each level. Zod goes on to the bottom.
const MAX_LEVELS: usize = 3;

/// What to check of an object whichever form it has.
pub struct InnerChecks<'p> {
    pub wrapping: Wrapping,
    pub keys: Vec<KeyCheck<'p>>,
}

pub struct KeyCheck<'p> {
    pub key: &'p str,
    /// The value must fit one of these, unless there are none.
    pub forms: Vec<&'p OutputField>,
    pub inner: Option<InnerChecks<'p>>,
}

impl<'p> KeyCheck<'p> {
    /// `is_in_all` says that each alternative checks the key itself.
    pub fn of(program: &'p Program, key: &'p str, forms: Vec<&'p OutputField>, is_in_all: bool) -> Option<Self> {
        let inner = inner_checks(MAX_LEVELS, program, &forms, true);
        (!is_in_all || inner.is_some()).then(|| Self { key, forms: if is_in_all { Vec::new() } else { forms }, inner })
    }
}

/// The distinct forms of each key that is not private.
pub fn forms_by_key<'p>(fields: impl Iterator<Item = &'p OutputField>) -> IndexMap<&'p str, Vec<&'p OutputField>> {
    let mut keys = IndexMap::<&str, Vec<&OutputField>>::new();
    for field in fields.filter(|field| !field.marks.is_private) {
        let forms = keys.entry(&field.key).or_default();
        if !forms.iter().any(|form| form.wrapping == field.wrapping && form.item == field.item) {
            forms.push(field);
        }
    }
    keys
}

/// Only leaves are checked again: a second check of an object would double a validator's work at each level.
fn inner_checks<'p>(
    levels: usize,
    program: &'p Program,
    forms: &[&'p OutputField],
    is_checked: bool,
) -> Option<InnerChecks<'p>> {
    let shapes: IndexSet<ShapeId> = forms.iter().filter_map(|form| shape_of(form)).collect();
    if levels == 0 || (is_checked && shapes.len() < 2) {
        return None;
    }
    let selected: Vec<_> = shapes.into_iter().map(|id| program.possible_fields(program.shape(id))).collect();
    let check = |(key, forms): (&'p str, Vec<&'p OutputField>)| {
        let is_checked = is_checked && selected.iter().all(|fields| fields.iter().any(|field| *field.key == *key));
        if forms.iter().all(|form| shape_of(form).is_some()) {
            let inner = inner_checks(levels - 1, program, &forms, is_checked)?;
            return Some(KeyCheck { key, forms: Vec::new(), inner: Some(inner) });
        }
        let are_leaves = forms.iter().all(|form| shape_of(form).is_none());
        (are_leaves && !is_checked).then_some(KeyCheck { key, forms, inner: None })
    };
    let keys: Vec<_> = forms_by_key(selected.iter().flatten().copied()).into_iter().filter_map(check).collect();
    let mut wrapping = forms[0].wrapping.clone();
    forms.iter().for_each(|form| wrapping.widen(&form.wrapping));
    (!keys.is_empty()).then_some(InnerChecks { wrapping, keys })
}

fn shape_of(field: &OutputField) -> Option<ShapeId> {
    if let OutputType::Shape(id) = field.item { Some(id) } else { None }
}
