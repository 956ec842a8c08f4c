//! What is found about one pair of schemas. Each finding has a wording for inputs, and one for outputs.

use serde_json::Value;

use super::Level;
use super::alternatives::Node;
use crate::settings::Direction;

#[derive(Clone)]
pub struct Found {
    pub level: Level,
    pub kind: &'static str,
    pub message: String,
    /// The places in the two contracts that it is about, if many paths may lead to them.
    pub source: Option<[*const Value; 2]>,
}

impl Found {
    pub fn new(level: Level, kind: &'static str, message: String) -> Self {
        Self { level, kind, message, source: None }
    }
}

/// The narrow side must fit in the wide one.
#[derive(Clone)]
pub struct Pair<'c> {
    pub narrow: Node<'c>,
    pub wide: Node<'c>,
}

pub struct Comparison<'c> {
    direction: Direction,
    /// Each with the step from this node that it is about, such as `.name`.
    pub found: Vec<(String, Found)>,
    pub below: Vec<(String, Pair<'c>)>,
}

impl Comparison<'_> {
    pub fn new(direction: Direction) -> Self {
        Self { direction, found: Vec::new(), below: Vec::new() }
    }

    pub fn absorb(&mut self, other: Self) {
        self.found.extend(other.found);
        self.below.extend(other.below);
    }

    pub fn either<T>(&self, input: T, output: T) -> T {
        if self.direction == Direction::Input { input } else { output }
    }

    pub fn note(&mut self, step: &str, level: Level, kind: &'static str, message: &str) {
        self.found.push((step.into(), Found::new(level, kind, message.into())));
    }

    pub fn breaking(&mut self, step: &str, of_input: &str, of_output: &str) {
        let (kind, message) = self.either(("input-narrowed", of_input), ("output-widened", of_output));
        self.note(step, Level::Breaking, kind, message);
    }

    /// The wide side takes more than it needs to: the model may send more, or a result promises more.
    pub fn slack(&mut self, step: &str, of_input: &str, of_output: &str) {
        let (kind, message) = self.either(("input-widened", of_input), ("output-narrowed", of_output));
        self.note(step, Level::Safe, kind, message);
    }

    /// Values or types that only the narrow side takes.
    pub fn lost(&mut self, step: &str, values: &[impl AsRef<str>]) {
        if let Some(values) = list(values) {
            self.breaking(step, &format!("no longer takes {values}"), &format!("may now be {values}"));
        }
    }

    /// Values or types that only the wide side takes.
    pub fn spare(&mut self, step: &str, values: &[impl AsRef<str>]) {
        if let Some(values) = list(values) {
            self.slack(step, &format!("now also takes {values}"), &format!("can no longer be {values}"));
        }
    }
}

fn list(values: &[impl AsRef<str>]) -> Option<String> {
    (!values.is_empty()).then(|| values.iter().map(AsRef::as_ref).collect::<Vec<_>>().join(", "))
}
