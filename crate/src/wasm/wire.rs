//! Reads documents and schema definitions as npm/engine writes them.
//!
//! A message is little-endian 32-bit numbers, with no keys. It starts with a list of new texts, each as its length and
//! UTF-8. A run numbers its texts from 1. In the value that follows, a text is its number, or 0 for none. A struct is
//! its fields in the order given here. A list starts with its length, an enum with its tag, and an optional struct with
//! 0 or 1.
//!
//! A run is too short for V8 to optimize a parser, and through JSON the crossing is a third of its time.
//! Both sides ship together, so a message that does not fit is a bug, and panics.

use wasm_bindgen::prelude::wasm_bindgen;

use crate::ast::{
    Argument, Directive, Documents, Field, Fragment, InlineFragment, Operation, OperationType, Position, Selection,
    Spread, Text, TypeRef, Value, Variable, Wrapping,
};
use crate::schema::{DirectiveDefinition, Docs, EnumValue, FieldDefinition, InputValue, TypeDefinition, TypeKind};

/// The texts that have crossed in this run.
#[derive(Default)]
pub struct Texts(Vec<Text>);

impl Texts {
    pub fn read<T: Read>(&mut self, message: &[u8]) -> T {
        let mut wire = Wire { rest: message, texts: &mut self.0 };
        wire.take_new_texts();
        let value = wire.read();
        assert!(wire.rest.is_empty(), "a message is longer than what it holds");
        value
    }
}

/// A project as its files hold it.
pub struct TextSources {
    pub schema: Text,
    pub is_sorted: bool,
    pub documents: Vec<TextFile>,
    pub external_documents: Vec<TextFile>,
}

pub struct TextFile {
    pub name: Text,
    pub text: Text,
}

pub struct Wire<'a> {
    rest: &'a [u8],
    texts: &'a mut Vec<Text>,
}

impl Wire<'_> {
    fn read<T: Read>(&mut self) -> T {
        T::read(self)
    }

    fn number(&mut self) -> u32 {
        let (number, rest) = self.rest.split_first_chunk().expect("a message ends early");
        self.rest = rest;
        u32::from_le_bytes(*number)
    }

    fn take_new_texts(&mut self) {
        for _ in 0..self.number() {
            let length = self.number() as usize;
            let (bytes, rest) = self.rest.split_at(length);
            self.rest = rest;
            self.texts.push(str::from_utf8(bytes).expect("a text is not UTF-8").into());
        }
    }

    #[inline(never)]
    fn text(&mut self) -> Option<Text> {
        let index = (self.number() as usize).checked_sub(1)?;
        Some(self.texts[index].clone())
    }
}

pub trait Read {
    fn read(wire: &mut Wire) -> Self;
}

macro_rules! structs {
    ($($name:ident { $($field:tt),* })*) => {$(
        impl Read for $name {
            fn read(wire: &mut Wire) -> Self {
                Self { $($field: wire.read()),* }
            }
        }
    )*};
}

/// Also declares `WireTags`, to which TypeScript's compiler holds the numbers that npm/engine writes.
macro_rules! enums {
    ($($name:ident { $($tag:literal: $variant:ident $(($inner:ty))?),* })*) => {
        $(impl Read for $name {
            fn read(wire: &mut Wire) -> Self {
                match wire.number() {
                    $($tag => Self::$variant $((wire.read::<$inner>()))?,)*
                    _ => panic!("a tag is unknown"),
                }
            }
        })*

        #[wasm_bindgen(typescript_custom_section)]
        const TAGS: &str = concat!(
            "export interface WireTags {\n",
            $("    ", stringify!($name), ": { ", $(stringify!($variant), ": ", $tag, "; ",)* "};\n",)*
            "}",
        );
    };
}

/// A type is its wrappers from the outside in, then `Named` and its name.
enum TypePart {
    Named,
    NonNull,
    List,
}

macro_rules! optional {
    ($($name:ident),*) => {$(
        impl Read for Option<$name> {
            fn read(wire: &mut Wire) -> Self {
                wire.read::<bool>().then(|| wire.read())
            }
        }
    )*};
}

structs! {
    TextSources { schema, is_sorted, documents, external_documents }
    TextFile { name, text }

    Documents { operations, fragments }
    Operation { file, at, name, description, comment, directives, selections, operation_type, variables }
    Fragment { file, at, name, description, comment, directives, selections, on }
    Variable { at, name, type_ref, default, description, comment, directives }
    Field { at, directives, selections, alias, name, arguments }
    Spread { at, directives, name }
    InlineFragment { at, directives, selections, on }
    Directive { at, name, arguments }
    DirectiveDefinition { locations, is_repeatable }
    Argument { at, name, value }

    TypeDefinition {
        name, kind, description, is_inaccessible, specified_by, members, interfaces, values, input_fields, one_of,
        scopes
    }
    EnumValue { name, is_inaccessible, docs }
    FieldDefinition { is_inaccessible, type_ref, docs, arguments, scopes }
    InputValue { name, is_inaccessible, default, type_ref, docs }
    Docs { description, deprecation }
}

enums! {
    OperationType { 0: Query, 1: Mutation, 2: Subscription }
    Selection { 0: Field(Field), 1: Spread(Spread), 2: Inline(InlineFragment) }
    Value {
        0: Null, 1: Boolean(bool), 2: Int(Text), 3: Float(Text), 4: String(Text), 5: Enum(Text), 6: Variable(Text),
        7: List(Vec<Value>), 8: Object(Vec<Argument>)
    }
    TypeKind { 0: Scalar, 1: Enum, 2: Input, 3: Object, 4: Interface, 5: Union }
    TypePart { 0: Named, 1: NonNull, 2: List }
}

optional!(Value, TypeDefinition, FieldDefinition, DirectiveDefinition);

impl Read for bool {
    fn read(wire: &mut Wire) -> Self {
        wire.number() != 0
    }
}

impl Read for Position {
    fn read(wire: &mut Wire) -> Self {
        Self(wire.number(), wire.number())
    }
}

impl Read for Option<Text> {
    fn read(wire: &mut Wire) -> Self {
        wire.text()
    }
}

impl Read for Text {
    fn read(wire: &mut Wire) -> Self {
        wire.text().expect("a text is missing")
    }
}

impl Read for TypeRef {
    fn read(wire: &mut Wire) -> Self {
        let parts = std::iter::repeat_with(|| wire.read()).take_while(|part| !matches!(part, TypePart::Named));
        let mut wrapping = Wrapping { nullable_item: true, nullable_lists: Vec::new() };
        for part in Vec::from_iter(parts).into_iter().rev() {
            match part {
                TypePart::List => wrapping.nullable_lists.push(true),
                _ => wrapping.make_non_null(),
            }
        }
        Self { name: wire.read(), wrapping }
    }
}

impl<T: Read> Read for Vec<T> {
    fn read(wire: &mut Wire) -> Self {
        (0..wire.number()).map(|_| wire.read()).collect()
    }
}
