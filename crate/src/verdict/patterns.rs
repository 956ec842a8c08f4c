//! The paths of `errorsAt` and `appliedWhen`: response keys, `*` for any one key, members, and at the end perhaps a value.

use serde_json::Value;

use super::words::Words;
use crate::ast::OperationType;
use crate::diagnostic::suggest;
use crate::graph::Link;
use crate::ir::paths::{self, UnknownKey};
use crate::ir::{Meaning, Operation, Program, Sign};
use crate::schema::TypeKind;

#[derive(Clone, Copy)]
pub struct Pattern<'p> {
    pub meaning: Meaning,
    text: &'p str,
    /// The steps that are still to come.
    rest: &'p str,
}

impl<'p> Pattern<'p> {
    pub fn new(meaning: Meaning, text: &'p str) -> Self {
        Self { meaning, text, rest: text }
    }

    /// The same at each of its steps.
    pub fn key(self) -> (Meaning, &'p str) {
        (self.meaning, self.text)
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

    pub fn through_key(self, key: &str, is_added: bool) -> Option<Self> {
        // `appliedWhen` would otherwise ask for something in each field that is added, errors included.
        let takes_any = self.next_step() == "*" && !(is_added && self.meaning == Meaning::Applied);
        (takes_any || self.next_step() == key).then(|| self.advance())
    }

    pub fn through_member(self, member: &str) -> Option<Self> {
        (self.next_step() == member).then(|| self.advance())
    }

    /// What it says of the field that it has just passed.
    pub fn sign(self, link: &Link) -> Option<Sign> {
        if !self.is_done() {
            return self.value(link).map(|value| Sign::Values(vec![value]));
        }
        if self.meaning == Meaning::Applied {
            return Some(Sign::NotEmpty);
        }
        let is_named = self.text.rsplit('.').next() != Some("*");
        if is_named && link.is_flag() {
            return Some(Sign::Values(vec![Words::of(&link.name).failing_flag().unwrap_or(false).into()]));
        }
        let can_be_empty = link.is_nullable() || link.target.kind == TypeKind::Scalar;
        (link.lists() > 0 || (is_named && can_be_empty)).then_some(Sign::NotEmpty)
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

    pub fn purpose(self) -> &'static str {
        if self.meaning == Meaning::Applied { "show that a write was applied" } else { "tell of a refusal" }
    }

    pub fn syntax(self) -> String {
        let ends = if self.meaning == Meaning::Applied {
            "a record (`pay.receipt`), a count (`*.affected_rows`), a member (`pay.Receipt`) or a value (`pay.state.PAID`)"
        } else {
            "errors (`*.problems`), a flag (`*.saved`), a member (`pay.CardDeclined`) or a value (`pay.state.DECLINED`)"
        };
        format!("give response keys joined by dots, with `*` for any one key, that end at {ends}")
    }

    /// For one that matched nothing.
    pub fn help(self, program: &Program, operation: &Operation) -> String {
        if self.meaning == Meaning::Applied && operation.operation_type != OperationType::Mutation {
            return "remove `appliedWhen`, which is only for mutations".into();
        }
        match paths::resolve(program, operation.result, self.text) {
            Err(UnknownKey { key, selected }) if !selected.is_empty() => suggest(key, selected),
            Ok(_) | Err(UnknownKey { .. }) => self.syntax(),
        }
    }
}
