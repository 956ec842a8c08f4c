//! Fields that only group others, as `pages` does in `mutation { pages { create } }`. Each field in one gets the tool.

use crate::ast::OperationType;
use crate::case::words;
use crate::graph::{Graph, Link};
use crate::schema::{TypeDefinition, TypeKind};
use crate::verdict::{Words, is_flag_of_write, leads_to_writes};

const MAX_DEPTH: usize = 4;

/// The fields of the namespace that `route` ends in. Empty if it ends in none.
pub fn fields_in(graph: &Graph, operation_type: OperationType, route: &[Link]) -> Vec<Link> {
    let is_namespace = |link: &&Link| match operation_type {
        OperationType::Query => leads_to_reads(graph, link),
        OperationType::Mutation => leads_to_writes(graph, link),
        OperationType::Subscription => false,
    };
    let Some(namespace) = route.last().filter(|_| route.len() <= MAX_DEPTH).filter(is_namespace) else {
        return Vec::new();
    };
    let leads_back = |link: &Link| {
        graph.is_query_type(&link.target) || route.iter().any(|outer| outer.target.name == link.target.name)
    };
    let is_idle =
        |link: &Link| is_filler(link) || (operation_type == OperationType::Mutation && is_state(namespace, link));
    graph.links(&namespace.target).iter().filter(|link| !leads_back(link) && !is_idle(link)).cloned().collect()
}

/// It is there because a type needs a field, or a client's cache a key.
fn is_filler(link: &Link) -> bool {
    let is_named = link.name.starts_with('_') || &*link.name == "id" || is_flag_of_write(link);
    is_named && link.is_leaf() && link.definition.arguments.is_empty()
}

/// Among writes, it only tells something: it is a question such as `isOpen`, or gives back the namespace's argument.
fn is_state(namespace: &Link, link: &Link) -> bool {
    let is_question = link.is_flag() && matches!(words(&link.name).next(), Some("is" | "has" | "can"));
    let is_echo = namespace.definition.arguments.iter().any(|argument| argument.name == link.name);
    (is_question || is_echo) && link.is_leaf() && link.definition.arguments.is_empty()
}

/// A path gives no arguments, so what an object's fields take can be reached only by tools of their own.
fn leads_to_reads(graph: &Graph, link: &Link) -> bool {
    let object = &link.target;
    if object.kind != TypeKind::Object
        || link.lists() > 0
        || graph.is_query_type(object)
        || graph.holds_mutations(object)
    {
        return false;
    }
    let (is_named, is_bare) = (is_named(object), link.definition.arguments.is_empty());
    if object.name.ends_with("Queries") && is_bare {
        return true;
    }
    if !(is_named || is_bare) || graph.has_identifier(object) {
        return false;
    }
    let links = graph.links(object);
    if is_named {
        return links.iter().any(|it| !it.definition.arguments.is_empty() || (is_bare && !it.is_leaf()));
    }
    let is_read = |it: &&Link| {
        it.needs_arguments() || (!it.is_leaf() && (!it.definition.arguments.is_empty() || self::is_named(&it.target)))
    };
    links.iter().filter(is_read).count() * 2 > links.len()
}

fn is_named(object: &TypeDefinition) -> bool {
    Words::of(&object.name).ends_in("query queries namespace ops api")
}
