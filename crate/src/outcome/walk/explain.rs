//! Sees to it that a refusal comes with a message to show.

use std::rc::Rc;

use super::{Object, Place, Walk};
use crate::ast::{Name, Selection};
use crate::ir::{Refusal, Sign};
use crate::outcome::document::{self, TYPENAME};
use crate::outcome::signs;
use crate::outcome::words::Words;
use crate::schema::{TypeDefinition, TypeKind};

impl Walk<'_, '_> {
    /// Gives the flags and statuses of a payload, from the refusal `first` on, the payload's message.
    pub(super) fn explain_values(&mut self, selections: &mut Vec<Selection>, object: &Object, first: usize) {
        let depth = object.place.path.0.len() + 1;
        let is_own = |it: &Refusal| it.path.0.len() == depth;
        let own = self.outcome.refusals[first..].iter().filter(|it| is_own(it));
        let (values, errors): (Vec<_>, Vec<_>) = own.partition(|it| matches!(it.sign, Sign::Values(_)));
        let message = signs::message(self.graph, object.definition);
        // Errors that are a sign themselves are shown anyway.
        let is_shown = message.is_some_and(|it| !errors.is_empty() && Words::of(&it.name).mentions_errors());
        if values.is_empty() || is_shown {
            return;
        }
        let messages = Vec::from_iter(self.explain(selections, object, false));
        let own = self.outcome.refusals[first..].iter_mut().filter(|it| is_own(it));
        own.filter(|it| matches!(it.sign, Sign::Values(_))).for_each(|it| it.messages.clone_from(&messages));
    }

    /// Sees to it that each error of this type says what went wrong, and gives the keys that do.
    pub(super) fn explain_errors(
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
        if place.is_added {
            let codes = signs::codes(self.graph, declared).into_iter().map(|link| link.name);
            let codes = codes.chain(selections.is_empty().then(|| TYPENAME.into()));
            codes.for_each(|name| document::add(selections, None, document::field(name, None)));
        }
        messages
    }

    /// The key of an object's message, which is added if the operation does not select it.
    pub(super) fn explain(&mut self, selections: &mut Vec<Selection>, object: &Object, may_nest: bool) -> Option<Name> {
        let Object { definition, place, .. } = object;
        let link = signs::message(self.graph, definition)
            .or_else(|| signs::codes(self.graph, definition).pop().filter(|_| object.condition().is_some()))?;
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
