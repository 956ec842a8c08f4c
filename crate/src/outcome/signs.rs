//! Which fields and members of a schema tell of a refusal, by their shapes and their names.

use std::rc::Rc;

use serde_json::Value;

use super::words::Words;
use crate::graph::{Graph, Link};
use crate::ir::Sign;
use crate::schema::{FieldDefinition, TypeDefinition, TypeKind};

/// As in `input: { patch: { status } }`.
const MAX_ECHO_DEPTH: usize = 2;

/// A field of the Mutation type, or of a namespace.
pub struct Write {
    pub name: Words,
    definition: Rc<FieldDefinition>,
}

impl Write {
    pub fn of(link: &Link) -> Self {
        Self { name: Words::of(&link.name), definition: link.definition.clone() }
    }
}

/// The sign that a field of a payload gives.
pub fn of_field(graph: &Graph, link: &Link, write: &Write) -> Option<Sign> {
    let name = Words::of(&link.name);
    if !link.definition.arguments.is_empty() || name.starts_with_verb() {
        return None;
    }
    if link.is_flag() {
        return name
            .without(&write.name)
            .failing_flag()
            .or(name.failing_flag())
            .map(|flag| Sign::Values(vec![flag.into()]));
    }
    let can_be_empty = link.lists() > 0 || link.is_nullable();
    let is_named = name.names_errors() || name.names_error_detail();
    match link.target.kind {
        TypeKind::Enum if is_named || (name.names_code() && is_error_code(&link.target, write)) => {
            if has_only_errors(&link.target) {
                can_be_empty.then_some(Sign::Errors)
            } else {
                values(&link.target, |value| !value.says_no_error())
            }
        }
        TypeKind::Enum if name.names_status() => failing_statuses(graph, &link.target, write),
        TypeKind::Enum | TypeKind::Input => None,
        TypeKind::Scalar => (name.names_errors() || (is_named && can_be_empty)).then_some(Sign::Errors),
        TypeKind::Object | TypeKind::Interface | TypeKind::Union => {
            // The `error` that `logError` returns is what it made.
            let is_product = write.name.mentions_errors() && graph.has_identifier(&link.target);
            let is_sign = is_named || (!name.names_warnings() && holds_only_errors(graph, &link.target, write));
            (is_sign && can_be_empty && !is_product).then_some(Sign::Errors)
        }
    }
}

/// The sign that a write's own value gives: a status, or errors in place of any result.
pub fn of_write(graph: &Graph, link: &Link, write: &Write) -> Option<Sign> {
    let target = &link.target;
    if target.kind == TypeKind::Enum {
        return Words::of(&target.name).names_status().then(|| failing_statuses(graph, target, write)).flatten();
    }
    let can_be_empty = link.lists() > 0 || link.is_nullable();
    let is_sign = || holds_only_errors(graph, target, write) || is_coded_error(graph, target, write);
    (can_be_empty && !link.is_leaf() && is_sign()).then_some(Sign::Errors)
}

/// A status that the write takes as well is given back: `FAILED` may be what the caller set.
fn failing_statuses(graph: &Graph, status: &TypeDefinition, write: &Write) -> Option<Sign> {
    values(status, |value| value.says_failure(&write.name))
        .filter(|_| !graph.takes(&write.definition.arguments, &status.name, MAX_ECHO_DEPTH))
}

/// An enum such as `LoginErrorCode`.
fn is_error_code(definition: &TypeDefinition, write: &Write) -> bool {
    definition.kind == TypeKind::Enum
        && Words::of(&definition.name).names_error_codes()
        && !write.name.mentions_errors()
}

fn has_only_errors(codes: &TypeDefinition) -> bool {
    !codes.values.iter().any(|value| Words::of(&value.name).says_no_error())
}

/// It has nothing but a reason, and always an error's code: such a write gives null when it succeeds.
fn is_coded_error(graph: &Graph, definition: &TypeDefinition, write: &Write) -> bool {
    let is_code = |link: &Link| {
        !link.is_nullable() && link.lists() == 0 && is_error_code(&link.target, write) && has_only_errors(&link.target)
    };
    let links = graph.links(definition);
    links.iter().any(is_code) && links.iter().all(|link| Words::of(&link.name).names_reason())
}

fn values(definition: &TypeDefinition, is_failing: impl Fn(&Words) -> bool) -> Option<Sign> {
    let failing = definition.values.iter().filter(|value| is_failing(&Words::of(&value.name)));
    let failing: Vec<Value> = failing.map(|value| (*value.name).into()).collect();
    // If all of them fail, they are kinds of something, and say nothing of this call.
    (1..definition.values.len()).contains(&failing.len()).then_some(Sign::Values(failing))
}

fn holds_only_errors(graph: &Graph, definition: &TypeDefinition, write: &Write) -> bool {
    if graph.has_identifier(definition) || write.name.mentions_errors() {
        return false;
    }
    let name = Words::of(&definition.name);
    (name.names_error_type() && !(name.may_name_data() && graph.is_readable(definition)))
        || (definition.kind == TypeKind::Union
            && graph.members(definition).iter().all(|member| is_declared_error(graph, member, write)))
}

fn is_declared_error(graph: &Graph, member: &TypeDefinition, write: &Write) -> bool {
    let name = Words::of(&member.name);
    let is_record = graph.has_identifier(member);
    let implements_error = member.interfaces.iter().any(|interface| Words::of(interface).names_error_type());
    // `ReportProblemPayload` is what `reportProblem` gives when it succeeds.
    if !implements_error && name.is_result_of(&write.name) {
        return false;
    }
    if implements_error || name.names_error_type() {
        return !(is_record && write.name.mentions_errors());
    }
    !is_record && name.says_failure(&write.name)
}

/// The members that are errors by their names, their interfaces or their fields.
pub fn error_members(graph: &Graph, members: &[Rc<TypeDefinition>], write: &Write) -> Vec<Rc<TypeDefinition>> {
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
    let is_told = |(link, name): (&Link, &Words)| name.names_error_detail() && !link.is_nullable();
    let is_plain_reason = |link: &Link| matches!(&*link.name, "message" | "messages" | "reason");
    (names.iter().all(Words::names_reason) && links.iter().any(is_plain_reason))
        || links.iter().zip(&names).any(is_told)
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
