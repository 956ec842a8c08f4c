//! Results. Their objects are open, so that a key which the server adds does not fail a call.

use std::ptr;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;

use super::partial_keys::{KeyCheck, forms_by_key};
use super::{Definition, OutputStyle, Owner, leaves, of_type, reference, wrap};
use crate::emit::json::Json;
use crate::emit::sharing::{self, Shared};
use crate::ir::{Direction, Leaf, Operation, OutputField, OutputType, Program, Record, Shape, Typename};

/// npm/runtime/shape/json-schema.ts has the same words.
const FILE_NOTE: &str = "A short reference to a file that comes beside the data.";

type Written<'p> = Vec<(Definition<'p>, Json<'p>)>;

/// The root, and the shapes that it shares. Clients want a root with plain `properties`, so it names no fragment.
#[inline(never)]
pub fn result<'p>(program: &'p Program, operation: &'p Operation, style: OutputStyle) -> (Json<'p>, Written<'p>) {
    let root = &program.shape(operation.result).common;
    let fields: Vec<&OutputField> = program.all_fields(root).into_values().collect();
    let own = if style.is_exact { fields.clone() } else { root.fields.iter().collect() };
    let mut writers = vec![(own.clone(), Writer::new(program, Owner::Operation(&operation.name), own, style))];
    // The runtime names a shared shape as the module does: after the fragment that has it.
    let mut fragments: IndexSet<&str> = root.fragments.iter().filter(|_| !style.is_exact).map(|name| &**name).collect();
    while let Some(&name) = fragments.get_index(writers.len() - 1) {
        let shape = program.fragment_shape(name);
        fragments.extend(shape.common.fragments.iter().map(|name| &**name));
        let own = written_fields(program, shape, style);
        writers.push((own.clone(), Writer::new(program, Owner::Fragment(name), own, style)));
    }
    let written = writers.iter().flat_map(|(own, writer)| own.iter().map(move |field| (ptr::from_ref(*field), writer)));
    let writer_of: FxHashMap<_, _> = written.collect();
    let shown = fields.iter().filter(|field| !field.marks.is_private);
    let properties = shown.map(|field| (&*field.key, writer_of[&ptr::from_ref(*field)].field(field))).collect();
    (
        of_type("object").with("properties", Some(Json::Object(properties))).with("required", Some(required(fields))),
        writers.iter().flat_map(|(_, writer)| writer.shared_shapes()).collect(),
    )
}

#[inline(never)]
pub fn fragment<'p>(program: &'p Program, name: &'p str, style: OutputStyle) -> Written<'p> {
    let shape = program.fragment_shape(name);
    let writer = Writer::new(program, Owner::Fragment(name), written_fields(program, shape, style), style);
    let mut written = writer.shared_shapes();
    written.push((Definition::Fragment(name), writer.shape(shape)));
    written
}

/// Branches that no `__typename` tells apart.
///
/// Open objects in a plain `anyOf` would let a wrong value through any branch that lacks its key. So each key is
/// checked beside the branches, which only say what they require, and which form they take of a key that has several.
struct Overlap<'p> {
    /// What is checked beside the branches.
    keys: Vec<KeyCheck<'p>>,
    /// Each branch's fields, and those of them that it checks itself.
    branches: Vec<(Vec<&'p OutputField>, Vec<&'p OutputField>)>,
}

impl<'p> Overlap<'p> {
    fn of(program: &'p Program, shape: &'p Shape, style: OutputStyle) -> Option<Self> {
        if !style.is_exact || shape.branches.is_empty() || shape.discriminator.is_some() {
            return None;
        }
        let branches: Vec<_> = shape.branches.iter().map(|branch| program.all_fields(branch)).collect();
        let keys = forms_by_key(branches.iter().flat_map(|fields| fields.values().copied()));
        // A branch may narrow a common field, and that must not hold for the others.
        let common = program.all_fields(&shape.common);
        let split = |fields: &IndexMap<&'p str, &'p OutputField, _>| {
            let own = fields
                .iter()
                .filter(|(key, _)| keys.get(**key).is_some_and(|it| it.len() > 1) || common.contains_key(**key));
            (fields.values().copied().collect(), own.map(|(_, field)| *field).collect())
        };
        let split_branches = branches.iter().map(split).collect();
        let check = |(key, forms): (&'p str, Vec<&'p OutputField>)| {
            let is_in_all = forms.len() > 1 && branches.iter().all(|fields| fields.contains_key(key));
            KeyCheck::of(program, key, forms, is_in_all)
        };
        let keys = keys.into_iter().filter(|(key, _)| !common.contains_key(key)).filter_map(check).collect();
        Some(Self { keys, branches: split_branches })
    }
}

fn written_fields<'p>(program: &'p Program, shape: &'p Shape, style: OutputStyle) -> Vec<&'p OutputField> {
    match Overlap::of(program, shape, style) {
        Some(Overlap { keys, branches }) => shape
            .common
            .fields
            .iter()
            .chain(keys.into_iter().flat_map(|check| check.forms))
            .chain(branches.into_iter().flat_map(|(_, own)| own))
            .collect(),
        None => shape.records().flat_map(|record| &record.fields).collect(),
    }
}

struct Writer<'p> {
    program: &'p Program<'p>,
    owner: Owner<'p>,
    shared: Shared,
    style: OutputStyle,
}

impl<'p> Writer<'p> {
    fn new(program: &'p Program, owner: Owner<'p>, root: Vec<&'p OutputField>, style: OutputStyle) -> Self {
        Self {
            program,
            owner,
            style,
            shared: sharing::find(program, root, &|shape| written_fields(program, shape, style)),
        }
    }

    fn shared_shapes(&self) -> Written<'p> {
        let write = |(id, label): (&_, &String)| {
            (Definition::Shared(self.owner, label.clone()), self.shape(self.program.shape(*id)))
        };
        self.shared.iter().map(write).collect()
    }

    fn shape(&self, shape: &'p Shape) -> Json<'p> {
        if let Some(name) = shape.sole_fragment() {
            return reference(Definition::Fragment(name));
        }
        let Some(Overlap { keys, branches }) = Overlap::of(self.program, shape, self.style) else {
            let branch = |record: &'p Record| match record.sole_fragment() {
                Some(name) => reference(Definition::Fragment(name)),
                None => self.record(record, Vec::new()),
            };
            let newer = (!self.style.is_exact && !shape.branches.is_empty()).then(|| of_type("object"));
            let branches: Json = shape.branches.iter().map(branch).chain(newer).collect();
            return self.record(&shape.common, Vec::new()).with("anyOf", Some(branches));
        };
        let is_empty =
            |(all, own): &(Vec<&OutputField>, Vec<_>)| own.is_empty() && all.iter().all(|field| field.optional);
        let branches = if branches.iter().any(is_empty) { Vec::new() } else { branches };
        let branches: Json =
            branches.into_iter().map(|(all, own)| object(self.properties(own), required(all))).collect();
        self.record(&shape.common, self.key_checks(keys)).with("anyOf", Some(branches))
    }

    fn key_checks(&self, checks: Vec<KeyCheck<'p>>) -> Vec<(&'p str, Json<'p>)> {
        let write = |KeyCheck { key, forms, inner }: KeyCheck<'p>| {
            let any_form = match forms[..] {
                [] => None,
                [only] => Some(self.field(only)),
                _ => Some(Json::object([("anyOf", forms.into_iter().map(|form| self.field(form)).collect())])),
            };
            let inner = inner.map(|it| wrap(&it.wrapping, object(self.key_checks(it.keys), required([]))));
            let both = |first, second| Json::object([("allOf", Json::Array(vec![first, second]))]);
            Some((key, any_form.into_iter().chain(inner).reduce(both)?))
        };
        checks.into_iter().filter_map(write).collect()
    }

    fn record(&self, record: &'p Record, more: Vec<(&'p str, Json<'p>)>) -> Json<'p> {
        let fragments: Json = record.fragments.iter().map(|name| reference(Definition::Fragment(name))).collect();
        let mut properties = self.properties(&record.fields);
        properties.extend(more);
        object(properties, required(&record.fields)).with("allOf", Some(fragments))
    }

    fn properties(&self, fields: impl IntoIterator<Item = &'p OutputField>) -> Vec<(&'p str, Json<'p>)> {
        fields
            .into_iter()
            .filter(|field| !field.marks.is_private)
            .map(|field| (&*field.key, self.field(field)))
            .collect()
    }

    fn field(&self, field: &'p OutputField) -> Json<'p> {
        let OutputStyle { is_described, is_exact } = self.style;
        let mut item = match &field.item {
            OutputType::Leaf(Leaf::Int) if !is_exact => of_type("integer"),
            OutputType::Leaf(Leaf::Scalar(name))
                if !is_exact && leaves::is_bare(self.program, name, Direction::Output) =>
            {
                leaves::listed_scalar(self.program, name, Direction::Output, false)
            }
            OutputType::Typename(Typename { names, or_any_except }) if !is_exact => {
                let examples = names.iter().filter(|_| or_any_except.is_none()).map(|name| &**name);
                of_type("string").with("examples", Some(examples.collect::<Json>()))
            }
            OutputType::Leaf(leaf) => leaves::leaf(self.program, leaf, Direction::Output),
            OutputType::Typename(names) => typename(names),
            OutputType::Shape(id) => match self.shared.get(id) {
                Some(label) => reference(Definition::Shared(self.owner, label.clone())),
                None => self.shape(self.program.shape(*id)),
            },
        };
        if field.may_lack_fields && !is_exact {
            item = Json::object([("anyOf", Json::Array(vec![item, of_type("object")]))]);
        }
        let own = field.docs.description.as_deref().filter(|_| is_described);
        wrap(&field.wrapping, item).with("description", field.marks.file.as_ref().map(|_| FILE_NOTE).or(own))
    }
}

fn object<'p>(properties: Vec<(&'p str, Json<'p>)>, required: Json<'p>) -> Json<'p> {
    of_type("object")
        .with("properties", (!properties.is_empty()).then_some(Json::Object(properties)))
        .with("required", Some(required))
}

fn required<'p>(fields: impl IntoIterator<Item = &'p OutputField>) -> Json<'p> {
    fields.into_iter().filter(|field| !field.optional && !field.marks.is_private).map(|field| &*field.key).collect()
}

fn typename(typename: &Typename) -> Json<'_> {
    match (&typename.or_any_except, &typename.names[..]) {
        (Some(others), _) => {
            let refused = || Json::object([("enum", others.iter().map(|name| &**name).collect())]);
            of_type("string").with("not", (!others.is_empty()).then(refused))
        }
        (None, [name]) => Json::object([("const", (&**name).into())]),
        (None, names) => Json::object([("enum", names.iter().map(|name| &**name).collect())]),
    }
}
