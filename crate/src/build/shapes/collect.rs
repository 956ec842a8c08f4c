//! The spec's CollectFields, for all values of the variables at once.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::members::{Member, Members};
use crate::ast::Name;
use crate::check::{Checked, Condition, SelectedField, Selection, SetId};
use crate::schema::{Schema, TypeDefinition};

/// Past this many guards for one selection set, the rest count as unknown. Diamonds could double them at each level.
const MAX_GUARDS: usize = 4;

/// When a selection is made.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Guard {
    /// When all of these hold, in sorted order.
    All(Vec<Condition>),
    Unknown,
}

impl Guard {
    const ALWAYS: Self = Self::All(Vec::new());

    fn and(&self, conditions: &[Condition]) -> Self {
        let Self::All(own) = self else { return Self::Unknown };
        if conditions.is_empty() {
            return self.clone();
        }
        let mut all = [own, conditions].concat();
        all.sort();
        all.dedup();
        Self::All(all)
    }

    fn conditions(&self) -> &[Condition] {
        match self {
            Self::All(conditions) => conditions,
            Self::Unknown => &[],
        }
    }

    fn follows_from(&self, other: &Self) -> bool {
        *self != Self::Unknown && self.conditions().iter().all(|condition| other.conditions().contains(condition))
    }
}

/// One of the selection sets that merge into an object. When the object is there, at least one is selected.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Source {
    set: SetId,
    guard: Guard,
}

impl Source {
    pub fn sole(set: SetId) -> Vec<Self> {
        vec![Self { set, guard: Guard::ALWAYS }]
    }
}

/// The guards under which each selection set has been taken.
#[derive(Default)]
struct Taken(FxHashMap<SetId, Vec<Guard>>);

impl Taken {
    /// The guard to take the set under, unless that would add nothing.
    fn take(&mut self, set: SetId, guard: Guard) -> Option<Guard> {
        let earlier = self.0.entry(set).or_default();
        let guard = if earlier.len() >= MAX_GUARDS && guard != Guard::ALWAYS { Guard::Unknown } else { guard };
        if earlier.iter().any(|it| *it == guard || it.follows_from(&guard)) {
            return None;
        }
        earlier.push(guard.clone());
        Some(guard)
    }
}

/// The fields that share one response key.
pub struct Occurrences<'c>(Vec<(&'c SelectedField, Guard)>);

impl<'c> Occurrences<'c> {
    pub fn first(&self) -> &'c SelectedField {
        self.0[0].0
    }

    pub fn fields(&self) -> impl Iterator<Item = &'c SelectedField> {
        self.0.iter().map(|(field, _)| *field)
    }

    pub fn is_optional(&self, sources: &[Source]) -> bool {
        !sources.iter().all(|source| self.0.iter().any(|(_, guard)| guard.follows_from(&source.guard)))
    }

    /// The sub-selections, without the conditions that all share: those only decide whether the field is there.
    pub fn sources(&self) -> Vec<Source> {
        let mut taken = Taken::default();
        let take = |(field, guard): &(&SelectedField, Guard)| {
            let set = field.set?;
            Some(Source { set, guard: taken.take(set, guard.clone())? })
        };
        let mut sources: Vec<Source> = self.0.iter().filter_map(take).collect();
        if let Some(first) = sources.first().filter(|first| sources.iter().all(|it| it.set == first.set)) {
            return Source::sole(first.set);
        }
        let mut shared = self.0[0].1.conditions().to_vec();
        shared.retain(|condition| sources.iter().all(|source| source.guard.conditions().contains(condition)));
        for source in &mut sources {
            if let Guard::All(conditions) = &mut source.guard {
                conditions.retain(|condition| !shared.contains(condition));
            }
        }
        sources
    }
}

#[derive(Default)]
pub struct Collected<'c> {
    pub fields: IndexMap<&'c Name, Occurrences<'c>, FxBuildHasher>,
    /// The fragments on the way, outer ones first.
    pub spreads: IndexSet<&'c Name, FxBuildHasher>,
    taken: Taken,
}

#[derive(Clone, Copy)]
pub struct Collector<'c> {
    pub checked: &'c Checked<'c>,
    pub schema: &'c Schema<'c>,
}

impl<'c> Collector<'c> {
    /// Groups members by the type conditions that they meet, so that each group needs collecting once.
    #[inline(never)]
    pub fn partition(self, members: &Members, sources: &[Source]) -> Vec<Members> {
        if members.len() == 1 {
            return vec![members.clone()];
        }
        let mut conditions = FxHashMap::<&Name, &TypeDefinition>::default();
        let mut seen = FxHashSet::default();
        let mut pending: Vec<SetId> = sources.iter().map(|source| source.set).collect();
        while let Some(set) = pending.pop() {
            for (on, inner, _) in self.checked.sets[set].iter().filter_map(|selection| self.fragment(selection)) {
                conditions.extend(on.map(|on| (&on.name, on)));
                pending.extend(seen.insert(inner).then_some(inner));
            }
        }
        let mut groups = IndexMap::<Vec<bool>, Vec<Member>, FxBuildHasher>::default();
        for member in members.iter() {
            groups
                .entry(conditions.values().map(|on| member.meets(on, self.schema)).collect())
                .or_default()
                .push(member.clone());
        }
        groups.into_values().map(Members::from).collect()
    }

    pub fn collect(self, member: &Member, sources: &[Source]) -> Collected<'c> {
        let mut collected = Collected::default();
        for source in sources {
            self.collect_set(member, source.set, &source.guard, &mut collected);
        }
        collected
    }

    fn collect_set(self, member: &Member, set: SetId, guard: &Guard, into: &mut Collected<'c>) {
        for selection in &self.checked.sets[set] {
            if let Selection::Field(field) = selection {
                into.fields
                    .entry(&field.key)
                    .or_insert_with(|| Occurrences(Vec::with_capacity(1)))
                    .0
                    .push((field, guard.and(&field.conditions)));
            } else if let Some((on, inner, conditions)) = self.fragment(selection)
                && on.is_none_or(|on| member.meets(on, self.schema))
                && let Some(guard) = into.taken.take(inner, guard.and(conditions))
            {
                if let Selection::Spread { name, .. } = selection {
                    into.spreads.insert(name);
                }
                self.collect_set(member, inner, &guard, into);
            }
        }
    }

    fn fragment(self, selection: &'c Selection) -> Option<(Option<&'c TypeDefinition>, SetId, &'c [Condition])> {
        match selection {
            Selection::Field(_) => None,
            Selection::Inline { on, set, conditions } => Some((on.as_deref(), *set, conditions)),
            Selection::Spread { name, conditions } => {
                let body = &self.checked.fragments[name].body;
                Some((body.parent.as_deref(), body.set, conditions))
            }
        }
    }
}
