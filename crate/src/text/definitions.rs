//! Reads the definitions of SDL. They borrow its text, since operations reach few of them.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::reader::{Read, Reader, Token};
use super::values::Variables;
use crate::ast::{Directive, Value, Wrapping};
use crate::schema::{DirectiveDefinition, TypeKind};

const EXECUTABLE_LOCATIONS: &str =
    "QUERY MUTATION SUBSCRIPTION FIELD FRAGMENT_DEFINITION FRAGMENT_SPREAD INLINE_FRAGMENT VARIABLE_DEFINITION";
const SCHEMA_LOCATIONS: &str = "SCHEMA SCALAR OBJECT FIELD_DEFINITION ARGUMENT_DEFINITION INTERFACE UNION ENUM \
    ENUM_VALUE INPUT_OBJECT INPUT_FIELD_DEFINITION";

pub type ByName<'s, T> = IndexMap<&'s str, T, FxBuildHasher>;

#[derive(Default)]
pub struct Definitions<'s> {
    /// What `schema` names, by `OperationType`.
    pub roots: [Option<&'s str>; 3],
    /// The directives on `schema`.
    pub links: Vec<Directive>,
    pub types: ByName<'s, Type<'s>>,
    /// Those that an operation can carry, each as an input type of its arguments.
    pub directives: ByName<'s, (Type<'s>, DirectiveDefinition)>,
}

pub struct Type<'s> {
    pub kind: TypeKind,
    /// As it is written, with its quotes.
    pub description: Option<&'s str>,
    pub directives: Vec<Directive>,
    pub interfaces: Vec<&'s str>,
    pub members: Vec<&'s str>,
    /// Fields, input fields or enum values.
    pub parts: ByName<'s, Part<'s>>,
}

pub struct Part<'s> {
    pub description: Option<&'s str>,
    pub directives: Vec<Directive>,
    /// An enum value has none.
    pub type_ref: Option<(&'s str, Wrapping)>,
    pub default: Option<Value>,
    pub arguments: ByName<'s, Part<'s>>,
}

impl<'s> Type<'s> {
    pub fn of(kind: TypeKind, parts: ByName<'s, Part<'s>>) -> Self {
        Self { kind, description: None, directives: Vec::new(), interfaces: Vec::new(), members: Vec::new(), parts }
    }
}

pub fn read(source: &str) -> Read<Definitions<'_>> {
    let (mut reader, mut all) = (Reader::new(source)?, Definitions::default());
    while reader.token != Token::End {
        let description = reader.description()?;
        if reader.skip("schema")? {
            all.links.extend(reader.directives(Variables::Refused)?);
            reader.roots(&mut all.roots)?;
        } else if reader.skip("directive")? {
            reader.directive_definition(&mut all.directives)?;
        } else {
            let kind = reader.kind()?;
            let name = reader.new_name(&all.types)?;
            all.types.insert(name, Type { description, ..reader.type_definition(kind)? });
        }
    }
    Ok(all)
}

impl<'s> Reader<'s> {
    fn new_name<T>(&mut self, known: &ByName<T>) -> Read<&'s str> {
        if known.contains_key(self.text) {
            self.fault(format!("`{}` is defined twice", self.text))
        } else {
            self.name()
        }
    }

    fn roots(&mut self, roots: &mut [Option<&'s str>; 3]) -> Read<()> {
        let named = self.many("{", "}", |reader| {
            let operation_type = reader.operation_type()?;
            reader.expect(":")?;
            Ok(roots[operation_type as usize].replace(reader.name()?))
        })?;
        let is_clear = !named.is_empty() && named.iter().all(Option::is_none);
        if is_clear { Ok(()) } else { self.fault("the `schema` before this must name each of its roots once") }
    }

    fn directive_definition(&mut self, executable: &mut ByName<'s, (Type<'s>, DirectiveDefinition)>) -> Read<()> {
        self.expect("@")?;
        let name = self.new_name(executable)?;
        let arguments = self.parts("(", ")", TypeKind::Input)?;
        let is_repeatable = self.skip("repeatable")?;
        let locations = self.names_after("on", "|")?;
        let is_among = |known: &str, location: &str| known.split(' ').any(|it| it == location);
        let is_known =
            |location: &&str| is_among(EXECUTABLE_LOCATIONS, location) || is_among(SCHEMA_LOCATIONS, location);
        if locations.is_empty() || !locations.iter().all(is_known) {
            return self.fault(format!("`@{name}`, before this, needs `on` and places that GraphQL knows"));
        }
        if locations.iter().any(|location| is_among(EXECUTABLE_LOCATIONS, location)) {
            let locations = locations.into_iter().map(Into::into).collect();
            executable
                .insert(name, (Type::of(TypeKind::Input, arguments), DirectiveDefinition { locations, is_repeatable }));
        }
        Ok(())
    }

    fn kind(&mut self) -> Read<TypeKind> {
        let kind = match self.text {
            "type" => TypeKind::Object,
            "input" => TypeKind::Input,
            "enum" => TypeKind::Enum,
            "interface" => TypeKind::Interface,
            "union" => TypeKind::Union,
            "scalar" => TypeKind::Scalar,
            "extend" => return self.fault("the text front end reads no extension: merge it into its type"),
            _ => return self.expected("a definition"),
        };
        self.advance()?;
        Ok(kind)
    }

    fn type_definition(&mut self, kind: TypeKind) -> Read<Type<'s>> {
        let mut definition = Type::of(kind, ByName::default());
        if matches!(kind, TypeKind::Object | TypeKind::Interface) {
            definition.interfaces = self.names_after("implements", "&")?;
        }
        definition.directives = self.schema_directives()?;
        match kind {
            TypeKind::Scalar => {}
            TypeKind::Union => definition.members = self.names_after("=", "|")?,
            _ => definition.parts = self.parts("{", "}", kind)?,
        }
        Ok(definition)
    }

    /// graphql-js reads these two as it builds a schema, and refuses it if their arguments do not fit.
    fn schema_directives(&mut self) -> Read<Vec<Directive>> {
        let directives = self.directives(Variables::Refused)?;
        let is_misfit = |it: &&Directive| match &*it.name {
            "deprecated" => !matches!(it.argument("reason"), None | Some(Value::String(_) | Value::Null)),
            "specifiedBy" => !matches!(it.argument("url"), Some(Value::String(_))),
            _ => false,
        };
        match directives.iter().find(is_misfit) {
            Some(it) => self.fault(format!("`@{}`, before this, takes a string", it.name)),
            None => Ok(directives),
        }
    }

    /// None if `opener` is not next.
    fn names_after(&mut self, opener: &str, separator: &str) -> Read<Vec<&'s str>> {
        let mut names = Vec::new();
        if self.skip(opener)? {
            while self.skip(separator)? || names.is_empty() {
                names.push(self.name()?);
            }
        }
        Ok(names)
    }

    /// Arguments are read as an input type's fields are.
    fn parts(&mut self, open: &str, close: &str, owner: TypeKind) -> Read<ByName<'s, Part<'s>>> {
        let mut parts = ByName::default();
        self.many(open, close, |reader| {
            let description = reader.description()?;
            if owner == TypeKind::Enum && ["true", "false", "null"].contains(&reader.text) {
                return reader.expected("an enum value");
            }
            let name = reader.new_name(&parts)?;
            let is_field = owner.is_composite();
            let arguments = if is_field { reader.parts("(", ")", TypeKind::Input)? } else { ByName::default() };
            let type_ref = (owner != TypeKind::Enum).then(|| reader.expect(":").and_then(|()| reader.type_ref()));
            let type_ref = type_ref.transpose()?;
            let default = if owner == TypeKind::Input { reader.default_value()? } else { None };
            let directives = reader.schema_directives()?;
            parts.insert(name, Part { description, directives, type_ref, default, arguments });
            Ok(())
        })?;
        Ok(parts)
    }
}
