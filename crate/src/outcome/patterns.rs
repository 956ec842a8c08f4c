//! The paths of `errorsAt`: response keys, `*` for any one key, members, and at the end perhaps a value.

use serde_json::Value;

use super::words::Words;
use crate::diagnostic::suggest;
use crate::graph::Link;
use crate::ir::paths::{self, UnknownKey};
use crate::ir::{Program, ShapeId, Sign};
use crate::schema::TypeKind;

pub const SYNTAX: &str = "give response keys joined by dots, with `*` for any one key, that end at errors (`*.problems`), \
    a flag (`*.saved`), a member (`pay.CardDeclined`) or a value (`pay.state.DECLINED`)";

#[derive(Clone, Copy)]
pub struct Pattern<'p> {
    pub text: &'p str,
    /// The steps that are still to come.
    rest: &'p str,
}

impl<'p> Pattern<'p> {
    pub fn new(text: &'p str) -> Self {
        Self { text, rest: text }
    }

    pub fn next_step(self) -> &'p str {
        self.rest.split_once('.').map_or(self.rest, |(step, _)| step)
    }

    pub fn is_done(self) -> bool {
        self.rest.is_empty()
    }

    fn advance(self) -> Self {
        Self { rest: self.rest.split_once('.').map_or("", |(_, rest)| rest), ..self }
    }

    pub fn through_key(self, key: &str) -> Option<Self> {
        [key, "*"].contains(&self.next_step()).then(|| self.advance())
    }

    pub fn through_member(self, member: &str) -> Option<Self> {
        (self.next_step() == member).then(|| self.advance())
    }

    /// What it says of the field that it has just passed.
    pub fn sign(self, link: &Link) -> Option<Sign> {
        if !self.is_done() {
            return self.value(link).map(|value| Sign::Values(vec![value]));
        }
        let is_named = self.text.rsplit('.').next() != Some("*");
        if is_named && link.is_flag() {
            return Some(Sign::Values(vec![Words::of(&link.name).failing_flag().unwrap_or(false).into()]));
        }
        let can_be_empty = link.is_nullable() || link.target.kind == TypeKind::Scalar;
        (link.lists() > 0 || (is_named && can_be_empty)).then_some(Sign::Errors)
    }

    fn value(self, Link { target, .. }: &Link) -> Option<Value> {
        // After a `*`, the rest is far likelier to be a key of some other field.
        let is_after_name = !self.text[..self.text.len() - self.rest.len()].ends_with("*.");
        match (target.kind, &*target.name) {
            (TypeKind::Enum, _) => {
                target.values.iter().any(|value| *value.name == *self.rest).then(|| self.rest.into())
            }
            (TypeKind::Scalar, "Boolean") => self.rest.parse::<bool>().ok().map(Value::from),
            (TypeKind::Scalar, "Int") => self.rest.parse::<i32>().ok().map(Value::from),
            (TypeKind::Scalar, _) => is_after_name.then(|| self.rest.into()),
            (TypeKind::Object | TypeKind::Interface | TypeKind::Union | TypeKind::Input, _) => None,
        }
    }
}

/// For a path that matched nothing.
pub fn help(program: &Program, result: ShapeId, path: &str) -> String {
    match paths::resolve(program, result, path) {
        Err(UnknownKey { key, selected }) if !selected.is_empty() => suggest(key, selected),
        Ok(_) | Err(UnknownKey { .. }) => SYNTAX.into(),
    }
}
