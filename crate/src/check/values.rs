//! Holds arguments and literal values to their types, and notes where each variable is used.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::filters::{Filter, Step};
use super::unknown::{self, Explanation};
use crate::ast::{Argument, Name, OperationType, Position, Text, TypeRef, Value};
use crate::diagnostic::{Diagnostics, Kind, Origin, quoted_list, suggest};
use crate::schema::{Coordinate, InputValue, Schema, TypeDefinition, TypeKind};

pub struct VariableUse {
    pub name: Name,
    pub origin: Origin,
    /// Absent where no type is known, as inside a custom scalar.
    pub slot: Option<Slot>,
    /// The description of the argument or input field that it feeds.
    pub description: Option<Text>,
    pub filter: Option<Filter>,
}

/// A place that takes a value: an argument, an input field, an item of a list, or a variable's default.
pub struct Slot {
    /// The argument, input field or variable that it is in.
    pub name: Name,
    pub type_ref: TypeRef,
    pub has_default: bool,
}

impl Slot {
    fn of(definition: &InputValue, owner: Owner) -> Self {
        let mut type_ref = definition.type_ref.clone();
        if matches!(owner, Owner::Input(input) if input.one_of) {
            type_ref.wrapping.make_non_null();
        }
        Self { name: definition.name.clone(), type_ref, has_default: definition.default.is_some() }
    }

    fn item(&self) -> Option<Self> {
        let mut type_ref = self.type_ref.clone();
        type_ref.wrapping.nullable_lists.pop()?;
        Some(Self { name: self.name.clone(), type_ref, has_default: false })
    }
}

/// What has arguments or input fields.
#[derive(Clone, Copy)]
pub enum Owner<'a> {
    Field {
        parent: &'a str,
        name: &'a str,
    },
    /// With its `@`.
    Directive(&'a str),
    Input(&'a Rc<TypeDefinition>),
}

impl<'a> Owner<'a> {
    /// Its name, and the word for what it has.
    fn words(self) -> (&'a str, &'static str) {
        match self {
            Self::Field { name, .. } | Self::Directive(name) => (name, "argument"),
            Self::Input(input) => (&input.name, "field"),
        }
    }

    fn coordinate_of(self, member: &'a str) -> Coordinate<'a> {
        match self {
            Self::Field { parent, name } => Coordinate::Argument(parent, name, member),
            Self::Directive(_) | Self::Input(_) => Coordinate::Member(self.words().0, member),
        }
    }
}

pub struct ValueChecker<'c, 'a> {
    pub schema: &'a Schema<'a>,
    pub file: &'c Text,
    pub diagnostics: &'c mut Diagnostics,
    pub variable_uses: &'c mut Vec<VariableUse>,
    /// The field whose arguments are in hand, with its parent type.
    pub field: Option<(&'c Name, &'c Name)>,
    /// The way from an argument to the value in hand.
    pub steps: Vec<Step>,
}

impl ValueChecker<'_, '_> {
    pub fn arguments(&mut self, given: &[Argument], expected: &[InputValue], owner: Owner) {
        self.refuse_repeats(given);
        for Argument { at, name, value } in given {
            let definition = expected.iter().find(|it| it.name == *name);
            if definition.is_none() {
                let (owner_name, noun) = owner.words();
                let help = suggest(name, expected.iter().map(|it| &it.name));
                let unknown = || (format!("`{owner_name}` has no {noun} `{name}`"), help);
                self.report(*at, unknown::explain(owner.coordinate_of(name), self.schema, unknown));
            }
            let depth = self.steps.len();
            if let Owner::Input(input) = owner {
                self.steps.push(Step { owner: input.clone(), name: name.clone() });
            }
            self.value(value, definition.map(|it| Slot::of(it, owner)), definition, *at);
            self.steps.truncate(depth);
        }
    }

    pub fn require(&mut self, given: &[Argument], expected: &[InputValue], owner: Owner, at: Position) {
        let (owner_name, noun) = owner.words();
        for missing in expected.iter().filter(|it| it.is_required() && !given.iter().any(|given| given.name == it.name))
        {
            let message = format!("`{owner_name}` needs the {noun} `{}`", missing.name);
            self.report(at, (message, format!("pass it a value of type `{}`", missing.type_ref)));
        }
    }

    /// For arguments and fields whose types are not known.
    pub fn untyped(&mut self, given: &[Argument]) {
        self.refuse_repeats(given);
        given.iter().for_each(|argument| self.value(&argument.value, None, None, argument.at));
    }

    /// `fed` is the argument or input field that the value is in.
    pub fn value(&mut self, value: &Value, slot: Option<Slot>, fed: Option<&InputValue>, at: Position) {
        match (value, slot) {
            (Value::Variable(name), slot) => self.variable_uses.push(VariableUse {
                name: name.clone(),
                origin: Origin::source(self.file, at),
                slot,
                description: fed.and_then(|it| it.docs.description.clone()),
                filter: Filter::at(&self.steps, || self.nested_field()),
            }),
            (Value::Null, Some(slot)) if !slot.type_ref.wrapping.is_nullable() => {
                self.mismatch(value, &slot, at, "pass a value that is not null".into());
            }
            (Value::Null, _) => {}
            (Value::List(items), Some(slot)) if !slot.type_ref.wrapping.nullable_lists.is_empty() => {
                items.iter().for_each(|item| self.value(item, slot.item(), fed, at));
            }
            // A lone value stands for a list of one.
            (_, Some(slot)) => self.named(value, &slot, fed, at),
            (Value::List(items), None) => items.iter().for_each(|item| self.value(item, None, fed, at)),
            (Value::Object(fields), None) => self.untyped(fields),
            (_, None) => {}
        }
    }

    fn nested_field(&self) -> Option<Name> {
        let (name, parent) = self.field?;
        let is_parent = |root| self.schema.root_type(root).is_some_and(|it| it.name == *parent);
        let is_root = [OperationType::Query, OperationType::Mutation].into_iter().any(is_parent);
        (!is_root).then(|| name.clone())
    }

    fn named(&mut self, value: &Value, slot: &Slot, fed: Option<&InputValue>, at: Position) {
        let definition = self.schema.type_definition(&slot.type_ref.name);
        let help = match (definition.as_ref().map(|it| (it, it.kind)), value) {
            (Some((input, TypeKind::Input)), Value::Object(fields)) => return self.object(fields, input, at),
            (Some((_, TypeKind::Input)), _) => Some("write an object, as in `{ field: value }`".into()),
            (Some((it, TypeKind::Enum)), Value::Enum(name)) => return self.enum_value(name, it, at),
            (Some((it, TypeKind::Enum)), Value::String(text)) if has_value(it, text) => {
                Some(format!("write `{text}` without quotes"))
            }
            (Some((it, TypeKind::Enum)), _) => Some(suggest("", it.values.iter().map(|it| &it.name))),
            _ => built_in_advice(&slot.type_ref.name, value).map(Into::into),
        };
        if let Some(help) = help {
            self.mismatch(value, slot, at, help);
        }
        // It may hold variables.
        self.value(value, None, fed, at);
    }

    fn object(&mut self, fields: &[Argument], input: &Rc<TypeDefinition>, at: Position) {
        self.arguments(fields, &input.input_fields, Owner::Input(input));
        self.require(fields, &input.input_fields, Owner::Input(input), at);
        if input.one_of && fields.len() != 1 {
            let message = format!("`{}` is `@oneOf`, and is given {} fields", input.name, fields.len());
            let names = quoted_list(input.input_fields.iter().map(|it| &it.name));
            self.report(at, (message, format!("give exactly one of {names}")));
        }
    }

    fn enum_value(&mut self, name: &str, definition: &TypeDefinition, at: Position) {
        if !has_value(definition, name) {
            let help = suggest(name, definition.values.iter().map(|it| &it.name));
            let unknown = || (format!("`{}` has no value `{name}`", definition.name), help);
            self.report(at, unknown::explain(Coordinate::Member(&definition.name, name), self.schema, unknown));
        }
    }

    fn refuse_repeats(&mut self, given: &[Argument]) {
        let mut seen = FxHashSet::default();
        for Argument { at, name, .. } in given.iter().filter(|it| given.len() > 1 && !seen.insert(&it.name)) {
            self.report(*at, (format!("`{name}` is given twice"), "remove one of them".into()));
        }
    }

    fn mismatch(&mut self, value: &Value, Slot { name, type_ref, .. }: &Slot, at: Position, help: String) {
        let given = match value {
            Value::Null => "null".into(),
            Value::Boolean(flag) => format!("`{flag}`"),
            Value::Int(text) | Value::Float(text) | Value::Enum(text) | Value::Variable(text) => format!("`{text}`"),
            Value::String(_) => "a string".into(),
            Value::List(_) => "a list".into(),
            Value::Object(_) => "an object".into(),
        };
        self.report(at, (format!("`{name}` is given {given} where it takes `{type_ref}`"), help));
    }

    fn report(&mut self, at: Position, (message, help): Explanation) {
        self.diagnostics.report(Kind::InvalidDocument, Origin::source(self.file, at), message, help);
    }
}

fn has_value(enumeration: &TypeDefinition, name: &str) -> bool {
    enumeration.values.iter().any(|value| &*value.name == name)
}

/// What to write instead, if a built-in scalar does not take the value. The API judges any other scalar.
fn built_in_advice(scalar: &str, value: &Value) -> Option<&'static str> {
    match (scalar, value) {
        ("Int", Value::Int(digits)) if digits.parse::<i32>().is_ok() => None,
        ("Int", _) => Some("write a whole number from -2147483648 to 2147483647"),
        ("Float", Value::Int(digits) | Value::Float(digits)) if digits.parse().is_ok_and(f64::is_finite) => None,
        ("Float", _) => Some("write a finite number"),
        ("String" | "ID", Value::String(_)) | ("ID", Value::Int(_)) | ("Boolean", Value::Boolean(_)) => None,
        ("String" | "ID", _) => Some("write a string in double quotes"),
        ("Boolean", _) => Some("write `true` or `false`"),
        _ => None,
    }
}
