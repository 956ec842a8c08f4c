//! Compares two contract files by structure.

mod alternatives;
mod comparison;
mod contract;
mod equality;
mod judge;
mod keywords;
mod members;
mod migrate;
mod permissions;
mod render;
mod schemas;
mod texts;
mod tools;

use serde::Serialize;

pub use self::contract::Contract;
pub use self::render::{Format, render};

#[derive(Clone, Copy, Debug, Serialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// A caller that worked may now fail.
    Breaking,
    /// An agent can do or see more, or is told something else.
    Review,
    Safe,
}

#[derive(Clone, Debug, Serialize, PartialEq, Eq, PartialOrd, Ord)]
pub struct Change {
    pub level: Level,
    /// The operation's name if it is not a tool, and empty for a change to all tools.
    pub tool: String,
    /// Such as `input.filter.tags[]`. Empty for the tool as a whole.
    pub path: String,
    pub kind: &'static str,
    pub message: String,
}

/// Breaking changes first. Where it cannot tell that a change is safe, it calls it breaking.
pub fn compare(old: &Contract, new: &Contract) -> Vec<Change> {
    let mut changes = tools::compare(old, new);
    changes.sort();
    // A new mutation must not drown in the many lines that one edited fragment gives.
    changes.sort_by_key(|it| (it.level, it.kind == "document-changed", !it.path.is_empty()));
    changes.dedup();
    changes
}
