//! What a model is told of the paths below a type: in a description, when it asks, and when it guesses wrong.
//!
//! An outline is written as an entry of `fields` is, such as `total items[]{id name owner.*}`, so any part of it can be
//! copied into a call.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::defaults::{rank, way_to_records};
use super::secrets::is_secret;
use super::tree::TYPENAME;
use crate::diagnostic::{nearest, quoted_list};
use crate::graph::{Graph, Link};
use crate::schema::{ScopeLists, TypeDefinition, TypeKind};
use crate::verdict::leads_to_writes;

/// The most bytes of an outline in a description, in a refusal, and in the answer to a question.
const DESCRIBED_BYTES: usize = 360;
const REFUSED_BYTES: usize = 1500;
const ASKED_BYTES: usize = 12_000;
/// The objects in an outline are opened only while all of it stays this short.
const OPENED_BYTES: usize = 250;

/// The rank of what neither identifies a record nor tells which it is.
const PLAIN_RANK: u8 = 3;

const SUGGESTIONS: usize = 5;
/// How many types are looked into for them, so that a wrong guess costs little in any schema.
const SEARCHED_TYPES: usize = 40;

/// What lies at a path.
#[derive(Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outline {
    /// Of an object.
    Fields(String),
    /// The type and the description of a leaf.
    Value(String),
    /// Why nothing does.
    Problem(String),
}

/// The paths of one root field, as far as one reader may see them.
pub struct Outliner<'g> {
    graph: &'g Graph<'g>,
    root: &'g Link,
    is_write: bool,
    /// The scopes of the caller who asked. What is written unasked goes to every caller of the tool.
    asker: Option<&'g [String]>,
}

/// A field, or a member of a union or an interface.
struct Entry {
    step: String,
    /// The type, unless it is a leaf.
    object: Option<Rc<TypeDefinition>>,
    /// The lower, the sooner it is kept when not all fit.
    rank: u8,
}

impl Entry {
    fn closed(&self) -> String {
        format!("{}{}", self.step, if self.object.is_some() { ".*" } else { "" })
    }
}

impl<'g> Outliner<'g> {
    pub fn for_anyone(graph: &'g Graph<'g>, root: &'g Link, is_write: bool) -> Self {
        Self { graph, root, is_write, asker: None }
    }

    pub fn for_caller(graph: &'g Graph<'g>, root: &'g Link, is_write: bool, scopes: &'g [String]) -> Self {
        Self { graph, root, is_write, asker: Some(scopes) }
    }

    pub fn describe(&self) -> String {
        self.outline(&self.root.target, DESCRIBED_BYTES)
    }

    pub fn look(&self, steps: &[String]) -> Outline {
        let (mut link, mut parent, mut prefix) = (Some(self.root.clone()), self.root.target.clone(), String::new());
        for step in steps {
            if !parent.kind.is_composite() {
                let path = prefix.trim_end_matches('.');
                return Outline::Problem(format!(
                    "`{path}` has the type `{}` and no fields; end the path there",
                    parent.name
                ));
            }
            if step == TYPENAME {
                return Outline::Value("the name of the object's type.".into());
            }
            let Some((found, target)) = self.follow(&parent, step) else {
                return Outline::Problem(self.unknown(&parent, &prefix, step));
            };
            prefix += &format!("{}.", found.as_ref().map_or_else(|| step.clone(), Link::step));
            (link, parent) = (found, target);
        }
        match link.filter(Link::is_leaf) {
            Some(leaf) => Outline::Value(describe_leaf(&leaf)),
            None => Outline::Fields(self.outline(&parent, ASKED_BYTES)),
        }
    }

    /// Says that `parent`, which is at `prefix`, has no such field, and what it does have.
    pub fn unknown(&self, parent: &Rc<TypeDefinition>, prefix: &str, name: &str) -> String {
        let near = quoted_list(self.nearest_paths(parent, name).iter().map(|path| format!("{prefix}{path}")));
        let advice = if near.is_empty() {
            format!("its fields are: {}", self.outline(parent, REFUSED_BYTES))
        } else {
            format!("the nearest paths are {near}")
        };
        format!("`{}` has no field `{name}`; {advice}", parent.name)
    }

    /// Whether the reader may see what lies at `prefix`, which is a path that ends in a dot.
    pub fn reaches(&self, prefix: &str) -> bool {
        let mut steps = prefix.split_terminator('.').map(|step| step.trim_end_matches("[]"));
        steps.try_fold(self.root.target.clone(), |parent, step| Some(self.follow(&parent, step)?.1)).is_some()
    }

    /// A field of `parent`, a member of it, or a field of the first member that has one of this name.
    fn follow(&self, parent: &TypeDefinition, step: &str) -> Option<(Option<Link>, Rc<TypeDefinition>)> {
        let field_of = |owner: &TypeDefinition| {
            let link = self.graph.link(&owner.name, step)?;
            let is_open = !link.needs_arguments() && !self.graph.holds_mutations(&link.target);
            (is_open && self.sees(owner, &link)).then(|| (Some(link.clone()), link.target))
        };
        let member = || self.graph.member(parent, step).filter(|it| self.meets(&it.scopes)).map(|it| (None, it));
        field_of(parent).or_else(member).or_else(|| self.members(parent).iter().find_map(|it| field_of(it)))
    }

    fn outline(&self, parent: &TypeDefinition, budget: usize) -> String {
        let (text, left_out) = self.list(parent, &way_to_records(self.graph, parent), budget, OPENED_BYTES);
        match left_out {
            _ if text.is_empty() => TYPENAME.into(),
            0 => text,
            _ => format!("{text} and {left_out} more"),
        }
    }

    /// What fits in `budget`, and how many entries do not. Objects are opened while the text fits in `short`.
    fn list(&self, parent: &TypeDefinition, way: &[Link], budget: usize, short: usize) -> (String, usize) {
        let mut entries = self.entries(parent);
        // A page's records are what a caller is after, so they are opened even if only some of their fields fit.
        let records = way.first().and_then(|link| entries.iter().position(|entry| entry.step == link.step()));
        let records = records.map(|at| entries.remove(at).step);

        let (total, mut used) = (entries.len(), 0);
        let own_budget = if records.is_some() { budget / 2 } else { budget };
        // Among equals, a short name is the likelier to be wanted: `total` and `lines` before `totalCancelPending`.
        let mut wanted: Vec<_> = entries.iter().collect();
        wanted.sort_by_key(|entry| (entry.rank, entry.step.len()));
        let fits = |entry: &&Entry| {
            let size = entry.closed().len() + 1;
            let fits = used + size <= own_budget;
            used += if fits { size } else { 0 };
            fits
        };
        let kept: FxHashSet<_> = wanted.into_iter().take_while(fits).map(|entry| entry.step.clone()).collect();
        entries.retain(|entry| kept.contains(&entry.step));
        let mut left_out = total - entries.len();
        let records = records.map(|step| {
            used += step.len() + "{}".len();
            let (room, short) = (budget.saturating_sub(used), short.saturating_sub(used));
            let (inner, more) = self.list(&way[0].target, &way[1..], room, short);
            (used, left_out) = (used + inner.len(), left_out + more);
            if inner.is_empty() { format!("{step}.*") } else { format!("{step}{{{inner}}}") }
        });
        let mut words = Vec::new();
        for entry in entries {
            let room = short.saturating_sub(used);
            // Names alone are cheap to ask for, and rule out most large types.
            let may_fit =
                |it: &&Rc<TypeDefinition>| it.name != parent.name && self.graph.field_names(it).len() * 4 < room;
            match entry.object.as_ref().filter(may_fit).map(|it| self.list(it, &[], room, 0)) {
                Some((inner, 0)) if !inner.is_empty() => {
                    used += inner.len();
                    words.push(format!("{}{{{inner}}}", entry.step));
                }
                _ => words.push(entry.closed()),
            }
        }
        // Last, since the count of what is left out follows, and that is mostly of their fields.
        words.extend(records);
        (words.join(" "), left_out)
    }

    fn entries(&self, parent: &TypeDefinition) -> Vec<Entry> {
        let mut links = self.graph.offered(parent);
        links.retain(|link| self.offers(parent, link));
        let fields = links.into_iter().map(|link| Entry {
            step: link.step(),
            rank: rank(&link).min(PLAIN_RANK),
            object: (!link.is_leaf()).then_some(link.target),
        });
        // An interface's only member seldom adds anything.
        let has_members = parent.kind == TypeKind::Union || parent.members.len() > 1;
        let members = if has_members { self.members(parent) } else { Vec::new() };
        fields
            .chain(members.into_iter().map(|it| Entry {
                step: it.name.to_string(),
                rank: PLAIN_RANK,
                object: Some(it),
            }))
            .collect()
    }

    /// Paths further down count too, since a model often knows a name and not the way to it.
    fn nearest_paths(&self, parent: &Rc<TypeDefinition>, name: &str) -> Vec<String> {
        let wanted = name.to_ascii_lowercase();
        let mut seen = FxHashSet::from_iter([parent.name.clone()]);
        let mut pending = VecDeque::from([(String::new(), parent.clone())]);
        let mut near = Vec::new();
        while let Some((prefix, object)) = pending.pop_front() {
            let mut entries = self.entries(&object);
            // Each type is reached once, so by its shortest name.
            entries.sort_by_key(|entry| entry.step.len());
            for Entry { step, object, .. } in entries {
                let known = step.trim_end_matches("[]").to_ascii_lowercase();
                let path = format!("{prefix}{step}");
                match object.filter(|it| seen.insert(it.name.clone())) {
                    Some(object) if seen.len() <= SEARCHED_TYPES => pending.push_back((format!("{path}."), object)),
                    // Asking for the very name costs little.
                    Some(object) if self.graph.has_field(&object, name) => {
                        let found = self.follow(&object, name).and_then(|(link, _)| link);
                        let found = found.filter(|link| self.offers(&object, link));
                        near.extend(found.map(|link| (0, format!("{path}.{}", link.step()))));
                    }
                    _ => {}
                }
                if nearest(&wanted, [&known]).is_some() || (wanted.len() > 3 && known.contains(&wanted)) {
                    near.push((strsim::osa_distance(&wanted, &known), path));
                }
            }
        }
        near.sort_by_key(|(distance, path)| (*distance, path.matches('.').count()));
        near.into_iter().take(SUGGESTIONS).map(|(_, path)| path).collect()
    }

    fn members(&self, parent: &TypeDefinition) -> Vec<Rc<TypeDefinition>> {
        self.graph.members(parent).into_iter().filter(|member| self.meets(&member.scopes)).collect()
    }

    /// A secret's name is given only to one who asks what is there.
    fn offers(&self, parent: &TypeDefinition, link: &Link) -> bool {
        self.sees(parent, link) && (self.asker.is_some() || !is_secret(self.graph, parent, link))
    }

    /// Through an interface, a field is selected on each member too.
    fn sees(&self, parent: &TypeDefinition, link: &Link) -> bool {
        let mut of_members = parent.members.iter().filter_map(|member| self.graph.link(member, &link.name));
        !(self.is_write && leads_to_writes(self.graph, link))
            && self.meets(&link.definition.scopes)
            && self.meets(&link.target.scopes)
            && of_members.all(|it| self.meets(&it.definition.scopes))
    }

    /// Whoever may call the tool meets what its root field requires.
    fn meets(&self, required: &[ScopeLists]) -> bool {
        let granted = self.root.definition.scopes.iter().chain(&self.root.target.scopes);
        let is_held = |scope: &str| self.asker.is_some_and(|held| held.iter().any(|it| it == scope));
        required.iter().all(|lists| {
            let follows_from = |own: &ScopeLists| {
                let covers = |held: &Vec<_>| lists.iter().any(|list| list.iter().all(|scope| held.contains(scope)));
                !own.is_empty() && own.iter().all(covers)
            };
            lists.is_empty()
                || lists.iter().any(|list| list.iter().all(|scope| is_held(scope)))
                || granted.clone().any(follows_from)
        })
    }
}

fn describe_leaf(Link { definition, target, .. }: &Link) -> String {
    let values: Vec<_> = target.values.iter().map(|value| &*value.name).collect();
    let choices = (!values.is_empty()).then(|| format!("One of {}.", values.join(", ")));
    let is_built_in = matches!(&*target.name, "ID" | "String" | "Int" | "Float" | "Boolean");
    let parts = [
        Some(format!("a value of the type `{}`.", definition.type_ref)),
        definition.docs.description.as_deref().map(str::to_owned),
        definition.docs.deprecation.as_ref().map(|reason| format!("Deprecated: {reason}")),
        target.description.as_deref().filter(|_| !is_built_in).map(str::to_owned),
        choices,
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n")
}
