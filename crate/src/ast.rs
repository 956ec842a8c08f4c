//! The small AST that both front ends lower documents to.

use std::fmt;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

pub type Name = Rc<str>;
pub type Text = Rc<str>;

/// Definitions that are looked up far more often than they are listed. Whoever fills it does so in order of name.
pub(crate) type Named<T> = IndexMap<Name, T, FxBuildHasher>;

/// A line and a column, both from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position(pub u32, pub u32);

/// The definitions of all documents, in any order.
#[derive(Clone, Debug, Default)]
pub struct Documents {
    pub operations: Vec<Operation>,
    pub fragments: Vec<Fragment>,
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize, PartialEq, Eq)]
#[cfg_attr(feature = "npm", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum OperationType {
    Query,
    Mutation,
    Subscription,
}

impl OperationType {
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Query => "query",
            Self::Mutation => "mutation",
            Self::Subscription => "subscription",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Operation {
    pub file: Text,
    pub at: Position,
    pub operation_type: OperationType,
    pub name: Option<Name>,
    pub description: Option<Text>,
    /// The `#` lines right above it, without their marks.
    pub comment: Vec<Text>,
    pub variables: Vec<Variable>,
    pub directives: Vec<Directive>,
    pub selections: Vec<Selection>,
}

#[derive(Clone, Debug)]
pub struct Fragment {
    pub file: Text,
    pub at: Position,
    pub name: Name,
    pub on: Name,
    pub description: Option<Text>,
    pub comment: Vec<Text>,
    pub directives: Vec<Directive>,
    pub selections: Vec<Selection>,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub at: Position,
    pub name: Name,
    pub type_ref: TypeRef,
    pub default: Option<Value>,
    pub description: Option<Text>,
    /// The `#` lines right above it, else the one that ends its line.
    pub comment: Vec<Text>,
    pub directives: Vec<Directive>,
}

#[derive(Clone, Debug)]
pub enum Selection {
    Field(Field),
    Spread(Spread),
    Inline(InlineFragment),
}

impl Selection {
    pub fn directives(&self) -> &[Directive] {
        match self {
            Self::Field(Field { directives, .. })
            | Self::Spread(Spread { directives, .. })
            | Self::Inline(InlineFragment { directives, .. }) => directives,
        }
    }

    /// Those within its own braces.
    pub fn selections(&self) -> &[Selection] {
        match self {
            Self::Field(Field { selections, .. }) | Self::Inline(InlineFragment { selections, .. }) => selections,
            Self::Spread(_) => &[],
        }
    }
}

#[derive(Clone, Debug)]
pub struct Field {
    pub at: Position,
    pub alias: Option<Name>,
    pub name: Name,
    pub arguments: Vec<Argument>,
    pub directives: Vec<Directive>,
    pub selections: Vec<Selection>,
}

impl Field {
    pub fn response_key(&self) -> &Name {
        self.alias.as_ref().unwrap_or(&self.name)
    }
}

#[derive(Clone, Debug)]
pub struct Spread {
    pub at: Position,
    pub name: Name,
    pub directives: Vec<Directive>,
}

#[derive(Clone, Debug)]
pub struct InlineFragment {
    pub at: Position,
    pub on: Option<Name>,
    pub directives: Vec<Directive>,
    pub selections: Vec<Selection>,
}

#[derive(Clone, Debug)]
pub struct Directive {
    pub at: Position,
    pub name: Name,
    pub arguments: Vec<Argument>,
}

impl Directive {
    pub fn argument(&self, name: &str) -> Option<&Value> {
        self.arguments.iter().find(|argument| &*argument.name == name).map(|argument| &argument.value)
    }
}

/// An argument, or a field of an object value.
#[derive(Clone, Debug)]
pub struct Argument {
    pub at: Position,
    pub name: Name,
    pub value: Value,
}

impl Argument {
    /// In any order, and wherever they are written.
    pub fn are_same(these: &[Self], those: &[Self]) -> bool {
        let is_in_those =
            |this: &Self| those.iter().any(|that| this.name == that.name && this.value.is_same(&that.value));
        these.len() == those.len() && these.iter().all(is_in_those)
    }
}

/// Numbers keep their digits as written.
#[derive(Clone, Debug)]
pub enum Value {
    Null,
    Boolean(bool),
    Int(Text),
    Float(Text),
    String(Text),
    Enum(Name),
    Variable(Name),
    List(Vec<Value>),
    Object(Vec<Argument>),
}

impl Value {
    fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Null, Self::Null) => true,
            (Self::Boolean(this), Self::Boolean(that)) => this == that,
            (Self::Int(this), Self::Int(that))
            | (Self::Float(this), Self::Float(that))
            | (Self::String(this), Self::String(that))
            | (Self::Enum(this), Self::Enum(that))
            | (Self::Variable(this), Self::Variable(that)) => this == that,
            (Self::List(these), Self::List(those)) => {
                these.len() == those.len() && these.iter().zip(those).all(|(this, that)| this.is_same(that))
            }
            (Self::Object(these), Self::Object(those)) => Argument::are_same(these, those),
            (_, _) => false,
        }
    }
}

/// The list and Non-Null wrappers around a named type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Wrapping {
    /// Whether the named type may be null.
    pub nullable_item: bool,
    /// Whether each list may be null, from the innermost out.
    pub nullable_lists: Vec<bool>,
}

impl Wrapping {
    pub const NON_NULL: Self = Self { nullable_item: false, nullable_lists: Vec::new() };

    pub fn is_nullable(&self) -> bool {
        self.nullable_lists.last().copied().unwrap_or(self.nullable_item)
    }

    pub fn make_non_null(&mut self) {
        *self.nullable_lists.last_mut().unwrap_or(&mut self.nullable_item) = false;
    }

    /// With the same lists, and null nowhere.
    pub fn without_null(&self) -> Self {
        Self { nullable_item: false, nullable_lists: vec![false; self.nullable_lists.len()] }
    }

    /// Allows null wherever `other` does.
    pub fn widen(&mut self, other: &Self) {
        self.nullable_item |= other.nullable_item;
        for (mine, theirs) in self.nullable_lists.iter_mut().zip(&other.nullable_lists) {
            *mine |= theirs;
        }
    }

    /// Whether every value of this wrapping is also one of `other`.
    pub fn is_within(&self, other: &Self) -> bool {
        self.nullable_item <= other.nullable_item
            && self.nullable_lists.len() == other.nullable_lists.len()
            && self.nullable_lists.iter().zip(&other.nullable_lists).all(|(mine, theirs)| mine <= theirs)
    }

    /// Wraps `item` from the inside out.
    pub fn apply<T>(&self, item: T, list: impl Fn(T) -> T, nullable: impl Fn(T) -> T) -> T {
        let settle = |value, is_nullable| if is_nullable { nullable(value) } else { value };
        let item = settle(item, self.nullable_item);
        self.nullable_lists.iter().fold(item, |inner, &is_nullable| settle(list(inner), is_nullable))
    }
}

/// A type as GraphQL writes it, such as `[Int!]`.
#[derive(Clone, Debug)]
pub struct TypeRef {
    pub name: Name,
    pub wrapping: Wrapping,
}

impl fmt::Display for TypeRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bang = |nullable| if nullable { "" } else { "!" };
        let Wrapping { nullable_item, nullable_lists } = &self.wrapping;
        nullable_lists.iter().try_for_each(|_| f.write_str("["))?;
        f.write_str(&self.name)?;
        f.write_str(bang(*nullable_item))?;
        nullable_lists.iter().try_for_each(|&nullable| write!(f, "]{}", bang(nullable)))
    }
}
