//! What changed about each tool.

use serde_json::Value;

use super::contract::{ScopeEntry, Tool};
use super::permissions::{self, Permissions};
use super::schemas::Comparer;
use super::texts::changed;
use super::{Change, Contract, Level};
use crate::settings::Direction;

/// Each hint, with the value that makes a client more trusting. MCP's default is the other one.
const HINTS: [(&str, bool); 4] =
    [("readOnlyHint", true), ("destructiveHint", false), ("idempotentHint", true), ("openWorldHint", false)];

pub fn compare(old: &Contract, new: &Contract) -> Vec<Change> {
    let comparer = Comparer::new(old, new);
    let mut changes = Vec::new();
    let mut note = |tool: &str, level, path: String, kind, message: String| {
        changes.push(Change { level, tool: tool.into(), path, kind, message })
    };
    // Each profile is for clients that refuse the others, and `openai-strict` gives null another meaning.
    if let (Some(before), Some(after)) = (&old.client_profile, &new.client_profile)
        && before != after
    {
        let message = format!("changed from {before:?} to {after:?}, for every tool");
        note("", Level::Breaking, "clientProfile".into(), "profile-changed", message);
    }
    for (operation, before) in &old.other_permissions {
        let as_tool = new.tools.values().find(|tool| tool.operation.as_ref() == Some(operation));
        let after = new.other_permissions.get(operation).or_else(|| as_tool?.permissions.as_ref());
        permissions::compare(before, after.unwrap_or(&Permissions::default()), &mut |level, kind, message| {
            note(operation, level, String::new(), kind, message)
        });
    }
    for name in old.tools.keys().filter(|name| !new.tools.contains_key(*name)) {
        note(name, Level::Breaking, String::new(), "tool-removed", "the tool was removed".into());
    }
    for (name, after) in &new.tools {
        let Some(before) = old.tools.get(name) else {
            let (kind, message) = if after.operation_type == "mutation" {
                ("mutation-added", "a new mutation")
            } else {
                ("query-added", "a new query")
            };
            note(name, Level::Review, String::new(), kind, message.into());
            continue;
        };
        compare_settings(before, after, &mut |level, kind, message| note(name, level, String::new(), kind, message));
        let sides = [
            (Direction::Input, &before.input_schema, &after.input_schema),
            (Direction::Output, &before.output_schema, &after.output_schema),
        ];
        for (direction, before, after) in sides {
            for (path, found) in comparer.compare(direction, before, after) {
                note(name, found.level, path, found.kind, found.message);
            }
        }
    }
    changes
}

fn compare_settings(old: &Tool, new: &Tool, note: &mut dyn FnMut(Level, &'static str, String)) {
    if old.operation_type != new.operation_type {
        // The default policy denies a mutation, so calls that worked now fail.
        let level = if new.operation_type == "mutation" { Level::Breaking } else { Level::Review };
        note(level, "type-changed", format!("the {} became a {}", old.operation_type, new.operation_type));
    }
    if old.document_hash != new.document_hash {
        note(Level::Review, "document-changed", "the document that is sent changed".into());
    }
    let texts = |tool: &Tool| {
        // The annotation's title is the tool's, unless it was set apart.
        let hint = tool.annotations.get("title").filter(|it| it.as_str() != tool.title.as_deref()).cloned();
        [tool.description.clone().into(), tool.title.clone().into(), Value::from(hint)]
    };
    let pairs = texts(old).into_iter().zip(texts(new));
    for (what, (before, after)) in ["the description", "the title", "the annotation title"].into_iter().zip(pairs) {
        if before != after {
            note(Level::Review, "description-changed", changed(what, &before, &after));
        }
    }
    if old.meta != new.meta {
        note(Level::Review, "meta-changed", changed("the meta", &old.meta.clone().into(), &new.meta.clone().into()));
    }

    match (old.public, new.public) {
        (false, true) => note(Level::Review, "public-added", "the tool is now public, and needs no token".into()),
        (true, false) => note(Level::Breaking, "public-removed", "the tool is no longer public".into()),
        (true, true) | (false, false) => {}
    }
    let is_within = |path: &str, outer: &str| path.strip_prefix(outer).is_some_and(|rest| rest.starts_with('.'));
    for path in missing(&old.private, &new.private).filter(|path| !new.private.iter().any(|it| is_within(path, it))) {
        note(Level::Review, "private-removed", format!("{path} is no longer marked private"));
    }
    for scope in not_implied(&old.scopes, &new.scopes) {
        note(Level::Review, "scope-loosened", format!("the scope {scope} is no longer needed"));
    }
    for scope in not_implied(&new.scopes, &old.scopes) {
        note(Level::Breaking, "scope-added", format!("callers now need the scope {scope}"));
    }
    if let (Some(before), Some(after)) = (&old.permissions, &new.permissions) {
        permissions::compare(before, after, note);
    }
    for (hint, trusting) in HINTS {
        let [before, after] =
            [old, new].map(|tool| tool.annotations.get(hint).and_then(Value::as_bool).unwrap_or(!trusting));
        match (before != after, after == trusting) {
            (true, true) => {
                note(Level::Review, "annotation-loosened", format!("the annotation {hint} was loosened to {after}"))
            }
            (true, false) => note(Level::Safe, "annotation-tightened", format!("the annotation {hint} is now {after}")),
            (false, _) => {}
        }
    }
    compare_rules(old, new, note);
    for variable in old.bindings.keys().chain(new.bindings.keys()) {
        let [before, after] = [old, new].map(|tool| tool.bindings.get(variable).unwrap_or(&Value::Null));
        if before != after {
            note(Level::Review, "binding-changed", changed(&format!("the binding of ${variable}"), before, after));
        }
    }
}

/// Any change asks for review, since a false alarm makes a model repeat a write.
fn compare_rules(old: &Tool, new: &Tool, note: &mut dyn FnMut(Level, &'static str, String)) {
    for rule in missing(&old.errors_at, &new.errors_at) {
        note(Level::Review, "errors-changed", format!("a refusal at {rule} no longer fails a call"));
    }
    for rule in missing(&new.errors_at, &old.errors_at) {
        note(Level::Review, "refusal-added", format!("a refusal at {rule} now fails a call"));
    }
    for (from, to, when) in [(old, new, "no longer"), (new, old, "now")] {
        let mut note = |message| note(Level::Review, "verdict-changed", message);
        missing(&from.applied_when, &to.applied_when)
            .for_each(|it| note(format!("a write {when} needs {it} to be applied")));
        missing(&from.unconfirmed_at, &to.unconfirmed_at)
            .for_each(|it| note(format!("{it} {when} leaves a write unconfirmed")));
        if from.settled && !to.settled {
            note(format!("each write is {when} either applied or refused, and never unconfirmed"));
        }
    }
}

/// Those of `these` that a caller who meets all of `by` may still fail, in words.
fn not_implied(these: &[ScopeEntry], by: &[ScopeEntry]) -> Vec<String> {
    let met: Vec<_> = by.iter().map(ScopeEntry::choice).collect();
    let open = these.iter().map(ScopeEntry::choice).filter(|choice| !met.iter().any(|it| it.implies(choice)));
    open.map(|choice| choice.describe(|scope| format!("{scope:?}"))).collect()
}

fn missing<'s>(these: &'s [String], from: &'s [String]) -> impl Iterator<Item = &'s String> {
    these.iter().filter(|it| !from.contains(it))
}
