//! The paths below a type, nearest first, for descriptions and for suggestions.

use std::collections::VecDeque;
use std::fmt;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::defaults::{rank, way_to_records};
use crate::graph::Graph;
use crate::schema::{TypeDefinition, TypeKind};

/// How many objects are looked into, so that an outline costs little in any schema.
const MAX_TRIES: usize = 24;

pub struct Outline {
    /// One that ends in `.*` is an object whose fields are not listed.
    pub paths: Vec<String>,
    pub left_out: usize,
}

impl fmt::Display for Outline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.paths.join(", "))?;
        if self.left_out > 0 { write!(f, " and {} more", self.left_out) } else { Ok(()) }
    }
}

struct Entry {
    path: String,
    /// The type, unless it is a leaf.
    object: Option<Rc<TypeDefinition>>,
}

impl Entry {
    fn text(&self) -> String {
        format!("{}{}", self.path, if self.object.is_some() { ".*" } else { "" })
    }

    fn size(&self) -> usize {
        self.text().len() + ", ".len()
    }
}

/// `prefix` is empty or ends in a dot. The paths take at most `budget` bytes.
pub fn outline(graph: &Graph, parent: &TypeDefinition, prefix: &str, budget: usize) -> Outline {
    let mut entries = below(graph, parent, prefix);
    let mut opened = FxHashSet::from_iter([parent.name.clone()]);
    // A page's records are what a caller is after, so they are listed even if only some fit.
    let mut prefix = prefix.to_owned();
    for link in way_to_records(graph, parent) {
        prefix += &link.step();
        entries.retain(|entry| entry.path != prefix);
        prefix.push('.');
        entries.extend(below(graph, &link.target, &prefix));
        opened.insert(link.target.name.clone());
    }

    let (total, mut used) = (entries.len(), 0);
    entries.retain(|entry| {
        let fits = used + entry.size() <= budget;
        used += if fits { entry.size() } else { 0 };
        fits
    });
    let left_out = total - entries.len();

    // Objects are opened one level, and further only while the outline is short.
    let mut pending: VecDeque<_> = entries.into_iter().map(|entry| (entry, budget)).collect();
    let (mut paths, mut tries) = (Vec::new(), 0);
    while let Some((entry, limit)) = pending.pop_front() {
        let room = (limit + entry.size()).saturating_sub(used);
        let may_open = left_out == 0 && tries < MAX_TRIES && used < limit;
        let object = entry.object.as_ref().filter(|it| may_open && !opened.contains(&it.name));
        tries += usize::from(object.is_some());
        // Names alone are cheap to ask for, and rule out most large types.
        let may_fit = |it: &&Rc<TypeDefinition>| graph.field_names(it).len() * (entry.path.len() + 4) <= room;
        let inner = object.filter(may_fit).map(|it| below(graph, it, &format!("{}.", entry.path))).unwrap_or_default();
        let size: usize = inner.iter().map(Entry::size).sum();
        if inner.is_empty() || size > room {
            paths.push(entry.text());
            continue;
        }
        used = used + size - entry.size();
        opened.extend(entry.object.map(|it| it.name.clone()));
        pending.extend(inner.into_iter().map(|entry| (entry, budget / 3)));
    }
    Outline { paths, left_out }
}

fn below(graph: &Graph, parent: &TypeDefinition, prefix: &str) -> Vec<Entry> {
    let mut links = graph.offered(parent);
    links.sort_by_cached_key(rank);
    let fields = links.into_iter().map(|link| Entry {
        path: format!("{prefix}{}", link.step()),
        object: (!link.is_leaf()).then_some(link.target),
    });
    // An interface's only member seldom adds anything.
    let has_members = parent.kind == TypeKind::Union || parent.members.len() > 1;
    let members = if has_members { graph.members(parent) } else { Vec::new() };
    fields
        .chain(members.into_iter().map(|it| Entry { path: format!("{prefix}{}", it.name), object: Some(it) }))
        .collect()
}
