//! What changed about DataSpace's rules for one operation.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;

use super::Level;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Permissions {
    check_selects: Vec<CheckSelect>,
    /// Each path's condition.
    path_conditions: BTreeMap<String, String>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "camelCase")]
struct CheckSelect {
    condition_value: String,
    type_name: Option<String>,
}

impl fmt::Display for CheckSelect {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "the check {:?}", self.condition_value)?;
        self.type_name.iter().try_for_each(|name| write!(out, " on {name}"))
    }
}

/// Conditions are compared as text. A new check can fail a call, while a new row rule only hides rows.
pub(super) fn compare(old: &Permissions, new: &Permissions, note: &mut dyn FnMut(Level, &'static str, String)) {
    for check in old.check_selects.iter().filter(|check| !new.check_selects.contains(check)) {
        note(Level::Review, "check-removed", format!("{check} no longer applies"));
    }
    for check in new.check_selects.iter().filter(|check| !old.check_selects.contains(check)) {
        note(Level::Breaking, "check-added", format!("callers must now pass {check}"));
    }
    for (path, before) in &old.path_conditions {
        match new.path_conditions.get(path) {
            None => {
                note(Level::Review, "row-rule-removed", format!("the rows of {path} are no longer held to {before:?}"))
            }
            Some(after) if after != before => {
                let message = format!("the rule for the rows of {path} changed from {before:?} to {after:?}");
                note(Level::Review, "row-rule-changed", message);
            }
            Some(_) => {}
        }
    }
    for (path, after) in new.path_conditions.iter().filter(|(path, _)| !old.path_conditions.contains_key(*path)) {
        note(Level::Review, "row-rule-added", format!("the rows of {path} are now held to {after:?}"));
    }
}
