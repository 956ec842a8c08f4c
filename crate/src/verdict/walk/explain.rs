//! Sees to it that a refusal or a doubt comes with a message to show.

use std::rc::Rc;

use super::{Object, Place, Walk};
use crate::ast::{Name, Selection};
use crate::graph::Link;
use crate::ir::{Meaning, Path, Rule, Sign, Step};
use crate::schema::{TypeDefinition, TypeKind};
use crate::verdict::document::{self, TYPENAME};
use crate::verdict::signs;
use crate::verdict::words::Words;

impl Walk<'_, '_> {
    /// Gives the payload's message to those of its rules, from `first` on, that have no words of their own.
    pub(super) fn explain_values(&mut self, selections: &mut Vec<Selection>, object: &Object, first: usize) {
        let depth = object.place.path.0.len() + 1;
        let is_wordless = |it: &Rule| match it.sign {
            Sign::Values(_) => true,
            Sign::NotEmpty => it.meaning == Meaning::Applied,
            Sign::Members(_) => false,
        };
        let needs_words = |it: &Rule| it.path.0.len() == depth && is_wordless(it);
        let rules = &self.verdict.rules[first..];
        // Errors that are a sign themselves are shown anyway.
        let is_shown = || {
            rules.iter().any(|it| !is_wordless(it))
                && signs::message(self.graph, object.definition).is_some_and(|it| Words::of(&it.name).mentions_errors())
        };
        if !rules.iter().any(needs_words) || is_shown() {
            return;
        }
        let messages = Vec::from_iter(self.explain(selections, object, false));
        let rules = self.verdict.rules[first..].iter_mut();
        rules.filter(|it| needs_words(it)).for_each(|it| it.messages.clone_from(&messages));
    }

    /// Gives the path of the errors, which is that of its nodes or edges for a connection, and the keys of their messages.
    pub(super) fn explain_errors(
        &mut self,
        mut selections: &mut Vec<Selection>,
        declared: &Rc<TypeDefinition>,
        place: &Place,
        may_nest: bool,
    ) -> (Path, Vec<Name>) {
        let (mut declared, mut place) = (declared.clone(), place.clone());
        let mut list = place.path.clone();
        for link in signs::way_to_nodes(self.graph, &declared) {
            if document::field_named(selections, &link.name).is_none() {
                let field = self.new_field(&link, None, &place);
                self.add(selections, None, field, &place);
                place.is_added = true;
            }
            let Some(field) = document::field_named(selections, &link.name) else { return (list, Vec::new()) };
            place.path = place.path.and(Step::Key(field.response_key().clone()));
            if link.lists() > 0 {
                list = place.path.clone();
            }
            (selections, declared) = (&mut field.selections, link.target);
        }
        let is_leaf = !declared.kind.is_composite();
        let messages = if is_leaf { Vec::new() } else { self.explain_each(selections, &declared, &place, may_nest) };
        (list, messages)
    }

    /// For errors that say how severe they are: the key that does, and its values that are mere warnings.
    pub(super) fn select_severity(
        &mut self,
        selections: &mut Vec<Selection>,
        error: &TypeDefinition,
        place: &Place,
    ) -> Option<(Name, Vec<Name>)> {
        let (link, mild) = signs::severity(self.graph, error)?;
        if let Some((_, key)) = self.certain(selections, error).into_iter().find(|(name, _)| *name == link.name) {
            return Some((key, mild));
        }
        let field = self.new_field(&link, None, place);
        let key = field.response_key().clone();
        self.add(selections, None, field, place);
        Some((key, mild))
    }

    /// Sees to it that each error of this type says what went wrong, and gives the keys that do.
    fn explain_each(
        &mut self,
        selections: &mut Vec<Selection>,
        declared: &Rc<TypeDefinition>,
        place: &Place,
        may_nest: bool,
    ) -> Vec<Name> {
        let has_own_message = signs::message(self.graph, declared).is_some();
        let is_one_type = declared.kind == TypeKind::Object || has_own_message;
        let types = if is_one_type { vec![declared.clone()] } else { self.graph.members(declared) };
        if place.is_added && declared.kind != TypeKind::Object {
            self.select_typename(selections, &types, place);
        }
        let explain =
            |definition| self.explain(selections, &Object { definition, declared, place: place.clone() }, may_nest);
        let messages = types.iter().filter_map(explain).collect();
        for list in signs::lists_within(self.graph, declared).iter().filter(|_| may_nest && !has_own_message) {
            if self.certain(selections, declared).iter().all(|(name, _)| *name != list.name) {
                let mut field = self.new_field(list, None, place);
                if !list.is_leaf() {
                    self.explain_errors(
                        &mut field.selections,
                        &list.target,
                        &Place { is_added: true, ..place.clone() },
                        false,
                    );
                }
                self.add(selections, None, field, place);
            }
        }
        if place.is_added {
            let codes = signs::codes(self.graph, declared).into_iter().map(|link| link.name);
            // A record in a list of what failed has no more to say than which it is.
            let names = codes.chain(self.graph.identifier(declared).filter(|_| !has_own_message));
            names.for_each(|name| document::add(selections, None, document::field(name, None)));
            if selections.is_empty() {
                document::add(selections, None, document::field(TYPENAME.into(), None));
            }
        }
        messages
    }

    /// The key of an object's message, which is added if the operation does not select it.
    pub(super) fn explain(&mut self, selections: &mut Vec<Selection>, object: &Object, may_nest: bool) -> Option<Name> {
        let Object { definition, place, .. } = object;
        // The codes of an error that the engine adds are selected anyway.
        let is_wanted =
            |code: &Link| object.condition().is_some() || (!place.is_added && Words::of(&code.name).mentions_errors());
        let link = signs::message(self.graph, definition)
            .or_else(|| signs::codes(self.graph, definition).into_iter().rfind(is_wanted))?;
        if let Some((_, key)) = self.certain(selections, definition).into_iter().find(|(name, _)| *name == link.name) {
            return Some(key);
        }
        // One selection on the errors' interface serves them all.
        let on_interface = definition.interfaces.iter().filter(|it| Words::of(it).names_error_type());
        let shared = on_interface.filter_map(|it| Some((it, self.graph.link(it, &link.name)?))).next();
        let (on, link) = match shared.filter(|_| object.condition().is_some()) {
            Some((interface, link)) => (Some(interface), link),
            None => (object.condition(), link),
        };
        let mut field = self.new_field(&link, on, place);
        if !link.is_leaf() {
            let is_too_deep = !may_nest && place.is_added;
            if is_too_deep {
                return None;
            }
            self.explain_errors(&mut field.selections, &link.target, &Place { is_added: true, ..place.clone() }, false);
        }
        let key = field.response_key().clone();
        self.add(selections, on, field, place);
        Some(key)
    }
}
