//! Which fields of a schema tell how a write went, by their types and then by their names.

use std::rc::Rc;

use serde_json::Value;

use super::members;
use super::words::Words;
use crate::ast::Name;
use crate::graph::{Graph, Link};
use crate::ir::{Meaning, Sign};
use crate::schema::{FieldDefinition, TypeDefinition, TypeKind};

/// As in `input: { patch: { status } }`.
const MAX_ECHO_DEPTH: usize = 2;

const FAILED_TEXTS: [&str; 3] = ["error", "failed", "failure"];

pub type Signs = Vec<(Meaning, Sign)>;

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

/// The sign of a refusal that a field of a payload gives, if it is errors, a flag or a list of what failed.
pub fn of_field(graph: &Graph, link: &Link, write: &Write) -> Option<Sign> {
    let name = Words::of(&link.name);
    if name.starts_with_verb() || is_warning(link) || !is_selectable(graph, link) {
        return None;
    }
    if link.is_flag() {
        let failing = name.without(&write.name).failing_flag().or(name.failing_flag());
        return failing.map(|flag| Sign::Values(vec![flag.into()]));
    }
    let to_nodes = way_to_nodes(graph, &link.target);
    let is_list = link.lists() > 0 || !to_nodes.is_empty();
    let can_be_empty =
        is_list || link.is_nullable() || (name.names_errors() && !lists_within(graph, &link.target).is_empty());
    let target = to_nodes.last().map_or(&link.target, |nodes| &nodes.target);
    let is_named = name.names_errors() || name.names_error_detail() || (is_list && name.names_failed(&write.name));
    let is_sign = match target.kind {
        TypeKind::Enum if is_named || (name.names_code() && is_error_code(target, write)) => {
            if !has_only_errors(target) {
                return values(target, |value| !value.says_no_error());
            }
            can_be_empty
        }
        TypeKind::Enum | TypeKind::Input => false,
        TypeKind::Scalar => name.names_errors() || (is_named && can_be_empty),
        TypeKind::Object | TypeKind::Interface | TypeKind::Union => {
            // The `error` that `logError` returns is what it made.
            let is_product = || write.name.mentions_errors() && graph.has_identifier(target);
            // So is one `failure` that is a record, and that a query can read.
            let is_plain = is_list || name.names_usual_errors();
            let is_related = || !is_plain && graph.has_identifier(target) && graph.is_readable(target);
            let is_errors = is_named && !is_product() && !is_related() && !can_succeed(graph, target, write, is_plain);
            can_be_empty && (is_errors || holds_only_errors(graph, target, write))
        }
    };
    is_sign.then_some(Sign::NotEmpty)
}

pub fn is_sign(graph: &Graph, link: &Link, write: &Write) -> bool {
    of_field(graph, link, write).is_some()
}

/// The signs that a write's own value gives: a status, or errors in place of any result.
pub fn of_write(graph: &Graph, link: &Link, write: &Write) -> Signs {
    let target = &link.target;
    if target.kind == TypeKind::Enum && Words::of(&target.name).names_status() {
        return of_status(graph, target, write);
    }
    let can_be_empty = link.lists() > 0 || link.is_nullable();
    let is_sign = || holds_only_errors(graph, target, write) || is_coded_error(graph, target, write);
    Vec::from_iter((can_be_empty && !link.is_leaf() && is_sign()).then_some((Meaning::Refused, Sign::NotEmpty)))
}

/// A status that the write takes as well is given back: `FAILED` may be what the caller set.
pub fn of_status(graph: &Graph, status: &TypeDefinition, write: &Write) -> Signs {
    let sign = |meaning| Some((meaning, values(status, |value| value.failure(&write.name) == Some(meaning))?));
    let mut signs: Signs = [Meaning::Refused, Meaning::Unconfirmed].into_iter().filter_map(sign).collect();
    let is_every_value_bad = || status.values.iter().all(|it| Words::of(&it.name).failure(&write.name).is_some());
    signs.retain(|_| !is_every_value_bad() && !graph.takes(&write.definition.arguments, &status.name, MAX_ECHO_DEPTH));
    signs
}

/// What is not sure enough to select unasked: a count or a list of what may have failed, or a status that is text.
pub fn of_selected(link: &Link, write: &Write) -> Option<(Meaning, Sign)> {
    let name = Words::of(&link.name);
    let sign = match (link.lists(), &*link.target.name) {
        (0, "String") if name.names_status_of(&write.name) && !name.names_code() => {
            let spellings = FAILED_TEXTS.iter().flat_map(|text| [text.to_string(), text.to_uppercase()]);
            Sign::Values(spellings.map(Value::from).collect())
        }
        (0, "Int") | (1.., _) if name.may_name_failed(&write.name) => Sign::NotEmpty,
        _ => return None,
    };
    Some((Meaning::Unconfirmed, sign))
}

/// The lists of an object that only groups errors, such as `FormErrors { email, password }`.
pub fn lists_within(graph: &Graph, group: &TypeDefinition) -> Vec<Link> {
    if group.kind != TypeKind::Object || graph.has_identifier(group) {
        return Vec::new();
    }
    let links = graph.links(group);
    let is_group = links.iter().all(|link| link.lists() > 0 || Words::of(&link.name).ends_in_count());
    links.iter().filter(|link| is_group && link.lists() > 0 && link.is_plain()).cloned().collect()
}

/// The enum that tells an error from a mere warning of the same type, with the values that are warnings.
pub fn severity(graph: &Graph, error: &TypeDefinition) -> Option<(Link, Vec<Name>)> {
    let named = ["severity", "level", "kind", "type"].into_iter().filter(|name| graph.has_field(error, name));
    named.filter_map(|name| graph.link(&error.name, name)).find_map(|link| {
        let names = link.target.values.iter().map(|value| value.name.clone());
        let mild: Vec<_> = names.filter(|name| Words::of(name).is_mild()).collect();
        (link.is_plain() && link.lists() == 0 && !mild.is_empty()).then_some((link, mild))
    })
}

pub fn is_warning(link: &Link) -> bool {
    Words::of(&link.name).names_warnings() || Words::of(&link.target.name).names_warning_type()
}

/// Whether a field of a payload lists or counts what a batch has done.
pub fn counts_done(graph: &Graph, link: &Link, write: &Write) -> bool {
    let name = Words::of(&link.name);
    let is_record = || graph.has_identifier(&link.target) && !graph.has_field(&link.target, "message");
    let is_done = match (link.lists(), &*link.target.name) {
        (0, "Int") => name.names_done() || name.names_count(),
        (0, _) => false,
        (_, target) => name.names_done() || target == "ID" || is_record(),
    };
    is_done && !name.names_undone(&write.name)
}

/// The fields that lead from a connection to its nodes. Any other type has none.
pub fn way_to_nodes(graph: &Graph, connection: &TypeDefinition) -> Vec<Link> {
    if connection.kind != TypeKind::Object
        || !(graph.has_field(connection, "nodes") || graph.has_field(connection, "edges"))
    {
        return Vec::new();
    }
    let list = |name| graph.link(&connection.name, name).filter(|link| link.lists() > 0 && !link.needs_arguments());
    let through_edges = || {
        let edges = list("edges")?;
        Some(vec![edges.clone(), graph.link(&edges.target.name, "node")?])
    };
    list("nodes").map(|nodes| vec![nodes]).or_else(through_edges).unwrap_or_default()
}

/// It takes no arguments, or is a connection that needs only a size.
pub fn is_selectable(graph: &Graph, link: &Link) -> bool {
    let arguments = &link.definition.arguments;
    arguments.is_empty()
        || (arguments.iter().all(|it| !it.is_required() || (&*it.name == "first" && &*it.type_ref.name == "Int"))
            && !way_to_nodes(graph, &link.target).is_empty())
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

/// Such a union or interface is judged by the member that comes, whatever it or its field is called. Among what is
/// plainly called errors, a member that merely has no error's name is still one.
fn can_succeed(graph: &Graph, definition: &TypeDefinition, write: &Write, is_plainly_errors: bool) -> bool {
    let members = graph.members(definition);
    let is_error = |member: &Rc<TypeDefinition>| members::is_error(graph, member, write);
    let is_good = |member: &Rc<TypeDefinition>| {
        if is_plainly_errors { members::is_result(graph, member, write) } else { !is_error(member) }
    };
    members.iter().any(is_good) && members.iter().any(is_error)
}

fn holds_only_errors(graph: &Graph, definition: &TypeDefinition, write: &Write) -> bool {
    let name = Words::of(&definition.name);
    let is_candidate = name.names_error_type() || definition.kind == TypeKind::Union;
    if !is_candidate || write.name.mentions_errors() || graph.has_identifier(definition) {
        return false;
    }
    let is_named = name.names_error_type() && !(name.may_name_data() && graph.is_readable(definition));
    (is_named && !can_succeed(graph, definition, write, true))
        || (definition.kind == TypeKind::Union
            && graph.members(definition).iter().all(|member| members::is_error(graph, member, write)))
}

/// The field that best says what went wrong: a text, else an object that may hold one.
pub fn message(graph: &Graph, parent: &TypeDefinition) -> Option<Link> {
    let rank = |link: &Link| {
        let name = Words::of(&link.name);
        let rank = name.message_rank().or_else(|| name.names_errors().then_some(usize::MAX))?;
        let is_deprecated = link.definition.docs.deprecation.is_some();
        (is_selectable(graph, link) && !link.is_flag()).then_some((!link.is_leaf(), is_deprecated, rank))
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
