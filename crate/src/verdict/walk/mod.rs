//! Follows one operation's selections beside the schema. It notes each rule, and adds what is needed to see it.

mod explain;
mod members;
mod object;

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::document::{self, Aliases, Fragments, TYPENAME};
use super::findings::Gaps;
use super::patterns::Pattern;
use super::roles::Answer;
use super::signs::{self, Signs, Write};
use super::tidy::tidy;
use super::words::Words;
use crate::ast::{Field, InlineFragment, Name, Operation, OperationType, Selection};
use crate::graph::{Graph, Link};
use crate::ir::{ADDED_PREFIX, Meaning, Path, Rule, Sign, Step, VerdictRules};
use crate::limits::MAX_VERDICT_FIELDS;
use crate::schema::{TypeDefinition, TypeKind};

pub struct TooManyFields;

type Walked<T = ()> = Result<T, TooManyFields>;

/// What the schema's own signs mean at a place.
#[derive(Clone)]
enum Stance {
    /// Nothing: only the team's paths count.
    Data,
    /// Each field is a write.
    Writes,
    /// They tell how the write went, in its payload and one object further in, as in `bulkAdd { results { errors } }`.
    Result(Answer),
}

#[derive(Clone)]
struct Place<'p> {
    path: Path,
    stance: Stance,
    patterns: Vec<Pattern<'p>>,
    is_mutation: bool,
    /// It is inside a field that the engine added.
    is_added: bool,
    /// What is selected here is evidence of the write.
    tells: bool,
}

/// One type that the value at a place can have.
struct Object<'o, 'p> {
    definition: &'o Rc<TypeDefinition>,
    /// The type of the field, which differs for a member.
    declared: &'o TypeDefinition,
    place: Place<'p>,
}

impl Object<'_, '_> {
    /// `appliedWhen` cannot go by a part of a write's answer that the variables may leave out.
    fn where_skippable(&self, selection: &Selection) -> Option<Self> {
        let is_write = self.place.path.0.is_empty() || matches!(self.place.stance, Stance::Writes);
        (!is_write && !self.place.patterns.is_empty() && !document::is_certain(selection)).then(|| {
            let mut place = self.place.clone();
            place.patterns.retain(|pattern| pattern.meaning != Meaning::Applied);
            Self { place, ..*self }
        })
    }

    fn condition(&self) -> Option<&Name> {
        Some(&self.definition.name).filter(|name| **name != self.declared.name)
    }
}

pub struct Walk<'w, 'p> {
    graph: &'w Graph<'w>,
    fragments: &'w Fragments<'w>,
    aliases: Aliases,
    visited: usize,
    /// How often evidence was met. One path may be met twice.
    told: usize,
    pub verdict: VerdictRules,
    pub gaps: Gaps,
    pub additions: usize,
    pub matched: FxHashSet<(Meaning, &'p str)>,
}

impl<'w, 'p> Walk<'w, 'p> {
    pub fn new(graph: &'w Graph, fragments: &'w Fragments, is_settled: bool) -> Self {
        let (aliases, gaps, matched) = Default::default();
        let verdict = VerdictRules { is_settled, ..VerdictRules::default() };
        Self { graph, fragments, aliases, visited: 0, told: 0, verdict, gaps, additions: 0, matched }
    }

    pub fn operation(
        &mut self,
        operation: &mut Operation,
        root: &Rc<TypeDefinition>,
        derives: bool,
        patterns: Vec<Pattern<'p>>,
    ) -> Walked {
        let place = Place {
            path: Path::default(),
            stance: if derives { Stance::Writes } else { Stance::Data },
            patterns,
            is_mutation: operation.operation_type == OperationType::Mutation,
            is_added: false,
            tells: derives && !self.verdict.is_settled,
        };
        let object = Object { definition: root, declared: root, place };
        self.descend(&mut operation.selections, &root.name, &object, &[], &mut FxHashSet::default())?;
        tidy(&mut self.verdict);
        Ok(())
    }

    /// Visits the fields that are selected of an object. `signs` are those of its type, by response key.
    fn descend(
        &mut self,
        selections: &mut [Selection],
        parent: &Name,
        object: &Object<'_, 'p>,
        signs: &[(Name, Signs)],
        unchanged: &mut FxHashSet<Name>,
    ) -> Walked {
        let graph = self.graph;
        let applies = |on: &Name| object.definition.kind != TypeKind::Object || graph.is_a(object.definition, on);
        for selection in selections {
            let sure = object.where_skippable(selection);
            let object = sure.as_ref().unwrap_or(object);
            match selection {
                Selection::Field(field) => {
                    let own = signs.iter().find(|(key, _)| key == field.response_key()).map(|(_, own)| own.clone());
                    if let Some(link) = self.graph.link(parent, &field.name) {
                        self.field(field, &link, &object.place, own.unwrap_or_default())?;
                    }
                }
                Selection::Inline(inline) if inline.on.as_ref().is_none_or(applies) => {
                    self.descend(
                        &mut inline.selections,
                        inline.on.as_ref().unwrap_or(parent),
                        object,
                        signs,
                        unchanged,
                    )?;
                }
                Selection::Spread(spread) if !unchanged.contains(&spread.name) => {
                    let fragment = self.fragments[&spread.name].definition;
                    let (mut copy, before) = (fragment.selections.clone(), self.additions);
                    if applies(&fragment.on) {
                        self.descend(&mut copy, &fragment.on, object, signs, unchanged)?;
                    }
                    if self.additions == before {
                        unchanged.insert(spread.name.clone());
                        continue;
                    }
                    // Other operations share the fragment, and a write that is repeated beside it might run twice.
                    let (at, on, directives) = (spread.at, Some(fragment.on.clone()), spread.directives.clone());
                    *selection = Selection::Inline(InlineFragment { at, on, directives, selections: copy });
                }
                Selection::Inline(_) | Selection::Spread(_) => {}
            }
        }
        Ok(())
    }

    fn field(&mut self, field: &mut Field, link: &Link, parent: &Place<'p>, mut signs: Signs) -> Walked {
        self.visited += 1;
        if self.visited > MAX_VERDICT_FIELDS {
            return Err(TooManyFields);
        }
        let key = field.response_key();
        let is_added = parent.is_added || key.starts_with(ADDED_PREFIX);
        let written = if is_added { &field.name } else { key };
        let patterns = parent.patterns.iter().filter_map(|it| it.through_key(written, is_added)).collect();
        let mut place = Place { path: parent.path.and(Step::Key(key.clone())), patterns, is_added, ..parent.clone() };
        self.take_stance(&mut place, link, &mut signs);

        for pattern in &place.patterns {
            let Some(sign) = pattern.sign(link) else { continue };
            self.matched.insert(pattern.key());
            // The team's word for a field stands alone.
            signs.retain(|(meaning, _)| pattern.meaning != Meaning::Applied || *meaning == Meaning::Applied);
            signs.push((pattern.meaning, sign));
        }
        signs.retain(|(meaning, _)| *meaning != Meaning::Unconfirmed || !self.verdict.is_settled);

        let is_errors = |(meaning, sign): &&(Meaning, Sign)| *meaning != Meaning::Applied && *sign == Sign::NotEmpty;
        if let Some((meaning, _)) = signs.iter().rfind(is_errors).filter(|_| !link.is_leaf()) {
            let (path, messages) = self.explain_errors(&mut field.selections, &link.target, &place, true);
            let unless = self.select_severity(&mut field.selections, &link.target, &place);
            self.note(Rule { meaning: *meaning, path, sign: Sign::NotEmpty, messages, passing: Vec::new(), unless });
            return Ok(());
        }
        place.tells &= signs.iter().all(|(meaning, _)| *meaning != Meaning::Refused);
        for (meaning, sign) in signs {
            let names = link.target.values.iter().map(|value| value.name.clone());
            let passing = match (meaning, &sign) {
                (Meaning::Refused, Sign::Values(failing)) => {
                    names.filter(|name| !failing.iter().any(|value| value == &**name)).collect()
                }
                _ => Vec::new(),
            };
            self.note(Rule { meaning, path: place.path.clone(), sign, messages: Vec::new(), passing, unless: None });
        }

        place.patterns.retain(|pattern| !pattern.is_done());
        if link.is_leaf() || matches!(place.stance, Stance::Data) {
            self.note_evidence(&place);
            place.tells = false;
            if link.is_leaf() || place.patterns.is_empty() {
                return Ok(());
            }
        }
        let declared = &link.target;
        match declared.kind {
            TypeKind::Object => self.object(field, Object { definition: declared, declared, place }),
            TypeKind::Interface | TypeKind::Union | TypeKind::Scalar | TypeKind::Enum | TypeKind::Input => {
                self.members(field, declared, place)
            }
        }
    }

    /// Goes from the stance of an object to that of one of its fields.
    fn take_stance(&mut self, place: &mut Place, link: &Link, signs: &mut Signs) {
        let graph = self.graph;
        place.tells &= !place.is_added;
        place.stance = match std::mem::replace(&mut place.stance, Stance::Data) {
            Stance::Data => Stance::Data,
            Stance::Writes => {
                let write = Rc::new(Write::of(link));
                signs.extend(signs::of_write(graph, link, &write));
                self.verdict.writes.insert(place.path.clone());
                Stance::Result(Answer::of(write, link))
            }
            Stance::Result(_) if signs::is_warning(link) || tells_nothing(graph, link) => {
                place.tells = false;
                Stance::Data
            }
            Stance::Result(answer) => {
                let is_success_flag = *signs == [(Meaning::Refused, Sign::Values(vec![false.into()]))];
                let is_done = (answer.is_item && graph.has_identifier(&link.target))
                    || (!answer.is_inner && is_success_flag)
                    || (!(answer.is_inner && answer.is_in_list) && signs::counts_done(graph, link, &answer.write));
                if is_done && (signs.is_empty() || is_success_flag) {
                    self.verdict.items.insert(place.path.clone());
                }
                // What says why a write failed does not show that it was applied.
                let name = Words::of(&link.name);
                place.tells &=
                    link.target.kind == TypeKind::Union || !(name.names_errors() || name.names_error_detail());
                if answer.is_inner { Stance::Data } else { Stance::Result(answer.inner(link)) }
            }
        };
    }

    fn note_evidence(&mut self, place: &Place) {
        if place.tells {
            self.told += 1;
            self.verdict.evidence.insert(place.path.clone());
        }
    }

    fn select_typename(&mut self, selections: &mut Vec<Selection>, members: &[Rc<TypeDefinition>], place: &Place) {
        let alias = Name::from([ADDED_PREFIX, "typename"].concat());
        let is_typename = |(name, key): &(Name, Name)| &**name == TYPENAME && (key == name || *key == alias);
        if !members.iter().all(|member| self.certain(selections, member).iter().any(is_typename)) {
            self.add(selections, None, document::field(TYPENAME.into(), (!place.is_added).then_some(alias)), place);
        }
    }

    fn new_field(&mut self, link: &Link, on: Option<&Name>, place: &Place) -> Field {
        let needs_alias = !place.is_added || on.is_some();
        let arguments = document::page_size(link);
        Field { arguments, ..document::field(link.name.clone(), needs_alias.then(|| self.aliases.of(link))) }
    }

    fn add(&mut self, selections: &mut Vec<Selection>, on: Option<&Name>, field: Field, place: &Place) {
        document::add(selections, on, field);
        self.additions += 1;
        if !place.is_added {
            self.verdict.amended.insert(place.path.keys());
        }
    }

    fn note(&mut self, mut rule: Rule) {
        let mut seen = FxHashSet::default();
        rule.messages.retain(|key| seen.insert(key.clone()));
        self.verdict.rules.push(rule);
    }

    fn certain(&self, selections: &[Selection], object: &TypeDefinition) -> Vec<(Name, Name)> {
        document::certain_fields(self.graph, self.fragments, selections, object)
    }

    fn has_record(&self, unknown: &[Rc<TypeDefinition>]) -> bool {
        unknown.iter().any(|object| self.graph.is_readable(object))
    }
}

/// It comes with every answer.
fn tells_nothing(graph: &Graph, link: &Link) -> bool {
    &*link.name == "clientMutationId" || graph.is_query_type(&link.target)
}
