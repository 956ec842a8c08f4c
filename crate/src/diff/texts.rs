//! Changes to what a model reads.

use indexmap::IndexSet;
use serde_json::Value;

use super::Level;
use super::comparison::Found;

/// New text is shown whole, since a model will act on every word of it.
pub fn changed(what: &str, before: &Value, after: &Value) -> String {
    match (before, after) {
        (Value::Null, _) => format!("{what} was added: {after}"),
        (_, Value::Null) => format!("{what} was removed: {before}"),
        _ => format!("{what} changed from {before} to {after}"),
    }
}

/// A node has its field's description and its type's. An enum's has a line for each value, so only changed lines show.
pub fn description_change(before: &[&Value], after: &[&Value]) -> Option<Found> {
    let [old, new] = [before, after].map(|all| all.iter().filter_map(|it| it.as_str()).collect::<IndexSet<_>>());
    if old == new {
        return None;
    }
    let lines = [&old, &new].map(|texts| texts.iter().flat_map(|text| text.lines()).collect::<IndexSet<_>>());
    // If the same lines changed places, all of them show.
    let [old, new] = if lines[0] == lines[1] { [old, new] } else { lines };
    let only = |own: &IndexSet<&str>, other: &IndexSet<&str>| {
        Value::from(own.difference(other).map(|it| (*it).to_owned()).reduce(|text, line| text + "\n" + &line))
    };
    let what = if old.is_disjoint(&new) { "the description" } else { "part of the description" };
    let message = changed(what, &only(&old, &new), &only(&new, &old));
    let place = |own: &[&Value], other: &[&Value]| {
        own.iter().find(|it| !other.contains(it)).map_or(std::ptr::null(), |it| std::ptr::from_ref(*it))
    };
    let source = Some([place(before, after), place(after, before)]);
    Some(Found { source, ..Found::new(Level::Review, "description-changed", message) })
}
