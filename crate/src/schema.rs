//! The schema, asked for piece by piece so that what no operation reaches costs nothing.

use std::cell::{Cell, OnceCell, RefCell};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use crate::ast::{Name, OperationType, Text, TypeRef, Value};

pub(crate) const BUILT_IN_SCALARS: [&str; 5] = ["Boolean", "Float", "ID", "Int", "String"];

/// What a front end answers about a schema.
///
/// A definition says whether it is `@inaccessible`, or cannot be used without what is. Names leave such parts out.
pub trait SchemaSource {
    fn root_type(&self, operation_type: OperationType) -> Option<Name>;
    /// `@name` gives a directive's arguments, as the fields of an input type.
    fn type_definition(&self, name: &str) -> Option<TypeDefinition>;
    /// A field of an object type or an interface.
    fn field_definition(&self, type_name: &str, field_name: &str) -> Option<FieldDefinition>;
    /// One answer for each name. For a source to which each question is costly.
    fn field_definitions(&self, type_name: &str, field_names: &[&str]) -> Vec<Option<FieldDefinition>> {
        field_names.iter().map(|name| self.field_definition(type_name, name)).collect()
    }
    fn type_names(&self) -> Vec<Name>;
    fn field_names(&self, type_name: &str) -> Vec<Name>;
    /// Those that an operation or a fragment can carry.
    fn directive_names(&self) -> Vec<Name>;
    /// One of those.
    fn directive_definition(&self, name: &str) -> Option<DirectiveDefinition>;
    /// The composite types that a query can return, though not through the Mutation type. It reads most of the schema.
    fn readable_types(&self) -> Vec<Name>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeKind {
    Scalar,
    Enum,
    Input,
    Object,
    Interface,
    Union,
}

impl TypeKind {
    pub fn is_composite(self) -> bool {
        matches!(self, Self::Object | Self::Interface | Self::Union)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Docs {
    pub description: Option<Text>,
    /// The reason, if deprecated.
    pub deprecation: Option<Text>,
}

/// Every shape is hashed, and its fields' descriptions would be most of the bytes.
impl Hash for Docs {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.description.as_deref().map_or(0, str::len));
    }
}

/// The argument of one `@requiresScopes`. A caller needs all the scopes of any one list.
pub type ScopeLists = Vec<Vec<Text>>;

#[derive(Debug)]
pub struct TypeDefinition {
    pub name: Name,
    pub kind: TypeKind,
    pub description: Option<Text>,
    pub is_inaccessible: bool,
    /// The URL of a scalar's specification.
    pub specified_by: Option<Text>,
    /// The object types of an interface or a union.
    pub members: Vec<Name>,
    /// What an object type or an interface implements.
    pub interfaces: Vec<Name>,
    pub values: Vec<EnumValue>,
    pub input_fields: Vec<InputValue>,
    pub one_of: bool,
    pub scopes: Vec<ScopeLists>,
}

#[derive(Clone, Debug)]
pub struct EnumValue {
    pub name: Name,
    pub is_inaccessible: bool,
    pub docs: Docs,
}

#[derive(Debug)]
pub struct FieldDefinition {
    pub is_inaccessible: bool,
    pub type_ref: TypeRef,
    pub docs: Docs,
    pub arguments: Vec<InputValue>,
    pub scopes: Vec<ScopeLists>,
}

#[derive(Clone, Debug)]
pub struct DirectiveDefinition {
    /// As GraphQL writes them, such as `FRAGMENT_SPREAD`.
    pub locations: Vec<Name>,
    pub is_repeatable: bool,
}

/// An argument or an input field.
#[derive(Clone, Debug)]
pub struct InputValue {
    pub name: Name,
    pub is_inaccessible: bool,
    pub type_ref: TypeRef,
    pub docs: Docs,
    pub default: Option<Value>,
}

impl InputValue {
    pub fn is_required(&self) -> bool {
        !self.type_ref.wrapping.is_nullable() && self.default.is_none()
    }
}

/// A schema coordinate.
#[derive(Clone, Copy)]
pub(crate) enum Coordinate<'a> {
    Type(&'a str),
    /// A type, and one of its fields, input fields or enum values.
    Member(&'a str, &'a str),
    /// A type, one of its fields, and an argument of that.
    Argument(&'a str, &'a str, &'a str),
}

impl fmt::Display for Coordinate<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Type(name) => f.write_str(name),
            Self::Member(directive, name) if directive.starts_with('@') => write!(f, "{directive}({name}:)"),
            Self::Member(owner, name) => write!(f, "{owner}.{name}"),
            Self::Argument(owner, field, name) => write!(f, "{owner}.{field}({name}:)"),
        }
    }
}

type Known<Key, Definition> = FxHashMap<Key, Option<Rc<Definition>>>;

/// Asks the source once for each piece, leaves out what is inaccessible, and applies the `descriptions` option to it.
pub(crate) struct Schema<'a> {
    pub source: &'a dyn SchemaSource,
    descriptions: &'a IndexMap<String, Text>,
    roots: [OnceCell<Option<Rc<TypeDefinition>>>; 3],
    types: RefCell<Known<Name, TypeDefinition>>,
    /// By type.
    fields: RefCell<FxHashMap<Name, Known<Name, FieldDefinition>>>,
    /// Whether any piece so far has `@requiresScopes`.
    pub has_scopes: Cell<bool>,
}

impl<'a> Schema<'a> {
    pub fn new(source: &'a dyn SchemaSource, descriptions: &'a IndexMap<String, Text>) -> Self {
        Self {
            source,
            descriptions,
            roots: Default::default(),
            types: RefCell::default(),
            fields: RefCell::default(),
            has_scopes: Cell::new(false),
        }
    }

    pub fn root_type(&self, operation_type: OperationType) -> Option<Rc<TypeDefinition>> {
        let load = || self.type_definition(&self.source.root_type(operation_type)?);
        self.roots[operation_type as usize].get_or_init(load).clone()
    }

    pub fn type_definition(&self, name: &Name) -> Option<Rc<TypeDefinition>> {
        let load = || {
            let mut definition = self.source.type_definition(name).filter(|it| !it.is_inaccessible)?;
            definition.values.retain(|value| !value.is_inaccessible);
            definition.input_fields.retain(|field| !field.is_inaccessible);
            self.has_scopes.set(self.has_scopes.get() || !definition.scopes.is_empty());
            definition.members.sort();
            definition.members.dedup();
            if let Some(description) = self.descriptions.get(&**name) {
                definition.description = Some(description.clone());
            }
            for value in &mut definition.values {
                self.describe(name, &value.name, &mut value.docs);
            }
            for field in &mut definition.input_fields {
                self.describe(name, &field.name, &mut field.docs);
            }
            Some(Rc::new(definition))
        };
        self.types.borrow_mut().entry(name.clone()).or_insert_with(load).clone()
    }

    pub fn field_definition(&self, type_name: &Name, field_name: &Name) -> Option<Rc<FieldDefinition>> {
        let load = || self.settle_field(type_name, field_name, self.source.field_definition(type_name, field_name));
        let mut fields = self.fields.borrow_mut();
        fields.entry(type_name.clone()).or_default().entry(field_name.clone()).or_insert_with(load).clone()
    }

    /// Asks in one question for those of the fields that are not yet known.
    pub fn load_fields<'n>(&self, type_name: &Name, field_names: impl Iterator<Item = &'n Name>) {
        let mut fields = self.fields.borrow_mut();
        let fields = fields.entry(type_name.clone()).or_default();
        let unknown: Vec<_> = field_names.filter(|name| !fields.contains_key(*name)).collect();
        if unknown.len() > 1 {
            let answers =
                self.source.field_definitions(type_name, &Vec::from_iter(unknown.iter().map(|name| &***name)));
            fields.reserve(unknown.len());
            for (name, answer) in unknown.into_iter().zip(answers) {
                fields.insert(name.clone(), self.settle_field(type_name, name, answer));
            }
        }
    }

    /// Whether a name is unknown here only because it is inaccessible.
    pub fn hides(&self, coordinate: Coordinate) -> bool {
        let hides_input = |inputs: &[InputValue], name| inputs.iter().any(|it| &*it.name == name && it.is_inaccessible);
        match coordinate {
            Coordinate::Type(name) => self.source.type_definition(name).is_some_and(|it| it.is_inaccessible),
            Coordinate::Member(owner, name) => {
                self.source.field_definition(owner, name).is_some_and(|it| it.is_inaccessible)
                    || self.source.type_definition(owner).is_some_and(|owner| {
                        owner.is_inaccessible
                            || hides_input(&owner.input_fields, name)
                            || owner.values.iter().any(|it| &*it.name == name && it.is_inaccessible)
                    })
            }
            Coordinate::Argument(owner, field, name) => {
                self.source.field_definition(owner, field).is_some_and(|it| hides_input(&it.arguments, name))
            }
        }
    }

    fn settle_field(
        &self,
        type_name: &str,
        name: &str,
        answer: Option<FieldDefinition>,
    ) -> Option<Rc<FieldDefinition>> {
        let mut definition = answer.filter(|it| !it.is_inaccessible)?;
        definition.arguments.retain(|argument| !argument.is_inaccessible);
        self.has_scopes.set(self.has_scopes.get() || !definition.scopes.is_empty());
        self.describe(type_name, name, &mut definition.docs);
        Some(Rc::new(definition))
    }

    fn describe(&self, type_name: &str, member: &str, docs: &mut Docs) {
        if !self.descriptions.is_empty()
            && let Some(description) = self.descriptions.get(&format!("{type_name}.{member}"))
        {
            docs.description = Some(description.clone());
        }
    }
}
