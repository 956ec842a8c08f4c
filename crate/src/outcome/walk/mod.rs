//! Follows one operation's selections beside the schema. It notes each refusal, and adds what is needed to see it.

mod explain;

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::document::{self, Aliases, Fragments, TYPENAME};
use super::patterns::Pattern;
use super::roles::{self, Role};
use super::signs::{self, Write};
use crate::ast::{Field, InlineFragment, Name, Operation, OperationType, Selection};
use crate::graph::{Graph, Link};
use crate::ir::{ADDED_PREFIX, Outcome, Path, Refusal, Sign, Step};
use crate::limits::MAX_OUTCOME_FIELDS;
use crate::schema::{TypeDefinition, TypeKind};

pub struct TooManyFields;

type Walked<T = ()> = Result<T, TooManyFields>;

/// What the schema's own signs mean at a place.
#[derive(Clone)]
enum Stance {
    /// Nothing: only `errorsAt` counts.
    Data,
    /// Each field is a write.
    Writes,
    /// They tell how the write went, in its payload and one object further in, as in `bulkAdd { results { errors } }`.
    /// `unknown` has the objects on the way that may turn out to be records.
    Result { write: Rc<Write>, is_inner: bool, unknown: Vec<Rc<TypeDefinition>> },
}

#[derive(Clone)]
struct Place<'p> {
    path: Path,
    stance: Stance,
    patterns: Vec<Pattern<'p>>,
    is_mutation: bool,
    /// It is inside a field that the engine added.
    is_added: bool,
}

/// One type that the value at a place can have.
struct Object<'o, 'p> {
    definition: &'o Rc<TypeDefinition>,
    /// The type of the field, which differs for a member.
    declared: &'o TypeDefinition,
    place: Place<'p>,
}

impl Object<'_, '_> {
    fn condition(&self) -> Option<&Name> {
        Some(&self.definition.name).filter(|name| **name != self.declared.name)
    }
}

pub struct Walk<'w, 'p> {
    graph: &'w Graph<'w>,
    fragments: &'w Fragments<'w>,
    aliases: Aliases,
    visited: usize,
    noted: FxHashSet<(Path, Sign)>,
    pub outcome: Outcome,
    pub additions: usize,
    pub matched: FxHashSet<&'p str>,
}

impl<'w, 'p> Walk<'w, 'p> {
    pub fn new(graph: &'w Graph, fragments: &'w Fragments) -> Self {
        let (aliases, noted, outcome, matched) = Default::default();
        Self { graph, fragments, aliases, visited: 0, noted, outcome, additions: 0, matched }
    }

    pub fn operation(
        &mut self,
        operation: &mut Operation,
        root: &Rc<TypeDefinition>,
        derives: bool,
        patterns: impl Iterator<Item = Pattern<'p>>,
    ) -> Walked {
        let place = Place {
            path: Path::default(),
            stance: if derives { Stance::Writes } else { Stance::Data },
            patterns: patterns.collect(),
            is_mutation: operation.operation_type == OperationType::Mutation,
            is_added: false,
        };
        let object = Object { definition: root, declared: root, place };
        self.descend(&mut operation.selections, &root.name, &object, &[], &mut FxHashSet::default())
    }

    /// Visits the fields that are selected of an object. `signs` are those of its type, by response key.
    fn descend(
        &mut self,
        selections: &mut [Selection],
        parent: &Name,
        object: &Object<'_, 'p>,
        signs: &[(Name, Sign)],
        unchanged: &mut FxHashSet<Name>,
    ) -> Walked {
        let graph = self.graph;
        let applies = |on: &Name| object.definition.kind != TypeKind::Object || graph.is_a(object.definition, on);
        for selection in selections {
            match selection {
                Selection::Field(field) => {
                    let sign = signs.iter().find(|(key, _)| key == field.response_key()).map(|(_, sign)| sign.clone());
                    if let Some(link) = self.graph.link(parent, &field.name) {
                        self.field(field, &link, &object.place, sign)?;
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

    fn field(&mut self, field: &mut Field, link: &Link, parent: &Place<'p>, derived: Option<Sign>) -> Walked {
        self.visited += 1;
        if self.visited > MAX_OUTCOME_FIELDS {
            return Err(TooManyFields);
        }
        let key = field.response_key();
        let is_added = parent.is_added || key.starts_with(ADDED_PREFIX);
        let written = if is_added { &field.name } else { key };
        let patterns = parent.patterns.iter().filter_map(|it| it.through_key(written)).collect();
        let mut place = Place { path: parent.path.and(Step::Key(key.clone())), patterns, is_added, ..parent.clone() };

        let mut signs = Vec::from_iter(derived);
        place.stance = match place.stance {
            Stance::Writes => {
                let write = Rc::new(Write::of(link));
                signs.extend(signs::of_write(self.graph, link, &write));
                Stance::Result { write, is_inner: false, unknown: Vec::new() }
            }
            Stance::Result { write, is_inner: false, unknown } => Stance::Result { write, is_inner: true, unknown },
            Stance::Result { .. } | Stance::Data => Stance::Data,
        };
        for pattern in &place.patterns {
            if let Some(sign) = pattern.sign(link) {
                self.matched.insert(pattern.text);
                signs.push(sign);
            }
        }

        if signs.contains(&Sign::Errors) && !link.is_leaf() {
            let messages = self.explain_errors(&mut field.selections, &link.target, &place, true);
            self.note(Refusal { path: place.path, sign: Sign::Errors, messages, passing: Vec::new() });
            return Ok(());
        }
        for sign in signs {
            let names = link.target.values.iter().map(|value| value.name.clone());
            let passing = match &sign {
                Sign::Values(failing) => names.filter(|name| !failing.iter().any(|value| value == &**name)).collect(),
                Sign::Errors | Sign::Members(_) => Vec::new(),
            };
            self.note(Refusal { path: place.path.clone(), sign, messages: Vec::new(), passing });
        }
        place.patterns.retain(|pattern| !pattern.is_done());
        if link.is_leaf() || (place.patterns.is_empty() && matches!(place.stance, Stance::Data)) {
            return Ok(());
        }
        let declared = &link.target;
        match declared.kind {
            TypeKind::Object => self.object(field, Object { definition: declared, declared, place }),
            TypeKind::Interface | TypeKind::Union | TypeKind::Scalar | TypeKind::Enum | TypeKind::Input => {
                self.members(field, declared, place)
            }
        }
    }

    fn members(&mut self, field: &mut Field, declared: &Rc<TypeDefinition>, mut place: Place<'p>) -> Walked {
        let members = self.graph.members(declared);
        let is_derived = matches!(place.stance, Stance::Result { .. });
        let mut needs_name: Vec<_> = members.iter().filter(|_| is_derived && !place.is_added).cloned().collect();
        needs_name.retain(|member| self.certain(&field.selections, member).is_empty());
        if self.graph.has_identifier(declared) {
            place.stance = Stance::Data;
        }

        let mut errors = match &place.stance {
            Stance::Result { write, unknown, .. } => {
                let errors = signs::error_members(self.graph, &members, write);
                // Members that are all errors are kinds of something, or the write could never succeed.
                let tells = (1..members.len()).contains(&errors.len()) && !self.has_record(unknown);
                if tells { errors } else { Vec::new() }
            }
            Stance::Data | Stance::Writes => Vec::new(),
        };
        let is_named = |pattern: &Pattern| members.iter().any(|it| pattern.through_member(&it.name).is_some());
        let (of_members, of_all): (Vec<_>, Vec<_>) = place.patterns.iter().copied().partition(is_named);
        if !of_all.is_empty() {
            let place = Place { patterns: of_all, stance: Stance::Data, ..place.clone() };
            self.object(field, Object { definition: declared, declared, place })?;
        }

        for member in &members {
            let (ended, patterns): (Vec<_>, Vec<_>) =
                of_members.iter().filter_map(|it| it.through_member(&member.name)).partition(|it| it.is_done());
            self.matched.extend(ended.iter().map(|pattern| pattern.text));
            let is_error = errors.iter().any(|error| error.name == member.name);
            if !is_error && !ended.is_empty() {
                errors.push(member.clone());
            } else if !is_error && (!patterns.is_empty() || !matches!(place.stance, Stance::Data)) {
                let before = self.outcome.refusals.len();
                let place =
                    Place { path: place.path.and(Step::Member(member.name.clone())), patterns, ..place.clone() };
                self.object(field, Object { definition: member, declared, place })?;
                needs_name.extend((self.outcome.refusals.len() > before).then(|| member.clone()));
            }
        }

        if !errors.is_empty() {
            let explain = |member| {
                let object = Object { definition: member, declared, place: place.clone() };
                self.explain(&mut field.selections, &object, true)
            };
            let messages = errors.iter().filter_map(explain).collect();
            let failing: Vec<_> = errors.iter().map(|member| member.name.clone()).collect();
            let passing = declared.members.iter().filter(|name| !failing.contains(name)).cloned().collect();
            self.note(Refusal { path: place.path.clone(), sign: Sign::Members(failing), messages, passing });
        }
        self.select_typename(&mut field.selections, &[needs_name, errors].concat(), &place);
        Ok(())
    }

    fn object(&mut self, field: &mut Field, mut object: Object<'_, 'p>) -> Walked {
        let (graph, definition) = (self.graph, object.definition);
        let role = roles::role(graph, definition, &field.name);
        let mut found = Vec::new();
        match (&mut object.place.stance, role) {
            (Stance::Data | Stance::Writes, _) => {}
            (stance, Role::Record) => *stance = Stance::Data,
            (stance, Role::Namespace) => {
                *stance = Stance::Writes;
                self.outcome.namespaces.insert(object.place.path.keys());
            }
            (Stance::Result { write, unknown, .. }, Role::Payload | Role::Unknown) => {
                unknown.extend((role == Role::Unknown).then(|| definition.clone()));
                found = roles::signs_of(graph, definition, write);
                if !found.is_empty() && self.has_record(unknown) {
                    (found, object.place.stance) = (Vec::new(), Stance::Data);
                }
            }
        }

        let certain = self.certain(&field.selections, definition);
        let key_of = |name: &Name| certain.iter().find(|(own, _)| own == name).map(|(_, key)| key.clone());
        if let Stance::Result { write, .. } = &object.place.stance {
            found.retain(|(link, _)| {
                key_of(&link.name).is_some() || roles::is_safe_to_add(graph, definition, link, write)
            });
        }
        let selected: Vec<_> =
            found.iter().filter_map(|(link, sign)| Some((key_of(&link.name)?, sign.clone()))).collect();
        let first_new = self.outcome.refusals.len();
        self.descend(&mut field.selections, &object.declared.name, &object, &selected, &mut FxHashSet::default())?;

        if object.place.is_mutation && matches!(role, Role::Payload | Role::Unknown) {
            for link in graph
                .links(definition)
                .iter()
                .filter(|link| link.is_plain() || found.iter().any(|it| it.0.name == link.name))
            {
                let sign = found.iter().find(|(own, _)| own.name == link.name).map(|(_, sign)| sign.clone());
                let is_wanted = || sign.is_some() || self.may_tell(link, &object);
                if key_of(&link.name).is_none() && is_wanted() {
                    self.add_if_telling(&mut field.selections, link, &object, sign)?;
                }
            }
            self.explain_values(&mut field.selections, &object, first_new);
        }
        Ok(())
    }

    /// Whether a field of a payload that is no sign itself is worth a look, although the operation leaves it out.
    fn may_tell(&self, link: &Link, Object { definition, place, .. }: &Object) -> bool {
        let is_wrapper = matches!(place.stance, Stance::Result { is_inner: false, .. })
            && !link.is_leaf()
            && !self.graph.holds_mutations(&link.target);
        (is_wrapper || place.patterns.iter().any(|pattern| pattern.next_step() == &*link.name))
            && roles::is_surely_payload(self.graph, definition)
    }

    fn add_if_telling(
        &mut self,
        selections: &mut Vec<Selection>,
        link: &Link,
        object: &Object<'_, 'p>,
        sign: Option<Sign>,
    ) -> Walked {
        let mut field = self.new_field(link, object.condition(), &object.place);
        let before = (self.outcome.refusals.len(), self.outcome.namespaces.len(), self.additions);
        self.field(&mut field, link, &object.place, sign)?;
        self.outcome.namespaces.truncate(before.1);
        if self.outcome.refusals.len() == before.0 {
            self.additions = before.2;
            return Ok(());
        }
        if !link.is_leaf() && field.selections.is_empty() {
            document::add(&mut field.selections, None, document::field(TYPENAME.into(), None));
        }
        self.add(selections, object.condition(), field, &object.place);
        Ok(())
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
        document::field(link.name.clone(), needs_alias.then(|| self.aliases.of(link)))
    }

    fn add(&mut self, selections: &mut Vec<Selection>, on: Option<&Name>, field: Field, place: &Place) {
        document::add(selections, on, field);
        self.additions += 1;
        if !place.is_added {
            self.outcome.amended.insert(place.path.keys());
        }
    }

    fn note(&mut self, mut refusal: Refusal) {
        let mut seen = FxHashSet::default();
        refusal.messages.retain(|key| seen.insert(key.clone()));
        if self.noted.insert((refusal.path.clone(), refusal.sign.clone())) {
            self.outcome.refusals.push(refusal);
        }
    }

    fn certain(&self, selections: &[Selection], object: &TypeDefinition) -> Vec<(Name, Name)> {
        document::certain_fields(self.graph, self.fragments, selections, object)
    }

    fn has_record(&self, unknown: &[Rc<TypeDefinition>]) -> bool {
        unknown.iter().any(|object| self.graph.is_readable(object))
    }
}
