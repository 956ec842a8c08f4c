//! Which fields and members of a schema tell of a refusal, by their shapes and their names.

use std::rc::Rc;

use serde_json::Value;

use super::words::Words;
use crate::graph::{Graph, Link};
use crate::ir::Sign;
use crate::schema::{TypeDefinition, TypeKind};

/// The sign that a field of a payload gives. `write` is the name of the mutation's field.
pub fn of_field(graph: &Graph, link: &Link, write: &Words) -> Option<Sign> {
    let name = Words::of(&link.name);
    if !link.definition.arguments.is_empty() || name.starts_with_verb() {
        return None;
    }
    if link.is_flag() {
        return name.failing_flag().map(|flag| Sign::Values(vec![flag.into()]));
    }
    let can_be_empty = link.lists() > 0 || link.is_nullable();
    let is_named = name.names_errors() || (name.names_error_detail() && can_be_empty);
    match link.target.kind {
        TypeKind::Enum if is_named => {
            let is_error = |value: &Words| !value.says_no_error();
            let has_no_other = link.target.values.iter().all(|value| is_error(&Words::of(&value.name)));
            if has_no_other { can_be_empty.then_some(Sign::Errors) } else { values(&link.target, is_error) }
        }
        TypeKind::Enum if name.names_status() => values(&link.target, |value| value.says_failure(write)),
        TypeKind::Enum | TypeKind::Input => None,
        TypeKind::Scalar => is_named.then_some(Sign::Errors),
        TypeKind::Object | TypeKind::Interface | TypeKind::Union => {
            // The `error` that `logError` returns is what it made.
            let is_product = write.mentions_errors() && graph.has_identifier(&link.target);
            let is_sign = is_named || (!name.names_warnings() && holds_only_errors(graph, &link.target, write));
            (is_sign && can_be_empty && !is_product).then_some(Sign::Errors)
        }
    }
}

/// The sign that a write's own value gives: a status, or errors in place of any result.
pub fn of_write(graph: &Graph, link: &Link, write: &Words) -> Option<Sign> {
    let target = &link.target;
    if target.kind == TypeKind::Enum {
        let is_echo = link.definition.arguments.iter().any(|argument| argument.type_ref.name == target.name);
        let is_status = Words::of(&target.name).names_status() && !is_echo;
        return values(target, |value| is_status && value.says_failure(write));
    }
    let can_be_empty = link.lists() > 0 || link.is_nullable();
    (can_be_empty && !link.is_leaf() && holds_only_errors(graph, target, write)).then_some(Sign::Errors)
}

fn values(definition: &TypeDefinition, is_failing: impl Fn(&Words) -> bool) -> Option<Sign> {
    let failing = definition.values.iter().filter(|value| is_failing(&Words::of(&value.name)));
    let failing: Vec<Value> = failing.map(|value| (*value.name).into()).collect();
    // If all of them fail, they are kinds of something, and say nothing of this call.
    (1..definition.values.len()).contains(&failing.len()).then_some(Sign::Values(failing))
}

fn holds_only_errors(graph: &Graph, definition: &TypeDefinition, write: &Words) -> bool {
    if graph.has_identifier(definition) || write.mentions_errors() {
        return false;
    }
    Words::of(&definition.name).names_error_type()
        || (definition.kind == TypeKind::Union
            && graph.members(definition).iter().all(|member| is_declared_error(graph, member, write)))
}

fn is_declared_error(graph: &Graph, member: &TypeDefinition, write: &Words) -> bool {
    let name = Words::of(&member.name);
    let is_record = graph.has_identifier(member);
    let implements_error = member.interfaces.iter().any(|interface| Words::of(interface).names_error_type());
    if implements_error || name.names_error_type() {
        return !(is_record && write.mentions_errors());
    }
    !is_record && name.says_failure(write)
}

/// The members that are errors by their names, their interfaces or their fields.
pub fn error_members(graph: &Graph, members: &[Rc<TypeDefinition>], write: &Words) -> Vec<Rc<TypeDefinition>> {
    let (mut errors, others): (Vec<_>, Vec<_>) =
        members.iter().cloned().partition(|member| is_declared_error(graph, member, write));
    let (complaints, results): (Vec<_>, Vec<_>) = others.into_iter().partition(|member| is_complaint(graph, member));
    // With nothing else to stand for success, a bare message has to.
    if !results.is_empty() {
        errors.extend(complaints);
        errors.sort_by(|a, b| a.name.cmp(&b.name));
    }
    errors
}

/// A member with nothing to give but a reason, or that always has an error's code or message.
fn is_complaint(graph: &Graph, member: &TypeDefinition) -> bool {
    let name = Words::of(&member.name);
    if name.says_success() || name.names_payload() || graph.has_identifier(member) {
        return false;
    }
    let links = graph.links(member);
    let names: Vec<Words> = links.iter().map(|link| Words::of(&link.name)).collect();
    let is_reason = |name: &Words| name.message_rank().is_some() || name.names_code();
    let is_told = |(link, name): (&Link, &Words)| name.names_error_detail() && !link.is_nullable();
    let is_plain_reason = |link: &Link| matches!(&*link.name, "message" | "messages" | "reason");
    (names.iter().all(is_reason) && links.iter().any(is_plain_reason)) || links.iter().zip(&names).any(is_told)
}

/// The field that best says what went wrong: a text, else an object that may hold one.
pub fn message(graph: &Graph, parent: &TypeDefinition) -> Option<Link> {
    let rank = |link: &Link| {
        let name = Words::of(&link.name);
        let rank = name.message_rank().or_else(|| name.names_errors().then_some(usize::MAX))?;
        (link.definition.arguments.is_empty() && !link.is_flag()).then_some((
            !link.is_leaf(),
            link.definition.docs.deprecation.is_some(),
            rank,
        ))
    };
    let links = graph.links(parent);
    links
        .iter()
        .filter_map(|link| Some((rank(link)?, link)))
        .min_by_key(|(rank, _)| *rank)
        .map(|(_, link)| link.clone())
}

/// The fields that say which error it is, and where.
pub fn codes(graph: &Graph, parent: &TypeDefinition) -> Vec<Link> {
    let is_code = |link: &&Link| link.is_leaf() && link.is_plain() && Words::of(&link.name).names_code();
    graph.links(parent).iter().filter(is_code).cloned().collect()
}
