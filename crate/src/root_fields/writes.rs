//! What is selected of a write's answer when no path says: the record that it made or changed, in brief.
//!
//! What tells of a refusal is left to `verdict`, which adds it to any selection.

use std::cmp::Reverse;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::defaults::{self, MAX_DETAILED_MEMBERS, is_identifier, is_label, is_own_identifier};
use super::ids::{self, folded};
use super::tree::Tree;
use crate::ast::Name;
use crate::graph::{Graph, Link};
use crate::schema::{TypeDefinition, TypeKind};
use crate::verdict::{self, Role, Words, Write};

const MAX_BRIEF_FIELDS: usize = 6;
/// Fields that tell little only fill a record up to this.
const FILLED_FIELDS: usize = 4;
const MAX_OWNERS: usize = 2;
/// As in `results { edge { node } }`.
const MAX_WRAPPERS: usize = 3;
/// As in `input: { patch: { price } }`.
const INPUT_DEPTH: usize = 2;

/// What a wrapper calls the thing in it, whatever that is.
const CONTENT_NAMES: &str = "node nodes edge edges data record records entity entities item items object objects \
    result results returning value payload response doc docs document me";

pub struct Answer<'a> {
    graph: &'a Graph<'a>,
    link: &'a Link,
    write: Write,
    /// The folded names of what the write takes.
    taken: FxHashSet<String>,
    takes_list: bool,
    /// The field may be a namespace that nothing gives away, where `shutdown: Boolean` would be a write.
    is_in_doubt: bool,
}

/// A field of a payload, and the record that is in it or below it.
struct Held {
    link: Link,
    record: Rc<TypeDefinition>,
    /// The write is about it. Of any other, only the id is selected.
    is_main: bool,
}

impl<'a> Answer<'a> {
    pub fn of(graph: &'a Graph<'a>, link: &'a Link) -> Self {
        let (mut taken, mut takes_list) = (FxHashSet::default(), false);
        graph.visit_inputs(&link.definition.arguments, INPUT_DEPTH, &mut |input| {
            taken.insert(folded(&input.name));
            takes_list |= !input.type_ref.wrapping.nullable_lists.is_empty();
        });
        Self {
            graph,
            link,
            write: Write::of(link),
            taken,
            takes_list,
            is_in_doubt: verdict::may_be_namespace(graph, link),
        }
    }

    pub fn select(&self) -> Tree {
        self.value(self.link, MAX_WRAPPERS, true)
    }

    pub fn main_record(&self) -> Option<Rc<TypeDefinition>> {
        self.record_in(&self.link.target, &self.link.name, MAX_WRAPPERS)
    }

    fn value(&self, link: &Link, room: usize, is_main: bool) -> Tree {
        let target = &link.target;
        if target.kind == TypeKind::Object || self.graph.has_identifier(target) {
            return self.object(target, &link.name, room, is_main);
        }
        let is_answer = room == MAX_WRAPPERS;
        let results = self.results(target);
        let is_detailed = is_main && results.len() <= MAX_DETAILED_MEMBERS;
        let mut tree = Tree::typename();
        if is_answer && target.kind == TypeKind::Interface {
            tree.merge(defaults::scalars(self.graph, target, true, |_| true));
        }
        let is_shared = |name: &&Name| results.iter().all(|it| it.interfaces.contains(name) && it.scopes.is_empty());
        let shared = results.iter().take(1).flat_map(|it| &it.interfaces).filter(is_shared);
        if let Some((name, id)) = shared.filter_map(|it| Some((it, self.graph.link(it, "id")?))).next()
            && !is_detailed
            && !is_answer
            && !id.needs_scopes()
        {
            tree.add_member(name, Tree::default().with_leaf(id));
            return tree;
        }
        for member in self.graph.members(target).into_iter().filter(|member| member.scopes.is_empty()) {
            if results.iter().any(|it| it.name == member.name) {
                tree.add_member(&member.name, self.object(&member, &link.name, room, is_detailed));
            } else if is_answer && target.kind == TypeKind::Union && target.members.len() <= MAX_DETAILED_MEMBERS {
                tree.add_member(&member.name, defaults::scalars(self.graph, &member, true, |_| true));
            }
        }
        tree
    }

    /// The members that stand for success. To select one that may not would make the verdict take it for one.
    fn results(&self, parent: &TypeDefinition) -> Vec<Rc<TypeDefinition>> {
        let mut members = self.graph.members(parent);
        members.retain(|member| !verdict::is_error(self.graph, member, &self.write));
        let is_only = members.len() == 1;
        members.retain(|member| {
            let name = Words::of(&member.name);
            is_only || self.graph.has_identifier(member) || name.says_success() || name.names_payload()
        });
        members
    }

    fn object(&self, object: &TypeDefinition, field: &str, room: usize, is_main: bool) -> Tree {
        let graph = self.graph;
        let has_typename = object.members.len() > 1;
        if self.is_record(object, field) {
            let tree = if has_typename { Tree::typename() } else { Tree::default() };
            let mut tree = self.brief(object, is_main).into_iter().fold(tree, Tree::with_leaf);
            for link in self.owners(object).into_iter().filter(|_| is_main) {
                let id = self.brief(&link.target, false).into_iter().fold(Tree::default(), Tree::with_leaf);
                tree.add_field(link, id);
            }
            for link in defaults::own_parts(graph, object) {
                let part = self.brief(&link.target, is_main).into_iter().fold(Tree::default(), Tree::with_leaf);
                if part.size() > 0 {
                    tree.add_field(link, part);
                }
            }
            return tree;
        }
        // Below the answer, an object that is not known for a payload may be a namespace, whose `purge` is a write.
        let is_known = room == MAX_WRAPPERS || verdict::is_surely_payload(graph, object);
        let is_shown = |link: &Link| {
            let name = Words::of(&link.name);
            let is_label = name.ends_in("url") || (name.ends_in(defaults::LABELS) && !name.may_start_with_verb());
            is_main && (is_known || is_label || is_identifier(link))
        };
        let is_telling = |link: &Link| {
            is_shown(link) && !matches!(&*link.name, "clientMutationId" | "cursor") && !self.may_write(object, link)
        };
        let mut tree = defaults::scalars(graph, object, has_typename, is_telling);
        let lists_ids =
            |link: &Link| link.lists() > 0 && link.is_plain() && is_identifier(link) && !link.needs_scopes();
        let id_lists = graph.offered(object).into_iter().filter(|it| is_main && lists_ids(it) && !self.is_sign(it));
        let id_lists = id_lists.filter(|it| !self.may_write(object, it));
        tree = id_lists.fold(tree, Tree::with_leaf);
        for held in self.held(object, field, room) {
            let inner = self.value(&held.link, room - 1, is_main && held.is_main);
            if inner.size() > 0 || held.link.lists() > 0 {
                tree.add_field(held.link, inner);
            }
        }
        tree
    }

    /// Whether selecting this scalar may run another write.
    fn may_write(&self, parent: &TypeDefinition, link: &Link) -> bool {
        let name = Words::of(&link.name);
        if self.is_in_doubt && !self.graph.is_readable(parent) {
            return !defaults::is_fact(link);
        }
        // Some APIs put a record's writes on the record, as in `delete: Boolean`.
        let is_payload = Words::of(&parent.name).names_payload() || self.graph.has_field(parent, "clientMutationId");
        let is_command = link.is_flag() || (&*link.target.name == "Int" && !name.ends_in("id count at time"));
        is_command && !is_payload && name.starts_with_verb()
    }

    fn is_record(&self, object: &TypeDefinition, field: &str) -> bool {
        match verdict::role(self.graph, object, field) {
            Role::Record => true,
            Role::Payload | Role::Namespace => false,
            Role::Unknown => {
                !verdict::is_surely_payload(self.graph, object)
                    && defaults::way_to_records(self.graph, object).is_empty()
                    && self.graph.is_readable(object)
            }
        }
    }

    /// Its ids, then what the write is named after, what tells which record it is, and what the write sets.
    fn brief(&self, record: &TypeDefinition, is_main: bool) -> Vec<Link> {
        let pair = ids::pair(self.graph, record).filter(|_| is_main);
        let mut links = defaults::plain_scalars(self.graph, record);
        links.retain(|link| !self.may_write(record, link));
        // Such as Strapi's `documentId`.
        let other_id = links.iter().find(|it| is_identifier(it) && !self.graph.has_identifier(record)).cloned();
        let rank = |link: &Link| match () {
            () if is_own_identifier(link) || other_id.as_ref().is_some_and(|id| id.name == link.name) => 0,
            () if pair.iter().flatten().any(|id| id.name == link.name) => 1,
            () if Words::of(&link.name).is_told_by(&self.write.name) && !link.name.ends_with("ated") => 2,
            () if is_label(link) => 3,
            () if defaults::is_prose(link) || !link.is_plain() => 7,
            () if self.taken.contains(&folded(&link.name)) => 4,
            () => 5 + u8::from(is_identifier(link) || link.name.ends_with("At")),
        };
        // Even a deprecated id is what other tools need.
        if !links.iter().any(is_own_identifier) {
            let all = self.graph.links(record);
            let is_id = |it: &&Link| is_own_identifier(it) && !it.needs_arguments() && !it.needs_scopes();
            links.extend(all.iter().find(is_id).cloned());
        }
        links.sort_by_cached_key(rank);
        let count = |worst| links.iter().take_while(|link| rank(link) <= worst).count();
        let filled = if links.iter().any(is_label) { count(4) } else { links.len() }.min(FILLED_FIELDS);
        links.truncate(if is_main { count(3).clamp(filled, MAX_BRIEF_FIELDS) } else { count(0) });
        links
    }

    /// A record with no id, such as a membership, is known by the records that it joins.
    fn owners(&self, record: &TypeDefinition) -> Vec<Link> {
        let graph = self.graph;
        if graph.has_identifier(record) || graph.is_query_type(record) {
            return Vec::new();
        }
        let is_owner = |link: &Link| {
            link.lists() == 0
                && link.is_plain()
                && !link.needs_scopes()
                && graph.identifier(&link.target).is_some()
                && Words::of(&link.name).is_told_by(&Words::of(&link.target.name))
        };
        graph.offered(record).into_iter().filter(is_owner).take(MAX_OWNERS).collect()
    }

    /// The records of a payload or a wrapper, each type once.
    fn held(&self, payload: &TypeDefinition, field: &str, room: usize) -> Vec<Held> {
        if room == 0 {
            return Vec::new();
        }
        let graph = self.graph;
        let has_sign = graph.links(payload).iter().any(|link| verdict::is_sign(graph, link, &self.write));
        let links = graph.offered(payload).into_iter().filter(|link| self.may_enter(payload, field, link, has_sign));
        let hold = |link: Link| {
            let record = self.record_in(&link.target, &link.name, room - 1).unwrap_or_else(|| link.target.clone());
            Held { link, record, is_main: false }
        };
        let mut all: Vec<Held> = links.map(hold).collect();
        // The viewer comes with any answer, and so would pass for evidence of the write.
        let tells = |link: &Link| link.is_leaf() && &*link.name != "clientMutationId";
        if all.len() > 1 || (!has_sign && graph.links(payload).iter().any(tells)) {
            all.retain(|held| &*held.link.name != "viewer");
        }

        let write = self.write.name.without_key();
        let closeness = |held: &Held| {
            let names = [&held.link.name, &held.record.name].map(|name| Words::of(name).without_key());
            let shared = names.iter().map(|it| (it.shared_with(&write), it.is_told_by(&write)));
            // A row that joins two others has no id of its own.
            let is_own_row = || names[1].is_told_by(&write) && self.is_record(&held.record, &held.link.name);
            (graph.has_identifier(&held.record) || is_own_row(), shared.max())
        };
        let closest = all.iter().map(closeness).max();
        all.iter_mut().for_each(|held| held.is_main = Some(closeness(held)) == closest);
        let is_direct = |held: &Held| held.record.name == held.link.target.name;
        all.sort_by_key(|held| Reverse((held.is_main, is_direct(held))));
        let is_near =
            room == MAX_WRAPPERS || verdict::is_surely_payload(graph, payload) || payload.name.ends_with("Edge");
        let mut seen = FxHashSet::default();
        all.retain(|held| {
            let is_new = seen.insert(held.record.name.clone()) || is_direct(held);
            is_new && (graph.has_identifier(&held.record) || (held.is_main && is_near))
        });
        all
    }

    fn may_enter(&self, payload: &TypeDefinition, field: &str, link: &Link, has_sign: bool) -> bool {
        let (graph, name) = (self.graph, Words::of(&link.name));
        if link.is_leaf() || link.needs_scopes() || graph.is_query_type(&link.target) {
            return false;
        }
        // Dgraph's payloads take arguments to page the records that were written.
        let is_named_by_write = name.is_told_by(&self.write.name) && !self.write.name.is_one_word();
        let is_own_list = || link.lists() > 0 && is_named_by_write && verdict::is_surely_payload(graph, payload);
        if !link.is_plain() && !is_own_list() {
            return false;
        }
        let is_object = link.target.kind == TypeKind::Object;
        if self.is_sign(link) || (is_object && verdict::role(graph, &link.target, &link.name) == Role::Namespace) {
            return false;
        }
        // Beside a refusal, a list of records reads as items that were done.
        if link.lists() > 0 && has_sign && !(self.takes_list || is_named_by_write || name.names_done()) {
            return false;
        }
        // In what may be a namespace, `publish: Page` would be a write, and `page: Page` would not.
        let is_content = name.is_one_word() && name.ends_in(CONTENT_NAMES);
        let is_noun = is_content || is_named_by_write || name.is_told_by(&Words::of(&link.target.name));
        match verdict::role(graph, payload, field) {
            Role::Namespace => is_named_by_write,
            _ if self.is_in_doubt && !graph.is_readable(payload) => {
                is_content || name.is_told_by(&self.write.name) || name.states_fact()
            }
            _ if verdict::is_surely_payload(graph, payload) => is_noun || !name.starts_with_verb(),
            _ => is_noun || name.names_done(),
        }
    }

    /// It tells what went wrong, or what the write left undone.
    fn is_sign(&self, link: &Link) -> bool {
        let name = Words::of(&link.name);
        verdict::is_sign(self.graph, link, &self.write)
            || verdict::is_warning(link)
            || name.names_errors()
            || (link.lists() > 0 && name.names_undone(&self.write.name))
    }

    fn record_in(&self, target: &Rc<TypeDefinition>, field: &str, room: usize) -> Option<Rc<TypeDefinition>> {
        if target.kind != TypeKind::Object && !self.graph.has_identifier(target) {
            return self.results(target).iter().find_map(|member| self.record_in(member, field, room));
        }
        if self.is_record(target, field) {
            return Some(target.clone());
        }
        let inner = self.held(target, field, room).into_iter().next().map(|held| held.record);
        inner
            .filter(|it| self.graph.has_identifier(it))
            .or_else(|| self.graph.has_identifier(target).then(|| target.clone()))
    }
}
