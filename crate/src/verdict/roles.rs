//! What an object below a mutation's field is for. Only a payload tells how the write went.

use std::rc::Rc;

use super::signs::{self, Write};
use super::words::Words;
use crate::graph::{Graph, Link};
use crate::schema::{TypeDefinition, TypeKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Stored data. Its `errors` or `status` are its own, and not the write's.
    Record,
    /// Its fields are writes, so selecting one more would run it.
    Namespace,
    Payload,
    /// A payload, unless a query can read it too. That is costly to find out, and seldom matters.
    Unknown,
}

/// Where in a write's answer an object is, and what is around it.
#[derive(Clone)]
pub struct Answer {
    pub write: Rc<Write>,
    /// It is a field of the payload, and not the payload itself.
    pub is_inner: bool,
    pub is_in_list: bool,
    /// It is in a list, and nothing has yet been found to show that its item was done.
    pub is_item: bool,
    /// The payload has errors or a flag.
    pub has_own_sign: bool,
    /// The operation selects a record of the payload.
    pub has_record: bool,
    /// The objects on the way that may turn out to be records.
    pub unknown: Vec<Rc<TypeDefinition>>,
}

impl Answer {
    pub fn of(write: Rc<Write>, link: &Link) -> Self {
        let is_in_list = link.lists() > 0;
        let (is_inner, has_own_sign, has_record, unknown) = Default::default();
        Self { write, is_inner, is_in_list, is_item: is_in_list, has_own_sign, has_record, unknown }
    }

    pub fn inner(self, link: &Link) -> Self {
        let is_in_list = link.lists() > 0;
        let is_item = is_in_list && !Words::of(&link.name).names_undone(&self.write.name);
        Self { is_inner: true, is_in_list, is_item, ..self }
    }
}

/// `field` is the name of the field that leads to the object.
pub fn role(graph: &Graph, object: &TypeDefinition, field: &str) -> Role {
    if graph.holds_mutations(object) {
        return Role::Namespace;
    }
    let name = Words::of(&object.name);
    let is_named = name.names_payload()
        || name.names_namespace()
        || name.is_same(&Words::of(field))
        || graph.has_field(object, "clientMutationId");
    let has_identifier = graph.has_identifier(object);
    if graph.is_query_type(object) || (has_identifier && !is_named) {
        return Role::Record;
    }
    // `order: Order` is named after its field too, and is not worth a search of the schema.
    let is_one_word = !field.contains(|it: char| it == '_' || it.is_ascii_uppercase());
    if has_identifier && ((is_one_word && name.is_same(&Words::of(field))) || graph.is_readable(object)) {
        return Role::Record;
    }
    // A row whose key is made of several columns has no `id`.
    let has_keys = || graph.links(object).iter().any(|link| link.is_leaf() && is_key(&link.name));
    if name.may_name_table()
        && has_keys()
        && (object.interfaces.iter().any(|it| &**it == "Node") || graph.is_listed(object))
    {
        return Role::Record;
    }
    if is_surely_namespace(graph, object, &name)
        || (!looks_like_payload(graph, object) && has_writes(graph, object, &name))
    {
        return if graph.is_readable(object) { Role::Record } else { Role::Namespace };
    }
    if name.names_payload() { Role::Payload } else { Role::Unknown }
}

/// Whether a field of a mutation gives a namespace, of which nothing may be selected unasked. A write that takes
/// arguments may call its payload `CreateUserMutation`, so there it takes more than a singular name.
pub fn leads_to_writes(graph: &Graph, link: &Link) -> bool {
    let (object, name) = (&link.target, Words::of(&link.target.name));
    // An error may name its details after parts of the input, such as `addLines`.
    if name.names_error_type() && (link.lists() > 0 || graph.has_field(object, "message")) {
        return false;
    }
    let is_evident = || {
        let links = graph.links(object);
        let writes = links.iter().filter(|it| is_write(graph, it)).count();
        // A `PageMutation` beside a `Page` holds the writes to one page.
        let is_of_record = || object.name.strip_suffix("Mutation").is_some_and(|it| graph.has_record(it));
        writes * 2 > links.len()
            || (name.names_namespace()
                && (!object.name.ends_with("Mutation") || links.iter().any(Link::needs_arguments) || is_of_record()))
    };
    let is_known = object.kind == TypeKind::Object
        && !name.names_payload()
        && (name.names_namespace() || !graph.has_identifier(object) || name.is_same(&Words::of(&link.name)))
        && (link.definition.arguments.is_empty() || is_evident())
        && role(graph, object, &link.name) == Role::Namespace;
    is_known || (link.lists() == 0 && has_mostly_commands(graph, object) && may_be_namespace(graph, link))
}

/// Nothing rules out that the fields of what it gives are writes. GraphQL has no mark for those, so such an object is
/// asked only for what [`Words::states_fact`]. What a query can read has no effects.
pub fn may_be_namespace(graph: &Graph, link: &Link) -> bool {
    let (name, arguments) = (Words::of(&link.name), &link.definition.arguments);
    let takes_input = arguments.iter().any(|it| matches!(&*it.name, "input" | "request" | "data"));
    // `upload` alone may be a noun.
    let is_write_itself = takes_input || (name.may_start_with_verb() && !(name.is_one_word() && arguments.is_empty()));
    link.target.kind == TypeKind::Object
        && !is_write_itself
        && !is_surely_payload(graph, &link.target)
        && !graph.is_readable(&link.target)
}

/// As `Admin { reindex: Boolean, shutdown: Boolean }` has. If it is a payload after all, each of its tools still runs
/// the one write.
fn has_mostly_commands(graph: &Graph, object: &TypeDefinition) -> bool {
    let links = graph.links(object);
    let is_command = |link: &&Link| {
        let name = Words::of(&link.name);
        link.needs_arguments() || ((link.is_flag() || name.may_start_with_verb()) && !name.states_fact())
    };
    let is_named = Words::of(&object.name).names_namespace();
    links.iter().filter(is_command).count() * 2 + usize::from(is_named) > links.len()
        && (!graph.has_identifier(object) || links.iter().any(Link::needs_arguments))
}

/// Only then may the engine select more than its signs, since a namespace need not look like one.
pub fn is_surely_payload(graph: &Graph, object: &TypeDefinition) -> bool {
    let is_usual = |link: &Link| {
        (Words::of(&link.name).names_usual_errors() || &*link.name == "clientMutationId")
            && signs::is_selectable(graph, link)
    };
    Words::of(&object.name).names_payload() || graph.links(object).iter().any(is_usual)
}

/// A flag is not proof: some namespaces have an `ok` because a type needs a field.
pub fn looks_like_payload(graph: &Graph, object: &TypeDefinition) -> bool {
    is_surely_payload(graph, object) || graph.links(object).iter().any(is_flag_of_write)
}

pub fn is_flag_of_write(link: &Link) -> bool {
    link.is_flag() && link.definition.arguments.is_empty() && Words::of(&link.name).failing_flag().is_some()
}

fn is_key(field: &str) -> bool {
    field != "clientMutationId" && (field.ends_with("_id") || field.ends_with("Id"))
}

/// Even with an `ok` of its own. One write may call its payload `CreateUserMutation`.
fn is_surely_namespace(graph: &Graph, object: &TypeDefinition, name: &Words) -> bool {
    let gives_payload = |link: &Link| link.lists() == 0 && link.target.name.ends_with("Payload");
    if name.names_payload() || graph.has_field(object, "clientMutationId") {
        return false;
    }
    let links = graph.links(object);
    let with_arguments = links.iter().filter(|link| link.needs_arguments()).count();
    with_arguments * 2 > links.len()
        || (name.names_namespace()
            && (object.name.ends_with("Mutations") || with_arguments > 0 || links.iter().any(gives_payload)))
}

/// Whether a sign may be selected unasked. In what may be a namespace, `deactivate: [UserError]` would be a write.
pub fn is_safe_to_add(graph: &Graph, object: &TypeDefinition, sign: &Link, write: &Write) -> bool {
    let name = Words::of(&sign.name);
    sign.is_flag()
        || (name.names_failed(&write.name) && !name.without(&write.name).may_start_with_verb())
        || name.names_errors()
        || name.names_reason()
        || name.names_error_detail()
        || (name.names_error_type() && name.without(&write.name).is_one_word())
        || name.names_status_of(&write.name)
        || is_surely_payload(graph, object)
}

fn has_writes(graph: &Graph, object: &TypeDefinition, name: &Words) -> bool {
    name.names_namespace() || graph.links(object).iter().any(|link| is_write(graph, link))
}

fn is_write(graph: &Graph, link: &Link) -> bool {
    let (name, target) = (Words::of(&link.name), &link.target);
    // `report: Report` is a noun.
    let is_noun =
        || (&*link.name == "record" || name.is_told_by(&Words::of(&target.name))) && graph.has_identifier(target);
    !link.definition.arguments.is_empty()
        || (name.starts_with_verb() && !is_noun())
        || target.name.ends_with("Payload")
        || (!link.is_leaf()
            && link.lists() == 0
            && Words::of(&target.name).names_namespace()
            && !graph.has_identifier(target))
}
