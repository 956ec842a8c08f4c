//! Works out the exact shape of each selection, once for each distinct one.
//!
//! A selection is first resolved into variants: flat lists of merged fields, one for each group of members that
//! select alike. `factor` then says the same more briefly, by fragments and by what the variants have in common.

mod collect;
mod factor;
mod members;

use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use self::collect::{Collector, Occurrences, Source};
use self::members::{Member, Members};
use crate::ast::{Argument, Name, Wrapping};
use crate::check::{Body, Checked, SelectedField};
use crate::diagnostic::{Diagnostics, Kind};
use crate::ir::{Leaf, Marks, OutputField, OutputType, Shape, ShapeId, Typename};
use crate::limits::MAX_MERGES;
use crate::options::Options;
use crate::schema::{Docs, FieldDefinition, Schema, TypeDefinition, TypeKind};

/// Equal for fields, or for shapes, that take the same values however they were written.
type Meaning = usize;

#[derive(Clone)]
struct FlatField {
    /// A `__typename` gets its names only once its branch is known.
    field: Rc<OutputField>,
    meaning: Meaning,
}

impl FlatField {
    fn is_typename(&self) -> bool {
        matches!(self.field.item, OutputType::Typename(_))
    }

    fn is_composite(&self) -> bool {
        matches!(self.field.item, OutputType::Shape(_))
    }
}

struct Variant {
    members: Members,
    fields: IndexMap<Name, FlatField, FxBuildHasher>,
    spreads: Vec<(Name, Rc<Resolved>)>,
}

impl Variant {
    fn meanings(&self) -> Vec<Meaning> {
        let mut meanings: Vec<Meaning> = self.fields.values().map(|it| it.meaning).collect();
        meanings.sort_unstable();
        meanings
    }
}

struct Resolved {
    id: ShapeId,
    meaning: Meaning,
    variants: Vec<Variant>,
    /// How many field checks a validator makes at this level, repeats through fragments included.
    checks: usize,
}

struct TooManyMerges;

/// Each variant's fields, and its members if `__typename` shows them.
type ShapeKey = Vec<(Vec<Meaning>, Option<Members>)>;

pub struct Shapes<'c> {
    collector: Collector<'c>,
    options: &'c Options,
    shapes: IndexSet<Shape, FxBuildHasher>,
    /// The keys below have an index into this, since a wide interface's members are slow to hash.
    groups: IndexSet<Members, FxBuildHasher>,
    resolved: FxHashMap<(usize, Vec<Source>), Rc<Resolved>>,
    /// Fields that merge with no other, by whether they are optional. A fragment's are met wherever it is spread.
    sole_fields: FxHashMap<(usize, *const SelectedField, bool), FlatField>,
    field_meanings: IndexSet<(Name, bool, Marks, Wrapping, OutputType), FxBuildHasher>,
    shape_meanings: IndexSet<ShapeKey, FxBuildHasher>,
    merges: usize,
    diagnostics: &'c mut Diagnostics,
}

impl<'c> Shapes<'c> {
    pub fn new(
        checked: &'c Checked<'c>,
        schema: &'c Schema<'c>,
        options: &'c Options,
        diagnostics: &'c mut Diagnostics,
    ) -> Self {
        Self {
            collector: Collector { checked, schema },
            options,
            shapes: IndexSet::default(),
            groups: IndexSet::default(),
            resolved: FxHashMap::default(),
            sole_fields: FxHashMap::default(),
            field_meanings: IndexSet::default(),
            shape_meanings: IndexSet::default(),
            merges: 0,
            diagnostics,
        }
    }

    pub fn finish(self) -> Vec<Shape> {
        self.shapes.into_iter().collect()
    }

    /// The shape of an operation or a fragment, unless it is past the limit.
    pub fn of_definition(&mut self, body: &Body) -> Option<ShapeId> {
        self.merges = 0;
        let resolved = self.resolve_body(body).ok();
        if resolved.is_none() {
            let message = format!("the fields here merge in more ways than the limit of {MAX_MERGES}");
            let help = "give aliases to fields that overlapping fragments select differently";
            self.diagnostics.report(Kind::LimitExceeded, body.origin.clone(), message, help);
        }
        resolved.map(|it| it.id)
    }

    fn resolve_body(&mut self, body: &Body) -> Result<Rc<Resolved>, TooManyMerges> {
        self.resolve(members::of_types(body.parent.as_slice(), self.options.future_proof), Source::sole(body.set))
    }

    fn resolve(&mut self, members: Members, sources: Vec<Source>) -> Result<Rc<Resolved>, TooManyMerges> {
        let key = (self.groups.insert_full(members.clone()).0, sources);
        if let Some(resolved) = self.resolved.get(&key) {
            return Ok(resolved.clone());
        }
        let (members, sources) = (&members, &key.1);
        self.merges += usize::from(sources.len() > 1);
        if self.merges > MAX_MERGES {
            return Err(TooManyMerges);
        }

        let mut alike = IndexMap::<Vec<Meaning>, Vec<Variant>, FxBuildHasher>::default();
        for group in self.collector.partition(members, sources) {
            let variant = self.variant(group, sources)?;
            alike.entry(variant.meanings()).or_default().push(variant);
        }
        let (meanings, variants): (Vec<_>, Vec<_>) = alike.into_iter().map(|(key, alike)| (key, unite(alike))).unzip();

        let (shape, checks) = factor::factor(members, &variants);
        let shown =
            |variant: &Variant| variant.fields.values().any(FlatField::is_typename).then(|| variant.members.clone());
        let meaning = self.shape_meanings.insert_full(meanings.into_iter().zip(variants.iter().map(shown)).collect()).0;
        let resolved = Rc::new(Resolved { id: ShapeId(self.shapes.insert_full(shape).0), meaning, variants, checks });
        self.resolved.insert(key, resolved.clone());
        Ok(resolved)
    }

    fn variant(&mut self, members: Members, sources: &[Source]) -> Result<Variant, TooManyMerges> {
        let collector = self.collector;
        let collected = collector.collect(&members[0], sources);
        let fields = IndexMap::with_capacity_and_hasher(collected.fields.len(), FxBuildHasher);
        let mut variant = Variant { members, fields, spreads: Vec::new() };
        for name in collected.spreads {
            variant.spreads.push((name.clone(), self.resolve_body(&collector.checked.fragments[name].body)?));
        }
        let group = self.groups.insert_full(variant.members.clone()).0;
        for (key, occurrences) in &collected.fields {
            let field = self.field(group, &variant.members, occurrences, occurrences.is_optional(sources))?;
            variant.fields.insert((*key).clone(), field);
        }
        Ok(variant)
    }

    fn field(
        &mut self,
        group: usize,
        members: &Members,
        occurrences: &Occurrences,
        optional: bool,
    ) -> Result<FlatField, TooManyMerges> {
        if occurrences.fields().nth(1).is_some() {
            return self.merge(members, occurrences, optional);
        }
        let key = (group, std::ptr::from_ref(occurrences.first()), optional);
        if let Some(field) = self.sole_fields.get(&key) {
            return Ok(field.clone());
        }
        let field = self.merge(members, occurrences, optional)?;
        self.sole_fields.insert(key, field.clone());
        Ok(field)
    }

    fn merge(
        &mut self,
        members: &[Member],
        occurrences: &Occurrences,
        optional: bool,
    ) -> Result<FlatField, TooManyMerges> {
        self.check_same_field(occurrences);
        let first = occurrences.first();
        let typename = OutputType::Typename(Typename::default());
        let mut field = OutputField {
            key: first.key.clone(),
            docs: Docs::default(),
            optional,
            may_lack_fields: false,
            marks: occurrences.fields().fold(Marks::default(), |marks, it| marks.and(&it.marks)),
            wrapping: Wrapping::NON_NULL,
            item: typename,
        };
        let mut item_meaning = None;
        if let Some(written) = &first.definition {
            let types;
            (field.wrapping, types) = self.type_on(members, first, written);
            field.docs = written.docs.clone();
            if field.marks.file.is_some() {
                field.item = OutputType::Leaf(Leaf::String);
            } else if let Some(leaf) = types.iter().find(|it| !it.kind.is_composite()) {
                field.item = OutputType::Leaf(super::leaves::leaf(leaf, self.options));
            } else if !types.is_empty() {
                let inner = members::of_types(&types, self.options.future_proof);
                let resolved = self.resolve(inner, occurrences.sources())?;
                let mut abstract_types = types.iter().filter(|named| named.kind != TypeKind::Object);
                field.may_lack_fields =
                    abstract_types.any(|named| self.would_lack(&named.name, &resolved, occurrences));
                field.item = OutputType::Shape(resolved.id);
                item_meaning = Some(OutputType::Shape(ShapeId(resolved.meaning)));
            }
        }
        let item = item_meaning.unwrap_or_else(|| field.item.clone());
        let key = (field.key.clone(), optional, field.marks.clone(), field.wrapping.clone(), item);
        let meaning = self.field_meanings.insert_full(key).0;
        Ok(FlatField { field: Rc::new(field), meaning })
    }

    /// A member may narrow an interface's field, so its own definition is the one that holds.
    fn type_on(
        &self,
        members: &[Member],
        field: &SelectedField,
        written: &Rc<FieldDefinition>,
    ) -> (Wrapping, Vec<Rc<TypeDefinition>>) {
        if matches!(members, [only] if field.parent.as_ref() == Some(only.type_name())) {
            return (written.type_ref.wrapping.clone(), Vec::from_iter(field.named_type.clone()));
        }
        let schema = self.collector.schema;
        let own = |member: &Member| {
            schema.field_definition(member.type_name(), &field.name).unwrap_or_else(|| written.clone())
        };
        let definitions: Vec<_> = members.iter().map(own).collect();
        let mut wrapping = definitions[0].type_ref.wrapping.clone();
        definitions.iter().for_each(|it| wrapping.widen(&it.type_ref.wrapping));
        let mut names: Vec<&Name> = definitions.iter().map(|it| &it.type_ref.name).collect();
        names.dedup();
        (wrapping, names.into_iter().filter_map(|name| schema.type_definition(name)).collect())
    }

    fn would_lack(
        &self,
        abstract_type: &Name,
        Resolved { variants, .. }: &Resolved,
        occurrences: &Occurrences,
    ) -> bool {
        let future = self.collector.collect(&Member::Future(abstract_type.clone()), &occurrences.sources()).fields;
        let is_in_all = |key: &&Name| variants.iter().all(|variant| variant.fields.contains_key(*key));
        variants[0].fields.keys().filter(is_in_all).any(|key| !future.contains_key(key))
    }

    fn check_same_field(&mut self, occurrences: &Occurrences) {
        let first = occurrences.first();
        let differs = |other: &&SelectedField| {
            other.name != first.name || !Argument::are_same(&other.arguments, &first.arguments)
        };
        let Some(other) = occurrences.fields().skip(1).find(differs) else { return };
        let message = if other.name != first.name {
            format!("`{}` stands for `{}` here and for `{}` at {}", first.key, other.name, first.name, first.origin)
        } else if other.origin == first.origin {
            format!("`{}` is selected twice on one object, by spreads that give it different arguments", first.key)
        } else {
            format!("`{}` has different arguments here and at {}", first.key, first.origin)
        };
        let help = if other.origin == first.origin {
            "give both spreads the same arguments"
        } else {
            "give one of them another alias"
        };
        self.diagnostics.report(Kind::InvalidDocument, other.origin.clone(), message, help);
    }
}

/// One variant for members that select the same fields.
fn unite(mut alike: Vec<Variant>) -> Variant {
    let members = members::united(alike.iter().map(|variant| variant.members.clone()).collect());
    Variant { members, ..alike.swap_remove(0) }
}
