//! What it means when a member of a union or an interface comes as a write's answer.

use std::rc::Rc;

use super::signs::{self, Write};
use super::words::Words;
use crate::graph::{Graph, Link};
use crate::ir::Meaning;
use crate::schema::TypeDefinition;

/// For each member in turn. One with no meaning is a success if the operation selects it.
pub fn meanings(graph: &Graph, members: &[Rc<TypeDefinition>], write: &Write) -> Vec<Option<Meaning>> {
    let mut meanings: Vec<_> = members.iter().map(|member| meaning(graph, member, write)).collect();
    // Some member must stand for success. If all are errors, they are kinds of something.
    for unfit in [Meaning::Unconfirmed, Meaning::Refused] {
        if meanings.iter().all(Option::is_some) {
            meanings.iter_mut().for_each(|meaning| _ = meaning.take_if(|it| *it == unfit));
        }
    }
    meanings
}

fn meaning(graph: &Graph, member: &TypeDefinition, write: &Write) -> Option<Meaning> {
    if is_error(graph, member, write) {
        return Some(Meaning::Refused);
    }
    let name = Words::of(&member.name);
    if graph.has_identifier(member) || name.names_warnings() || name.is_result_of(&write.name) {
        return None;
    }
    let links = graph.links(member);
    let gives = |is_named: fn(&Words) -> bool, link: &Link| is_named(&Words::of(&link.name));
    // `NameTaken` with a reason is a complaint, and `InviteDeclined` with none may be what was asked for.
    if name.failure(&write.name).is_some() {
        let has_reason = links.iter().any(|link| gives(Words::names_complaint, link));
        return Some(if has_reason { Meaning::Refused } else { Meaning::Unconfirmed });
    }
    if name.says_success() || name.names_payload() {
        return None;
    }
    if links.iter().any(|link| gives(Words::names_error_detail, link) && !link.is_nullable()) {
        return Some(Meaning::Refused);
    }
    let is_only_words = links.iter().all(|link| gives(Words::names_reason, link))
        && links.iter().any(|link| gives(Words::names_complaint, link));
    is_only_words.then_some(Meaning::Unconfirmed)
}

/// By its name or its interface.
pub fn is_error(graph: &Graph, member: &TypeDefinition, write: &Write) -> bool {
    let name = Words::of(&member.name);
    let is_record = graph.has_identifier(member);
    let implements_error = member.interfaces.iter().any(|interface| Words::of(interface).names_error_type());
    // `ReportProblemPayload` is what `reportProblem` gives when it succeeds.
    if !implements_error && name.is_result_of(&write.name) {
        return false;
    }
    if implements_error || name.names_error_type() {
        // A `CalendarException` or a `Problem` that a query can read is a record like any other.
        let is_data = || !implements_error && !name.names_error_codes() && graph.is_readable(member);
        return !(is_record && (write.name.mentions_errors() || is_data()));
    }
    !is_record && name.failure(&write.name) == Some(Meaning::Refused)
}

/// Whether its name alone says that the write was applied.
pub fn is_named_as_success(member: &TypeDefinition, write: &Write) -> bool {
    let name = Words::of(&member.name);
    name.says_success() || name.is_result_of(&write.name)
}

/// Whether it is what a write gives when it succeeds: a record, a payload, or something that holds a record.
pub fn is_result(graph: &Graph, member: &TypeDefinition, write: &Write) -> bool {
    let holds_record = || {
        signs::message(graph, member).is_none() && graph.links(member).iter().any(|it| graph.has_identifier(&it.target))
    };
    meaning(graph, member, write).is_none()
        && (graph.has_identifier(member)
            || Words::of(&member.name).names_payload()
            || is_named_as_success(member, write)
            || holds_record())
}
