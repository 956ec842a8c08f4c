//! JSON Schema 2020-12 for tools: a root for each input and output, and one table of the definitions that they share.

mod bundle;
mod inputs;
mod leaves;
mod outputs;
mod strays;

use std::collections::BTreeMap;

pub use self::bundle::Bundle;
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

/// The definitions that the tools so far reach.
pub struct Table<'p> {
    program: &'p Program<'p>,
    describes_outputs: bool,
    pub definitions: BTreeMap<Definition<'p>, Json<'p>>,
    /// Definitions that are referred to, and perhaps not yet written.
    pending: Vec<Definition<'p>>,
}

impl<'p> Table<'p> {
    pub fn new(program: &'p Program<'p>, describes_outputs: bool) -> Self {
        Self { program, describes_outputs, definitions: BTreeMap::new(), pending: Vec::new() }
    }

    pub fn add_input(&mut self, operation: &'p Operation) -> Json<'p> {
        self.complete(inputs::object(self.program, &operation.variables))
    }

    pub fn add_output(&mut self, operation: &'p Operation) -> Json<'p> {
        let (root, shared) = outputs::result(self.program, operation, self.describes_outputs);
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
                leaves::scalar(self.program, name, direction, self.is_described(direction))
            }
            Definition::Enum(name, direction) => {
                leaves::enumeration(&self.program.enums[name], self.is_described(direction))
            }
            Definition::InputObject(name) => inputs::named_object(self.program, name),
            Definition::Fragment(name) => return outputs::fragment(self.program, name, self.describes_outputs),
            // It is written with its owner.
            Definition::Shared(..) => return Vec::new(),
        };
        vec![(definition, json)]
    }

    fn is_described(&self, direction: Direction) -> bool {
        direction == Direction::Input || self.describes_outputs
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

pub fn int32() -> Json<'static> {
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
