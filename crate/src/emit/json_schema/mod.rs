//! JSON Schema 2020-12 for tools: a root for each input and output, and one table of the definitions that they share.

mod bundle;
mod inputs;
mod leaves;
mod outputs;
mod partial_keys;

use std::collections::BTreeMap;

pub use self::bundle::{Bundle, refers_to_itself, top_level_reference};
pub use self::inputs::with_rules;
pub use self::leaves::{describe_enum, enumeration, is_bare, listed_scalar, unlisted_description};
use super::json::Json;
use crate::ast::Wrapping;
use crate::ir::{Direction, Operation, Program};

/// An entry of `$defs`.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Definition<'p> {
    Scalar(&'p str, Direction),
    Enum(&'p str, Direction),
    InputObject(&'p str),
    Fragment(&'p str),
    /// An unnamed shape that its owner uses more than once, by its label.
    Shared(Owner<'p>, String),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Owner<'p> {
    Fragment(&'p str),
    Operation(&'p str),
}

impl Definition<'_> {
    /// Unique within one tool's input, and within its output. No GraphQL name holds a dot.
    pub fn key(&self) -> String {
        match self {
            Self::Scalar(name, _) | Self::Enum(name, _) | Self::InputObject(name) => (*name).to_owned(),
            Self::Fragment(name) => format!("fragment.{name}"),
            Self::Shared(Owner::Fragment(name), label) => format!("fragment.{name}.{label}"),
            Self::Shared(Owner::Operation(_), label) => format!("result.{label}"),
        }
    }
}

/// How results are written.
#[derive(Clone, Copy)]
pub struct OutputStyle {
    pub is_described: bool,
    /// A contract says what today's schema can give. A client is told what a tool lets pass, which is also what a newer
    /// API may send. npm/runtime/shape/json-schema.ts prints that, and a test holds the two equal.
    pub is_exact: bool,
}

/// The definitions that the tools so far reach.
pub struct Table<'p> {
    program: &'p Program<'p>,
    style: OutputStyle,
    pub definitions: BTreeMap<Definition<'p>, Json<'p>>,
    /// Definitions that are referred to, and perhaps not yet written.
    pending: Vec<Definition<'p>>,
}

impl<'p> Table<'p> {
    pub fn new(program: &'p Program<'p>, style: OutputStyle) -> Self {
        Self { program, style, definitions: BTreeMap::new(), pending: Vec::new() }
    }

    pub fn add_input(&mut self, operation: &'p Operation) -> Json<'p> {
        self.complete(inputs::arguments(self.program, operation))
    }

    pub fn add_output(&mut self, operation: &'p Operation) -> Json<'p> {
        let (root, shared) = outputs::result(self.program, operation, self.style);
        self.insert(shared);
        self.complete(root)
    }

    /// Writes the definitions that `root` reaches.
    fn complete(&mut self, root: Json<'p>) -> Json<'p> {
        self.note_pointers(&root);
        while let Some(definition) = self.pending.pop() {
            if !self.definitions.contains_key(&definition) {
                self.insert(self.write(definition));
            }
        }
        root
    }

    fn write(&self, definition: Definition<'p>) -> Vec<(Definition<'p>, Json<'p>)> {
        let json = match definition {
            Definition::Scalar(name, direction) => {
                let write = if self.style.is_exact { leaves::scalar } else { leaves::listed_scalar };
                write(self.program, name, direction, self.is_described(direction))
            }
            Definition::Enum(name, Direction::Input) => {
                let definition = &self.program.enums[name];
                leaves::excerpt(name, definition).unwrap_or_else(|| enumeration(definition, true, true))
            }
            Definition::Enum(name, Direction::Output) => {
                enumeration(&self.program.enums[name], self.style.is_exact, self.style.is_described)
            }
            Definition::InputObject(name) => inputs::named_object(self.program, name),
            Definition::Fragment(name) => return outputs::fragment(self.program, name, self.style),
            // It is written with its owner.
            Definition::Shared(..) => return Vec::new(),
        };
        vec![(definition, json)]
    }

    fn is_described(&self, direction: Direction) -> bool {
        direction == Direction::Input || self.style.is_described
    }

    fn insert(&mut self, written: Vec<(Definition<'p>, Json<'p>)>) {
        for (definition, json) in written {
            self.note_pointers(&json);
            self.definitions.insert(definition, json);
        }
    }

    fn note_pointers(&mut self, json: &Json<'p>) {
        json.visit_pointers(&mut |definition| self.pending.push(definition.clone()));
    }
}

fn int32() -> Json<'static> {
    Json::object([("type", "integer".into()), ("minimum", i32::MIN.into()), ("maximum", i32::MAX.into())])
}

pub fn of_type(name: &str) -> Json<'_> {
    Json::object([("type", name.into())])
}

fn reference(definition: Definition) -> Json {
    Json::object([("$ref", Json::Pointer(definition))])
}

/// Null is an `anyOf` option, since some clients refuse a list of types.
fn wrap<'p>(wrapping: &Wrapping, item: Json<'p>) -> Json<'p> {
    wrapping.apply(
        item,
        |item| Json::object([("type", "array".into()), ("items", item)]),
        |value| Json::object([("anyOf", Json::Array(vec![value, of_type("null")]))]),
    )
}
