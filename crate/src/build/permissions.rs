//! DataSpace's rules. One with a wrong path would guard nothing, so that is an error.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use rustc_hash::FxHashSet;

use crate::ast::{Name, Text};
use crate::check::{self, Checked, Selection, SetId};
use crate::diagnostic::{Diagnostics, Kind, suggest};
use crate::ir::Permissions;
use crate::options::Located;

pub fn of(operation: &check::Operation) -> Permissions {
    let settings = &operation.settings;
    let mut by_path = BTreeMap::<Text, BTreeSet<&str>>::new();
    for (rule, _) in settings.path_conditions.iter().flatten() {
        by_path.entry(rule.path.clone()).or_default().insert(&rule.condition);
    }
    Permissions {
        check_selects: settings.check_selects.clone().unwrap_or_default(),
        path_conditions: by_path.into_iter().map(|(path, conditions)| (path, all_of(conditions))).collect(),
    }
}

fn all_of(conditions: BTreeSet<&str>) -> String {
    match &Vec::from_iter(conditions)[..] {
        [only] => (*only).into(),
        several => format!("({})", several.join(") && (")),
    }
}

pub fn check_paths(checked: &Checked, diagnostics: &mut Diagnostics) {
    for operation in &checked.operations {
        for (_, Located { text, origin }) in operation.settings.path_conditions.iter().flatten() {
            if let Err((message, help)) = check_path(checked, operation, text) {
                diagnostics.report(Kind::InvalidOption, origin.clone(), message, help);
            }
        }
    }
}

/// Fails with a message and its help.
#[inline(never)]
fn check_path(checked: &Checked, operation: &check::Operation, path: &str) -> Result<(), (String, String)> {
    let mut place = Place { sets: vec![operation.body.set], ..Place::default() };
    let mut above = None;
    for key in path.split('.') {
        if place.takes_cond {
            above = Some(place.path());
        }
        let mut children = place.children(checked);
        place = children.remove(key).ok_or_else(|| {
            let help = if key == "*" { "spell out each key".into() } else { suggest(key, children.keys()) };
            (format!("`{}` does not select `{path}`", operation.name), help)
        })?;
    }
    if place.takes_cond {
        return Ok(());
    }
    let help = match above.or_else(|| place.nearest_below(checked)) {
        Some(nearest) => format!("put the rule on `{nearest}`, where `it` is a row of that field"),
        None => "no field on this path or below it does, so guard the operation with `checkSelects`".into(),
    };
    Err((format!("DataSpace applies no rule at `{path}`: that field takes no `cond`"), help))
}

/// What a path leads to in an operation.
#[derive(Default)]
struct Place<'c> {
    keys: Vec<&'c str>,
    sets: Vec<SetId>,
    takes_cond: bool,
    /// Under the root field `merge`, a path names an inline fragment by its type, as in `merge.elems.Doctor`.
    is_in_merge: bool,
}

impl<'c> Place<'c> {
    fn path(&self) -> String {
        self.keys.join(".")
    }

    fn children(&self, checked: &'c Checked) -> BTreeMap<&'c str, Self> {
        let mut children = BTreeMap::new();
        let mut add = |key: &'c Name, set: Option<SetId>, takes_cond: bool, is_in_merge: bool| {
            let keys = [&self.keys[..], &[&**key]].concat();
            let child = children.entry(&**key).or_insert(Self { keys, sets: Vec::new(), takes_cond, is_in_merge });
            child.sets.extend(set);
            child.takes_cond &= takes_cond;
        };
        let mut seen = FxHashSet::default();
        let mut pending = self.sets.clone();
        while let Some(set) = pending.pop() {
            if !seen.insert(set) {
                continue;
            }
            for selection in &checked.sets[set] {
                match selection {
                    Selection::Field(field) => {
                        let mut arguments = field.definition.iter().flat_map(|definition| &definition.arguments);
                        let is_in_merge = self.is_in_merge || (self.keys.is_empty() && &*field.name == "merge");
                        add(&field.key, field.set, arguments.any(|argument| &*argument.name == "cond"), is_in_merge);
                    }
                    Selection::Inline { on: Some(on), set, .. } if self.is_in_merge && self.keys.len() == 2 => {
                        add(&on.name, Some(*set), true, true);
                    }
                    Selection::Inline { set, .. } => pending.push(*set),
                    Selection::Spread { name, .. } => pending.push(checked.fragments[name].body.set),
                }
            }
        }
        children
    }

    /// The shortest path below this one that takes a rule.
    fn nearest_below(self, checked: &'c Checked) -> Option<String> {
        let mut seen = FxHashSet::default();
        let mut pending = VecDeque::from([self]);
        while let Some(mut place) = pending.pop_front() {
            if place.takes_cond {
                return Some(place.path());
            }
            place.sets.retain(|set| seen.insert(*set));
            pending.extend(place.children(checked).into_values());
        }
        None
    }
}
