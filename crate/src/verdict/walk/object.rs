//! The walk's step into one type of object: a record, a namespace or a payload.

use rustc_hash::FxHashSet;

use super::{Object, Place, Stance, Walk, Walked};
use crate::ast::{Field, Name, Selection};
use crate::graph::Link;
use crate::ir::{Meaning, Sign};
use crate::verdict::document::{self, TYPENAME};
use crate::verdict::payload;
use crate::verdict::roles::{self, Role};
use crate::verdict::signs::{self, Signs};

impl<'p> Walk<'_, 'p> {
    pub(super) fn object(&mut self, field: &mut Field, mut object: Object<'_, 'p>) -> Walked {
        let (graph, definition) = (self.graph, object.definition);
        let role = roles::role(graph, definition, &field.name);
        let certain = self.certain(&field.selections, definition);
        let key_of = |name: &Name| certain.iter().find(|(own, _)| own == name).map(|(_, key)| key.clone());
        let found = self.enter(&mut object, role, &certain);

        let selected: Vec<_> =
            found.iter().filter_map(|(link, signs)| Some((key_of(&link.name)?, signs.clone()))).collect();
        let (first_rule, first_evidence) = (self.verdict.rules.len(), self.told);
        self.descend(&mut field.selections, &object.declared.name, &object, &selected, &mut FxHashSet::default())?;

        let skippable = self.skippable_proof(&field.selections, &object, role, &certain);
        for link in &skippable {
            let signs = found.iter().find(|(own, _)| own.name == link.name).map(|(_, signs)| signs.clone());
            self.add_if_telling(&mut field.selections, link, &object, signs.unwrap_or_default())?;
        }
        if object.place.is_mutation && matches!(role, Role::Payload | Role::Unknown) {
            let is_absent =
                |link: &&Link| key_of(&link.name).is_none() && skippable.iter().all(|it| it.name != link.name);
            for link in graph.links(definition).iter().filter(is_absent) {
                let signs = found.iter().find(|(own, _)| own.name == link.name).map(|(_, signs)| signs.clone());
                if signs.is_some() || (link.is_plain() && self.may_tell(link, &object)) {
                    self.add_if_telling(&mut field.selections, link, &object, signs.unwrap_or_default())?;
                }
            }
            self.explain_values(&mut field.selections, &object, first_rule);
        }

        let Object { place, .. } = &object;
        let has_refusals = self.verdict.rules[first_rule..].iter().any(|rule| rule.meaning == Meaning::Refused);
        if matches!(place.stance, Stance::Result(_)) && place.tells && self.told == first_evidence && !has_refusals {
            // Nothing in it tells, so that it came has to.
            self.note_evidence(place);
            self.gaps.blind.extend(self.verdict.writes.get(&place.path).cloned());
        }
        Ok(())
    }

    /// Sets the stance for the object's fields, and gives those of them that are signs.
    fn enter(&mut self, object: &mut Object, role: Role, certain: &[(Name, Name)]) -> Vec<(Link, Signs)> {
        let (graph, Object { definition, declared, place }) = (self.graph, object);
        let Stance::Result(answer) = &mut place.stance else { return Vec::new() };
        if role == Role::Namespace {
            place.stance = Stance::Writes;
            self.verdict.writes.shift_remove(&place.path);
            self.verdict.namespaces.insert(place.path.keys());
            return Vec::new();
        }
        let is_selected = |link: &Link| certain.iter().any(|(name, _)| *name == link.name);
        answer.unknown.extend((role == Role::Unknown).then(|| definition.clone()));
        let mut found = if role == Role::Record {
            Vec::new()
        } else {
            payload::signs_of(graph, definition, role, answer, is_selected)
        };
        if role == Role::Record || ((place.tells || !found.is_empty()) && self.has_record(&answer.unknown)) {
            self.enter_record(place);
            return Vec::new();
        }

        found.retain(|(link, _)| is_selected(link) || roles::is_safe_to_add(graph, definition, link, &answer.write));
        let links = graph.links(definition);
        let mut records = links.iter().filter(|link| !link.is_leaf() && graph.has_identifier(&link.target));
        let refusals = || found.iter().flat_map(|(link, signs)| signs.iter().map(move |sign| (link, sign)));
        let refusals = || refusals().filter(|(_, (meaning, _))| *meaning == Meaning::Refused);

        // An item with no errors may have been rolled back with the others, so its record tells if it has one.
        let has_flag = refusals().any(|(_, (_, sign))| matches!(sign, Sign::Values(_)));
        let is_told = has_flag || (refusals().next().is_some() && records.clone().next().is_none());
        if answer.is_item && (is_told || declared.name != definition.name) {
            answer.is_item = false;
            self.verdict.items.insert(place.path.clone());
        }
        answer.has_record |= records.any(is_selected);
        answer.has_own_sign |= refusals().any(|(link, (_, sign))| link.is_flag() || *sign == Sign::NotEmpty);
        // These say that all went well whenever they come, so nothing else need be looked at.
        place.tells &= !refusals().filter(|(link, _)| !link.is_nullable()).any(|(link, (_, sign))| match sign {
            Sign::NotEmpty => link.is_leaf() || (link.lists() > 0 && signs::severity(graph, &link.target).is_none()),
            Sign::Values(_) | Sign::Members(_) => true,
        });
        found
    }

    /// A record's own fields say nothing of the write. That it came does.
    pub(super) fn enter_record(&mut self, place: &mut Place) {
        if matches!(&place.stance, Stance::Result(answer) if answer.is_item) {
            self.verdict.items.insert(place.path.clone());
        }
        self.note_evidence(place);
        (place.stance, place.tells) = (Stance::Data, false);
    }

    /// The fields that `appliedWhen` names and the variables may leave out. The operation reads them, so they are safe
    /// to read again, even in a record.
    fn skippable_proof(
        &self,
        selections: &[Selection],
        object: &Object,
        role: Role,
        certain: &[(Name, Name)],
    ) -> Vec<Link> {
        let Object { definition, place, .. } = object;
        let named = place.patterns.iter().filter(|it| it.meaning == Meaning::Applied).map(|it| it.next_step());
        let named = Vec::from_iter(named.filter(|name| certain.iter().all(|(_, key)| &**key != *name)));
        if named.is_empty() || role == Role::Namespace || self.graph.holds_mutations(definition) {
            return Vec::new();
        }
        let possible = document::possible_fields(self.graph, self.fragments, selections, definition);
        let is_skippable = |link: &&Link| possible.contains(&(link.name.clone(), link.name.clone()));
        let links = self.graph.links(definition);
        links
            .iter()
            .filter(|link| named.contains(&&*link.name) && link.is_plain())
            .filter(is_skippable)
            .cloned()
            .collect()
    }

    /// Whether a field of a payload that is no sign itself is worth a look, although the operation leaves it out.
    fn may_tell(&self, link: &Link, Object { definition, place, .. }: &Object) -> bool {
        let is_wrapper = matches!(&place.stance, Stance::Result(answer) if !answer.is_inner)
            && !link.is_leaf()
            && !self.graph.holds_mutations(&link.target);
        let is_stated = place.patterns.iter().any(|pattern| pattern.next_step() == &*link.name);
        (is_wrapper && roles::is_surely_payload(self.graph, definition))
            || (is_stated && roles::looks_like_payload(self.graph, definition))
    }

    /// Adds the field if it is a sign, or if a refusal or `appliedWhen` has something in it.
    fn add_if_telling(
        &mut self,
        selections: &mut Vec<Selection>,
        link: &Link,
        object: &Object<'_, 'p>,
        signs: Signs,
    ) -> Walked {
        let mut field = self.new_field(link, object.condition(), &object.place);
        let (rules, items, namespaces) =
            (self.verdict.rules.len(), self.verdict.items.len(), self.verdict.namespaces.len());
        let (additions, is_sign) = (self.additions, !signs.is_empty());
        self.field(&mut field, link, &object.place, signs)?;
        self.verdict.namespaces.truncate(namespaces);
        if !is_sign && self.verdict.rules[rules..].iter().all(|rule| rule.meaning == Meaning::Unconfirmed) {
            self.verdict.rules.truncate(rules);
            self.verdict.items.truncate(items);
            self.additions = additions;
            return Ok(());
        }
        if !link.is_leaf() && field.selections.is_empty() {
            document::add(&mut field.selections, None, document::field(TYPENAME.into(), None));
        }
        self.add(selections, object.condition(), field, &object.place);
        Ok(())
    }
}
