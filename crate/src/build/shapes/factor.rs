//! Writes variants briefly: fragments by name, and what all variants select once.

use super::members::{self, Members};
use super::{FlatField, Resolved, Variant};
use crate::ast::Name;
use crate::ir::{OutputField, OutputType, Record, Shape};

/// Fragments may overlap until they make a validator check this many times the fields that there are.
/// Without a bound, diamonds of fragments would double its work at each level.
const MAX_OVERLAP: usize = 3;

/// How the fragments of a variant give one of its fields.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Given {
    Not,
    Exactly,
    /// Some fragment allows more values, so the field is written again to narrow it.
    Loosely,
}

/// The fragments that stand for part of one variant.
struct Cover<'v> {
    variant: &'v Variant,
    fragments: Vec<&'v Name>,
    given: Vec<Given>,
    checks: usize,
}

impl<'v> Cover<'v> {
    fn new(variant: &'v Variant) -> Self {
        Self { variant, fragments: Vec::new(), given: vec![Given::Not; variant.fields.len()], checks: 0 }
    }

    /// Adds `part` of a fragment if it is true of the variant and gives something new.
    fn add(&mut self, name: &'v Name, fragment: &Resolved, part: &Variant) -> bool {
        let fits: Option<Vec<(usize, Given)>> = part.fields.values().map(|field| self.fit(field, part)).collect();
        let Some(fits) = fits else { return false };
        let is_new = fits.is_empty() || fits.iter().any(|(index, _)| self.given[*index] == Given::Not);
        if !is_new || (self.checks > 0 && self.checks + fragment.checks > MAX_OVERLAP * self.given.len()) {
            return false;
        }
        for &(index, given) in &fits {
            if self.given[index] != Given::Loosely {
                self.given[index] = given;
            }
        }
        self.checks += fragment.checks;
        self.fragments.push(name);
        true
    }

    fn fit(&self, offered: &FlatField, part: &Variant) -> Option<(usize, Given)> {
        let (index, _, wanted) = self.variant.fields.get_full(&offered.field.key)?;
        let is_exact = wanted.meaning == offered.meaning;
        if wanted.is_composite() {
            // Two checks of one object would double the work at each level below.
            return (is_exact && self.given[index] == Given::Not).then_some((index, Given::Exactly));
        }
        let (mine, theirs) = (&wanted.field, &offered.field);
        let is_narrower = mine.item == theirs.item
            && mine.marks == theirs.marks
            && mine.optional <= theirs.optional
            && mine.wrapping.is_within(&theirs.wrapping);
        if !is_narrower || (wanted.is_typename() && !members::is_subset(&self.variant.members, &part.members)) {
            return None;
        }
        let is_exact = is_exact && (!wanted.is_typename() || self.variant.members == part.members);
        Some((index, if is_exact { Given::Exactly } else { Given::Loosely }))
    }

    fn add_plain_fragments(mut self) -> Self {
        for (name, fragment) in &self.variant.spreads {
            if let [part] = &fragment.variants[..]
                && !part.fields.is_empty()
                && self.given.contains(&Given::Not)
            {
                self.add(name, fragment, part);
            }
        }
        self
    }

    fn unwritten(&self) -> impl Iterator<Item = &'v FlatField> {
        self.variant
            .fields
            .values()
            .zip(&self.given)
            .filter(|(_, given)| **given != Given::Exactly)
            .map(|(field, _)| field)
    }
}

/// The shape, and how many field checks it takes.
pub fn factor(members: &Members, variants: &[Variant]) -> (Shape, usize) {
    let through_fragment =
        variants[0].spreads.iter().find_map(|(name, fragment)| branch_through(name, fragment, members, variants));
    through_fragment.unwrap_or_else(|| {
        let covers: Vec<Cover> = variants.iter().map(|variant| Cover::new(variant).add_plain_fragments()).collect();
        assemble(members, &covers)
    })
}

/// A shape with no branches of its own, if one fragment has just the branches that it needs.
fn branch_through(name: &Name, fragment: &Resolved, members: &Members, variants: &[Variant]) -> Option<(Shape, usize)> {
    if variants.len() == 1 || fragment.variants.len() != variants.len() {
        return None;
    }
    let mut covers = Vec::new();
    for (variant, part) in variants.iter().zip(&fragment.variants) {
        let mut cover = Cover::new(variant);
        if part.members != variant.members || !cover.add(name, fragment, part) {
            return None;
        }
        covers.push(cover.add_plain_fragments());
    }
    let (Shape { common, branches, .. }, checks) = assemble(members, &covers);
    branches.iter().all(Record::is_empty).then(|| (Shape { common, ..Shape::default() }, checks))
}

fn assemble(members: &Members, covers: &[Cover]) -> (Shape, usize) {
    let checks = covers.iter().map(|cover| cover.checks + cover.unwritten().count()).max().unwrap_or_default();
    let names = |cover: &Cover| cover.fragments.iter().map(|name| (*name).clone()).collect::<Vec<_>>();
    let write = |flat: &FlatField, variant: &Variant| match flat.field.item {
        OutputType::Typename(_) => OutputField {
            item: OutputType::Typename(members::typename(&variant.members, members)),
            ..OutputField::clone(&flat.field)
        },
        _ => OutputField::clone(&flat.field),
    };
    let first = &covers[0];
    let mut common = Record { fragments: names(first), fields: Vec::new() };
    if covers.len() == 1 {
        common.fields = first.unwritten().map(|flat| write(flat, first.variant)).collect();
        return (Shape { common, ..Shape::default() }, checks);
    }

    common.fragments.retain(|name| covers.iter().all(|cover| cover.fragments.contains(&name)));
    common.fields = first
        .variant
        .fields
        .values()
        .filter(|flat| is_common(flat, covers))
        .map(|flat| OutputField::clone(&flat.field))
        .collect();
    let is_typename_everywhere = |key: &&Name| {
        covers
            .iter()
            .all(|cover| cover.variant.fields.get(*key).is_some_and(|it| it.is_typename() && !it.field.optional))
    };
    let discriminator = first.variant.fields.keys().find(is_typename_everywhere).cloned();
    let telling = if discriminator.is_none() { typename_fields(covers) } else { Vec::new() };

    let branch = |cover: &Cover| {
        let own = cover.unwritten().filter(|flat| !common.fields.iter().any(|field| field.key == flat.field.key));
        // Without this, a branch that selects no `__typename` would take a value that names another branch.
        let absent = telling.iter().filter(|flat| !cover.variant.fields.contains_key(&flat.field.key));
        let implied = absent.map(|flat| OutputField { optional: true, ..write(flat, cover.variant) });
        Record {
            fragments: names(cover).into_iter().filter(|name| !common.fragments.contains(name)).collect(),
            fields: own.map(|flat| write(flat, cover.variant)).chain(implied).collect(),
        }
    };
    let branches = covers.iter().map(branch).collect();
    (Shape { common, branches, discriminator }, checks)
}

/// Whether a field is the same in all variants, and better written once than left to their fragments.
fn is_common(flat: &FlatField, covers: &[Cover]) -> bool {
    let given = |cover: &Cover| {
        let (index, _, own) = cover.variant.fields.get_full(&flat.field.key)?;
        (own.meaning == flat.meaning).then(|| cover.given[index])
    };
    match covers.iter().map(given).collect::<Option<Vec<Given>>>() {
        Some(given) if flat.is_composite() => given.iter().all(|it| *it == Given::Not),
        Some(given) => !flat.is_typename() && given.iter().any(|it| *it != Given::Exactly),
        None => false,
    }
}

fn typename_fields<'v>(covers: &[Cover<'v>]) -> Vec<&'v FlatField> {
    let mut fields: Vec<&FlatField> =
        covers.iter().flat_map(|cover| cover.variant.fields.values()).filter(|it| it.is_typename()).collect();
    fields.sort_by_key(|flat| &flat.field.key);
    fields.dedup_by_key(|flat| &flat.field.key);
    fields
}
