//! Turns paths into a selection, or says what is wrong with them. A step is only ever looked up, never printed into a query.

use std::rc::Rc;

use serde::Serialize;

use super::defaults;
use super::outline::Outliner;
use super::tree::{TYPENAME, Tree};
use super::writes;
use crate::ast::OperationType;
use crate::graph::{Graph, Link};
use crate::limits::{MAX_PATH_DEPTH, MAX_PATH_FIELDS, MAX_PATHS};
use crate::schema::TypeDefinition;
use crate::verdict::{leads_to_writes, may_be_namespace};

/// Wording a fault takes a search of the schema, and a model mends only so many at once.
const MAX_PROBLEMS: usize = 5;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "npm", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct PathProblem {
    /// Which path is at fault. Absent when it is all of them together.
    pub index: Option<usize>,
    pub message: String,
}

enum Fault<'t> {
    Unknown { parent: Rc<TypeDefinition>, prefix: String, name: &'t str },
    TooMany,
    Other(String),
}

pub fn select(
    graph: &Graph,
    operation_type: OperationType,
    root: &Link,
    paths: &[&[String]],
) -> Result<Tree, Vec<PathProblem>> {
    if paths.len() > MAX_PATHS {
        return Err(vec![PathProblem { index: None, message: format!("expected at most {MAX_PATHS} paths") }]);
    }
    let is_mutation = operation_type == OperationType::Mutation;
    let is_in_doubt = is_mutation && !paths.is_empty() && may_be_namespace(graph, root);
    let mut resolver = Resolver { graph, is_mutation, is_in_doubt, visited: 0 };
    if paths.is_empty() {
        return Ok(match () {
            () if root.is_leaf() => Tree::default(),
            () if resolver.is_mutation => writes::Answer::of(graph, root).select(),
            () => defaults::of_read(graph, &root.target, MAX_PATH_DEPTH),
        });
    }
    let (mut tree, mut problems) = (Tree::default(), Vec::new());
    for (index, path) in paths.iter().enumerate() {
        match resolver.object(&root.target, below_root(graph, root, path), "", MAX_PATH_DEPTH) {
            Ok(selected) => tree.merge(selected),
            Err(fault) => problems
                .push(PathProblem { index: Some(index), message: word(graph, root, resolver.is_mutation, fault) }),
        }
        if problems.len() == MAX_PROBLEMS || resolver.visited > MAX_PATH_FIELDS {
            break;
        }
    }
    if problems.is_empty() { Ok(tree) } else { Err(problems) }
}

/// A result has the root field's key around it, so a model may take that for the first step.
pub fn below_root<'t>(graph: &Graph, root: &Link, path: &'t [String]) -> &'t [String] {
    let has_field = |parent: &Rc<TypeDefinition>| graph.link(&parent.name, &root.name).is_some();
    let is_own_field = || has_field(&root.target) || graph.members(&root.target).iter().any(has_field);
    match path {
        [first, rest @ ..] if **first == *root.name && !is_own_field() => rest,
        _ => path,
    }
}

struct Resolver<'g> {
    graph: &'g Graph<'g>,
    is_mutation: bool,
    /// The root field may be a namespace, so that `*` could run each write in it.
    is_in_doubt: bool,
    /// A name that many members have multiplies the work at each step, so the work itself is counted.
    visited: usize,
}

impl Resolver<'_> {
    /// `prefix` is the path so far, and `room` the levels of fields that are left.
    fn object<'t>(
        &mut self,
        parent: &Rc<TypeDefinition>,
        steps: &'t [String],
        prefix: &str,
        room: usize,
    ) -> Result<Tree, Fault<'t>> {
        if room == 0 {
            return Err(Fault::Other(format!("this selects deeper than the limit of {MAX_PATH_DEPTH} fields")));
        }
        let Some((step, rest)) = steps.split_first() else {
            let tree = if self.is_in_doubt && !self.graph.is_readable(parent) {
                defaults::scalars(self.graph, parent, false, defaults::is_fact)
            } else {
                defaults::select(self.graph, parent, room)
            };
            return self.count(tree.size()).map(|()| tree);
        };
        self.count(1)?;
        if step == TYPENAME && rest.is_empty() {
            return Ok(Tree::typename());
        }
        if let Some(link) = self.graph.link(&parent.name, step) {
            return self.field(link, rest, prefix, room);
        }
        let mut tree = Tree::default();
        if let Some(member) = self.graph.member(parent, step) {
            tree.add_member(&member.name, self.object(&member, rest, &format!("{prefix}{}.", member.name), room)?);
            return Ok(tree);
        }

        // With no member named, it is the field of each member in which the rest of the path holds.
        let mut first_fault = None;
        for member in self.graph.members(parent) {
            let Some(link) = self.graph.link(&member.name, step) else { continue };
            self.count(1)?;
            match self.field(link, rest, prefix, room) {
                Ok(selected) => tree.add_member(&member.name, selected),
                Err(Fault::TooMany) => return Err(Fault::TooMany),
                Err(fault) => _ = first_fault.get_or_insert(fault),
            }
        }
        let unknown = || Fault::Unknown { parent: parent.clone(), prefix: prefix.into(), name: step };
        if tree.has_typename { Ok(tree) } else { Err(first_fault.unwrap_or_else(unknown)) }
    }

    fn field<'t>(&mut self, link: Link, rest: &'t [String], prefix: &str, room: usize) -> Result<Tree, Fault<'t>> {
        let path = format!("{prefix}{}", link.step());
        let refuse = |reason: &str| Err(Fault::Other(format!("`{path}` {reason}")));
        let inner = match () {
            () if link.needs_arguments() => return refuse("needs arguments, which a path cannot give"),
            () if self.graph.holds_mutations(&link.target)
                || (self.is_mutation && leads_to_writes(self.graph, &link)) =>
            {
                return refuse("leads to mutations, which a path cannot run");
            }
            () if !link.is_leaf() => self.object(&link.target, rest, &format!("{path}."), room - 1)?,
            () if rest.is_empty() => Tree::default(),
            () => return refuse(&format!("has the type `{}` and no fields; end the path there", link.target.name)),
        };
        let mut tree = Tree::default();
        tree.add_field(link, inner);
        Ok(tree)
    }

    fn count<'t>(&mut self, fields: usize) -> Result<(), Fault<'t>> {
        self.visited += fields;
        if self.visited > MAX_PATH_FIELDS { Err(Fault::TooMany) } else { Ok(()) }
    }
}

fn word(graph: &Graph, root: &Link, is_mutation: bool, fault: Fault) -> String {
    match fault {
        Fault::Other(message) => message,
        Fault::TooMany => {
            format!("the paths reach more than {MAX_PATH_FIELDS} fields; give fewer, and name the member of each union")
        }
        Fault::Unknown { name, .. }
            if name.is_empty() || name.contains(|it: char| !it.is_ascii_alphanumeric() && it != '_') =>
        {
            "expected names joined by dots, as in `results[].title`, with no arguments".into()
        }
        Fault::Unknown { parent, prefix, name } => match Outliner::for_anyone(graph, root, is_mutation) {
            outliner if outliner.reaches(&prefix) => outliner.unknown(&parent, &prefix, name),
            _ => format!("there is no field `{prefix}{name}`"),
        },
    }
}
