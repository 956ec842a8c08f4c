//! Chooses what to keep of an input schema that is over its budget.
//!
//! In order: the variables; what they require, all the way down; short descriptions of the variables; the types that
//! they reach, level by level, required and small ones first; then longer descriptions.

use std::collections::VecDeque;
use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::cut::{self, Cut, Extent, ROOT_NOTE};
use crate::emit::json::Json;
use crate::emit::json_schema::{Definition, Table, refers_to_itself, top_level_reference};

/// Descriptions up to each length are tried in turn.
const SHORT_DESCRIPTIONS: [usize; 2] = [200, 80];
const ANY_DESCRIPTIONS: [usize; 4] = [Extent::ALL, 600, 200, 80];

/// Sizes in bytes of compact JSON. Each counts a comma, so sums are a little over, never under.
struct Measure<'p> {
    /// With no fields and no descriptions.
    frame: usize,
    /// The length and the size of its own description.
    description: (usize, usize),
    fields: Vec<FieldMeasure<'p>>,
    /// What saying that fields are left out adds.
    note: usize,
    stub: usize,
    /// How many times its text is written for an argument that has it in place.
    copies_in_place: usize,
}

struct FieldMeasure<'p> {
    size: usize,
    description: (usize, usize),
    is_required: bool,
    reference: Option<Definition<'p>>,
    /// Whether that type is written here, where others share an entry of `$defs`.
    is_in_place: bool,
}

impl FieldMeasure<'_> {
    /// How many times it adds the text of its type, if it is the first to refer to that.
    fn copies_of(&self, inner: &Measure) -> usize {
        if self.is_in_place { inner.copies_in_place } else { 1 }
    }
}

impl<'p> Measure<'p> {
    fn of(schema: &Json<'p>, definition: Option<&Definition>, writes_in_place: bool) -> Self {
        let description = |schema: &Json| {
            (cut::description_length(schema), schema.get("description").map_or(0, |it| entry_size("description", it)))
        };
        let field = |(key, property, is_required): (&str, &Json<'p>, bool)| {
            let mut reference = None;
            property.visit_pointers(&mut |it| reference = Some(it.clone()));
            let description = description(property);
            let size = entry_size(key, property) - description.1 + if is_required { key.len() + 3 } else { 0 };
            let is_in_place = writes_in_place && top_level_reference(property).is_some();
            FieldMeasure { size, description, is_required, reference, is_in_place }
        };
        // A scalar's schema is the user's, and is kept or left out whole.
        let is_object = matches!(definition, None | Some(Definition::InputObject(_)));
        let fields: Vec<_> = if is_object { cut::fields(schema).into_iter().map(field).collect() } else { Vec::new() };
        let key = definition.map_or(0, |it| it.key().len() + 4);
        let inner: usize = fields.iter().map(|it| it.size + it.description.1).sum();
        let own = if definition.is_some_and(|it| cut::is_excerpt(it, schema)) { (0, 0) } else { description(schema) };
        Self {
            frame: schema.size() + key + 2 - inner - own.1,
            description: own,
            fields,
            note: definition.map_or(0, |it| entry_size("description", &cut::partial_note(it).into())),
            stub: definition.map_or(0, |it| key + cut::stub(it, schema).size()),
            copies_in_place: 1 + usize::from(definition.is_some_and(|it| refers_to_itself(it, schema))),
        }
    }

    fn size(&self, extent: Extent) -> usize {
        let kept = |(length, size): (usize, usize)| if length <= extent.description { size } else { 0 };
        let fields: usize = self.fields.iter().take(extent.fields).map(|it| it.size + kept(it.description)).sum();
        self.frame + fields + if extent.fields < self.fields.len() { self.note } else { kept(self.description) }
    }

    fn required_count(&self) -> usize {
        self.fields.partition_point(|field| field.is_required)
    }
}

fn entry_size(key: &str, value: &Json) -> usize {
    key.len() + 4 + value.size()
}

pub struct Planner<'t, 'p> {
    table: &'t Table<'p>,
    /// Whether an argument's top level is written in place.
    writes_in_place: bool,
    measures: FxHashMap<Definition<'p>, Rc<Measure<'p>>>,
}

impl<'t, 'p> Planner<'t, 'p> {
    pub fn new(table: &'t Table<'p>, writes_in_place: bool) -> Self {
        Self { table, writes_in_place, measures: FxHashMap::default() }
    }

    fn measure(&mut self, definition: &Definition<'p>) -> Rc<Measure<'p>> {
        let measure = || Rc::new(Measure::of(&self.table.definitions[definition], Some(definition), false));
        self.measures.entry(definition.clone()).or_insert_with(measure).clone()
    }

    /// `None` if the whole schema fits, with no type more than `max_depth` objects below the root.
    pub fn plan(&mut self, root: &Json<'p>, budget: usize, max_depth: usize) -> Option<Cut<'p>> {
        let root = Rc::new(Measure::of(root, None, self.writes_in_place));
        let base = ",\"$defs\":{}".len();
        if self.fits_whole(&root, budget.saturating_sub(base), max_depth) {
            return None;
        }
        let used = base + entry_size("description", &ROOT_NOTE.into()) + root.frame;
        let kept = IndexMap::from_iter([(None, (root, Extent { fields: 0, description: 0 }))]);
        let copies = FxHashMap::from_iter([(None, 1)]);
        Some(Plan { planner: self, kept, mentioned: FxHashSet::default(), copies, used, budget }.fill(max_depth))
    }

    fn fits_whole(&mut self, root: &Rc<Measure<'p>>, mut budget: usize, max_depth: usize) -> bool {
        let mut seen = FxHashSet::default();
        let mut pending = VecDeque::from([(root.clone(), 0)]);
        while let Some((measure, depth)) = pending.pop_front() {
            match budget.checked_sub(measure.size(Extent::WHOLE)) {
                Some(rest) if depth <= max_depth => budget = rest,
                _ => return false,
            }
            for field in &measure.fields {
                let Some(definition) = &field.reference else { continue };
                if field.is_in_place || seen.insert(definition.clone()) {
                    let inner = self.measure(definition);
                    pending.extend(std::iter::repeat_n((inner.clone(), depth + 1), field.copies_of(&inner)));
                }
            }
        }
        true
    }
}

/// A type, or the root.
type Part<'p> = Option<Definition<'p>>;

struct Plan<'a, 't, 'p> {
    planner: &'a mut Planner<'t, 'p>,
    kept: IndexMap<Part<'p>, (Rc<Measure<'p>>, Extent), FxBuildHasher>,
    /// The types that kept fields refer to in `$defs`.
    mentioned: FxHashSet<Definition<'p>>,
    /// How many times each part is written. Each time costs its stub until it is kept.
    copies: FxHashMap<Part<'p>, usize>,
    used: usize,
    budget: usize,
}

impl<'p> Plan<'_, '_, 'p> {
    #[inline(never)]
    fn fill(mut self, max_depth: usize) -> Cut<'p> {
        if self.keep_fields(&None, Extent::ALL) || self.keep_some_fields(&None) {
            self.keep_required(max_depth);
            let half = self.used + (self.budget - self.used) / 2;
            SHORT_DESCRIPTIONS.iter().any(|length| self.keep_descriptions(0, *length, half));
            self.keep_levels(max_depth);
            for index in 0..self.kept.len() {
                ANY_DESCRIPTIONS.iter().any(|length| self.keep_descriptions(index, *length, self.budget));
            }
        }
        let root = self.kept[0].1;
        Cut { root, types: self.kept.into_iter().filter_map(|(part, (_, extent))| Some((part?, extent))).collect() }
    }

    /// The types that the kept fields of `parts` refer to, each with whether a required field does.
    fn below(&self, parts: &[Part<'p>]) -> IndexMap<Part<'p>, bool, FxBuildHasher> {
        let mut below = IndexMap::<_, bool, FxBuildHasher>::default();
        for (measure, extent) in parts.iter().filter_map(|part| self.kept.get(part)) {
            for field in measure.fields.iter().take(extent.fields).filter(|field| field.reference.is_some()) {
                *below.entry(field.reference.clone()).or_default() |= field.is_required;
            }
        }
        below
    }

    fn keep_required(&mut self, max_depth: usize) {
        let mut level = vec![None];
        for _ in 0..max_depth {
            level = self
                .below(&level)
                .into_iter()
                .filter(|(part, is_required)| *is_required && !self.kept.contains_key(part))
                .map(|(part, _)| part)
                .collect();
            level.retain(|part| {
                let measure = self.measure(part);
                (measure.fields.is_empty() || measure.required_count() > 0)
                    && self.keep_fields(part, measure.required_count())
            });
            if level.is_empty() {
                break;
            }
        }
    }

    fn keep_levels(&mut self, max_depth: usize) {
        let mut seen = IndexSet::<_, FxBuildHasher>::from_iter([None]);
        let mut level = vec![None];
        for _ in 0..max_depth {
            let mut below: Vec<_> =
                self.below(&level).into_iter().filter(|(part, _)| seen.insert(part.clone())).collect();
            let terse = Extent { description: 0, ..Extent::WHOLE };
            below.sort_by_cached_key(|(part, is_required)| (!is_required, self.measure(part).size(terse)));
            let (required, optional) = below.split_at(below.partition_point(|(_, is_required)| *is_required));
            if below.is_empty() || !self.keep_group(required) || !self.keep_group(optional) {
                break;
            }
            level = below.into_iter().map(|(part, _)| part).collect();
        }
    }

    /// Whether all of them fit. If not, those left over share what remains.
    fn keep_group(&mut self, group: &[(Part<'p>, bool)]) -> bool {
        let left: Vec<_> = group.iter().filter(|(part, _)| !self.keep_fields(part, Extent::ALL)).collect();
        let budget = self.budget;
        for (index, (part, _)) in left.iter().enumerate() {
            self.budget = self.used + (budget - self.used) / (left.len() - index);
            self.keep_some_fields(part);
        }
        self.budget = budget;
        left.is_empty()
    }

    fn keep_some_fields(&mut self, part: &Part<'p>) -> bool {
        let kept = self.kept.get(part).map_or(0, |(_, extent)| extent.fields);
        (kept + 1..self.measure(part).fields.len()).take_while(|count| self.keep_fields(part, *count)).count() > 0
    }

    /// Shows the first `count` fields of a part, if that fits.
    fn keep_fields(&mut self, part: &Part<'p>, count: usize) -> bool {
        let measure = self.measure(part);
        let before = self.kept.get(part).map(|(_, extent)| *extent);
        let fields = if count >= measure.fields.len() { Extent::ALL } else { count };
        let extent = Extent { fields, description: before.map_or(0, |it| it.description) };
        let copies = self.copies[part];
        let room = self.budget + copies * before.map_or(measure.stub, |it| measure.size(it));
        let mut used = self.used + copies * measure.size(extent);
        let (mut added, mut added_copies) = (FxHashSet::default(), Vec::new());
        for field in measure.fields.iter().take(count).skip(before.map_or(0, |it| it.fields)) {
            let Some(reference) = field.reference.as_ref().filter(|_| used <= room) else { continue };
            if field.is_in_place || (!self.mentioned.contains(reference) && added.insert(reference.clone())) {
                let inner = self.planner.measure(reference);
                let shown = if field.reference == *part {
                    Some(extent)
                } else {
                    self.kept.get(&field.reference).map(|it| it.1)
                };
                used += field.copies_of(&inner) * shown.map_or(inner.stub, |it| inner.size(it));
                added_copies.push((field.reference.clone(), field.copies_of(&inner)));
            }
        }
        if used > room {
            return false;
        }
        self.used = used + self.budget - room;
        self.mentioned.extend(added);
        added_copies.into_iter().for_each(|(inner, count)| *self.copies.entry(inner).or_default() += count);
        self.kept.insert(part.clone(), (measure, extent));
        true
    }

    fn keep_descriptions(&mut self, index: usize, length: usize, limit: usize) -> bool {
        let Some((part, (measure, before))) = self.kept.get_index_mut(index) else { return false };
        let copies = self.copies[part];
        // A limit that cuts nothing is written as none, which is shorter.
        let longest = measure.fields.iter().map(|it| it.description.0).fold(measure.description.0, usize::max);
        let extent = Extent {
            description: if length >= longest { Extent::ALL } else { length.max(before.description) },
            ..*before
        };
        let used = self.used + copies * measure.size(extent) - copies * measure.size(*before);
        if used <= limit {
            (self.used, *before) = (used, extent);
        }
        used <= limit
    }

    fn measure(&mut self, part: &Part<'p>) -> Rc<Measure<'p>> {
        match part {
            Some(definition) => self.planner.measure(definition),
            None => self.kept[0].0.clone(),
        }
    }
}
