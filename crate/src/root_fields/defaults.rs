//! What is selected of an object when no path says.

use super::ids::folded;
use super::secrets::is_secret;
use super::tree::Tree;
use crate::graph::{Graph, Link};
use crate::schema::{TypeDefinition, TypeKind};

const MAX_DEFAULT_FIELDS: usize = 16;

const MAX_PARTS: usize = 4;

/// Of a union with more members, only identifiers are selected.
pub const MAX_DETAILED_MEMBERS: usize = 12;

// The names in these lists are in lowercase and without underscores.

/// What tells a reader which record this is, or in what state.
pub const LABELS: &str = "name title login username slug key code sku identifier number email emailaddress firstname \
    lastname displayname fullname label path state status url";

/// What is worth its bytes when a record is read, and not each time that one is written.
const DETAILS: &str = "description message createdat updatedat";

/// What pages call their list, the best first.
const ITEM_NAMES: &str = "nodes edges elems items results returning records entries rows hits data content";

/// What only a page has beside its list.
const PAGE_NAMES: &str = "pageinfo pagination totalcount total count totalpages hasmore hasnextpage nextcursor \
    nextpagetoken nexttoken cursor";

/// The objects that say where a page is, or how much there is.
const PAGE_INFO_NAMES: &str = "pageinfo pagination paginatorinfo aggregate";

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
    let lists: Vec<&Link> = links.iter().filter(|link| !link.is_leaf() && link.lists() > 0).collect();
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
    let mut tree = record(graph, parent);
    let Some(records) = way.last().filter(|_| way.len() < room) else { return tree };

    let is_counted = is_aggregate(parent) && graph.has_field(parent, "aggregate");
    if !is_counted {
        tree.merge(way.iter().rev().fold(record(graph, &records.target), |inner, link| {
            let mut outer = Tree::default();
            outer.add_field(link.clone(), inner);
            outer
        }));
    }
    let is_page_info = |link: &Link| !link.is_leaf() && place_in(PAGE_INFO_NAMES, link).is_some();
    for link in graph.offered(parent).into_iter().filter(is_page_info) {
        let inner = record(graph, &link.target);
        tree.add_field(link, inner);
    }
    tree
}

/// For a query's own result. Of an object that has only objects, the first of those are selected.
pub fn of_read(graph: &Graph, parent: &TypeDefinition, room: usize) -> Tree {
    let mut tree = select(graph, parent, room);
    if tree.size() == 0 && !graph.is_query_type(parent) {
        let is_part =
            |it: &Link| !it.is_leaf() && it.is_plain() && !it.needs_scopes() && !graph.is_query_type(&it.target);
        for link in graph.offered(parent).into_iter().filter(is_part).take(MAX_PARTS) {
            let inner = record(graph, &link.target);
            tree.add_field(link, inner);
        }
    }
    tree
}

fn record(graph: &Graph, parent: &TypeDefinition) -> Tree {
    if parent.kind != TypeKind::Union {
        return scalars(graph, parent, parent.members.len() > 1, |_| true);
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
