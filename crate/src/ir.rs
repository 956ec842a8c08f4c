//! The checked, typed form of a project. Emitters read nothing else.

pub mod paths;
mod verdict;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};
use serde_json::{Map, Value};

pub use self::verdict::{ADDED_PREFIX, Meaning, Path, Paths, Rule, Sign, Step, VerdictRules};
use crate::ast::{self, Name, Named, OperationType, Text, Wrapping};
use crate::schema::{Docs, EnumValue};
pub use crate::settings::{CheckSelect, Direction, Marks, Rules, ScalarForm, ScopeChoice, Source, View};

/// The operations and all that they reach, each kind in order of name.
pub struct Program<'a> {
    pub operations: Vec<Operation<'a>>,
    pub fragments: Named<Fragment<'a>>,
    pub input_objects: BTreeMap<Name, InputObject>,
    pub enums: BTreeMap<Name, Enum>,
    pub scalars: BTreeMap<Name, Scalar>,
    pub shapes: Vec<Shape>,
}

pub struct Operation<'a> {
    pub name: Name,
    pub operation_type: OperationType,
    pub description: Option<Text>,
    /// Whether that is the team's, and not the schema's of the root fields.
    pub has_own_description: bool,
    /// What the schema says of the root fields, where the team's description replaces that. Search reads it.
    pub background: Option<Text>,
    /// Policies go by this name, also when the operation is not listed as a tool.
    pub tool_name: String,
    pub tool: Option<Tool>,
    /// The tool's argument that picks fields of the result. It is no variable, and is never sent.
    pub projection: Option<InputField>,
    pub scopes: Vec<ScopeChoice>,
    /// Those that the caller gives.
    pub variables: Vec<InputField>,
    /// Of a mutation: the defaults of those variables, which whoever confirms a call must see.
    pub defaults: Map<String, Value>,
    pub bindings: Vec<Binding>,
    pub result: ShapeId,
    pub verdict_rules: VerdictRules,
    pub pages: Vec<Page>,
    pub permissions: Permissions,
    /// The fragments that `definition` spreads itself.
    pub spreads: Vec<Name>,
    /// As it is sent: with what the engine selects to see the verdict.
    pub definition: Cow<'a, ast::Operation>,
    /// In order of their places, and an outer one first.
    pub omissions: Vec<Omission>,
}

/// A part of the text that a call leaves out if it gives none of these variables.
pub struct Omission {
    /// In UTF-16 units of the operation's text, with its fragments.
    pub range: Range<usize>,
    pub absent: BTreeSet<Name>,
}

/// A field that gives a page of records. npm/runtime/operation/operation.ts says what each part means.
#[derive(Default, PartialEq)]
pub struct Page {
    pub at: Option<String>,
    pub sizes: Vec<String>,
    pub defaulted: Vec<String>,
    pub size: Option<u32>,
    pub last: Option<String>,
    pub before: Option<String>,
    pub cursors: Vec<String>,
    pub offsets: Vec<String>,
    pub next_offset: Option<String>,
    pub number: Option<String>,
    pub markers: Vec<String>,
    pub keeps: Vec<String>,
}

/// A variable that the caller cannot set.
pub struct Binding {
    pub variable: InputField,
    pub source: Source,
}

/// DataSpace's rules for an operation.
pub struct Permissions {
    pub check_selects: Vec<CheckSelect>,
    /// One condition for each path, since DataSpace keeps only the last.
    pub path_conditions: BTreeMap<Text, String>,
}

#[derive(Default)]
pub struct Tool {
    pub title: Text,
    /// What the model reads: the team's words or a summary, then the examples.
    pub description: Option<String>,
    /// The same with plain examples, where those are in a client's dialect.
    pub plain_description: Option<String>,
    /// For search: the root fields that have an alias, and the types that the result is of.
    pub aliased: Vec<Name>,
    pub types: Vec<Name>,
    pub annotations: Annotations,
    pub meta: Option<Map<String, Value>>,
    pub is_public: bool,
    pub timeout_ms: Option<u32>,
    pub view: Option<View>,
}

#[derive(Default)]
pub struct Annotations {
    pub title: Text,
    pub read_only: bool,
    pub destructive: bool,
    pub idempotent: Option<bool>,
    pub open_world: Option<bool>,
}

pub struct Fragment<'a> {
    pub description: Option<Text>,
    pub shape: ShapeId,
    pub spreads: Vec<Name>,
    pub definition: &'a ast::Fragment,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Leaf {
    String,
    Id,
    Int,
    Float,
    Boolean,
    Enum(Name),
    Scalar(Name),
}

#[derive(Clone)]
pub struct Enum {
    pub description: Option<Text>,
    pub values: Vec<EnumValue>,
    /// Whether results may hold values that the schema does not have yet.
    pub is_future_proof: bool,
    /// Whether clients are shown only some values if there are many.
    pub may_be_excerpted: bool,
}

/// A custom scalar, with a form for each direction that it travels in.
pub struct Scalar {
    pub description: Option<Text>,
    /// A dotted path, such as `datetime.datetime`.
    pub python_type: Option<Text>,
    pub forms: BTreeMap<Direction, ScalarForm>,
    /// Of a copy that a rule has narrowed.
    pub bounds: Option<Bounds>,
}

/// They hold of a number, and of text that spells one.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub minimum: Option<f64>,
    pub maximum: Option<f64>,
}

#[derive(Clone)]
pub struct InputObject {
    pub description: Option<Text>,
    /// Exactly one field is given, and it is not null.
    pub one_of: bool,
    pub fields: Vec<InputField>,
}

/// A variable, or a field of an input object.
#[derive(Clone)]
pub struct InputField {
    pub name: Name,
    pub docs: Docs,
    /// As GraphQL writes it. It is shown, and never filled in.
    pub default: Option<String>,
    pub required: bool,
    pub rules: Rules,
    pub wrapping: Wrapping,
    pub item: InputType,
}

#[derive(Clone)]
pub enum InputType {
    Leaf(Leaf),
    Object(Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ShapeId(pub usize);

/// An object in a result. It fits `common` and, if there are branches, at least one of them.
#[derive(Default, PartialEq, Eq, Hash)]
pub struct Shape {
    pub common: Record,
    pub branches: Vec<Record>,
    /// The key whose `__typename` value picks the branch.
    pub discriminator: Option<Name>,
}

/// All that `fragments` select, and `fields`. A field here narrows a fragment's field of the same key.
#[derive(Default, PartialEq, Eq, Hash)]
pub struct Record {
    pub fragments: Vec<Name>,
    pub fields: Vec<OutputField>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct OutputField {
    pub key: Name,
    pub docs: Docs,
    pub optional: bool,
    /// A member that its interface or union gains later would lack fields that all of today's have.
    pub may_lack_fields: bool,
    pub marks: Marks,
    pub wrapping: Wrapping,
    pub item: OutputType,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum OutputType {
    Leaf(Leaf),
    Typename(Typename),
    Shape(ShapeId),
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Typename {
    pub names: Vec<Name>,
    /// If set, any other name is valid too, bar these.
    pub or_any_except: Option<Vec<Name>>,
}

impl Operation<'_> {
    pub fn all_variables(&self) -> impl Iterator<Item = &InputField> {
        self.variables.iter().chain(self.bindings.iter().map(|binding| &binding.variable))
    }
}

impl Record {
    pub fn is_empty(&self) -> bool {
        self.fragments.is_empty() && self.fields.is_empty()
    }

    pub fn sole_fragment(&self) -> Option<&Name> {
        match (&self.fragments[..], &self.fields[..]) {
            ([fragment], []) => Some(fragment),
            _ => None,
        }
    }
}

impl Shape {
    pub fn records(&self) -> impl Iterator<Item = &Record> {
        std::iter::once(&self.common).chain(&self.branches)
    }

    pub fn sole_fragment(&self) -> Option<&Name> {
        self.common.sole_fragment().filter(|_| self.branches.is_empty())
    }
}

impl Program<'_> {
    pub fn shape(&self, id: ShapeId) -> &Shape {
        &self.shapes[id.0]
    }

    /// Every variable, and every field of an input object.
    pub fn input_fields(&self) -> impl Iterator<Item = &InputField> {
        let variables = self.operations.iter().flat_map(Operation::all_variables);
        variables.chain(self.input_objects.values().flat_map(|object| &object.fields))
    }

    pub fn fragment_shape(&self, name: &str) -> &Shape {
        self.shape(self.fragments[name].shape)
    }

    /// Those that the operation reaches.
    pub fn fragments_of<'p>(&'p self, operation: &'p Operation) -> BTreeSet<&'p Name> {
        let mut reached = BTreeSet::new();
        let mut pending: Vec<&Name> = operation.spreads.iter().collect();
        while let Some(name) = pending.pop() {
            if reached.insert(name) {
                pending.extend(&self.fragments[name].spreads);
            }
        }
        reached
    }

    /// Where the operation and its fragments put one of our directives on a field, as in `member.iban`.
    /// A path starts at the root or at a fragment's name, and names the type of each inline fragment on its way.
    pub fn marked_paths(&self, operation: &Operation, directive: &str) -> BTreeSet<String> {
        let fragments = self.fragments_of(operation).into_iter().map(|name| self.fragments[name].definition);
        let mut pending = Vec::from_iter(fragments.map(|it| (format!("{}.", it.name), &it.selections[..])));
        pending.push((String::new(), &operation.definition.selections));
        let mut paths = BTreeSet::new();
        while let Some((prefix, selections)) = pending.pop() {
            for selection in selections {
                let step = match selection {
                    ast::Selection::Field(field) => Some(field.response_key()),
                    ast::Selection::Inline(inline) => inline.on.as_ref(),
                    ast::Selection::Spread(_) => continue,
                };
                if selection.directives().iter().any(|it| &*it.name == directive) {
                    paths.extend(step.map(|key| format!("{prefix}{key}")));
                }
                if !selection.selections().is_empty() {
                    let inner = step.map_or_else(|| prefix.clone(), |step| format!("{prefix}{step}."));
                    pending.push((inner, selection.selections()));
                }
            }
        }
        paths
    }

    /// Whether the shape has branches of its own or through a fragment.
    pub fn has_branches(&self, shape: &Shape) -> bool {
        !shape.branches.is_empty()
            || shape.common.fragments.iter().any(|name| self.has_branches(self.fragment_shape(name)))
    }

    /// Every field that some value of the shape has. A key may come more than once.
    pub fn possible_fields<'p>(&'p self, shape: &'p Shape) -> Vec<&'p OutputField> {
        let mut seen = FxHashSet::default();
        let mut pending = vec![shape];
        let mut fields = Vec::new();
        while let Some(shape) = pending.pop() {
            for record in shape.records() {
                fields.extend(&record.fields);
                let unseen = record.fragments.iter().filter(|name| seen.insert(*name));
                pending.extend(unseen.map(|name| self.fragment_shape(name)));
            }
        }
        fields
    }

    /// A record's fields with those of its fragments, but not of their branches.
    pub fn all_fields<'p>(&'p self, record: &'p Record) -> IndexMap<&'p str, &'p OutputField, FxBuildHasher> {
        let inherited = record.fragments.iter().flat_map(|name| self.all_fields(&self.fragment_shape(name).common));
        inherited.chain(record.fields.iter().map(|field| (&*field.key, field))).collect()
    }
}

impl Enum {
    /// The most values that are listed whole. Past that an enum is a code list, of which a few show the spelling.
    const MAX_LISTED: usize = 80;
    const EXCERPT: usize = 12;

    /// How many values clients are shown, unless that is all of them.
    pub fn excerpt(&self) -> Option<usize> {
        (self.may_be_excerpted && self.values.len() > Self::MAX_LISTED).then_some(Self::EXCERPT)
    }

    pub fn is_open(&self, direction: Direction) -> bool {
        self.is_future_proof && direction == Direction::Output
    }
}

impl Scalar {
    /// Whether it is the same both ways, so that the output's declaration serves this direction too.
    pub fn reuses_output(&self, direction: Direction) -> bool {
        direction == Direction::Input && self.forms.get(&Direction::Output) == self.forms.get(&direction)
    }
}

impl InputField {
    /// The description, with the default and the deprecation.
    pub fn description_for_model(&self) -> Option<Cow<'_, str>> {
        let default = self.default.as_ref().map(|default| format!("Default: {default}").into());
        let deprecation = self.docs.deprecation.as_ref().map(|reason| format!("Deprecated: {reason}").into());
        let parts = [self.docs.description.as_deref().map(Cow::from), default, deprecation];
        parts.into_iter().flatten().reduce(|text, part| format!("{text}\n{part}").into())
    }
}
