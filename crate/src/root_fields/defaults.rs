//! What is selected of an object when no path says.

use super::ids::folded;
use super::secrets::is_secret;
use super::tree::Tree;
use crate::graph::{Graph, Link};
use crate::schema::{TypeDefinition, TypeKind};
use crate::verdict::{Words, is_flag_of_write};

const MAX_DEFAULT_FIELDS: usize = 16;

const MAX_PARTS: usize = 4;

/// As in `meta { pagination }`.
const PAGE_INFO_DEPTH: usize = 2;

/// Of a union with more members, only identifiers are selected.
pub const MAX_DETAILED_MEMBERS: usize = 12;

// The names in these lists are in lowercase and without underscores.

/// What tells a reader which record this is, or in what state.
pub const LABELS: &str = "name title login username slug key code sku iid identifier number email emailaddress firstname \
    lastname displayname fullname label path state status url";

/// What is worth its bytes when a record is read, and not each time that one is written.
const DETAILS: &str = "description message createdat updatedat";

/// What pages call their list, the best first.
const ITEM_NAMES: &str = "nodes edges elems items results returning records entries rows hits data content";

/// What only a page has beside its list.
const PAGE_NAMES: &str = "pageinfo pagination totalcount total count totalpages hasmore hasnextpage nextcursor \
    nextpagetoken nexttoken cursor";

/// The objects that say where a page is, or how much there is.
const PAGE_INFO_NAMES: &str = "pageinfo pagination paginatorinfo aggregate meta info";

/// The objects in which a record keeps its own columns, as in Strapi 4, or its id, as in Contentful.
const OWN_PARTS: &str = "attributes sys";

fn place_in(names: &str, link: &Link) -> Option<usize> {
    let name = folded(&link.name);
    names.split(' ').position(|known| known == name)
}

pub fn is_own_identifier(link: &Link) -> bool {
    link.is_leaf() && place_in("id uuid", link).is_some()
}

pub fn is_identifier(link: &Link) -> bool {
    is_own_identifier(link) || &*link.target.name == "ID"
}

pub fn is_label(link: &Link) -> bool {
    place_in(LABELS, link).is_some()
}

/// Its name is not one that a write could have.
pub fn is_fact(link: &Link) -> bool {
    is_label(link) || place_in(DETAILS, link).is_some() || Words::of(&link.name).states_fact()
}

pub fn own_parts(graph: &Graph, record: &TypeDefinition) -> Vec<Link> {
    let is_part = |link: &Link| link.lists() == 0 && link.target.kind == TypeKind::Object && is_part(graph, link);
    OWN_PARTS.split(' ').filter_map(|name| graph.link(&record.name, name)).filter(is_part).collect()
}

/// An object that may be selected unasked.
fn is_part(graph: &Graph, link: &Link) -> bool {
    let is_root = graph.is_query_type(&link.target) || graph.holds_mutations(&link.target);
    !link.is_leaf() && link.is_plain() && !link.needs_scopes() && !is_root
}

/// Text that may be long.
pub fn is_prose(link: &Link) -> bool {
    let name = folded(&link.name);
    link.target.name.contains("HTML") || ["body", "content", "description", "html"].iter().any(|it| name.contains(it))
}

/// Such as Hasura's `users_aggregate`, whose `nodes` are all the rows that it counts.
pub fn is_aggregate(parent: &TypeDefinition) -> bool {
    folded(&parent.name).contains("aggregate") && !parent.name.ends_with("Connection")
}

/// The lower, the sooner a field is kept when not all fit.
pub fn rank(link: &Link) -> u8 {
    match &*link.target.name {
        _ if is_own_identifier(link) => 0,
        "ID" => 1,
        _ if is_label(link) || place_in(DETAILS, link).is_some() => 2,
        "Boolean" => 4,
        // It is likely a list to page through, which a path cannot do.
        _ if !link.is_leaf() && !link.definition.arguments.is_empty() => 5,
        name if name.contains("HTML") => 6,
        _ => 3,
    }
}

fn is_plain(link: &Link) -> bool {
    let type_name = folded(&link.target.name);
    link.is_leaf() && link.lists() == 0 && !type_name.contains("json") && !type_name.ends_with("metadata")
}

/// The fields that lead from a connection, a page or an edge to its records. Empty for any other type.
pub fn way_to_records(graph: &Graph, parent: &TypeDefinition) -> Vec<Link> {
    let links = graph.offered(parent);
    if graph.is_query_type(parent) || links.iter().any(is_own_identifier) {
        return Vec::new();
    }
    let is_list = |link: &&Link| !link.is_leaf() && link.lists() > 0 && !Words::of(&link.name).names_usual_errors();
    let lists: Vec<&Link> = links.iter().filter(is_list).collect();
    let named = lists.iter().filter_map(|link| Some((place_in(ITEM_NAMES, link)?, *link))).min_by_key(|(at, _)| *at);
    let is_page = parent.name.ends_with("Connection")
        || parent.name.ends_with("Page")
        || links.iter().any(|link| place_in(PAGE_NAMES, link).is_some());
    let items = match (named, &lists[..]) {
        _ if parent.name.ends_with("Edge") => return node_of(graph, parent).into_iter().collect(),
        (Some((_, items)), _) => items,
        (None, [items]) if is_page => items,
        _ => return Vec::new(),
    };
    let node = node_of(graph, &items.target).filter(|_| &*items.name == "edges");
    std::iter::once(items.clone()).chain(node).collect()
}

fn node_of(graph: &Graph, edge: &TypeDefinition) -> Option<Link> {
    graph.offered(edge).into_iter().find(|link| &*link.name == "node" && !link.is_leaf())
}

/// `room` is how many levels of fields it may have, from 1 up.
pub fn select(graph: &Graph, parent: &TypeDefinition, room: usize) -> Tree {
    let way = way_to_records(graph, parent);
    let mut tree = record(graph, parent, room);
    let Some(records) = way.last().filter(|_| way.len() < room) else { return tree };

    let is_counted = is_aggregate(parent) && graph.has_field(parent, "aggregate");
    if !is_counted {
        tree.merge(way.iter().rev().fold(record(graph, &records.target, room - way.len()), |inner, link| {
            let mut outer = Tree::default();
            outer.add_field(link.clone(), inner);
            outer
        }));
    }
    tree.merge(page_info(graph, parent, PAGE_INFO_DEPTH.min(room - 1)));
    tree
}

fn page_info(graph: &Graph, parent: &TypeDefinition, depth: usize) -> Tree {
    let mut tree = Tree::default();
    let is_page_info = |link: &Link| depth > 0 && !link.is_leaf() && place_in(PAGE_INFO_NAMES, link).is_some();
    for link in graph.offered(parent).into_iter().filter(|it| is_page_info(it) && !it.needs_scopes()) {
        let mut inner = record(graph, &link.target, 1);
        inner.merge(page_info(graph, &link.target, depth - 1));
        tree.add_field(link, inner);
    }
    tree
}

/// For a query's own result. What only wraps the answer, as `UserResponse { success, data }` does, is looked through.
pub fn of_read(graph: &Graph, parent: &TypeDefinition, room: usize) -> Tree {
    let mut tree = select(graph, parent, room);
    if parent.kind == TypeKind::Union && parent.members.len() <= MAX_DETAILED_MEMBERS {
        for member in graph.members(parent).into_iter().filter(|it| it.scopes.is_empty() && !graph.has_identifier(it)) {
            tree.add_member(&member.name, of_read(graph, &member, room));
        }
    }
    let is_envelope = !graph.has_identifier(parent)
        && way_to_records(graph, parent).is_empty()
        && (Words::of(&parent.name).names_payload() || graph.links(parent).iter().any(is_flag_of_write));
    if (is_envelope || tree.size() == 0) && !graph.is_query_type(parent) {
        for link in graph.offered(parent).into_iter().filter(|it| is_part(graph, it)).take(MAX_PARTS) {
            // Only an envelope's page is bounded by the field's own size.
            let inner = select(graph, &link.target, if is_envelope { room - 1 } else { 1 });
            tree.add_field(link, inner);
        }
    }
    tree
}

fn record(graph: &Graph, parent: &TypeDefinition, room: usize) -> Tree {
    if parent.kind != TypeKind::Union {
        let mut tree = scalars(graph, parent, parent.members.len() > 1, |_| true);
        for link in own_parts(graph, parent).into_iter().filter(|_| room > 1) {
            let inner = scalars(graph, &link.target, false, |_| true);
            tree.add_field(link, inner);
        }
        return tree;
    }
    let is_detailed = parent.members.len() <= MAX_DETAILED_MEMBERS;
    let mut tree = Tree::typename();
    for member in graph.members(parent).into_iter().filter(|member| member.scopes.is_empty()) {
        tree.add_member(&member.name, scalars(graph, &member, true, |link| is_detailed || is_identifier(link)));
    }
    tree
}

/// Those that may be selected unasked.
pub fn plain_scalars(graph: &Graph, parent: &TypeDefinition) -> Vec<Link> {
    let mut links = graph.offered(parent);
    links.retain(|link| is_plain(link) && !link.needs_scopes() && !is_secret(graph, parent, link));
    links
}

pub fn scalars(graph: &Graph, parent: &TypeDefinition, has_typename: bool, is_wanted: impl Fn(&Link) -> bool) -> Tree {
    let mut links = plain_scalars(graph, parent);
    links.retain(is_wanted);
    links.sort_by_cached_key(rank);
    links.truncate(MAX_DEFAULT_FIELDS - usize::from(has_typename));
    links.into_iter().fold(if has_typename { Tree::typename() } else { Tree::default() }, Tree::with_leaf)
}
