//! What is selected of one object, and its lowering to the AST.

use indexmap::IndexMap;
use indexmap::map::Entry;
use rustc_hash::FxHashSet;

use crate::ast::{Field, InlineFragment, Name, Position, Selection, Wrapping};
use crate::graph::Link;

pub const TYPENAME: &str = "__typename";

#[derive(Default)]
pub struct Tree {
    pub has_typename: bool,
    fields: IndexMap<Name, Picked>,
    members: IndexMap<Name, Tree>,
}

struct Picked {
    link: Link,
    alias: Option<Name>,
    tree: Tree,
}

impl Picked {
    /// What fields of one key have to agree on: their lists and nulls, and a leaf's type.
    fn form(&self) -> (Wrapping, Option<Name>) {
        let link = &self.link;
        (link.definition.type_ref.wrapping.clone(), link.is_leaf().then(|| link.target.name.clone()))
    }
}

impl Tree {
    pub fn typename() -> Self {
        Self { has_typename: true, ..Self::default() }
    }

    pub fn add_field(&mut self, link: Link, tree: Self) {
        match self.fields.entry(link.name.clone()) {
            Entry::Occupied(entry) => entry.into_mut().tree.merge(tree),
            Entry::Vacant(entry) => _ = entry.insert(Picked { link, alias: None, tree }),
        }
    }

    pub fn with_leaf(mut self, link: Link) -> Self {
        self.add_field(link, Self::default());
        self
    }

    /// `__typename` comes with it, so that the model and the validator can tell the members apart.
    pub fn add_member(&mut self, name: &Name, mut tree: Self) {
        self.has_typename = true;
        tree.has_typename = false;
        self.members.entry(name.clone()).or_default().merge(tree);
    }

    pub fn merge(&mut self, other: Self) {
        self.has_typename |= other.has_typename;
        other.fields.into_values().for_each(|picked| self.add_field(picked.link, picked.tree));
        other.members.into_iter().for_each(|(name, tree)| self.add_member(&name, tree));
    }

    pub fn size(&self) -> usize {
        let inner = self.fields.values().map(|picked| &picked.tree).chain(self.members.values());
        inner.map(|tree| 1 + tree.size()).sum()
    }

    pub fn into_selections(mut self) -> Vec<Selection> {
        separate(vec![(&"".into(), &mut self)]);
        self.lower()
    }

    fn lower(self) -> Vec<Selection> {
        let at = Position::default();
        let field = |alias, name, selections| {
            Selection::Field(Field { at, alias, name, arguments: Vec::new(), directives: Vec::new(), selections })
        };
        let typename = (self.has_typename || self.fields.is_empty()).then(|| field(None, TYPENAME.into(), Vec::new()));
        let fields = self.fields.into_values().map(|Picked { link, alias, tree }| {
            let selections = if link.is_leaf() { Vec::new() } else { tree.lower() };
            field(alias, link.name, selections)
        });
        let members = self.members.into_iter().filter(|(_, tree)| !tree.fields.is_empty()).map(|(name, tree)| {
            Selection::Inline(InlineFragment { at, on: Some(name), directives: Vec::new(), selections: tree.lower() })
        });
        typename.into_iter().chain(fields).chain(members).collect()
    }
}

/// GraphQL refuses one key with two types, even in different members and at any depth below them. The fields of the
/// first type keep the key, and each other is named after its own parent, as in `state_PullRequest`. `trees` share a
/// place in the result.
fn separate(trees: Vec<(&Name, &mut Tree)>) {
    let mut by_name = IndexMap::<Name, Vec<(Name, &mut Picked)>>::new();
    for (owner, Tree { fields, members, .. }) in trees {
        for member in members.values_mut() {
            member.fields.retain(|name, picked| !(picked.link.is_leaf() && fields.contains_key(name)));
        }
        let own = fields.values_mut().map(|picked| (owner, picked));
        let of_members = members.iter_mut().flat_map(|(name, it)| it.fields.values_mut().map(move |it| (name, it)));
        for (owner, picked) in own.chain(of_members) {
            by_name.entry(picked.link.name.clone()).or_default().push((owner.clone(), picked));
        }
    }

    let mut keys: FxHashSet<Name> = by_name.keys().cloned().collect();
    for (name, uses) in by_name {
        let first_form = uses[0].1.form();
        let mut by_suffix = IndexMap::<Option<Name>, Vec<&mut Picked>>::new();
        for (owner, picked) in uses {
            by_suffix.entry((picked.form() != first_form).then_some(owner)).or_default().push(picked);
        }
        for (suffix, mut alike) in by_suffix {
            if let Some(suffix) = suffix {
                let mut alias = format!("{name}_{suffix}");
                while !keys.insert(alias.as_str().into()) {
                    alias.push('_');
                }
                alike.iter_mut().for_each(|picked| picked.alias = Some(alias.as_str().into()));
            }
            separate(alike.into_iter().map(|Picked { link, tree, .. }| (&link.target.name, tree)).collect());
        }
    }
}
