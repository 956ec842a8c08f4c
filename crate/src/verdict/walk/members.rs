//! The walk's step into a union or an interface.

use std::rc::Rc;

use super::{Object, Place, Stance, Walk, Walked};
use crate::ast::{Field, Name};
use crate::ir::{Meaning, Rule, Sign, Step};
use crate::schema::TypeDefinition;
use crate::verdict::patterns::Pattern;
use crate::verdict::{document, members};

impl<'p> Walk<'_, 'p> {
    #[inline(never)]
    pub(super) fn members(&mut self, field: &mut Field, declared: &Rc<TypeDefinition>, mut place: Place<'p>) -> Walked {
        let members = self.graph.members(declared);
        // A member of which nothing is selected would come as an empty object.
        let is_named = |member: &&Rc<TypeDefinition>| {
            matches!(place.stance, Stance::Result(_))
                && !place.is_added
                && self.certain(&field.selections, member).is_empty()
        };
        let mut needs_name = members.iter().find(is_named).is_some();
        if self.graph.has_identifier(declared) {
            self.enter_record(&mut place);
        }
        let mut meanings = self.derive_meanings(field, &members, &place);

        let names_member = |pattern: &Pattern| members.iter().any(|it| pattern.through_member(&it.name).is_some());
        let (of_members, of_all): (Vec<_>, Vec<_>) = place.patterns.iter().copied().partition(names_member);
        // A member that lacks what `appliedWhen` names must be told from one that has it.
        let (of_any, of_all): (Vec<_>, Vec<_>) = of_all.into_iter().partition(|it| it.meaning == Meaning::Applied);
        if !of_all.is_empty() {
            let place = Place { patterns: of_all, stance: Stance::Data, tells: false, ..place.clone() };
            self.object(field, Object { definition: declared, declared, place })?;
        }

        let before = (self.verdict.rules.len(), self.verdict.evidence.len(), self.verdict.items.len());
        let mut required = Vec::new();
        for (member, meaning) in members.iter().zip(&mut meanings) {
            let through: Vec<_> = of_members.iter().filter_map(|it| it.through_member(&member.name)).collect();
            let (ended, patterns): (Vec<Pattern>, Vec<_>) = through.iter().chain(&of_any).partition(|it| it.is_done());
            self.matched.extend(ended.iter().map(|pattern| pattern.key()));
            if ended.iter().any(|pattern| pattern.meaning == Meaning::Refused) {
                *meaning = Some(Meaning::Refused);
            } else if through.iter().any(|pattern| pattern.meaning == Meaning::Applied) {
                *meaning = None;
                required.push(member.name.clone());
            }
            if *meaning == Some(Meaning::Refused) || (patterns.is_empty() && matches!(place.stance, Stance::Data)) {
                continue;
            }
            let path = place.path.and(Step::Member(member.name.clone()));
            let mut inner = Place { path, patterns, tells: place.tells && meaning.is_none(), ..place.clone() };
            if let Stance::Result(answer) = &mut inner.stance {
                answer.is_item &= meaning.is_none();
            }
            let (first, depth) = (self.verdict.rules.len(), inner.path.0.len() + 1);
            self.object(field, Object { definition: member, declared, place: inner })?;
            // A member that has errors or a flag speaks for itself.
            let rules = &self.verdict.rules[first..];
            if rules.iter().any(|it| it.meaning == Meaning::Refused && it.path.0.len() == depth) {
                *meaning = None;
            }
            if rules.iter().any(|it| it.meaning == Meaning::Applied) && !required.contains(&member.name) {
                *meaning = None;
                required.push(member.name.clone());
            }
        }

        let named = |wanted: Option<Meaning>| -> Vec<Name> {
            let having = members.iter().zip(&meanings).filter(|(_, meaning)| **meaning == wanted);
            having.map(|(member, _)| member.name.clone()).collect()
        };
        let (refused, doubted) = (named(Some(Meaning::Refused)), named(Some(Meaning::Unconfirmed)));
        let others = |these: &[Name]| declared.members.iter().filter(|it| !these.contains(it)).cloned().collect();
        // With no other rule, this one is still there for a member that is newer than the schema.
        let has_doubts = !doubted.is_empty() || (refused.is_empty() && place.tells && self.doubts_members(&place));
        let rules: [(_, _, &Vec<Name>, Vec<Name>, Vec<Name>); 3] = [
            (Meaning::Refused, !refused.is_empty(), &refused, refused.clone(), others(&refused)),
            (Meaning::Unconfirmed, has_doubts && !self.verdict.is_settled, &doubted, doubted.clone(), named(None)),
            (Meaning::Applied, !required.is_empty(), &required, others(&required), Vec::new()),
        ];
        for (meaning, _, names, unwelcome, passing) in rules.into_iter().filter(|rule| rule.1) {
            let explain = |member| {
                let object = Object { definition: member, declared, place: place.clone() };
                self.explain(&mut field.selections, &object, true)
            };
            let messages = members.iter().filter(|it| unwelcome.contains(&it.name)).filter_map(explain).collect();
            self.note(Rule {
                meaning,
                path: place.path.clone(),
                sign: Sign::Members(names.clone()),
                messages,
                passing,
                unless: None,
            });
        }

        needs_name |= before != (self.verdict.rules.len(), self.verdict.evidence.len(), self.verdict.items.len());
        if needs_name {
            self.select_typename(&mut field.selections, &members, &place);
        }
        Ok(())
    }

    /// What each member means by the schema, and by whether the operation asks for it.
    fn derive_meanings(
        &mut self,
        field: &Field,
        members: &[Rc<TypeDefinition>],
        place: &Place,
    ) -> Vec<Option<Meaning>> {
        let unjudged = vec![None; members.len()];
        let Stance::Result(answer) = &place.stance else { return unjudged };
        let (graph, write) = (self.graph, &answer.write);
        let mut meanings = members::meanings(graph, members, write);
        if meanings.iter().any(Option::is_some) && self.has_record(&answer.unknown) {
            return unjudged;
        }
        if !self.doubts_members(place) {
            return meanings;
        }

        let is_picked = |member| document::picks(graph, self.fragments, &field.selections, member);
        let open: Vec<_> = (0..members.len()).filter(|index| meanings[*index].is_none()).collect();
        let left_out: Vec<_> = open.iter().copied().filter(|index| !is_picked(&members[*index])).collect();
        // An operation that asks for no success in particular has left none of them out.
        let takes_any = left_out.len() == open.len();
        for index in left_out {
            let member = &members[index];
            let is_taken = takes_any && (open.len() == 1 || members::is_result(graph, member, write));
            if !is_taken && !members::is_named_as_success(member, write) {
                meanings[index] = Some(Meaning::Unconfirmed);
            }
        }
        let doubted = members.iter().zip(&meanings).filter(|(_, it)| **it == Some(Meaning::Unconfirmed));
        let unseen = doubted.filter(|(member, _)| !is_picked(member));
        self.gaps.left_out.extend(unseen.map(|(member, _)| (place.path.clone(), member.name.clone())));
        meanings
    }

    /// A member that is left out says nothing against a record or a sign beside it.
    fn doubts_members(&self, place: &Place) -> bool {
        let is_alone = matches!(&place.stance, Stance::Result(it) if !it.has_own_sign && !it.has_record);
        is_alone && !place.is_added && !self.verdict.is_settled
    }
}
